"""Name a folder's technologies, from its kinds of file and its manifests."""

from collections import Counter
from collections.abc import Callable, Mapping

from eos_git._messages import tr
from eos_git.history.packages import technology_of, tool_of
from eos_git.history.technologies import MOST_LINES, ranked
from eos_git.repository.file_kinds import (
    FileKinds,
    Kind,
    is_beside_the_product,
    is_test_data,
)
from eos_git.repository.languages import language, shares_its_suffix
from eos_git.repository.manifests import manifest_at
from eos_git.repository.scaffolds import platform_runners
from eos_git.repository.text import Read, read_text

_BYTES_PER_LINE = 40
_MOST_OPENED = 200


def technologies(sizes: Mapping[str, int], read: Read, warn: Callable[[str], None]) -> list[str]:
    """`sizes` gives the bytes of each file."""
    kinds, runners = FileKinds(), tuple(platform_runners(sizes, read))
    paths = [
        path
        for path in sorted(sizes)
        if kinds[path] is not Kind.NOT_WRITTEN
        and not (path.startswith(runners) or is_test_data(path))
    ]
    lines: Counter[str] = Counter()
    for path in paths:
        content = read([path]).get(path, b"") if shares_its_suffix(path) else b""
        if name := language(path, content.decode("latin-1")):
            lines[name] += min(1 + sizes[path] // _BYTES_PER_LINE, MOST_LINES)
    packages: list[str] = []
    # The packages of an example or of the documentation's site aren't the project's.
    manifests = [path for path in paths if manifest_at(path) and not is_beside_the_product(path)]
    manifests.sort(key=lambda path: path.count("/"))
    for path, content in read(manifests[:_MOST_OPENED]).items():
        manifest = manifest_at(path)
        assert manifest is not None
        try:
            packages += manifest.dependencies(read_text(content))
        except (ValueError, RecursionError) as error:
            warn(
                tr("{path} is malformed, so its packages are left out: {why}", path=path, why=error)
            )
    tools = sorted(set(filter(None, map(tool_of, paths))))
    return ranked(lines, filter(None, map(technology_of, packages)), tools)
