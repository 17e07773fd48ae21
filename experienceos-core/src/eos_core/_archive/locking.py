"""The one lock that every writer to a home holds."""

import threading
from typing import TYPE_CHECKING

from eos_core._base.errors import EosError, explain_os_error
from eos_core._base.files import Folders, make_folder
from eos_core._base.messages import tr

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PATIENCE_SECONDS = 300


class HomeLock:
    """Re-entrant, and exclusive across threads and processes. The system frees it after a crash."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._threads = threading.RLock()
        self._file: BaseFileLock | None = None

    def __enter__(self) -> None:
        from filelock import FileLock, Timeout

        self._threads.acquire()
        try:
            path = make_folder(self._folders.state) / "archive.lock"
            self._file = self._file or FileLock(path, timeout=_PATIENCE_SECONDS)
            self._file.acquire()
        except BaseException as error:
            self._threads.release()
            if isinstance(error, Timeout):
                raise EosError(
                    tr(
                        "Another eos process has held {home} for five minutes.",
                        home=self._folders.home,
                    ),
                    tr("Let it finish, or stop it, and try again."),
                ) from None
            if isinstance(error, OSError):
                doing = tr("Cannot write to {home}", home=self._folders.home)
                raise explain_os_error(error, doing) from error
            raise

    def __exit__(self, *error: object) -> None:
        assert self._file is not None
        self._file.release()
        self._threads.release()
