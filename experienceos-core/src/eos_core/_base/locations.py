"""What the location of an item of evidence points at."""

import re

_SHA = r"[0-9a-fA-F]{7,64}"
# With no scheme, only a familiar ending tells `github.com/a/b` from `notes.md`.
_BARE_HOST = (
    r"(?i)(www\.[a-z0-9.-]+|[a-z0-9][a-z0-9.-]*\."
    r"(com|org|net|io|dev|app|edu|gov|cn|me|co|info|xyz|tech|uk|de|fr|jp))(:\d+)?(/|$)"
)
# A full path, a file's name, an address of any scheme, a ticket's key, or an ISBN.
_NAMES_SOMETHING = (
    r"^(~?/|\.\.?[/\\]|~?\\|[A-Za-z]:[/\\]).|[^\s.]\.[A-Za-z][A-Za-z0-9]{0,7}$|"
    r"^[A-Za-z][\w+.@-]+:\S+$|^[a-z]+://.|^[A-Z][A-Z0-9]+-\d+$|^ISBN.*\d{3}"
)


def web_url(location: str) -> str | None:
    """The http(s) address of a location, or None when it is not on the web."""
    location = location.strip()
    if re.match(r"(?i)https?://[^\s/\\]", location):
        return location.replace(" ", "%20") if location.isprintable() else None
    if location.isprintable() and " " not in location:
        if re.match(r"(?i)doi:10\.", location):
            return "https://doi.org/" + location[4:]
        if re.match(_BARE_HOST, location[:300]):
            return "https://" + location
    return None


def commit_sha(location: str) -> str | None:
    """The SHA in `git:<sha>` or in a forge's commit URL."""
    found = re.fullmatch(f"git:({_SHA})", location) or re.search(
        rf"/commits?/({_SHA})/?(?:[?#]|$)", location
    )
    return found[1].lower() if found and (location[:4] == "git:" or web_url(location)) else None


def is_checkable(location: str) -> bool:
    """Whether a location names something that could be looked up. `trust me` does not."""
    return location.startswith("https://") or bool(
        web_url(location) or re.search(_NAMES_SOMETHING, location.strip()[:2000])
    )


def guess_kind(location: str) -> str:
    if commit_sha(location):
        return "commit"
    url = web_url(location)
    path = re.split(r"[?#]", url or location)[0].lower()
    if path.endswith((".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")):
        return "image"
    if url is None:
        return "file"
    patterns = {
        "pull_request": r"/(pulls?|merge_requests|pull-requests)/\d+",
        "issue": r"/issues/\w+",
        "repo": r"//(github.com|gitlab.com|gitee.com|codeberg.org|bitbucket.org)/[^/]+/[^/]+/?$",
        "doc": r"\.(pdf|docx?|pptx?)$",
    }
    return next((kind for kind, pattern in patterns.items() if re.search(pattern, path)), "url")
