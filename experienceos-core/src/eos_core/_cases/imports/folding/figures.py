"""A record's facts and the months of its technologies, from one source or several."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from eos_core._base.ids import digest
from eos_core._model.experience import Experience, Fact, Import

Months = dict[str, list[str]]


def source_of(entry: Import) -> str:
    """What a fact keeps of the import that brought it."""
    return digest(entry.connector, entry.key)[:6]


def figures_token(offer: Experience) -> str:
    """It leaves out everyone's totals: other people's work alone is nothing new."""
    facts = (f"{fact.kind} {fact.date} {fact.name} {fact.count}" for fact in offer.facts)
    months = (f"{name} {sorted(dates)}" for name, dates in offer.technology_months.items())
    return f"figures:{digest(*sorted(facts), *sorted(months))}"


def _key(fact: Fact) -> tuple[str, str, str]:
    return fact.source, fact.kind, "" if fact.kind == "began" else fact.name or fact.date


def _size(facts: Collection[Fact]) -> tuple[bool, int]:
    return any(fact.total for fact in facts), sum(fact.count for fact in facts)


def merge_facts(
    held: Sequence[Fact],
    offered: Sequence[Fact],
    source: str,
    same_history: Collection[str],
    *,
    complete: bool,
) -> list[Fact]:
    """The record's facts, once `source` has offered its own.

    Sources of the `same_history`, such as a clone and its forge, count the same things. So for
    each kind only the one that knows most is kept. A `complete` offer replaces what its source
    said before, as after a squash. Any other, as from a shallow clone, can only add to it.
    """
    kinds = {fact.kind for fact in offered}
    merged = []
    counted: dict[str, dict[str, list[Fact]]] = defaultdict(lambda: defaultdict(list))
    for fact in held:
        if fact.kind in kinds and fact.source in (source, "", *same_history):
            counted[fact.kind][fact.source].append(fact)
        else:
            merged.append(fact)
    for kind in kinds:
        new = [fact.model_copy(update={"source": source}) for fact in offered if fact.kind == kind]
        earlier = counted[kind].pop(source, [])
        ours = new if complete else _add_to(earlier, new)
        merged += max([*counted[kind].values(), ours], key=_size)
    return sorted(merged, key=_order)


def _add_to(earlier: list[Fact], new: list[Fact]) -> list[Fact]:
    old, offered = _by_key(earlier), _by_key(new)
    keys = dict.fromkeys([*old, *offered])
    return [f for key in keys for f in max(offered.get(key, []), old.get(key, []), key=_size)]


def _by_key(facts: list[Fact]) -> dict[tuple[str, str, str], list[Fact]]:
    grouped = defaultdict(list)
    for fact in facts:
        grouped[_key(fact)].append(fact)
    return grouped


def _order(fact: Fact) -> tuple[str, ...]:
    return fact.date, *_key(fact)


def fact_changes(old: Sequence[Fact], new: Sequence[Fact]) -> dict[str, Any]:
    """The difference, as plain JSON. It is empty if there is none."""
    before, after = ([fact._compact("count") for fact in facts] for facts in (old, new))
    changes = {
        "remove": [fact for fact in before if fact not in after],
        "add": [fact for fact in after if fact not in before],
    }
    return {name: facts for name, facts in changes.items() if facts}


def with_fact_changes(facts: Sequence[Fact], changes: Mapping[str, Any]) -> list[Fact]:
    """The facts after `fact_changes`. Applying the same changes twice counts nothing twice."""
    added = [Fact.model_validate(fact) for fact in changes.get("add", ())]
    gone = [*added, *map(Fact.model_validate, changes.get("remove", ()))]
    return sorted([*(fact for fact in facts if fact not in gone), *added], key=_order)


def new_months(held: Months, offered: Months, technologies: Iterable[str]) -> Months:
    """The months that `held` lacks, for those technologies and in their spelling."""
    spelling = {name.casefold(): name for name in technologies}
    return {
        name: dates
        for written, months in offered.items()
        if (name := spelling.get(written.casefold()))
        and (dates := sorted(set(months).difference(held.get(name, ()))))
    }


def with_months(held: Months, added: Months) -> Months:
    """Both together."""
    return {**held, **{name: sorted({*held.get(name, ()), *new}) for name, new in added.items()}}
