"""Find plugins and load them lazily. Whatever goes wrong costs only what it touches."""

import importlib
import inspect
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.metadata import EntryPoint, entry_points
from typing import Any, NamedTuple, TypeVar

import pluggy

from eos_core._base.errors import EosError, NotFoundError, did_you_mean
from eos_core._base.events import NextStep
from eos_core._base.messages import Catalogue, tr
from eos_core._plugins import hooks
from eos_core._plugins.descriptors import KINDS, Capability, Setting, kind_name
from eos_core._plugins.first_party import install_hint

C = TypeVar("C", bound=Capability)
_CORE = "core"


class Origin(NamedTuple):
    """Where a plugin came from. Reading package metadata is slow, so that waits until asked."""

    name: str
    entry_point: EntryPoint | None = None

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
        self._manager = pluggy.PluginManager(hooks.PROJECT)
        self._manager.add_hookspecs(hooks)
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
        """Each plugin is asked alone, so that a failure is known to be its own."""
        manager = self._manager
        for earlier in manager.get_plugins():
            manager.unregister(earlier)
        try:
            plugin = origin.entry_point.load() if origin.entry_point else plugin
            if (needed := getattr(plugin, "EOS_API", 1)) not in range(1, hooks.API_VERSION + 1):
                reason = tr(
                    "it needs plugin API {needed!r}, and this core has {version}",
                    needed=needed,
                    version=hooks.API_VERSION,
                )
                self.failures.append(Failure(origin, reason))
                return
            manager.register(plugin)
            manager.check_pending()
        except (Exception, SystemExit) as error:
            self.failures.append(
                Failure(origin, tr("it failed to load ({error})", error=_describe(error)))
            )
            return
        for kind in KINDS:
            try:
                for descriptor in _descriptors(getattr(manager.hook, kind.hook)(), kind):
                    self._found.setdefault((kind.kind, descriptor.name), []).append(
                        (descriptor, origin)
                    )
            except (Exception, SystemExit) as error:
                self.failures.append(
                    Failure(
                        origin,
                        tr("{hook} failed ({error})", hook=kind.hook, error=_describe(error)),
                    )
                )

    def _settle_clashes(self) -> None:
        """Neither claimant gets a contested name, except the core, without which nothing works."""
        for (kind, name), claimants in self._found.items():
            if len(claimants) > 1:
                packages = tr(" and ").join(sorted(origin.package for _, origin in claimants))
                reason = tr(
                    "the {kind} {name!r} is claimed by both {packages}",
                    kind=kind_name(kind),
                    name=name,
                    packages=packages,
                )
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
            packages = tr(" and ").join(sorted(origin.package for _, origin in claimants))
            raise NotFoundError(
                tr(
                    "The {kind} {name!r} is claimed by both {packages}.",
                    kind=kind_name(kind.kind),
                    name=name,
                    packages=packages,
                ),
                steps=[
                    NextStep(
                        tr("To turn one off"),
                        (
                            "config",
                            "set",
                            "plugins.disabled",
                            "NAME",
                        ),
                    )
                ],
            )
        names = sorted(each.name for each in self.all(kind))
        hint = install_hint(kind.kind, name) or did_you_mean(name, names)
        hint = hint or tr("Installed: {names}.", names=", ".join(names) or tr("none"))
        see = NextStep(
            tr("To see which plugins are broken or turned off"),
            (
                "plugins",
                "list",
            ),
        )
        raise NotFoundError(
            tr("The {kind} {name!r} is not installed.", kind=kind_name(kind.kind), name=name),
            hint,
            [see] if self.failures or self.disabled else [],
        )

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

    def summary_of(self, described: Capability | Setting) -> str:
        """The summary of a capability or a setting, in the current language."""
        owners = (c for c in self.all(Capability) if c is described or described in c.settings)
        owner = next(owners, None)
        return (Catalogue(owner.package) if owner else tr)(described.summary)

    def option_descriptions(self, capability: Capability) -> dict[str, str]:
        """What each of a capability's options is for, by name, in the current language."""
        return {
            name: Catalogue(package)(text)
            for name, package, text in described_options(self.options_model(capability))
        }

    def _import(self, capability: Capability, reference: str) -> Any:
        module, _, attribute = reference.partition(":")
        try:
            return getattr(importlib.import_module(module), attribute)
        except (Exception, SystemExit) as error:
            raise EosError(
                tr(
                    "The {kind} {name!r} of {package} failed to load ({error}).",
                    kind=kind_name(capability.kind),
                    name=capability.name,
                    package=self.origin(capability).package,
                    error=_describe(error),
                ),
                tr("Reinstall the package, or turn it off with the setting plugins.disabled."),
            ) from error


def described_options(model: Any) -> Iterator[tuple[str, str, str]]:
    """Each option's name, the package that declares it, and its English description."""
    for name, field in model.model_fields.items() if model else ():
        declaring = (each for each in model.__mro__ if name in inspect.get_annotations(each))
        yield name, next(declaring, model).__module__.partition(".")[0], field.description or ""


def _descriptors(results: Iterable[Any], kind: type[Capability]) -> list[Capability]:
    found = [
        item for result in results for item in ([result] if isinstance(result, kind) else result)
    ]
    for item in found:
        if not isinstance(item, kind):
            raise TypeError(f"expected {kind.__name__}, got {type(item).__name__}")
    return found
