"""`config.toml`. A value is checked when it is asked for, so one bad value stops only its users."""

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from eos_core._archive.locking import HomeLock
from eos_core._archive.setting_values import read_value
from eos_core._base.errors import EosError, UsageError, did_you_mean
from eos_core._base.files import Folders, read_if_present, write_atomically
from eos_core._base.text import conflict_marker_line, decode_text
from eos_core._plugins.descriptors import Setting
from eos_core._plugins.first_party import install_hint

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


@dataclass(frozen=True)
class Profile:
    name: str = ""
    headline: str = ""
    email: str = ""
    url: str = ""
    identities: tuple[str, ...] = ()


def _check_email(address: str) -> None:
    if address and not re.fullmatch(r"[^@\s]+@[^@\s]+", address):
        raise ValueError("it must be an e-mail address")


_CORE_SETTINGS = {
    setting.key: setting
    for setting in (
        Setting("profile.name", "Your name, as exports show it.", default=""),
        Setting("profile.headline", "One line about you.", default=""),
        Setting(
            "profile.email", "The one address that exports may show.", "text", "", _check_email
        ),
        Setting("profile.url", "Your home page.", default=""),
        Setting("profile.identities", "Names, addresses and logins that are you.", "list", []),
        Setting("storage.backend", "Where records are kept.", default="json", guarded=True),
        Setting("plugins.disabled", "Plugins to leave unloaded.", "list", [], guarded=True),
    )
}


class Settings:
    def __init__(
        self, folders: Folders, lock: HomeLock, of_plugins: Callable[[], Iterable[Setting]]
    ) -> None:
        self._path = folders.config
        self._lock = lock
        self._of_plugins = of_plugins
        self._parsed: tuple[bytes | None, dict[str, Any]] = (None, {})

    def declared(self) -> dict[str, Setting]:
        """Every setting of the core and the installed plugins, by key."""
        return {**_CORE_SETTINGS, **{setting.key: setting for setting in self._of_plugins()}}

    def get(self, key: str) -> Any:
        """The checked value, or the setting's default."""
        setting = self._declaration(key)
        value = self.raw(key)
        if value is None or value == "":
            return setting.default
        try:
            return read_value(setting, value)
        except UsageError as error:
            raise EosError(
                f"{self._path}: {error.message}", f"Run: eos config set {key} VALUE"
            ) from None

    def raw(self, key: str) -> Any:
        """What the file holds for a key, declared or not, unchecked. None if it holds nothing."""
        value: Any = self.document()
        for part in key.split("."):
            value = value.get(_as_written(part, value)) if isinstance(value, dict) else None
        return value

    def set(self, key: str, value: Any) -> None:
        """Check and write one value, keeping the file's comments. Empty text resets it."""
        import tomlkit

        setting = self._declaration(key)
        value = None if value in (None, "") else read_value(setting, value)
        with self._lock:
            self.document()
            document = tomlkit.parse(self._text(read_if_present(self._path)))
            *sections, name = key.split(".")
            table: Any = document
            for section in sections:
                section = _as_written(section, table)
                if not isinstance(table.get(section), dict):
                    table[section] = tomlkit.table()
                table = table[section]
            if value is None:
                table.pop(_as_written(name, table), None)
            else:
                table[_as_written(name, table)] = value
            write_atomically(self._path, tomlkit.dumps(document).encode())

    def profile(self) -> Profile:
        texts = (self.get(f"profile.{name}") for name in ("name", "headline", "email", "url"))
        name, headline, email, url = texts
        return Profile(name, headline, email, url, tuple(self.get("profile.identities")))

    def document(self) -> dict[str, Any]:
        """The whole file as it is now."""
        data = read_if_present(self._path)
        if data != self._parsed[0]:
            self._parsed = (data, self._parse(self._text(data)))
        return self._parsed[1]

    def _text(self, data: bytes | None) -> str:
        try:
            return decode_text(data or b"")
        except EosError as error:
            raise EosError(f"{self._path}: {error.message}", error.hint) from None

    def _parse(self, text: str) -> dict[str, Any]:
        try:
            return tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            reason = f"not valid TOML: {error}."
        if line := conflict_marker_line(text):
            reason = f"line {line}: it holds the conflict markers of an unfinished merge."
        import tomlkit

        try:  # tomlkit reads TOML 1.1, which allows a trailing comma in an inline table.
            return tomlkit.parse(text).unwrap()
        except (tomlkit.exceptions.TOMLKitError, RecursionError):
            raise EosError(f"{self._path}: {reason}", "Mend that line in a text editor.") from None

    def _declaration(self, key: str) -> Setting:
        if setting := _CORE_SETTINGS.get(key) or self.declared().get(key):
            return setting
        known, section = self.declared(), key.partition(".")[0]
        installed = any(other.startswith(f"{section}.") for other in known)
        hint = (None if installed else install_hint("setting", section)) or did_you_mean(key, known)
        raise UsageError(f"There is no setting {key!r}.", hint or "See `eos config list`.")


def _as_written(name: str, table: Iterable[str]) -> str:
    """The key of `table` that is `name` in any letter case."""
    return name if name in table else next((key for key in table if key.lower() == name), name)
