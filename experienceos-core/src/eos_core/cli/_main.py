"""Start a command, and turn however it ends into a message and an exit code."""

import contextlib
import gc
import io
import os
import re
import sys
from collections.abc import Mapping, Sequence

from eos_core._base.errors import EosError, UsageError, explain_os_error
from eos_core._context import Context
from eos_core._plugins.descriptors import Capability
from eos_core.cli._reporter import Reporter
from eos_core.cli._root import root_command
from eos_core.terminal import note, style


def main() -> None:
    # Collecting every 700 allocations makes reading a large catalog several times slower.
    gc.set_threshold(500_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Whatever the locale or the code page says.
            stream.reconfigure(encoding="utf-8", errors="replace")
    code = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python complains again as it exits.
        if not isinstance(error, BrokenPipeError):
            code = _fail(explain_os_error(error, "Cannot write the output"))
    gc.freeze()  # Spares Python a last search for cycles among every module and summary.
    sys.exit(code)


def run(arguments: Sequence[str], plugins: Mapping[str, object] | None = None) -> int:
    arguments, home, debug = _global_options(list(arguments))
    if home == "":  # As from an unset shell variable. The default home is not what was meant.
        return _fail(UsageError("--home is empty.", "Name a folder, or leave the option out."))
    reporter = Reporter()
    ctx = Context(home, plugins=plugins, on_event=reporter)
    try:
        try:
            root_command(ctx).main(arguments, "eos", obj=ctx, windows_expand_args=False)
        finally:
            with contextlib.suppress(OSError):
                reporter.finish(ctx)
    except SystemExit as exit:
        return exit.code if isinstance(exit.code, int) else int(exit.code is not None)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if debug:
            raise
        return _fail(_explained(error, ctx))
    return 0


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
        return explain_os_error(error, "Cannot use the file" if error.filename else "It failed")
    return EosError(
        f"Something unexpected went wrong in {_culprit(error, ctx)} "
        f"({type(error).__name__}: {error}).",
        "Run the command again with --debug to see where.",
    )


def _culprit(error: Exception, ctx: Context) -> str:
    """The package of the innermost plugin that was running."""
    import traceback

    plugins = ctx.plugins
    origins = {re.split("[.:]", c.target)[0]: plugins.origin(c) for c in plugins.all(Capability)}
    frames = traceback.walk_tb(error.__traceback__)
    running = [frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in frames]
    inner = [name for name in running if name in origins and name != "eos_core"]
    return origins[inner[-1]].package if inner else "the core"


def _fail(error: EosError) -> int:
    note(style("error: ", "red"), error.message)
    if error.hint:
        note(error.hint)
    return error.exit_code
