"""GitHub's published descriptions of its APIs, and its recorded replies."""

import json
from functools import cache
from pathlib import Path

import graphql
import jsonschema_rs

ASSETS = Path(__file__).parents[3] / ".cache" / "assets"
_BLANKS = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": []}


def _asset(path):
    assert (ASSETS / path).exists(), "run scripts/fetch_test_assets.py first"
    return (ASSETS / path).read_text(encoding="utf-8")


def recording(name):
    return json.loads(_asset(f"fixtures/scenarios/api.github.com/{name}/normalized-fixture.json"))


@cache
def graphql_schema():
    source = _asset("graphql-schema/schema.graphql")
    return graphql.build_schema(source, assume_valid=True, no_location=True)


@cache
def _openapi():
    return json.loads(_asset("openapi/generated/api.github.com.json"))


@cache
def _referred(reference):
    _, _, group, name = reference.split("/")
    return _as_json_schema(_openapi()["components"][group][name])


def _as_json_schema(node):
    """With references inlined, and OpenAPI's `nullable` spelled as JSON Schema spells it."""
    if isinstance(node, list):
        return [_as_json_schema(each) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _referred(node["$ref"])
    plain = {k: _as_json_schema(v) for k, v in node.items() if k not in ("example", "examples")}
    return {"anyOf": [plain, {"type": "null"}]} if node.get("nullable") is True else plain


@cache
def _operation(template):
    return _as_json_schema(_openapi()["paths"][template]["get"])


@cache
def _contract(template, status):
    described = _operation(template)["responses"].get(str(status), {}).get("content")
    if described:
        schema = described["application/json"]["schema"]
    else:
        assert status != 200
        schema = _referred("#/components/schemas/basic-error")
    return schema, jsonschema_rs.Draft4Validator(schema, validate_formats=False)


def check_parameters(template, query):
    described = (
        {parameter["name"] for parameter in _operation(template)["parameters"]} if query else set()
    )
    assert set(query) <= described, f"{template} takes no {set(query) - described}"


def reply(template, status, facts):
    """`facts`, with the other required fields blank, checked against the description."""
    schema, validator = _contract(template, status)
    body = _filled(schema, facts)
    validator.validate(body)
    return body


def _filled(schema, facts):
    if not isinstance(facts, (dict, list)) or not facts:
        return facts
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return _filled(next(option for option in options if _can_hold(option, facts)), facts)
    if isinstance(facts, list):
        return [_filled(schema["items"], each) for each in facts]
    if "properties" not in schema:
        return facts
    # A KeyError here means that the server was about to send a field that GitHub does not.
    return _blank(schema) | {k: _filled(schema["properties"][k], v) for k, v in facts.items()}


def _can_hold(schema, facts):
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return any(_can_hold(option, facts) for option in options)
    if isinstance(facts, list):
        return schema.get("type") == "array"
    return facts.keys() <= schema.get("properties", {}).keys()


def _blank(schema):
    if "x-blank" not in schema:
        if options := schema.get("anyOf") or schema.get("oneOf"):
            blank = None if {"type": "null"} in options else _blank(options[0])
        elif "enum" in schema:
            blank = schema["enum"][0]
        elif schema.get("type") in _BLANKS:
            blank = "x" * schema.get("minLength", 0) or _BLANKS[schema["type"]]
        else:
            blank = {key: _blank(schema["properties"][key]) for key in schema.get("required", [])}
        schema["x-blank"] = blank
    return schema["x-blank"]
