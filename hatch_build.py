"""Build backend of the root package, which holds only metadata.

Our names are not on PyPI. So a build from a checkout depends on the sibling folders by path,
and a release, which goes through the sdist, depends on their exact versions.
"""

import os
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

        extras = {
            extra: [requirement(name, "plugins") for name in names]
            for extra, names in self.config["extras"].items()
        }
        everything = sorted({item for items in extras.values() for item in items})
        metadata["dependencies"] = [requirement("experienceos-core", ".")]
        metadata["optional-dependencies"] = {**extras, "all": everything}
