"""Find plugins and load them lazily. Whatever goes wrong costs only what it touches."""

import importlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import pluggy

from eos_core._base.errors import EosError, NotFoundError, did_you_mean
from eos_core._plugins import hooks
from eos_core._plugins.descriptors import KINDS, Capability, Setting
from eos_core._plugins.discovery import FolderEntryPoint, entry_points
from eos_core._plugins.first_party import install_hint

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

C = TypeVar("C", bound=Capability)
_CORE = "core"


class Origin(NamedTuple):
    """Where a plugin came from. Reading package metadata is slow, so that waits until asked."""

    name: str
    entry_point: "EntryPoint | FolderEntryPoint | None" = None

    @property
    def package(self) -> str:
        dist = self.entry_point and self.entry_point.dist
        return dist.name if dist else self.name

    @property
    def version(self) -> str:
        dist = self.entry_point and self.entry_point.dist
        return dist.version if dist else ""


class Failure(NamedTuple):
    origin: Origin
    reason: str

    def __str__(self) -> str:
        return f"{self.origin.package}: {self.reason}"


def _describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


class Plugins:
    """The installed capabilities, by kind and name."""

    def __init__(
        self, disabled: Collection[str] = (), extra: Mapping[str, object] | None = None
    ) -> None:
        self.failures: list[Failure] = []
        self.disabled: list[Origin] = []
        self._found: dict[tuple[str, str], list[tuple[Capability, Origin]]] = {}
        for point in entry_points(group=hooks.PROJECT):
            origin = Origin(point.name, point)
            if disabled and point.name != _CORE and {point.name, origin.package} & {*disabled}:
                self.disabled.append(origin)
            else:
                self._add(origin, None)
        for name, plugin in (extra or {}).items():
            self._add(Origin(name), plugin)
        self._settle_clashes()

    def _add(self, origin: Origin, plugin: object) -> None:
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        try:
            plugin = origin.entry_point.load() if origin.entry_point else plugin
            if (needed := getattr(plugin, "EOS_API", 1)) not in range(1, hooks.API_VERSION + 1):
                reason = f"it needs plugin API {needed!r}, and this core has {hooks.API_VERSION}"
                self.failures.append(Failure(origin, reason))
                return
            manager.register(plugin)
            manager.check_pending()
        except (Exception, SystemExit) as error:
            self.failures.append(Failure(origin, f"it failed to load ({_describe(error)})"))
            return
        for kind in KINDS:
            try:
                for descriptor in _descriptors(getattr(manager.hook, kind.hook)(), kind):
                    self._found.setdefault((kind.kind, descriptor.name), []).append(
                        (descriptor, origin)
                    )
            except (Exception, SystemExit) as error:
                self.failures.append(Failure(origin, f"{kind.hook} failed ({_describe(error)})"))

    def _settle_clashes(self) -> None:
        """Neither claimant gets a contested name, except the core, without which nothing works."""
        for (kind, name), claimants in self._found.items():
            if len(claimants) > 1:
                packages = " and ".join(sorted(origin.package for _, origin in claimants))
                reason = f"the {kind} {name!r} is claimed by both {packages}"
                self.failures += [Failure(o, reason) for _, o in claimants if o.name != _CORE]
                self._found[kind, name] = [c for c in claimants if c[1].name == _CORE] or claimants

    def all(self, kind: type[C]) -> list[C]:
        return [
            found[0][0]
            for found in self._found.values()
            if len(found) == 1 and isinstance(found[0][0], kind)
        ]

    def has(self, kind: type[Capability], name: str) -> bool:
        return len(self._found.get((kind.kind, name), ())) == 1

    def get(self, kind: type[C], name: str) -> C:
        """The named capability, or NotFoundError with the reason and what to do about it."""
        claimants = self._found.get((kind.kind, name), [])
        if len(claimants) == 1 and isinstance(found := claimants[0][0], kind):
            return found
        if claimants:
            packages = " and ".join(sorted(origin.package for _, origin in claimants))
            raise NotFoundError(
                f"The {kind.kind} {name!r} is claimed by both {packages}.",
                "Turn one off: eos config set plugins.disabled PACKAGE",
            )
        names = sorted(each.name for each in self.all(kind))
        hint = install_hint(kind.kind, name) or did_you_mean(name, names)
        hint = hint or f"Installed: {', '.join(names) or 'none'}."
        if self.failures or self.disabled:
            hint += "\nSome plugins are broken or turned off: see `eos plugins list`."
        raise NotFoundError(f"The {kind.kind} {name!r} is not installed.", hint)

    def origin(self, capability: Capability) -> Origin:
        return self._found[capability.kind, capability.name][0][1]

    def load(self, capability: Capability) -> Any:
        """Import a capability's target."""
        return self._import(capability, capability.target)

    def options_model(self, capability: Capability) -> Any:
        """The pydantic model of a capability's options, or None if it has none."""
        return self._import(capability, capability.options) if capability.options else None

    def settings(self) -> Iterator[Setting]:
        for capability in self.all(Capability):
            yield from capability.settings

    def _import(self, capability: Capability, reference: str) -> Any:
        module, _, attribute = reference.partition(":")
        try:
            return getattr(importlib.import_module(module), attribute)
        except (Exception, SystemExit) as error:
            raise EosError(
                f"The {capability.kind} {capability.name!r} of {self.origin(capability).package} "
                f"failed to load ({_describe(error)}).",
                "Reinstall the package, or turn it off with the setting plugins.disabled.",
            ) from error


def _descriptors(results: Iterable[Any], kind: type[Capability]) -> list[Capability]:
    found = [
        item for result in results for item in ([result] if isinstance(result, kind) else result)
    ]
    for item in found:
        if not isinstance(item, kind):
            raise TypeError(f"expected {kind.__name__}, got {type(item).__name__}")
    return found
