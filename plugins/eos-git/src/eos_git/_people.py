"""Decide whose commits are the user's."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from eos_git._commits import Person

# Addresses that many unrelated people share say nothing about who someone is.
_COMMON_HANDLES = {"git", "root", "admin", "mail", "me", "info", "dev", "noreply", "user", "hello"}
_ROBOT = re.compile(r"\[bot\]|\bbot\b|^(?:no-?reply|action)@", re.I)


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
        if not wanted.isdisjoint(map(fold, (*old, *proper)))
    }
    return {old for old, proper in mailmap.items() if _folded(proper) in found}


def _folded(person: Person) -> Person:
    return Person(fold(person.name), fold(person.email))


def is_robot(person: Person) -> bool:
    return any(_ROBOT.search(part) for part in person)


def likely_aliases(known: Collection[Person], others: Iterable[Person]) -> list[Person]:
    """Those of `others` who share a name, an address or an account name with one of `known`."""
    mine = {handle for person in known for handle in _handles(person)}
    return [person for person in others if not mine.isdisjoint(_handles(person))]


def _handles(person: Person) -> set[str]:
    email = fold(person.email)
    account = re.sub(r"^\d+\+|\+.*", "", email.partition("@")[0])
    name = unicodedata.normalize("NFKD", fold(person.name))
    words = re.findall(r"[^\W_]+", "".join(c for c in name if not unicodedata.combining(c)))
    handles = {email, re.sub(r"[\W_]", "", account), "".join(words), "".join(reversed(words))}
    return {handle for handle in handles if len(handle) > 1} - _COMMON_HANDLES
