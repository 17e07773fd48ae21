"""The closed word lists and limits of the record format."""

from typing import Literal, get_args

from eos_core._base.errors import UsageError, did_you_mean
from eos_core._base.messages import current_language, tr

SCHEMA_VERSION = 3
MAX_RECORD_BYTES = 32 * 1024 * 1024
"""A larger record is refused."""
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
    "award",
    "certificate",
    "publication",
    "other",
]
Status = Literal["draft", "active", "archived"]
Visibility = Literal["public", "private"]
EvidenceKind = Literal[
    "url", "repo", "commit", "pull_request", "issue", "file", "doc", "image", "other"
]
FactKind = Literal["began", "commits", "release", "merged", "reviewed"]
Proof = Literal["verified", "linked", "self-reported"]
VerdictStatus = Literal["ok", "broken", "unknown", "skipped"]

TYPES: tuple[str, ...] = get_args(ExperienceType)
"""The values of a record's `type`."""
STATUSES: tuple[str, ...] = get_args(Status)
"""The values of a record's `status`."""
VISIBILITIES: tuple[str, ...] = get_args(Visibility)
EVIDENCE_KINDS: tuple[str, ...] = get_args(EvidenceKind)
CLAIM_FIELDS = ("contribution", "challenge", "solution", "result")
"""The fields of a record that hold claims."""
PROSE_FIELDS = ("context", "description", "reflection")
LABEL_FIELDS = ("technology", "tags")
TYPE_NAMES = {
    "work": tr.mark("Work"),
    "internship": tr.mark("Internship"),
    "open_source": tr.mark("Open source"),
    "competition": tr.mark("Competition"),
    "course_project": tr.mark("Course project"),
    "graduation_project": tr.mark("Graduation project"),
    "personal": tr.mark("Personal project"),
    "research": tr.mark("Research"),
    "education": tr.mark("Education"),
    "volunteer": tr.mark("Volunteering"),
    "award": tr.mark("Award"),
    "certificate": tr.mark("Certificate"),
    "publication": tr.mark("Publication"),
}
_WORDS = {
    **TYPE_NAMES,
    "draft": tr.mark("draft"),
    "active": tr.mark("active"),
    "archived": tr.mark("archived"),
    "public": tr.mark("public"),
    "private": tr.mark("private"),
    "other": tr.mark("other"),
}


def word_for(value: str) -> str:
    """A type, status or visibility. In English it is the stored word, which flags take too."""
    return value if current_language() == "en" else tr(_WORDS.get(value, value))


def fold_word(word: str) -> str:
    """`Open Source` and `open-source` are both `open_source`."""
    return "_".join(word.lower().replace("-", " ").split())


def choose(word: str, choices: tuple[str, ...], what: str) -> str:
    """The choice that a word names. `what` says what is chosen, for the error."""
    folded = fold_word(word)
    if folded not in choices:
        hint = did_you_mean(folded, choices) or tr(
            "Use one of: {choices}.", choices=", ".join(choices)
        )
        raise UsageError(tr("{word!r} is not a known {what}.", word=word, what=what), hint)
    return folded


def split_labels(text: str) -> list[str]:
    """Read `Go, PostgreSQL` or `Go、Redis` as a list."""
    for separator in "，、;；":
        text = text.replace(separator, ",")
    return [label.strip() for label in text.split(",") if label.strip()]
