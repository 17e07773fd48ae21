"""The top-level command, whose subcommands are imported only when they run."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from eos_core._base.errors import NotFoundError, UsageError
from eos_core._base.messages import current_language, tr
from eos_core._context import Context
from eos_core._plugins.descriptors import Command
from eos_core._plugins.first_party import install_hint
from eos_core.terminal import say

_HELP = """Turn the traces of your work into experiences whose claims link to evidence.

\b
Start with:
  eos import ~/code/some-repo
  eos confirm --all
  eos export markdown
"""


class _Invocation(typer.Context):
    def get_help(self) -> str:
        if current_language() == "en":
            return super().get_help()
        from eos_core.cli._starting.help_page import help_page

        root = self.find_root()
        plugins = root.obj.plugins
        if isinstance(self.command, _Root):
            commands = [(c.name, plugins.summary_of(c)) for c in self.command.descriptors()]
            return help_page(self, "eos_core", commands)
        return help_page(self, plugins.get(Command, root.invoked_subcommand).package, None)


def _translate_help_of(command: Any) -> None:
    command.context_class = _Invocation
    for each in getattr(command, "commands", {}).values():
        _translate_help_of(each)


class _Root(TyperGroup):
    context_class = _Invocation
    context: Context

    def list_commands(self, ctx: Any) -> list[str]:
        return [command.name for command in self.descriptors()]

    def descriptors(self) -> list[Command]:
        commands = self.context.plugins.all(Command)
        return sorted(commands, key=lambda c: "" if c.target.startswith("eos_core.") else c.name)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        plugins = self.context.plugins
        try:
            descriptor = plugins.get(Command, cmd_name)
        except NotFoundError as error:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            if install_hint("command", cmd_name) or "claimed" in error.message:
                raise
            raise UsageError(
                tr("There is no command {cmd_name!r}.", cmd_name=cmd_name), error.hint, error.steps
            ) from None
        target = plugins.load(descriptor)
        app = target if isinstance(target, typer.Typer) else target(self.context)
        app.rich_markup_mode = None
        command = get_command(app)
        command.name, command.help = cmd_name, command.help or descriptor.summary
        command.short_help = descriptor.summary
        command.params = [p for p in command.params if not str(p.name).endswith("_completion")]
        _translate_help_of(command)
        return command

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(each.name, each.summary) for each in self.descriptors()])


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"eos {version('experienceos-core')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
    home: Annotated[
        str | None,
        typer.Option(
            metavar="FOLDER", help="The archive; else EXPERIENCEOS_HOME, else ~/.experienceos."
        ),
    ] = None,
    debug: Annotated[bool, typer.Option("--debug", help="Show a traceback on an error.")] = False,
) -> None:
    """`--home` and `--debug` are here for the help text; they are read before parsing."""


def root_command(ctx: Context) -> Any:
    app = typer.Typer(
        cls=_Root,
        help=_HELP,
        rich_markup_mode=None,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(help=_HELP)(_options)
    command: Any = get_command(app)
    command.context = ctx
    return command
