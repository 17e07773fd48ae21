"""What the title of a section says about its content."""

import re
from functools import lru_cache

from eos_core import HAN

SKIPPED = "skipped"
"""A list that holds no jobs: courses, talks, or the awards and papers that are read by item."""
PERSONAL = "personal details"
"""Never an experience: contact details, a summary, skills."""

# The first row with a word in the heading wins, so "Research Experience" is research, while
# "Research Interests" is personal.
_KINDS = [
    (
        PERSONAL,
        "interests interest objective objectives statement",
        "意向 评价 評價 兴趣 興趣 爱好 愛好 致谢",
    ),
    (
        "education",
        "education educations educational studies schooling academics degrees",
        "教育 学历 學歷 学习 求学",
    ),
    ("competition", "competitions competition hackathons contests", "竞赛 競賽 比赛 参赛"),
    ("open_source", "opensource oss", "开源 開源"),
    ("research", "research", "科研 研究 学术"),
    ("project", "projects project portfolio samples", "项目 項目 專案 专案 作品"),
    ("volunteer", "volunteer volunteering voluntary community service", "志愿 志願 志工 公益"),
    ("internship", "internships internship placements", "实习 實習"),
    (
        "other",
        "leadership activities activity extracurricular extracurriculars cocurricular involvement"
        " affiliation affiliations memberships membership organizations organisations governance"
        " responsibility responsibilities societies campus outreach athletics associations clubs"
        " committees",
        "校园 校園 校内 在校 社团 社團 学生 活动 活動 实践 實踐 课外",
    ),
    (
        "work",
        "experience experiences employment positions appointments teaching occupation jobs",
        "工作 职业 職業 任职 从业",
    ),
    (
        SKIPPED,
        "awards award honors honours honor achievements accomplishments recognition publications"
        " publication papers patents talks presentations presentation conferences certifications"
        " certification certificates certificate licenses licences courses coursework training"
        " trainings writing reading speaking scholarships grants fellowships articles press"
        " workshops posters miscellaneous misc scholarship prizes distinctions recognitions"
        " credentials licensure preprints",
        "获奖 獲獎 奖项 獎項 荣誉 榮譽 奖励 奖学金 证书 證書 證照 论文 論文 发表 专利 成果 文章"
        " 演讲 课程 培训 獎學金 獎勵 资格 資格 认证 發表 專利 著作 成就",
    ),
    (
        PERSONAL,
        "skills skill skillset competencies competences expertise technologies tools languages"
        " language strengths proficiencies summary profile profiles about contact contacts links"
        " references referees hobbies information info details qualifications highlights"
        " programming stack overview testimonials declaration basics",
        "技能 技术 技術 能力 特长 專長 语言 語言 简介 簡介 介绍 总结 优势 信息 資訊 资料 資料 联系"
        " 聯絡 链接 概况",
    ),
    ("work", "work career history", "经历 經歷 经验 經驗 履历"),
]
_FILLERS = (
    "and of my me the in other additional selected select relevant related recent key core top"
    " professional personal academic technical tech industry industrial side notable major"
    " featured previous prior earlier past background areas area invited public software"
    " engineering development computer soft hard extra curricular open source contributions"
    " contribution university school college student social military clinical freelance position"
    " executive management business sales design creative independent course class program"
    " consulting general basic it spoken foreign record continued contd cont"
    " further journal conference peer reviewed refereed"
)
_CHINESE_FILLERS = (
    "个人 個人 主要 相关 相關 专业 專業 基本 自我 求职 背景 情况 方式 清单 列表 社会 其他 其它"
    " 及 与"
    " 和 與 服务 贡献 所获 掌握 者 部分 奖 我的 关于我 组织 职场 技巧 展示"
)
_RANK = {
    word: rank
    for rank, (_, english, chinese) in reversed(list(enumerate(_KINDS)))
    for word in f"{english} {chinese}".split()
}
_WORDS = sorted({*_RANK, *_FILLERS.split(), *_CHINESE_FILLERS.split()}, key=len, reverse=True)
_NUMBERING = re.compile(
    r"^(?:0\d\W*|(?:\d|[IVX]{1,4})[.)/|] ?|[一二三四五六七八九十][、.．] ?)(?=\D)"
)
_WORD = re.compile("|".join(_WORDS))


