"""Start a command, and turn however it ends into a message and an exit code."""

import contextlib
import gc
import io
import os
import re
import sys
from collections.abc import Mapping, Sequence

import typer

from eos_core._base.errors import EosError, UsageError, explain_os_error
from eos_core._base.messages import in_language, tr
from eos_core._context import Context
from eos_core._plugins.descriptors import Capability
from eos_core.cli._common.reporter import Reporter
from eos_core.cli._starting.language import language_of_run, system_language
from eos_core.cli._starting.root import root_command
from eos_core.terminal import note, style


def main() -> None:
    # Collecting every 700 allocations makes reading a large catalog several times slower.
    gc.set_threshold(500_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Whatever the locale or the code page says.
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32":  # A classic console prints escape codes until they are enabled.
        import colorama

        colorama.just_fix_windows_console()
    code = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python complains again as it exits.
        if not isinstance(error, BrokenPipeError):
            with in_language(system_language()):
                code = _fail(explain_os_error(error, tr("Cannot write the output")))
    gc.freeze()  # Spares Python a last search for cycles among every module and summary.
    sys.exit(code)


def run(arguments: Sequence[str], plugins: Mapping[str, object] | None = None) -> int:
    arguments, home, debug = _global_options(list(arguments))
    if home == "":  # As from an unset shell variable. The default home is not what was meant.
        with in_language(system_language()):
            hint = tr("Name a folder, or leave the option out.")
            return _fail(UsageError(tr("--home is empty."), hint))
    reporter = Reporter()
    ctx = Context(home, plugins=plugins, on_event=reporter)
    with in_language(language_of_run(ctx, arguments)):
        return _run(ctx, arguments, reporter, debug)


def _run(ctx: Context, arguments: list[str], reporter: Reporter, debug: bool) -> int:
    try:
        try:
            code = root_command(ctx).main(
                arguments, "eos", obj=ctx, windows_expand_args=False, standalone_mode=False
            )
        finally:
            with contextlib.suppress(OSError):
                reporter.finish(ctx)
    except SystemExit as exit:
        return exit.code if isinstance(exit.code, int) else int(exit.code is not None)
    except KeyboardInterrupt:
        return 130
    except typer.Abort:
        note(tr("Aborted."))
        return 1
    except typer.TyperException as error:
        from eos_core.cli._starting.misuse import show_misuse

        show_misuse(error)
        return error.exit_code
    except Exception as error:
        if debug:
            raise
        return _fail(_explained(error, ctx))
    return code if isinstance(code, int) else 0


def _global_options(arguments: list[str]) -> tuple[list[str], str | None, bool]:
    """Take `--home` and `--debug` from anywhere: the home decides which commands there are."""
    rest: list[str] = []
    home, debug = None, False
    while arguments and arguments[0] != "--":
        argument = arguments.pop(0)
        if argument == "--home" and arguments:
            home = arguments.pop(0)
        elif argument.startswith("--home="):
            home = argument.partition("=")[2]
        elif argument == "--debug":
            debug = True
        else:
            rest.append(argument)
    return rest + arguments, home, debug


def _explained(error: Exception, ctx: Context) -> EosError:
    if isinstance(error, EosError):
        return error
    if isinstance(error, OSError):
        return explain_os_error(
            error, tr("Cannot use the file") if error.filename else tr("It failed")
        )
    return EosError(
        tr(
            "Something unexpected went wrong in {culprit} ({error}).",
            culprit=_culprit(error, ctx),
            error=f"{type(error).__name__}: {error}",
        ),
        tr("Run the command again with --debug to see where."),
    )


def _culprit(error: Exception, ctx: Context) -> str:
    """The package of the innermost plugin that was running."""
    import traceback

    plugins = ctx.plugins
    origins = {re.split("[.:]", c.target)[0]: plugins.origin(c) for c in plugins.all(Capability)}
    frames = traceback.walk_tb(error.__traceback__)
    running = [frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in frames]
    inner = [name for name in running if name in origins and name != "eos_core"]
    return origins[inner[-1]].package if inner else tr("the core")


def _fail(error: EosError) -> int:
    note(style(tr("error: "), "red"), error.message)
    if error.hint:
        note(error.hint)
    for step in error.steps:
        note(f"  {step}")
    return error.exit_code
