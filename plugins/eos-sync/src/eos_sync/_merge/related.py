"""What merging one record at a time would miss: records that were merged, and parents."""

from collections.abc import Callable, Iterator

from eos_core import Difference, Experience, contents_of, keep_stricter

Records = dict[str, Experience]


def heirs(gone: Experience, base: Records, side: Records) -> Iterator[str]:
    """The records that took over some of `gone` on the machine that no longer has it."""

    def words(record: Experience) -> set[str]:
        return (contents_of(record) | {record.organization, record.role}) - {""}

    left_behind = words(gone)
    for id, record in side.items():
        if (words(record) - (words(base[id]) if id in base else set())) & left_behind:
            yield id


def follow_merges(
    base: Records, side: Records, opposite: Records, merged: Records
) -> Iterator[tuple[Experience, list[Difference]]]:
    """Where `side` merged a record away, its heir keeps what `opposite` hid in it meanwhile.

    The three versions hold only the records that either machine changed. Yields each record of
    `merged` that this changes.
    """
    for id in (base.keys() & opposite.keys()) - side.keys():
        start, edited = base[id], opposite[id]
        dropped = {c.id for _, c in start.claims()} - {c.id for _, c in edited.claims()}
        if dropped:  # The heir has them again, so they are hidden there.
            edited = edited.model_copy(deep=True)
            gone = (c for _, c in start.claims() if c.id in dropped)
            edited.contribution += [c.model_copy(update={"private": True}) for c in gone]
        for heir in heirs(start, base, side):
            if heir in merged and (kept := keep_stricter(merged[heir], edited, start)):
                yield merged[heir], kept


def detach_from_lost_parents(
    children: Records, exists: Callable[[str], bool]
) -> Iterator[Experience]:
    """Let a project stand alone if its job was deleted, or has got a parent itself."""
    for _, record in sorted(children.items()):
        job = children.get(record.parent or "")
        if record.parent and (not exists(record.parent) or (job and job.parent)):
            record.parent, record.shared_under_parent = None, False
            yield record
