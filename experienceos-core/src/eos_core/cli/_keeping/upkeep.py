"""`validate` and `migrate`."""

from typing import Annotated

import typer

from eos_core import terminal
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._base.vocabulary import SCHEMA_VERSION
from eos_core._cases import validating
from eos_core._context import Context
from eos_core.terminal import JsonOption, note, say, style

_LEVELS = {
    "error": tr.mark("error: "),
    "warning": tr.mark("warning: "),
    "untidy": tr.mark("untidy: "),
}
_COLOURS = {"error": "red", "warning": "yellow", "untidy": "dim"}


def _outdated(ctx: Context) -> dict[str, str]:
    return {s.id: s.title for s in ctx.archive.summaries() if s.schema_version < SCHEMA_VERSION}


def _to_convert(n: int) -> str:
    return tr.plural(
        "{n} record in an older schema. To convert: eos migrate",
        "{n} records in an older schema. To convert: eos migrate",
        n,
    )


def validate(
    ctx: Context,
    fix: Annotated[
        bool, typer.Option("--fix", help="Rewrite readable files in the clean form.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Check the stored files and the settings. Exits 1 if any cannot be used."""
    findings = validating.validate(ctx)
    untidy = [finding.id for finding in findings if finding.level == "untidy" and finding.id]
    if fix and untidy:
        validating.rewrite(ctx, untidy, "validate --fix")
        note(
            tr.plural(
                "Rewrote {n} file. The original is in history.",
                "Rewrote {n} files. The originals are in history.",
                len(untidy),
            )
        )
        findings, untidy = validating.validate(ctx), []
    errors = sum(finding.level == "error" for finding in findings)
    if as_json:
        terminal.print_json([finding._asdict() for finding in findings])
    else:
        for finding in findings:
            say(
                style(tr(_LEVELS[finding.level]), _COLOURS[finding.level]),
                f"{finding.where}: {finding.message}",
            )
        records = tr.plural("{n} record", "{n} records", len(ctx.archive.summaries()))
        say(
            tr.plural(
                "{records} readable, {n} error.",
                "{records} readable, {n} errors.",
                errors,
                records=records,
            )
        )
    if untidy:
        note(
            str(
                NextStep(
                    tr("To rewrite the untidy files"),
                    (
                        "validate",
                        "--fix",
                    ),
                )
            )
        )
    if outdated := _outdated(ctx):
        note(_to_convert(len(outdated)))
    ctx.archive.problems = []  # They are this command's result, and need no second mention.
    if errors:
        raise typer.Exit(1)


def migrate(
    ctx: Context,
    check: Annotated[
        bool, typer.Option("--check", help="Only report. Exits 1 if any is left to convert.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Convert older records to the current schema. The originals stay in history."""
    outdated = _outdated(ctx)
    if not check:
        validating.rewrite(ctx, list(outdated), "migrate")
    if as_json:
        terminal.print_json(
            [{"id": id, "title": title, "converted": not check} for id, title in outdated.items()]
        )
    elif not outdated:
        say(
            tr(
                "Every readable record is in schema {schema_version}.",
                schema_version=SCHEMA_VERSION,
            )
        )
    elif check:
        for id, title in outdated.items():
            say(f"{id}  {one_line(title, 80)}")
        say(_to_convert(len(outdated)))
    else:
        say(
            tr.plural(
                "Converted {n} record. The original is in history.",
                "Converted {n} records. The originals are in history.",
                len(outdated),
            )
        )
    if ctx.archive.problems or (check and outdated):
        raise typer.Exit(1)


validate_app = terminal.app(validate)
migrate_app = terminal.app(migrate)