@lru_cache(maxsize=4096)
def heading_kind(text: str) -> str | None:
    """The kind of section, if `text` is made of nothing but the words of headings.

    Spaces are ignored, because designers space out letters and PDFs drop the gaps between words.
    """
    text = _NUMBERING.sub("", text)
    if len(text) > 70 or re.search(r"[:：]\s*\S|\d\d| \d$|@|[a-z][.,]$", text):
        return None
    # In lower case it is more likely the end of a sentence, unless it is very short.
    if text[:1].islower() and not re.fullmatch(r"(?!(?:and|of|the|in) )[a-z]+( [a-z]+)?:?", text):
        return None
    plain = text.lower().replace("&", "and")
    letters = re.sub(f"[^a-z{HAN}]", "", plain)
    words = _WORD.findall(letters)
    if "".join(words) != letters:
        # Chinese headings often carry an English gloss, which need not be one that we know.
        chinese = re.sub("[a-z]", "", letters)
        if re.fullmatch(f"[{HAN}]{{2,4}}(?:经历|經歷|荣誉|技能|证书|评价|奖项)", text):
            return likely_kind(text)
        is_glossed = 4 <= len(chinese) < len(letters)
        return heading_kind(chinese) if is_glossed else None
    return _kind(words)


def likely_kind(text: str) -> str | None:
    """The kind of a section whose heading is known to be one, going by any word in it."""
    lower = text.lower()
    words = re.findall("[a-z]+", lower.replace("open source", "opensource"))
    return _kind(words + [word for word in _RANK if not word.isascii() and word in lower])


def names_personal_details(title: str) -> bool:
    """Whether a heading names skills or the like, even beside something else."""
    letters = re.sub(f"[^a-z{HAN}]", "", title.lower())
    return any(
        _KINDS[_RANK[word]][0] == PERSONAL for word in _WORD.findall(letters) if word in _RANK
    )


def _kind(words: list[str]) -> str | None:
    if "open" in words and "source" in words:
        words = [*words, "opensource"]
    ranks = [_RANK[word] for word in words if word in _RANK]
    if not ranks:
        return _PHRASES.get(" ".join(words))
    if words[-1] == "responsibilities" and len(ranks) == 1:
        return None
    kinds = [_KINDS[rank][0] for rank in sorted(ranks)]
    if words[-1] == "实习" and "与" not in words:
        return "internship"
    if {"academic", "qualifications"} <= {*words}:
        return "education"
    # In "Work and Research Experience" the general kind covers both.
    is_mixed = len({*kinds} & {"internship", "research", "volunteer", "other"}) == 1
    if is_mixed and {"work", "employment", "工作"} & {*words} and {"and", "与", "及"} & {*words}:
        return "work"
    # "Project Management Skills" are skills, and "Research Publications" are publications.
    last = _KINDS[_RANK[words[-1]]][0] if words[-1] in _RANK else None
    if last in (PERSONAL, SKIPPED) and words[-1] in _DECIDING and kinds[0] != "education":
        return kinds[0] if "and" in words or kinds[0] == "competition" else last
    return kinds[0]


_PHRASES = {
    "academic background": "education",
    "additional": PERSONAL,
    "technical": PERSONAL,
    "关于我": PERSONAL,
    "其他": PERSONAL,
}
_DECIDING = {"skills", "publications", "papers", "awards", "技能", "能力", "成果", "荣誉", "奖励"}
_DECIDING |= {"论文", "奖项", "获奖", "证书"}
