"""A record to and from its bytes."""

from typing import Any

import pydantic_core
from pydantic import ValidationError

from eos_core._base.dates import parse_date
from eos_core._base.errors import EosError, UsageError
from eos_core._base.messages import tr
from eos_core._base.text import decode_text, one_line
from eos_core._base.validation import validation_reason
from eos_core._base.vocabulary import MAX_RECORD_BYTES, SCHEMA_VERSION
from eos_core._model import schema1, schema2
from eos_core._model.experience import Experience
from eos_core._model.json_text import JsonPath, line_of, parse_json
from eos_core._model.stray_keys import obey_stray_keys
from eos_core._model.tidying import has_miswritten_keys, tidy


def check_size(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise EosError(
            tr(
                "the record is {size:.1f} MB, past the limit of {limit} MB.",
                size=size / 2**20,
                limit=MAX_RECORD_BYTES >> 20,
            ),
            tr("Split it into several records."),
        )


def encode_record(experience: Experience) -> bytes:
    """The clean form: UTF-8, indented, in a stable key order, with Chinese unescaped."""
    try:
        return pydantic_core.to_json(experience.to_json(), indent=2) + b"\n"
    except pydantic_core.PydanticSerializationError:
        raise UsageError(tr("The text holds bytes that are not valid Unicode.")) from None


def decode_record(data: bytes, default_id: str) -> Experience:
    """Read a record of any known schema, however saved. `default_id` is for one with no id."""
    return decode_with_version(data, default_id)[0]


def decode_stored(id: str, data: bytes, where: str) -> Experience:
    """As `decode_record`, with an error that starts by saying where the record is."""
    try:
        return decode_record(data, id)
    except EosError as error:
        raise EosError(f"{where}: {error.message}", error.hint) from None


def decode_with_version(data: bytes, default_id: str) -> tuple[Experience, int]:
    check_size(len(data))
    text = decode_text(data)
    fields = parse_json(text)
    if not isinstance(fields, dict):
        raise EosError(tr("line 1: a record is one JSON object, in { and }."))
    version = _version(fields, text)
    if version < 3:
        schema2.set_aside_new_names(fields)
    experience = obey_stray_keys(_validate(fields, text, default_id))
    experience.schema_version = SCHEMA_VERSION
    if version == 1:
        schema1.upgrade(experience)
    return experience, version


def _version(fields: dict[str, Any], text: str) -> int:
    written = fields.get("schema_version")
    version = str(SCHEMA_VERSION if written in (None, "") else written).removesuffix(".0")
    if not version.isdecimal() or len(version) > 9 or int(version) < 1:
        line = line_of(text, ("schema_version",))
        raise EosError(
            tr("line {line}: schema_version must be a whole number, such as 3.", line=line)
        )
    if int(version) > SCHEMA_VERSION:
        raise EosError(
            tr(
                "it has schema {version}, newer than this program knows ({schema_version}).",
                version=version,
                schema_version=SCHEMA_VERSION,
            ),
            tr("Upgrade ExperienceOS. The file is left untouched."),
        )
    return int(version)


def _validate(fields: dict[str, Any], text: str, default_id: str) -> Experience:
    try:
        experience = Experience.model_validate({"id": default_id, **fields})
        claims = (claim for _, claim in experience.claims())
        parts = (experience, experience.period, experience.source, *experience.evidence, *claims)
        if not any(part.__pydantic_extra__ and has_miswritten_keys(part) for part in parts):
            return experience
    except ValidationError:
        pass
    try:
        return Experience.model_validate({"id": default_id, **tidy(fields)})
    except ValidationError as error:
        path, message, hint = _first_fault(error)
        raise EosError(
            tr("line {line}: {message}", line=line_of(text, path), message=message), hint
        ) from None


def build_experience(fields: dict[str, Any]) -> Experience:
    """Make a record from what a form or a command was given, as leniently as from a file."""
    try:
        return obey_stray_keys(Experience.model_validate(tidy(fields)))
    except ValidationError as error:
        raise UsageError(*_first_fault(error)[1:]) from None


def _first_fault(error: ValidationError) -> tuple[JsonPath, str, str | None]:
    fault = error.errors(include_url=False)[0]
    path, value = fault["loc"], fault["input"]
    name = ".".join(map(str, path)) or tr("the record")
    if fault["type"] == "missing":
        return path, tr("{name} is required.", name=name), None
    if path[-1:] in (("start",), ("end",), ("date",)) and isinstance(value, str):
        try:
            parse_date(value)
        except UsageError as why:
            return path, f"{name}: {why.message}", why.hint
    reason = (
        tr("It may hold only letters, digits, _ and -")
        if path == ("id",)
        else validation_reason(fault)
    )
    return (
        path,
        tr(
            "{name} cannot be {value}. {reason}.",
            name=name,
            value=one_line(repr(value), 60),
            reason=reason,
        ),
        None,
    )
