"""Tell the owner what a public view withheld or replaced, and how to bring it in."""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from eos_core._base.events import NextStep, Notice
from eos_core._base.messages import tr
from eos_core._model.summary import Summary

_NAMED = 3  # Past so many records, a step says `ID` instead of naming each.


class Opened(NamedTuple):
    """What showing one record withheld."""

    links: int
    reflection: bool
    replaced: int


class Omission(NamedTuple):
    """So many things of one kind, the records that hold them, and the ways to bring them in."""

    what: str
    ids: Sequence[str]
    steps: Sequence[NextStep]

    def __str__(self) -> str:
        ways = (
            tr("add `{flags}`", flags=shlex.join(step.command))
            if step.again
            else tr("run `eos {command}`", command=shlex.join(step.command))
            for step in self.steps
        )
        return tr("{what}: {ways}", what=self.what, ways=tr(", or ").join(ways))

    def notice(self, short: Mapping[str, str]) -> Notice:
        names = [short[id] for id in self.ids] if len(self.ids) <= _NAMED else ["ID"]
        steps = (
            NextStep(step.label, tuple(name if w == "ID" else w for w in step.command), step.again)
            for step in self.steps
            for name in (names if "ID" in step.command else [""])
        )
        return Notice(tr("Left out {what}.", what=self.what), "info", steps=tuple(steps))


def omissions(
    matching: Sequence[Summary],
    statuses: Sequence[str],
    opened: Mapping[str, Opened],
    *,
    private: bool,
    unshared: Mapping[str, int],
) -> Iterator[Omission]:
    """`matching` has the records that the filters take, whatever their status and visibility."""
    others = [s for s in matching if s.status not in statuses]
    wanted = [s for s in matching if s.status in statuses]
    shown = [s for s in wanted if private or s.visibility == "public"]
    closed = [] if private else [s for s in wanted if s.visibility == "private"]
    confirm = NextStep(tr("To accept"), ("confirm", "ID"))
    include = NextStep(tr("For your own review"), ("--include", "private"), again=True)
    share = NextStep(tr("To show it without disclosing it"), ("share", "ID", "TITLE"))
    publish = NextStep(tr("If anyone may see it"), ("set", "ID", "visibility", "public"))
    unhide = NextStep(tr("If anyone may see it"), ("claim", "unhide", "ID", "CLAIM"))
    pick = NextStep(tr("To share more"), ("share", "ID"))
    archived = NextStep(tr("To bring it in"), ("--status", "active,archived"), again=True)
    reflections = NextStep(tr("To bring it in"), ("--include", "reflections"), again=True)

    def some(counts: Mapping[str, int], name: Callable[[int], str], *steps: NextStep) -> Omission:
        ids = [id for id, n in counts.items() if n]
        return Omission(name(sum(counts.values())), ids, steps)

    found = (
        some(
            {s.id: s.status == "draft" for s in others},
            lambda n: tr.plural("{n} draft", "{n} drafts", n),
            confirm,
        ),
        some(
            {s.id: not s.shared for s in closed},
            lambda n: tr.plural("{n} private record", "{n} private records", n),
            include,
            share,
            publish,
        ),
        some(
            {s.id: s.private_claims for s in shown if not private},
            lambda n: tr.plural("{n} private claim", "{n} private claims", n),
            include,
            unhide,
        ),
        some(
            {s.id: unshared.get(s.id, 0) for s in closed},
            lambda n: tr.plural(
                "{n} private claim of shared work", "{n} private claims of shared work", n
            ),
            include,
            pick,
        ),
        some(
            {s.id: s.status == "archived" for s in others},
            lambda n: tr.plural("{n} archived record", "{n} archived records", n),
            archived,
        ),
        some(
            {s.id: s.pending for s in shown},
            lambda n: tr.plural("{n} pending addition", "{n} pending additions", n),
            confirm,
        ),
        some(
            {id: each.links for id, each in opened.items()},
            lambda n: tr.plural("{n} private or local link", "{n} private or local links", n),
            include,
        ),
        some(
            {id: each.reflection for id, each in opened.items()},
            lambda n: tr.plural("{n} reflection", "{n} reflections", n),
            reflections,
        ),
        some(
            {id: each.replaced for id, each in opened.items()},
            lambda n: tr.plural(
                "{n} likely credential, local path or address, replaced by a mark in brackets",
                "{n} likely credentials, local paths or addresses, replaced by marks in brackets",
                n,
            ),
            NextStep(tr("To see the original words"), ("show", "ID", "--all")),
        ),
    )
    return (omission for omission in found if omission.ids)


def stray_key_notices(summaries: Sequence[Summary], short: Mapping[str, str]) -> Iterator[Notice]:
    for summary in summaries:
        for key in summary.stray_keys:
            said = tr(
                "{id} has the unknown key {key!r}, so the part that holds it is kept private.",
                id=short[summary.id],
                key=key,
            )
            yield Notice(said, steps=(NextStep(tr("To find its line"), ("validate",)),))
