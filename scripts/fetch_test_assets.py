"""Download the third-party files that the tests check against, into `.cache/assets/`.

They are GitHub's API descriptions and recordings, the JSON Resume schema and axe-core. They come
as npm tarballs and are pinned by hash, so Node.js is not needed.
"""

import base64
import hashlib
import io
import tarfile
import urllib.request
from pathlib import Path

ASSETS = Path(__file__).parent.parent / ".cache" / "assets"
REGISTRY = "https://registry.npmjs.org"

# package: (version, sha512, the path prefixes to keep)
PACKAGES = {
    "@octokit/graphql-schema": (
        "16.0.0",
        "PBlyNm5nXoz69XMBygjaotDtUQiv+ekLfDB4ixrpc+8KZ3zLyi8rlTmkx0EQhsTyYJZVKMBAu4+wxPssnvRRHQ==",
        ("schema.graphql",),
    ),
    "@octokit/openapi": (
        "24.0.0",
        "KIpEIm6oND1tyTT3m/xyJZVJuduifs9BKLevaIjm+MBheg4ossTzLrx2leNgJoXccoIx5SjGGH/Esu/yecjirg==",
        ("generated/api.github.com.json",),
    ),
    "@octokit/fixtures": (
        "23.1.2",
        "niG+SVffZ/xzojT3CE6M7DlqX7H9aQ75A6Xxjt4N47CkqssKXpSy2k6+Tj5ntcI5uWW2D9POzKxwJDmBfR+sJw==",
        ("scenarios/",),
    ),
    "@jsonresume/schema": (
        "1.3.1",
        "S9zH1vmS67b1Ld6p9A+sHiZgqZox4lWTVHtca3VarRVkRtp3C/EMQ2bSNlO39+o+0OZbrY+Srnn7Q8uJOtxZhQ==",
        ("schema.json",),
    ),
    "axe-core": (
        "4.14.1",
        "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
        ("axe.min.js",),
    ),
}


def fetch(package: str, version: str, sha512: str, keep: tuple[str, ...]) -> None:
    name = package.rpartition("/")[2]
    stamp = ASSETS / name / f".{version}"
    if stamp.exists():
        return
    url = f"{REGISTRY}/{package}/-/{name}-{version}.tgz"
    with urllib.request.urlopen(url, timeout=180) as reply:
        data = reply.read()
    if base64.b64encode(hashlib.sha512(data).digest()).decode() != sha512:
        raise SystemExit(f"{package} {version} does not match its pinned hash")
    with tarfile.open(fileobj=io.BytesIO(data), mode="r|gz") as tar:
        for member in tar:
            path = member.name.partition("/")[2]
            if path.startswith(keep) and (content := tar.extractfile(member)):
                target = ASSETS / name / path
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content.read())
    stamp.touch()


if __name__ == "__main__":
    for package, pin in PACKAGES.items():
        fetch(package, *pin)
