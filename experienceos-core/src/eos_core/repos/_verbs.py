"""Tell "handle empty carts", which says what was done, from "crash on exit", which doesn't."""

import re
from functools import lru_cache

_VERBS = """
    abort accept accommodate adapt add adjust adopt align allow always append apply assert
    assign assume attach avoid await bail bind break bring bump bypass cancel cap capture carry
    cast catch choose clamp clean clear clone close collapse collect combine commit compare
    compile compute configure connect consider constrain consume continue convert correct count
    cover create deal debounce declare decode decouple decrease dedupe defer define delegate
    delete deliver depend deprecate derive destroy detach detect determine disable disallow
    discard disconnect dismiss dispatch dispose distinguish do don't dont downgrade drop
    eliminate embed emit enable encode encrypt enforce ensure erase escape exclude exempt exit
    expand expect expire expose extend extract fail fall fetch fill find finish fix flatten
    focus follow force forward free gate generate get give go grant guard handle harden hide
    hoist hold honor honour ignore implement improve include increase infer inherit inject
    inline insert interpret introduce invalidate invert invoke join keep kill leave let lift
    listen look lower maintain make mark migrate mitigate mount move narrow never obey omit only
    open opt pad pass pause permit persist pick pin place point prefer prepend preserve prevent
    print propagate protect provide prune publish pull purge push put quote raise rebuild
    recompute reconnect recover recreate redact redo reduce refactor refer refuse register
    reinstate reject relax rely remember remove rename renew reorder repair repeat replace
    require rerun resend reserve resolve respect restart restore restrict resume retain rethrow
    reuse revert revoke rework rewrite rm roll round scale scope seed select send separate
    serve set settle shorten show shut silence skip squash start stay stop stream strip subscribe
    supply suppress surface swallow swap take tell throttle throw tighten toggle tolerate
    transform trap treat trim trust try turn tweak unblock unbreak undo unescape unload unlock
    unmount unpin unregister unset unsubscribe unwrap use validate wait wake walk warn watch
    widen wire work workaround wrap yield
"""
# These begin the name of a fault as often: "cache invalidation bug", "sort order is wrong".
_ALSO_NOUNS = """
    account block cache call check copy default delay display download export fallback filter
    flush format import install limit link load lock log match merge parse patch query read
    redirect refresh release reload render report request reset retry return run save scroll
    search sort split store switch sync test track trigger upload write
"""
# These are verbs unless the name of a fault follows: "update docs", but "update check crashes".
_MOSTLY_VERBS = {"address", "change", "override", "support", "update", "upgrade"}
_PLAIN, _AMBIGUOUS = frozenset(_VERBS.split()), frozenset(_ALSO_NOUNS.split())
_VERB_SHAPE = re.compile(
    r"[a-z]+(?:ize|ify|ly) |[a-z-]+ (?:the|an?|all|every) |.*\b(?:should|fix(?:e[sd])?)\b"
)
_FAULT = re.compile(
    r"\b(?:bugs?|issues?|problems?|crash(?:es)?|leaks?|regression|broken|wrong|fails|not working)\b"
)


@lru_cache(maxsize=1024)
def _stems(word: str) -> frozenset[str]:
    """What `word` may be a form of: "dropping" gives "drop", and "moving" gives "move"."""
    stem = re.sub(r"(?:e?s|ed|ing)$", "", word)
    doubled = stem[-2:] == stem[-1:] * 2
    return frozenset({word} if stem == word else {stem, stem + "e", stem[:-1] * doubled, word})


def states_an_action(text: str) -> bool:
    text = text.lower()
    first = text.partition(" ")[0].removeprefix("re-")
    stems = _stems(first)
    if not _MOSTLY_VERBS.isdisjoint(stems):
        return " " in text and (first.endswith("ed") or not _FAULT.search(text))
    if first in _AMBIGUOUS:
        return len(text.split()) > 2 and not _FAULT.search(text)
    past = first.endswith("ed") and not _AMBIGUOUS.isdisjoint(stems)
    return past or not _PLAIN.isdisjoint(stems) or bool(_VERB_SHAPE.match(text))
