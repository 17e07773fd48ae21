"""One home with its plugins: what every command, connector, exporter and action is given."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from eos_core._archive.archive import Archive
from eos_core._archive.locking import HomeLock
from eos_core._archive.settings import Profile, Settings
from eos_core._base.errors import CancelledError, EosError
from eos_core._base.events import ImportRequest, Notice, Progress
from eos_core._base.files import Folders, find_home
from eos_core._base.messages import tr
from eos_core._base.vocabulary import choose, split_labels
from eos_core._model.summary import Filters
from eos_core._plugins.descriptors import Action, SearchEngine, StorageBackend
from eos_core._plugins.loader import Plugins
from eos_core._plugins.options import build_options
from eos_core._views.view import Engine, View

Listener = Callable[[Notice | Progress], object]


class Context:
    """Opening one reads and writes nothing; each part is loaded when it is first used.

    `store` overrides the setting `storage.backend`. `plugins` adds modules or objects with hook
    functions, by name, to the installed ones. `on_event` receives notices and progress.
    """

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        store: str | None = None,
        plugins: Mapping[str, object] | None = None,
        on_event: Listener | None = None,
    ) -> None:
        self.folders = Folders(find_home(home))
        self._lock = HomeLock(self.folders)
        self.settings = Settings(self.folders, self._lock, lambda: self.plugins.settings())
        self._store_name = store
        self._extra_plugins = plugins
        self._on_event = on_event
        self._cancelled: Callable[[], bool] | None = None
        self._view: View | None = None
        self.request = ImportRequest()
        self._loaded: dict[str, Any] = {}  # Shared with the contexts that `child` makes.

    def child(
        self,
        *,
        view: View | None = None,
        on_event: Listener | None = None,
        cancelled: Callable[[], bool] | None = None,
        request: ImportRequest | None = None,
    ) -> Context:
        """The same home and archive, for one job that has its own view, listener or stop button."""
        child = copy.copy(self)
        child._view = view or self._view
        child._on_event = on_event or self._on_event
        child._cancelled = cancelled or self._cancelled
        child.request = request or self.request
        return child

    @property
    def plugins(self) -> Plugins:
        if "plugins" not in self._loaded:
            try:
                disabled = self.settings.get("plugins.disabled")
            except (EosError, OSError):  # `config set` and `--help` must work to mend the file.
                disabled = []
            self._loaded["plugins"] = Plugins(disabled, self._extra_plugins)
        plugins: Plugins = self._loaded["plugins"]
        return plugins

    @property
    def archive(self) -> Archive:
        if "archive" not in self._loaded:
            self.settings.get("plugins.disabled")
            name = self._store_name or self.settings.get("storage.backend").lower()
            store = self.plugins.load(self.plugins.get(StorageBackend, name))(
                self.settings, self.folders
            )
            self._loaded.setdefault("archive", Archive(store, self.folders, self._lock))
        archive: Archive = self._loaded["archive"]
        return archive

    @property
    def profile(self) -> Profile:
        return self.settings.profile()

    def public_view(self, filters: Filters | None = None, include: Iterable[str] = ()) -> View:
        """What may leave the machine. `filters.status` and `include` widen it."""
        words = [word for item in include for word in split_labels(item)]
        widened = frozenset(
            choose(word, ("private", "reflections"), tr("thing to include")) for word in words
        )
        return View(
            self.archive,
            self.profile,
            self._engine,
            filters or Filters(),
            public=True,
            include=widened,
        )

    def owner_view(self, filters: Filters | None = None) -> View:
        """Everything, as it was written. For the owner's own screen only."""
        return View(self.archive, self.profile, self._engine, filters or Filters(), public=False)

    @property
    def view(self) -> View:
        """What an action works on: the view that its caller gave, or else the public view."""
        return self._view or self.public_view()

    def _engine(self) -> Engine:
        from eos_core._views.plain_scan import PlainScan

        for descriptor in self.plugins.all(SearchEngine):
            try:
                engine: Engine = self.plugins.load(descriptor)(self)
                return engine
            except EosError as error:
                self.notify(error.message)
        return PlainScan()

    def has_action(self, name: str) -> bool:
        return self.plugins.has(Action, name)

    def run(
        self, name: str, input: Mapping[str, Any] | None = None, *, view: View | None = None
    ) -> dict[str, Any]:
        """Call another plugin's action, with plain JSON in and out."""
        action = self.plugins.get(Action, name)
        arguments = build_options(self.plugins, action, input or {})
        output = self.plugins.load(action)(arguments, self.child(view=view))
        result: dict[str, Any] = output.model_dump(mode="json")
        return result

    def notify(self, notice: str | Notice) -> None:
        """Tell the user something. On the command line it goes to stderr."""
        if self._on_event:
            self._on_event(Notice(notice) if isinstance(notice, str) else notice)

    def progress(
        self,
        message: str,
        done: int | None = None,
        total: int | None = None,
        *,
        step: str | None = None,
        data: Mapping[str, Any] | None = None,
    ) -> None:
        """Report progress. Raises CancelledError if the work has been asked to stop."""
        if self._on_event:
            self._on_event(Progress(message, done, total, step, data or {}))
        self.check_cancelled()

    def check_cancelled(self) -> None:
        """Raise CancelledError if the job was told to stop. For a wait with nothing to report."""
        if self._cancelled and self._cancelled():
            raise CancelledError(tr("Interrupted."))
