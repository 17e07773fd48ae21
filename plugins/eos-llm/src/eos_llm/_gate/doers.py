"""Reads who does what in a clause."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from .clauses import Agent, Clause, is_change
from .lexicon import is_past
from .terms import Term

PEOPLE = (
    "colleague", "boss", "teacher", "vendor", "intern", "staff", "engineer", "architect",
    "maintainer", "designer", "analyst", "scientist", "researcher", "tester", "postdoc",
    "consultant",
)  # fmt: skip
_OPENERS = ("help", "together", "plan", "try", "partly", "responsible", "do", "use", "support")
_PRONOUNS = ("i", "you", "he", "she", "they", "我", "你", "您", "他", "她", "本人")
_HAN_FRAMES = ("在", "根据", "按照", "依据", "跟随", "跟着")  # whoever follows is not the subject
_HAN_SETTINGS = ("中", "里", "上", "后", "时", "期间")
_FRAMES = ("preposition", "fronted", "as")
_HUMAN_DEEDS = (
    "make", "write", "design", "train", "setup", "configure", "draw", "define", "translate", "find",
    "review", "organize", "negotiate",
)  # fmt: skip
# What the user's own work goes by: "this patch created an index".
_OWN_WORK = (
    "this", "it", "pr", "commit", "patch", "change", "work", "project", "script", "tool", "tests",
    "本", "该", "此", "脚本", "工具",
)  # fmt: skip
_BY_OCCUPATION = re.compile(
    r"\b(?:[Tt]he|[Tt]his) (student|intern|researcher|analyst|designer|tester|scientist)"
    r" (?=(\w+))|(?:该|这[名位])(学生|实习生|研究员|分析师|设计师)"
)


def name_the_user(statement: str, sources: Sequence[str]) -> str:
    """Read "the student built" as said of the user, unless a source has a student of its own."""
    given = "\n".join(sources).lower()

    def name(found: re.Match[str]) -> str:
        if (found[1] or found[3]) in given or (found[2] and not is_past(found[2])):
            return found[0]
        return "you " if found[1] else "你"

    return _BY_OCCUPATION.sub(name, statement)


def verbs_of(clause: Clause) -> list[Term]:
    return _chinese_verbs(clause) if _is_chinese(clause) else _english_verbs(clause)


def is_verb(term: Term) -> bool:
    return term.is_a("actions") or term.means("be", "have", *_OPENERS) or is_past(term.first_word)


def is_gerund(term: Term) -> bool:
    return term.is_a("actions") and term.first_word.endswith("ing")


def _is_chinese(clause: Clause) -> bool:
    return any(term.han for term in clause.terms)


def _english_verbs(clause: Clause) -> list[Term]:
    """The run of verbs that opens the clause, after its subject if that is a person or a team."""
    terms = clause.terms
    subject = subject_of(clause)
    rest = terms[terms.index(subject) + 1 :] if subject else terms
    verbs: list[Term] = []
    expecting = True
    for term in rest:
        word = term.first_word
        if term.means("and") or (word in ("to", "in") and (verbs and verbs[-1].means(*_OPENERS))):
            expecting = True
        elif term.means("be", "have", "also", "not", "alone", "maybe") or word.endswith("ly"):
            continue
        elif expecting and (is_verb(term) or _is_imperative(term, clause)):
            verbs.append(term)
            expecting = term.means(*_OPENERS) and not term.means("use", "do")
        elif term.amount and is_change(term) and not verbs:
            return [term]
        elif verbs or term.content or term.amount or term.means("article", *_FRAMES):
            break
    if verbs and not subject and not is_past(verbs[0].first_word):
        later = clause.after(verbs[0])
        plural = verbs[0].text.endswith("s") and len(later) > 1
        if plural and is_past(later[0].first_word) and later[1].means("article", "pronoun"):
            return []  # "Volunteers translated the guide"
        if any(t.means("be") or (is_change(t) and is_past(t.first_word)) for t in later):
            return []  # "Build time fell": the first word was a noun
    return verbs or _framed_gerund(terms)


def _framed_gerund(terms: list[Term]) -> list[Term]:
    """The verb of "their work includes migrating" or "has experience in leading"."""
    for before, term in pairwise(terms):
        if before.content or before.amount:
            break
        if is_gerund(term) and not before.means("article"):
            return [term]
    return []


def _is_imperative(term: Term, clause: Clause) -> bool:
    """A commit subject may open with any word as its verb: "Debounce the search box"."""
    opens = term is clause.terms[0] and term.content and not term.technology
    return opens and (
        term.text.endswith("ing") or any(t.means("article") for t in clause.terms[1:2])
    )


def _chinese_verbs(clause: Clause) -> list[Term]:
    """Nothing marks a Chinese verb, so take the first action and those with 了 or 过."""
    verbs: list[Term] = []
    terms = clause.terms
    for index, term in enumerate(terms):
        if not term.han or not (term.is_a("actions") or term.means(*_OPENERS)):
            continue
        if term.text.endswith(("师", "者", "人")):
            continue  # the doer, not the deed
        before = terms[index - 1] if index else None
        after = terms[index + 1] if index + 1 < len(terms) else None
        if (before and before.means("of")) or (after and after.means("of")):
            continue
        if (before and before.means("as")) or (after and after.text in ("期间", "过程中", "时")):
            continue  # 作为销售经理, 调研期间
        if _names_a_thing(term, clause):
            continue
        first = all(verb.means(*_OPENERS) for verb in verbs)
        joined = before and before.means("and") and index > 1 and terms[index - 2] in verbs
        if first or joined or (after and (after.means("done") or after.text in ("到", "至"))):
            verbs.append(term)
    return verbs


def _names_a_thing(term: Term, clause: Clause) -> bool:
    """Whether a Chinese action stands where only a noun can, ahead of the clause's real verb."""
    before, after = clause.before(term), clause.after(term)
    if term.means(*_OPENERS) or not after or after[0].means("done"):
        return False
    if after[0].means("not"):
        return True  # 校验不通过
    if before and before[-1].text in ("根据", "依据", "按照"):
        return True  # 根据监控数据
    if any(t.text == "在" for t in before) and any(t.text in ("中", "里") for t in after[:-1]):
        return True
    markers = ("为", "给", "对", "把", "将", "向")
    if any(t.text == "对" for t in before) and any(t.text in ("进行", "做") for t in after):
        return True
    if (
        any(t.text == "为" for t in before)
        and after[0].is_a("actions")
        and any(t.means("done") for t in after[1:2])
    ):
        return True  # 为联调搭了
    governed = bool(before) and before[-1].text in markers
    return governed and any(t.is_a("actions") or t.means("done") for t in after[1:])


