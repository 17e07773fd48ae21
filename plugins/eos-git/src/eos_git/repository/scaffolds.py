"""Find the folders that a toolkit fills from its templates."""

import re
from collections.abc import Collection

from eos_git.repository.text import Read, read_text

_RUNNERS = {
    "android": r"/MainActivity\.",
    "ios": r"/AppDelegate\.",
    "macos": r"/AppDelegate\.",
    "linux": r"/my_application\.",
    "windows": r"/(?:win32|flutter)_window\.",
    "web": r"/index\.html$",
}
_MOBILE_TOOLKIT = re.compile(rb'"(?:react-native|expo|cordova[\w-]*|@capacitor/\w+)"')
_COMPONENT_ALIAS = re.compile(r'"(ui|components)"\s*:\s*"(?:[@~#$][^/"]*/)*([^"]+)"')


def platform_runners(paths: Collection[str], read: Read) -> dict[str, re.Pattern[str]]:
    """The folders that a cross-platform toolkit fills from a template, one for each platform.

    Each comes with a pattern for a file that the template begins with.
    """
    roots = {p.removesuffix("pubspec.yaml"): _RUNNERS for p in paths if p.endswith("pubspec.yaml")}
    mobile = {path[: at + 1] for path in paths if (at := f"/{path}".find("/android/") - 1) >= -1}
    for path, content in read(f"{root}package.json" for root in sorted(mobile)).items():
        if _MOBILE_TOOLKIT.search(content):
            roots[path.removesuffix("package.json")] = {n: _RUNNERS[n] for n in ("android", "ios")}
    return {
        f"{root}{platform}/": re.compile(first_file)
        for root, runners in roots.items()
        for platform, first_file in runners.items()
    }


def component_folders(paths: Collection[str], read: Read) -> re.Pattern[str] | None:
    """A pattern for the files that shadcn and its ports copy in, where `components.json` says."""
    folders = []
    configs = [path for path in paths if f"/{path}".endswith("/components.json")]
    for path, content in read(configs).items():
        aliases = dict(_COMPONENT_ALIAS.findall(read_text(content)))
        if b"shadcn" in content and aliases:
            root = path.removesuffix("components.json")
            folder = aliases.get("ui") or f"{aliases['components']}/ui"
            folders.append(f"{re.escape(root)}(?:.*/)?{re.escape(folder)}/")
    return re.compile("|".join(folders)) if folders else None
