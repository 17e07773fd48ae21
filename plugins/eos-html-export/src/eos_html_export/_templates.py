"""Render the built-in template or the user's own, under a strict content security policy."""

import base64
import hashlib
import re
import traceback
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, TemplateNotFound
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from eos_core import EosError, decode_text, os_reason
from eos_html_export._messages import tr

_MAX_TEMPLATE_BYTES = 20_000_000  # Room for an embedded font or photograph.
_INLINE = re.compile(r"<(style|script)\b[^>]{0,200}>(.*?)(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)


def render(page: str, values: Mapping[str, Any], template: Path | None = None) -> str:
    """`page` names a built-in template with its style, and the script of a portfolio."""
    if template is None:
        return _environment(Environment, page, "").get_template(f"{page}.html").render(values)
    source = _read(template)
    try:
        return _environment(SandboxedEnvironment, page, source).from_string(source).render(values)
    except Exception as error:  # A template is a program, and may fail in any way.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename in ("<template>", "<unknown>")]
        where = tr("{file}, line {line}", file=template, line=lines[-1]) if lines else str(template)
        cause = str(error)
        if isinstance(error, TemplateNotFound):
            cause = tr(
                "there is no template {name!r}; only 'portfolio.html' can be extended",
                name=error.name,
            )
        raise EosError(
            tr("The template {where}: {cause}.", where=where, cause=cause.rstrip(".")),
            tr("A template gets profile, experiences, lang and policy."),
        ) from error


def _read(path: Path) -> str:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(_MAX_TEMPLATE_BYTES + 1)
        if len(data) > _MAX_TEMPLATE_BYTES:
            raise EosError(tr("it is larger than the limit of 20 MB."))
        source = decode_text(data)
    except OSError as error:
        raise EosError(
            tr("Cannot read the template {path}: {cause}", path=path, cause=f"{os_reason(error)}.")
        ) from error
    except EosError as error:
        raise EosError(
            tr("Cannot read the template {path}: {cause}", path=path, cause=error.message),
            error.hint,
        ) from error
    if not source.strip():
        raise EosError(tr("The template {path} is empty.", path=path))
    return source


def _environment(kind: type[Environment], page: str, own_source: str) -> Environment:
    environment = kind(
        loader=PackageLoader("eos_html_export"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    style, script = _asset(f"{page}.css"), _asset("portfolio.js") if page == "portfolio" else ""
    own = [(tag.lower(), body) for tag, body in _INLINE.findall(own_source)]
    policy = _policy([("style", style), ("script", script), *own])
    environment.globals.update(style=Markup(style), script=Markup(script), policy=Markup(policy))
    return environment


def _asset(name: str) -> str:
    return (files("eos_html_export") / "templates" / name).read_text(encoding="utf-8")


def _policy(blocks: list[tuple[str, str]]) -> str:
    """Allow the styles and scripts that are written in a template, and no request at all.

    The hashes come from the source and not from the page, so nothing in a record can earn one.
    """
    allowed: dict[str, list[str]] = {"style": [], "script": []}
    for tag, body in blocks:
        digest = base64.b64encode(hashlib.sha256(body.encode()).digest()).decode()
        allowed[tag].append(f"'sha256-{digest}'")
    return (
        f"default-src 'none'; style-src {' '.join(allowed['style'])}; "
        f"script-src {' '.join(allowed['script'])}; img-src data:; font-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