def subject_of(clause: Clause) -> Term | None:
    """The person or team that opens the clause and is followed by a verb."""
    terms = clause.terms
    for index, term in enumerate(terms[:8]):
        if term.means("we") or term.text.lower() in _PRONOUNS:
            return term
        if (
            (term.means("self", "team", *PEOPLE) or term.text.lower() == "a contributor")
            and index + 1 < len(terms)
            and not _is_title(terms[:index])
        ):
            if _leads_to_verb(term, terms[index + 1 :]):
                return term
        elif _is_department(term, terms[index + 1 : index + 3]):
            continue
        elif _ends_search(term, first=index == 0):
            return None
    return None


def _is_department(term: Term, rest: list[Term]) -> bool:
    """Whether a Chinese action only says which people act: 开发同事, 运维团队搭建了."""
    if not term.han or not term.means("make", "test", "maintain", "operate", "design"):
        return False
    return len(rest) == 2 and rest[0].text in ("同事", "团队") and is_verb(rest[1])


def _is_title(before: list[Term]) -> bool:
    return any(term.means("as") or term.text == "按" for term in before)


def _leads_to_verb(term: Term, rest: list[Term]) -> bool:
    if term.han:
        return (
            is_verb(rest[0])
            or rest[0].means("fronted", "done", "together", "alone")
            or term.means("team")
        )
    if rest[0].text == "of":  # a team of five built
        rest = next((rest[i:] for i, other in enumerate(rest[:4]) if is_past(other.text)), rest)
    word = rest[0].first_word
    return is_past(word) or rest[0].means("be", "have", "also") or word.endswith("ly")


def _ends_search(term: Term, *, first: bool) -> bool:
    if term.han:
        return is_verb(term) or term.means("fronted", "and") or term.text in _HAN_FRAMES
    return is_past(term.first_word) or (first and is_verb(term)) or term.means("with")


