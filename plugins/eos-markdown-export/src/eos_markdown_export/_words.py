"""Every word that these formats add to the user's own, in English and in Chinese."""

from collections.abc import Mapping
from dataclasses import dataclass

# A bar separates the English singular from the plural.
_WORDS = {
    "profile": ("Experience", "经历"),
    "timeline": ("Timeline", "时间线"),
    "review": ("Review", "工作总结"),
    "stories": ("Interview stories", "面试故事"),
    "nothing": ("There is nothing to show yet.", "暂无可展示的内容。"),
    "present": ("present", "至今"),
    "since": ("since {}", "{} 起"),
    "until": ("until {}", "截至 {}"),
    "undated": ("Undated", "未注明日期"),
    "year": ("Year", "年份"),
    "period": ("Period", "时间"),
    "leading": ("Leading work", "主要工作"),
    "comma": (", ", "、"),
    "colon": (": ", "："),
    "semicolon": ("; ", "；"),
    "aside": ("{} ({})", "{}（{}）"),
    # The parts of an experience.
    "situation": ("Situation", "背景"),
    "contribution": ("Work", "工作"),
    "highlights": ("Highlights", "要点"),
    "challenge": ("Challenge", "挑战"),
    "solution": ("Solution", "方案"),
    "result": ("Result", "成果"),
    "results": ("Results", "成果"),
    "task": ("Task", "任务"),
    "action": ("Action", "行动"),
    "reflection": ("Reflection", "反思"),
    "technology": ("Technology", "技术"),
    "evidence": ("Evidence", "证据"),
    "bring": ("Evidence to bring", "可出示的证据"),
    "routine": ("Routine work", "日常维护"),
    "apart": ("Not dated to this period", "未能确定属于本期的工作"),
    "apart.why": (
        "These projects overlap the period, but these claims have no date, or too rough a one.",
        "以下项目与本期有重叠，但这些条目没有日期，或日期不够精确。",
    ),
    "more": ("…and {n} more claim|…and {n} more claims", "……另有 {n} 条"),
    "of them routine": ("{n} routine", "其中日常维护 {n} 条"),
    "projects": ("{n} project|{n} projects", "{n} 个项目"),
    "pieces": ("{n} piece of work|{n} pieces of work", "{n} 项工作"),
    "n results": ("{n} result|{n} results", "{n} 项成果"),
    # What a story lacks.
    "ask": ("To answer", "待回答"),
    "ask.situation": (
        "What was going on, and why did it matter?",
        "当时的背景是什么？这件事为什么重要？",
    ),
    "ask.task": (
        "What were you responsible for, and what made it hard?",
        "你负责什么？难点在哪里？",
    ),
    "ask.action": (
        "What did you do yourself, and why that way?",
        "你亲自做了什么？为什么这样做？",
    ),
    "ask.result": (
        "What changed because of your work, and how do you know?",
        "你的工作带来了什么变化？依据是什么？",
    ),
    "ask.bring": (
        "What could you show: a commit, a document, a demo?",
        "你能出示什么：提交记录、文档还是演示？",
    ),
    "ask.reflection": (
        "What did you learn, and what would you do differently?",
        "你学到了什么？重来一次会怎么做？",
    ),
    # Proof.
    "verified": ("verified", "已验证"),
    "linked": ("linked", "有链接"),
    "self-reported": ("self-reported", "自述"),
    "legend": (
        "Proof: *verified* is in its source's words, with evidence that was checked and is the "
        "author's own work; *linked* has evidence, but is unchecked or in other words; "
        "*self-reported* has none that works. The author's own copy of ExperienceOS did the "
        "checking.",
        "证明级别：*已验证* 指措辞取自原始来源，证据经核验且为本人所做；*有链接* 指附有证据，"
        "但未经核验或措辞不同；*自述* 指没有可用的证据。核验由作者本人的 ExperienceOS 完成。",
    ),
    "broken": ("broken", "已失效"),
    "not own": ("someone else's", "他人所做"),
    "n broken": ("{n} broken", "{n} 项已失效"),
    "n not own": ("{n} someone else's", "{n} 项为他人所做"),
    # Evidence is counted by kind.
    "count": ("{n} {}", "{n} {}"),
    "count.more": ("{n} more {}", "另 {n} {}"),
    "count.private": ("{n} private {}", "未公开的 {n} {}"),
    "kind.commit": ("commit|commits", "次提交"),
    "kind.pull_request": ("pull request|pull requests", "个合并请求"),
    "kind.issue": ("issue|issues", "个议题"),
    "kind.repo": ("repository|repositories", "个仓库"),
    "kind.file": ("file|files", "个文件"),
    "kind.doc": ("document|documents", "份文档"),
    "kind.image": ("image|images", "张图片"),
    "kind.url": ("link|links", "个链接"),
    "kind.other": ("item|items", "项材料"),
    # `other` says nothing to a reader, so it has no name.
    "type.work": ("Work", "工作"),
    "type.internship": ("Internship", "实习"),
    "type.open_source": ("Open source", "开源"),
    "type.competition": ("Competition", "竞赛"),
    "type.course_project": ("Course project", "课程项目"),
    "type.graduation_project": ("Graduation project", "毕业设计"),
    "type.personal": ("Personal project", "个人项目"),
    "type.research": ("Research", "研究"),
    "type.education": ("Education", "教育"),
    "type.volunteer": ("Volunteering", "志愿服务"),
    "type.other": ("", ""),
    "status.active": ("", ""),
    "status.draft": ("unconfirmed draft", "未确认的草稿"),
    "status.archived": ("", ""),
}


@dataclass(frozen=True)
class Words:
    lang: str

    def __call__(self, key: str, *values: str, n: int = 1) -> str:
        forms = _WORDS[key][self.lang == "zh"].split("|")
        return forms[0 if n == 1 else -1].format(*values, n=f"{n:,}")

    def counts(self, kinds: Mapping[str, int], phrase: str = "count") -> list[str]:
        """`12 private commits` and the like, the most numerous kind first."""
        ranked = sorted(kinds.items(), key=lambda pair: -pair[1])
        return [self(phrase, self(f"kind.{kind}", n=n), n=n) for kind, n in ranked if n]
