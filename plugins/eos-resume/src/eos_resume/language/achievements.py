"""The words that mark an *achievement*: an award, a certificate or a publication."""

import re

from eos_resume.language.vocabulary import any_word

ACHIEVEMENT_TYPES = ("award", "certificate", "publication")

# Both tables hold the everyday words of English and Chinese resumes.
_IN_A_HEADING = {
    "award": any_word(
        "awards? hono(?:u)?rs? recognitions? scholarships? fellowships? grants prizes distinctions",
        "奖 獎 荣誉 榮譽",
    ),
    "certificate": any_word(
        "certifications? certificates? licen[sc]es? licensure credentials",
        "证书 證書 證照 认证 資格 资格",
    ),
    "publication": any_word(
        "publications? papers patents? articles writing posters preprints",
        "论文 論文 发表 發表 专利 專利 文章 著作",
    ),
}
_IN_AN_ITEM = {
    "award": any_word(
        "award(?:s|ed)? prize medal(?:l?ist)? scholarship fellowship winner won champion finalist"
        r" runners?-up laude valedictorian dean['’]?s\slist hono(?:u)?rable\smention"
        r" (?:1st|2nd|3rd|\dth|first|second|third)\splace",
        "奖 獎 冠军 亚军 季军 [金银铜]牌 第[一二三1-3]名 称号 三好学生 标兵"
        " 优秀(?:毕业生|学生|干部|团员|党员|员工|志愿者)",
    ),
    "certificate": any_word(
        "certified certificate certification licen[sc]ed? cet-?[46] tem-?[48] ielts toefl jlpt"
        " pmp cpa cfa ccna ccnp cissp cka ckad",
        "证书 證書 證照 认证 资格证 驾驶证 驾照 雅思 托福 软考 [二三四六八]级",
    ),
    "publication": any_word("patent publication published doi arxiv", "专利 專利 发表 發表 著作权"),
}
_GENERAL_HEADING = re.compile(r"(?i)achievements?|accomplishments?|成果|成就")


def types_in_heading(title: str) -> list[str]:
    """The types that a heading names, such as two for "Awards & Certifications"."""
    # Designers space out the letters of a heading.
    title = re.sub(r"(?<=\b\w) (?=\w\b)", "", title)
    return [kind for kind, words in _IN_A_HEADING.items() if words.search(title)]


def types_in_item(text: str) -> list[str]:
    return [kind for kind, words in _IN_AN_ITEM.items() if words.search(text)]


def may_list_achievements(title: str) -> bool:
    """Also for "Achievements", under which awards stand among things that are none."""
    return bool(types_in_heading(title) or _GENERAL_HEADING.search(title))