def agent_of(clause: Clause) -> Agent:
    subject = subject_of(clause)
    if subject:
        who = _who(subject, clause.before(subject))
        passive = who == "self" and not subject.han and _passive_agent(clause)
        return passive or who
    previous, opener = clause.previous, clause.opener
    if opener and opener.means("relative") and previous:
        last = previous.terms[-1]
        if previous.has("team", "member") and not clause.has("be"):
            return "team"
        if opener.text == "who" and previous.agent == "self" and not previous.verbs:
            return "self"  # "you were the one who"
        return "other" if opener.text == "who" or last.means(*PEOPLE) else "thing"
    if (doer := _passive_agent(clause)) is not None:
        return doer
    if _names_a_maker(clause):
        return "other"
    if not _opens_with_action(clause) or (clause.terms[0].text == "it" and clause.has("be")):
        return "thing"
    while previous and previous.agent == "thing" and not previous.verbs:
        previous = previous.previous
    if previous and previous.agent == "team" and not clause.has("responsible"):
        return "team"
    told_of_other = previous and previous.agent == "other" and subject_of(previous)
    return "other" if told_of_other else "self"


def _names_a_maker(clause: Clause) -> bool:
    """Whether it gives a person's kind of deed to someone, whatever they are called.

    "An agency carried out the audit", 模型由对方训练 and 规则是策划设计的 all do.
    """
    if clause.has("self", "we") and not clause.terms[0].means("article"):
        return False
    for deed in clause.terms[1:]:
        before, after = clause.before(deed), clause.after(deed)
        if not (deed.means(*_HUMAN_DEEDS) or deed.text in ("提出", "完成", "carried out")):
            continue
        words = [term.text for term in before]
        for marker in ("由", "是") if deed.han else ():
            doer = before[words.index(marker) + 1 :] if marker in words else []
            cleft = marker == "由" or [term.text for term in after] == ["的"]
            if doer and cleft and not any(_is_no_person(term) for term in doer):
                return True
        if _opens_with_action(clause) or any(_is_no_person(t) or _is_setting(t) for t in before):
            continue
        told = is_past(deed.first_word) or any(term.means("done") for term in after[:1])
        has_object = any(term.content or term.means("article", "pronoun") for term in after[:2])
        if told and has_object and any(term.content for term in before):
            return True
    return False


def _is_setting(term: Term) -> bool:
    return term.means("be", "preposition", "as") or term.text in _HAN_SETTINGS


def _is_no_person(term: Term) -> bool:
    return bool(term.technology) or term.means("fronted", "self") or term.text.lower() in _OWN_WORK


def _who(subject: Term, before: list[Term]) -> Agent:
    """The user, their team, or someone else: "the DBA team" is not "our team"."""
    ours = subject.means("we") or any(
        t.means("we") or t.first_word in ("our", "my") for t in before
    )
    named = any(term.content or term.first_word in ("another", "其他") for term in before[-2:])
    if subject.means("we", "team"):
        return "other" if named and not ours else "team"
    indefinite = any(term.first_word in ("a", "an") or term.amount for term in before)
    someone_else = subject.means(*PEOPLE) and (named or indefinite or ours)
    return "self" if subject.means("self") and not someone_else else "other"


def _passive_agent(clause: Clause) -> Agent | None:
    """Who is named in "was designed by a colleague" or "由同事设计"."""
    for index, term in enumerate(clause.terms):
        by = term.text in ("by", "由") or term.means("ledby")
        cleft = term.text == "是" and clause.terms[-1].text == "的"  # 是同事做的
        cleft = cleft and not clause.has("ledby")
        passive = term.text == "由" or any(t.means("be") for t in clause.terms[:index])
        if cleft or (by and passive):
            following = clause.terms[index + 1 : index + 5]
            for place, doer in enumerate(following):
                if doer.means("team", "we", "self", *PEOPLE):
                    return _who(doer, following[:place])
    return None


def _opens_with_action(clause: Clause) -> bool:
    if not _is_chinese(clause):
        return bool(clause.verbs) or clause.terms[0].means("have") or clause.has("responsible")
    if not clause.verbs:
        return clause.terms[0].means("fronted")
    if clause.terms[0].text == "在" and clause.terms[-1].text in (
        "中",
        "过程中",
        "期间",
        "时",
        "下",
    ):
        return False  # it only sets the scene
    before = clause.before(clause.verbs[0])
    framed = any(term.means("fronted", "and") or term.text == "在" for term in before)
    return framed or not any(t.content and not t.is_a("claims") and not t.rate for t in before)
