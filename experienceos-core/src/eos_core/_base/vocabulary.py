"""The closed word lists and limits of the record format."""

from typing import Literal, get_args

from eos_core._base.errors import UsageError, did_you_mean

SCHEMA_VERSION = 2
MAX_RECORD_BYTES = 32 * 1024 * 1024
MAX_JSON_DEPTH = 100
MAX_QUERY_LENGTH = 1000

ExperienceType = Literal[
    "work",
    "internship",
    "open_source",
    "competition",
    "course_project",
    "graduation_project",
    "personal",
    "research",
    "education",
    "volunteer",
    "other",
]
Status = Literal["draft", "active", "archived"]
Visibility = Literal["public", "private"]
EvidenceKind = Literal[
    "url", "repo", "commit", "pull_request", "issue", "file", "doc", "image", "other"
]
Proof = Literal["verified", "linked", "self-reported"]
VerdictStatus = Literal["ok", "broken", "unknown", "skipped"]

TYPES: tuple[str, ...] = get_args(ExperienceType)
STATUSES: tuple[str, ...] = get_args(Status)
VISIBILITIES: tuple[str, ...] = get_args(Visibility)
EVIDENCE_KINDS: tuple[str, ...] = get_args(EvidenceKind)
CLAIM_FIELDS = ("contribution", "challenge", "solution", "result")
PROSE_FIELDS = ("context", "description", "reflection")
LABEL_FIELDS = ("technology", "tags")


def fold_word(word: str) -> str:
    """`Open Source` and `open-source` are both `open_source`."""
    return "_".join(word.lower().replace("-", " ").split())


def choose(word: str, choices: tuple[str, ...], what: str) -> str:
    folded = fold_word(word)
    if folded not in choices:
        hint = did_you_mean(folded, choices) or f"Use one of: {', '.join(choices)}."
        raise UsageError(f"{word!r} is not a known {what}.", hint)
    return folded


def split_labels(text: str) -> list[str]:
    """Read `Go, PostgreSQL` or `Go、Redis` as a list."""
    for separator in "，、;；":
        text = text.replace(separator, ",")
    return [label.strip() for label in text.split(",") if label.strip()]
