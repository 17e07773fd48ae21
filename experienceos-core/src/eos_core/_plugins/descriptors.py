"""What a hook returns: small frozen descriptions whose `target` is imported only when used."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from eos_core._base.messages import tr

if TYPE_CHECKING:
    from eos_core._model.experience import Evidence


@dataclass(frozen=True)
class Setting:
    """A key of `config.toml`, such as `github.host`.

    A `variable` is the name of an environment variable, and `json` is text that holds a JSON
    object. `check` may refuse a value by raising ValueError. Set `guarded` where the value decides
    what is sent where: such a setting never takes effect merely by arriving from another machine.
    """

    key: str
    summary: str
    kind: Literal[
        "text", "url", "variable", "json", "integer", "number", "boolean", "list", "table"
    ] = "text"
    default: Any = None
    check: Callable[[Any], object] | None = None
    guarded: bool = False


@dataclass(frozen=True, kw_only=True)
class Capability:
    """`target` and `options` are written `module:attribute`. `options` names a pydantic model."""

    hook: ClassVar[str]
    kind: ClassVar[str]

    name: str
    summary: str
    target: str
    options: str | None = None
    settings: tuple[Setting, ...] = ()

    @property
    def package(self) -> str:
        """The Python package of the target, whose catalogue translates what is said of it."""
        return self.target.partition(":")[0].partition(".")[0]


@dataclass(frozen=True, kw_only=True)
class Connector(Capability):
    """`target(source, options, ctx)` yields Drafts and Notices.

    `scheme:rest` forces the connector, which then gets `rest`. Any other source goes to the
    connector of the highest priority that `claims` it.
    """

    hook = "eos_connectors"
    kind = "connector"

    schemes: tuple[str, ...] = ()
    claims: Callable[[str], bool] | None = None
    priority: int = 0
    regroups: bool = False
    """It heeds `ctx.request.regroup`."""
    needs_network: bool = False
    """An offline update leaves its sources out."""
    fingerprint: str | None = None
    """Names a quick `function(source, ctx)` that maps each part of a source to a stamp.

    An update reads a source only if a stamp has changed. A file needs none.
    """
    known: str | None = None
    """Names a `function(ctx)` that yields the source, options and record ids of other imports."""


@dataclass(frozen=True, kw_only=True)
class Exporter(Capability):
    """`target(view, options, ctx)` returns bytes."""

    hook = "eos_exporters"
    kind = "exporter"

    suffix: str
    media_type: str


@dataclass(frozen=True, kw_only=True)
class Verifier(Capability):
    """`target(citations, ctx)` yields Verdicts.

    Evidence goes to the verifiers that claim it, by falling priority, until one answers with
    anything but `skipped`.
    """

    hook = "eos_verifiers"
    kind = "verifier"

    claims: Callable[["Evidence"], bool]
    priority: int = 0
    needs_network: bool = False


@dataclass(frozen=True, kw_only=True)
class Action(Capability):
    """`target(input, ctx)` returns a pydantic model. `options` names the input's model."""

    hook = "eos_actions"
    kind = "action"

    read_only: bool = True


class StorageBackend(Capability):
    """`target(settings, folders)` returns a Store."""

    hook = "eos_storage_backends"
    kind = "storage"


class LLMProvider(Capability):
    """`target(ctx)` returns a Provider."""

    hook = "eos_llm_providers"
    kind = "provider"


class SearchEngine(Capability):
    """`target(ctx)` returns an Engine."""

    hook = "eos_search_engines"
    kind = "search engine"


class Command(Capability):
    """`target` is a Typer app, or a function that makes one from the context."""

    hook = "eos_commands"
    kind = "command"


def kind_name(kind: str) -> str:
    """A kind of capability, in the current language."""
    return {
        "connector": tr.within("kind", "connector"),
        "exporter": tr.within("kind", "exporter"),
        "storage": tr.within("kind", "storage"),
        "provider": tr.within("kind", "provider"),
        "verifier": tr.within("kind", "verifier"),
        "search engine": tr.within("kind", "search engine"),
        "command": tr.within("kind", "command"),
        "action": tr.within("kind", "action"),
    }.get(kind, kind)


KINDS: tuple[type[Capability], ...] = (
    Connector,
    Exporter,
    StorageBackend,
    LLMProvider,
    Verifier,
    SearchEngine,
    Command,
    Action,
)
