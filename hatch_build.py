"""Build backend of the root package, which holds only metadata.

Our names are not on PyPI. So a build from a checkout depends on the sibling folders by path,
and a release, which goes through the sdist, depends on their exact versions.
"""

import os
import re
from pathlib import Path
from typing import Any

import hatchling.build
from hatchling.build import *  # noqa: F403
from hatchling.metadata.plugin.interface import MetadataHookInterface

RELEASING = "EOS_BUILDING_SDIST"


def build_sdist(sdist_directory: str, config_settings: dict[str, Any] | None = None) -> str:
    os.environ[RELEASING] = "1"
    return hatchling.build.build_sdist(sdist_directory, config_settings)


class Siblings(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        def requirement(name: str, parent: str) -> str:
            folder = Path(self.root, parent, name)
            if folder.is_dir() and RELEASING not in os.environ:
                return f"{name} @ {folder.as_uri()}"
            return f"{name}=={metadata['version']}"

        def with_libraries(name: str, parent: str) -> set[str]:
            """An installer finds a package's libraries only if their paths are given here too."""
            project = Path(self.root, parent, name, "pyproject.toml")
            text = project.read_text(encoding="utf-8") if project.exists() else ""
            needed = re.findall(r'"(eos-[\w-]+)==', text if RELEASING not in os.environ else "")
            below = (with_libraries(library, "libs") for library in needed)
            return {requirement(name, parent)}.union(*below)

        extras = {
            extra: sorted(set().union(*(with_libraries(name, "plugins") for name in names)))
            for extra, names in self.config["extras"].items()
        }
        everything = sorted({item for items in extras.values() for item in items})
        metadata["dependencies"] = [requirement("experienceos-core", ".")]
        metadata["optional-dependencies"] = {**extras, "all": everything}
