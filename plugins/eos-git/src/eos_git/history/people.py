"""Decide whose commits are the user's."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from eos_git.repository.commits import Person

# Addresses that many unrelated people share say nothing about who someone is.
_COMMON_HANDLES = {"git", "root", "admin", "mail", "me", "info", "dev", "noreply", "user", "hello"}
# Bots and coding agents, by the names that they sign with.
_ROBOT_NAME = re.compile(
    r"\[bot\]|(?:\b|_)bot\b|(?-i:[a-z]Bot(?:App)?$|\b(?:AI|CI)$|^AI\b)"
    r"|[ -](?:agent|assistant|pipelines|code|coder|cli)$|-ci$|通义灵码|文心快码"
    r"|^(?:(?:github )?copilot|claude (?:code|opus|sonnet|haiku)|cursor(?:agent)?|gitlab duo"
    r"|(?:openai )?codex|(?:chat)?gpt-?|gemini[ -](?:code|\d)|aider\b|openhands|windsurf|cline"
    r"|amazon q(?: developer)?|codebuddy|deepseek|tabnine|lovable|opencode|v0|dependabot|renovate"
    r"|github[ -]actions?|(?:hosted )?weblate|jenkins|teamcity|bors|elastic machine)"
    r"(?:$|(?<=\d)| ?[\d(.].*| (?:assist|autofix).*)",
    re.I,
)
# An agent that has a human's first name is known by its maker's domain.
_ROBOT_ADDRESS = re.compile(
    r"\[bot\]|(?:^|[-_.+])(?:bot|copilot|cursoragent|codex|openhands|aider)@"
    r"|^(?:(?:no|yes)-?reply|actions?|agent)@"
    r"|^(?:claude@anthropic|amp@ampcode|junie@jetbrains|devin@cognition|(?:jules|gemini)@google"
    r"|kiro@amazon|crush@charm|kimi@moonshot)\.",
    re.I,
)
_GITHUB_ADDRESS = re.compile(r"(?:\d+\+)?([^@+]+)@users\.noreply\.github\.com")


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def spelled(identity: str) -> str:
    """What an identity is matched by. `Name <address>` means the address: names are shared."""
    address = re.search(r"<([^<>]+)>", identity)
    return fold(address[1] if address else identity)


def addresses(identities: Iterable[str]) -> list[Person]:
    """The identities that a mailmap can be asked about even if no commit uses them."""
    return [
        Person("", text)
        for text in map(spelled, identities)
        if re.fullmatch(r"[^<>]+@[^<>]+", text)
    ]


def matching(identities: Iterable[str], mailmap: Mapping[Person, Person]) -> set[Person]:
    """The people, as commits write them, whom `identities` name by an old or a proper spelling."""
    wanted = set(map(spelled, identities)) - {""}
    wanted |= {fold(proper.email) for old, proper in mailmap.items() if fold(old.email) in wanted}
    found = {
        _folded(proper)
        for old, proper in mailmap.items()
        if not wanted.isdisjoint([*_spellings(old), *_spellings(proper)])
    }
    return {old for old, proper in mailmap.items() if _folded(proper) in found}


def _spellings(person: Person) -> list[str]:
    """The name, the address, and the `@login` that an address from GitHub holds."""
    name, email = _folded(person)
    login = _GITHUB_ADDRESS.fullmatch(email)
    return [name, email, f"@{login[1]}"] if login else [name, email]


def _folded(person: Person) -> Person:
    return Person(fold(person.name), fold(person.email))


@lru_cache(maxsize=4096)
def is_robot(person: Person) -> bool:
    return bool(_ROBOT_NAME.search(person.name) or _ROBOT_ADDRESS.search(person.email))


def likely_aliases(known: Collection[Person], others: Iterable[Person]) -> list[Person]:
    """Those of `others` who share a name, an address or an account name with one of `known`."""
    mine = {handle for person in known for handle in _handles(person)}
    first_names = set(map(_first_name, known)) - {""}
    # Two people with full names may each have the first name that they share as an account.
    return [p for p in others if (mine & _handles(p)) - (first_names & {_first_name(p)})]


def _first_name(person: Person) -> str:
    first, space, _ = fold(person.name).partition(" ")
    return first if space else ""


def _handles(person: Person) -> set[str]:
    email = fold(person.email)
    account = re.sub(r"^\d+\+|\+.*", "", email.partition("@")[0])
    name = unicodedata.normalize("NFKD", fold(person.name))
    words = re.findall(r"[^\W_]+", "".join(c for c in name if not unicodedata.combining(c)))
    handles = {email, re.sub(r"[\W_]", "", account), "".join(words), "".join(reversed(words))}
    return {handle for handle in handles if len(handle) > 1} - _COMMON_HANDLES
