"""Choose each source's connector, and run it."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from eos_core._base.errors import (
    CancelledError,
    EosError,
    NotFoundError,
    UsageError,
    explain_os_error,
)
from eos_core._base.events import ImportRequest, Notice
from eos_core._base.messages import tr
from eos_core._cases.imports.draft import Draft
from eos_core._cases.imports.importer import Wishes
from eos_core._cases.imports.sources import (
    RememberedSource,
    absolute,
)
from eos_core._context import Context
from eos_core._plugins.descriptors import Connector
from eos_core._plugins.first_party import connector_for
from eos_core._plugins.options import build_options, option_names


@dataclass(eq=False)
class Reading:
    """One source, and what an update needs to know of it afterwards."""

    connector: Connector
    source: str
    options: Mapping[str, Any]
    wishes: Wishes
    request: ImportRequest
    remembered: RememberedSource | None = None
    parts: dict[str, str] = field(default_factory=dict)
    finished: bool = False
    """It was read to its end, with no error."""


def choose_connectors(
    ctx: Context, sources: Sequence[str], options: Mapping[str, Any], notices: list[Notice]
) -> list[tuple[Connector, str, Any]]:
    jobs, used = [], set()
    for source in sources:
        try:
            connector, rest = _choose_connector(ctx, source)
            names = option_names(ctx.plugins, connector)
        except EosError as error:
            notices.append(failure(None, error))
            continue
        used |= names
        values = {name: value for name, value in options.items() if name in names}
        build_options(ctx.plugins, connector, values)  # A bad value stops the import at once.
        jobs.append((connector, rest, values))
    if len(jobs) == len(sources) and (unused := sorted(set(options) - used)):
        raise UsageError(
            tr("The option {name!r} does not apply to this kind of source.", name=unused[0])
        )
    return jobs


def _choose_connector(ctx: Context, source: str) -> tuple[Connector, str]:
    connectors = sorted(ctx.plugins.all(Connector), key=lambda each: (-each.priority, each.name))
    scheme, colon, rest = source.partition(":")
    for connector in connectors:
        if colon and scheme in connector.schemes:
            return connector, rest
    for connector in connectors:
        try:
            if source and connector.claims and connector.claims(source):
                return connector, source
        except Exception as error:
            ctx.notify(tr("The connector {name!r} failed: {why}", name=connector.name, why=error))
    if name := connector_for(source):
        ctx.plugins.get(Connector, name)
    schemes = ", ".join(f"{scheme}:" for each in connectors for scheme in each.schemes)
    if name or "://" in source:
        message = tr("Cannot import {source!r}: no connector recognises it.", source=source)
    else:
        message = tr("Cannot import {source!r}: there is no such file or folder.", source=source)
    hint = tr("To name the kind of source, start it with one of {schemes}", schemes=schemes)
    raise NotFoundError(message, hint if schemes else None)


def read_source(ctx: Context, reading: Reading) -> Iterator[Draft | Notice]:
    """Among the sources of an update, a failure names its own, and a bug stops no other."""
    connector, among_many = reading.connector, reading.wishes.new_records_only
    name = reading.remembered.name if among_many and reading.remembered else None
    try:
        options = build_options(ctx.plugins, connector, reading.options)
        read = ctx.plugins.load(connector)
        for found in read(reading.source, options, ctx.child(request=reading.request)):
            if isinstance(found, Draft):
                keys = [found.keys] if isinstance(found.keys, str) else list(found.keys)
                if not keys:
                    raise EosError(
                        tr("The connector {name!r} gave a draft with no key.", name=connector.name)
                    )
                found = dataclasses.replace(found, keys=keys)
            yield found
    except CancelledError:
        raise
    except EosError as error:
        yield failure(name, error)
    except OSError as error:
        unread = tr("Cannot read {source}", source=reading.source)
        yield failure(None, explain_os_error(error, unread))
    except Exception as error:
        if not among_many:
            raise
        failed = tr("The connector {name!r} failed: {why}", name=connector.name, why=repr(error))
        yield failure(name, EosError(failed))


def failure(subject: str | None, error: EosError) -> Notice:
    parts = (subject and f"{subject}:", error.message, error.hint)
    return Notice(" ".join(filter(None, parts)), "error", steps=error.steps)


def note_of(ctx: Context, reading: Reading) -> RememberedSource | None:
    """What to remember of a source. None if it has an option that must not be repeated unasked."""
    # `github:ada` is no path, even beside a folder of that name.
    source = reading.source if reading.connector.needs_network else absolute(reading.source)
    options = None
    if model := build_options(ctx.plugins, reading.connector, reading.options):
        options = model.model_dump(mode="json", exclude_defaults=True)
        fields = type(model).model_fields
        if any(fields[name].json_schema_extra == {"repeat": False} for name in options):
            return None
    wishes = reading.wishes
    private = wishes.visibility == "private"
    return RememberedSource(reading.connector.name, source, options or {}, wishes.flags, private)
