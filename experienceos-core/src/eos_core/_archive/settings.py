"""`config.toml`. A value is checked when it is asked for, so one bad value stops only its users."""

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from eos_core._archive.locking import HomeLock
from eos_core._archive.setting_values import as_written, holds_secret, read_value
from eos_core._base.errors import EosError, UsageError, did_you_mean
from eos_core._base.events import NextStep
from eos_core._base.files import Folders, read_if_present, write_atomically
from eos_core._base.messages import LANGUAGES, tr
from eos_core._base.text import conflict_marker_line, decode_text
from eos_core._plugins.descriptors import Setting
from eos_core._plugins.first_party import install_hint

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


@dataclass(frozen=True)
class Profile:
    """Who the user is, from the `profile` settings."""

    name: str = ""
    headline: str = ""
    email: str = ""
    url: str = ""
    identities: tuple[str, ...] = ()
    phone: str = ""


def _check_email(address: str) -> None:
    if address and not re.fullmatch(r"[^@\s]+@[^@\s]+", address):
        raise ValueError(tr("it must be an e-mail address"))


def _check_language(code: str) -> None:
    if code and code not in LANGUAGES:
        raise ValueError(tr("it must be en or zh"))


_CORE_SETTINGS = {
    setting.key: setting
    for setting in (
        Setting("profile.name", "Your name, as exports show it.", default=""),
        Setting("profile.headline", "One line about you.", default=""),
        Setting(
            "profile.email", "The one address that exports may show.", "text", "", _check_email
        ),
        Setting("profile.phone", "Your telephone number, which only a resume shows.", default=""),
        Setting("profile.url", "Your home page.", default=""),
        Setting("profile.identities", "Names, addresses and logins that are you.", "list", []),
        Setting(
            "ui.language",
            "The language of messages: en or zh. Else the system's.",
            default="",
            check=_check_language,
        ),
        Setting("storage.backend", "Where records are kept.", default="json", guarded=True),
        Setting("plugins.disabled", "Plugins to leave unloaded.", "list", [], guarded=True),
    )
}


class Settings:
    """The values in `config.toml`, checked against what the core and the plugins declare."""

    def __init__(
        self, folders: Folders, lock: HomeLock, of_plugins: Callable[[], Iterable[Setting]]
    ) -> None:
        self._path = folders.config
        self._lock = lock
        self._of_plugins = of_plugins
        self._parsed: tuple[bytes | None, dict[str, Any]] = (None, {})
        self._skipping_bad_lines = False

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
            if self._skipping_bad_lines and key == "plugins.disabled":
                return setting.default
            mend = NextStep(tr("Mend it"), ("config", "set", key, "VALUE"))
            raise EosError(f"{self._path}: {error.message}", steps=[mend]) from None

    def raw(self, key: str) -> Any:
        """What the file holds for a key, declared or not, unchecked. None if it holds nothing."""
        value: Any = self.document()
        for part in key.split("."):
            value = value.get(as_written(part, value)) if isinstance(value, dict) else None
        return value

    def check(self, key: str, value: Any) -> Any:
        """A new value in its proper type, or None to reset the setting. A secret is refused."""
        setting = self._declaration(key)
        value = None if value in (None, "") else read_value(setting, value)
        if holds_secret(value):
            raise UsageError(
                tr("{key} cannot hold a key or a password.", key=key),
                tr("Keep the secret in an environment variable; settings hold only its name."),
            )
        return value

    def changed(self, key: str, value: Any) -> bytes:
        """The file as it would be with one checked value, and with its comments."""
        from eos_core._archive.settings_file import SettingsFile

        return SettingsFile(read_if_present(self._path)).changed({key: self.check(key, value)})

    def set(self, key: str, value: Any) -> None:
        """Check and write one value, outside history. Empty text resets it."""
        self.check(key, value)
        with self._lock:
            write_atomically(self._path, self.changed(key, value))

    def skip_bad_lines(self, warn: Callable[[str], object] | None = None) -> None:
        """From now on read the file without its bad lines, as a command for recovery must."""
        self._skipping_bad_lines, self._parsed = False, (None, {})
        try:
            self.document()
        except EosError as error:
            if warn:
                warn(f"{error.message} {error.hint or ''}".strip())
        self._skipping_bad_lines = True

    def profile(self) -> Profile:
        texts = (self.get(f"profile.{name}") for name in ("name", "headline", "email", "url"))
        name, headline, email, url = texts
        identities = tuple(self.get("profile.identities"))
        return Profile(name, headline, email, url, identities, self.get("profile.phone"))

    def document(self) -> dict[str, Any]:
        """The whole file as it is now."""
        data = read_if_present(self._path)
        if data != self._parsed[0]:
            try:
                self._parsed = (data, self._parse(self._text(data)))
            except EosError:
                if not self._skipping_bad_lines:
                    raise
                self._parsed = (data, _without_bad_lines(data))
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
            reason = tr("not valid TOML: {error}.", error=error)
        if line := conflict_marker_line(text):
            reason = tr(
                "line {line}: it holds the conflict markers of an unfinished merge.", line=line
            )
        import tomlkit

        try:  # tomlkit reads TOML 1.1, which allows a trailing comma in an inline table.
            return tomlkit.parse(text).unwrap()
        except (tomlkit.exceptions.TOMLKitError, RecursionError):
            raise EosError(
                f"{self._path}: {reason}", tr("Mend that line in a text editor.")
            ) from None

    def _declaration(self, key: str) -> Setting:
        if setting := _CORE_SETTINGS.get(key) or self.declared().get(key):
            return setting
        known, section = self.declared(), key.partition(".")[0]
        installed = any(other.startswith(f"{section}.") for other in known)
        hint = (None if installed else install_hint("setting", section)) or did_you_mean(key, known)
        raise UsageError(
            tr("There is no setting {key}.", key=repr(key)),
            hint,
            []
            if hint
            else [
                NextStep(
                    tr("To see them"),
                    (
                        "config",
                        "list",
                    ),
                )
            ],
        )


def _without_bad_lines(data: bytes | None) -> dict[str, Any]:
    from eos_core._archive.settings_file import SettingsFile

    file = SettingsFile(data)
    document = file.document()
    # Falling back to the default store would back up, or restore into, the wrong archive.
    if named := re.search(r"(?im)^[\w. ]*\bbackend\W+([\w-]+)", "\n".join(file.bad_lines.values())):
        document["storage"] = {"backend": named[1]}
    return document
