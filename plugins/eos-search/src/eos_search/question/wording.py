"""The words of a question that are not its subject. A model wrote the lists from general knowledge.

An English word in a list stands for its inflections too.
"""

from eos_text import forms, tokens


class WordList:
    def __init__(self, text: str) -> None:
        self._words = frozenset(text.split())

    def __contains__(self, word: object) -> bool:
        return not self._words.isdisjoint(forms(str(word)))


SMALL = frozenset(
    tokens("a an the of to for in on at by with from and or that was s is it as into")
    + tokens("的了和与及之在用做把是我")
)
"""These needn't match in any query."""

OPENERS = frozenset(
    tokens(
        "what which where when who whom why how have has did do does am are is was were can could "
        "would tell describe explain summarize summarise walk talk any anything"
    )
)
"""A query that starts with one of these is a question."""

PERSONAL = frozenset(
    tokens(
        "i my me you your achievement achievements accomplishment accomplishments proudest "
        "proud strengths experience experiences examples biggest recent recently"
    )
)
"""So is one that has any of these."""

ASKING = (
    r"[?？]|我|你|您|哪|什么|怎么|怎样|如何|是否|有没有|吗|讲讲|说说|谈谈|介绍一下|举个|成就|亮点"
    r"|经验|经历|(?i:^(?:work|projects) (?:in|from|since|during|on|with) )"
)

FRAME = WordList(
    """
    year company problem challenge solve overcome like a about above across after all along also am
    an and any anything anywhere are around as at be because been before being both but by can could
    d did do does doing done during each either else ever every everything for from had has have
    having he her here him his how i if in into is it its just ll m many may me might more most much
    must my myself no not of on once one only or other our out over own please re s she should so
    some someone something such t than that the their them then there these they this those through
    to too under up upon us ve very was we well were what whatever when where whether which while
    who whom whose why will with within would yet you your yourself yes far get got gotten go went
    gone come came put take make give know knew known tell told describe explain summarize summary
    overview walk talk say said show list share find look see remember recall think mention evidence
    proof prove demonstrate time occasion situation example instance story case thing stuff kind
    sort type way area part work job project experience experienced background career history record
    track skill expertise knowledge familiar familiarity exposure involve involvement relate
    relevant regard concern achievement achieve accomplishment accomplish highlight contribution
    contribute impact impactful proud proudest biggest big best greatest great top main major key
    important significant notable impressive interesting strongest strength good successful
    successfully success really actually recent recently lately latest past previous previously
    currently current personally specific build write use create develop ship deliver handle deal
    face encounter tackle approach touch spend win receive earn hold attend need want try able
    technical technically engineering hard hardest difficult tough toughest tricky trickiest
    challenging complex professional
    问题 挑战 技术 解决 公司 我 我们 你 您 自己 的 了 过 吗 呢 吧 啊 和 与 及 或 在 用 做 把 是 有
    写 对 给 从 到 得 地 里 中 上 时 些 个 次 都 还 也 最 请 谁 哪 会 能 被 为 让 去 来 拿 获 下 干
    搞 啥 这 那 年 所 讲 说 当 跟 曾 很 一 什么 哪些 哪里 哪儿 哪个 哪家 哪所 怎么 怎样 怎么样 如何
    是否 有没有 没有 为什么 多少 时候 一下 一次 一个 一些 一段 讲讲 说说 谈谈 聊聊 介绍 描述 总结
    列出 列举 举例 举个 例子 分享 告诉 关于 有关 相关 方面 经历 经验 工作 项目 事情 东西 内容 成就
    成果 成绩 亮点 贡献 最大 最好 重要 主要 自豪 骄傲 满意 曾经 以前 之前 过去 最近 目前 期间 使用
    用到 开发 参与 参加 负责 完成 处理 遇到 获得 得到 取得 熟悉 了解 接触 进行 具体 比较 可以 能力
    技能 背景 或者 以及 困难 证明 体现 说明 表明 证据 展示 看出 找 查 帮 是不是 做过 用过 写过 擅长
    强项 印象 深刻 过程 中的 场景 案例 实际 相比 当时 现在 哪方面 多久 几 种 类 件 位 跟 向 将 已经
    这些 那些 这个 那个 所有 全部 其他 特别 非常 最难
    """
)
"""These only frame a question."""

GENERAL = WordList(
    """
    bug help improve improvement fix resolve reduce cut increase boost add implement design change
    introduce new issue teammate colleague coworker feature system software code tool support manage
    run set setup result team people learn better first large small application app
    提升 提高 改进 改善 修复 降低 减少 增加 实现 设计 功能 系统 软件 代码 同事 工具 技术 团队 支持
    搭建 构建
    """
)
"""These sharpen a subject, and are the subject only where there is no other."""

ROLE_VERBS = WordList("lead own drive spearhead 主导 牵头 带领 独立")
"""Work that lacks one of these is still the same work, in a smaller part."""
BEFORE_A_VERB = frozenset(("i", "you", "we", "ve", "ever"))
NOUNS_IN_LY = WordList("assembly anomaly monopoly supply multiply butterfly")

# A type of record, the words that ask for it, and those that show one in any record's text.
_KINDS = (
    ("internship", "internship, interned, as an intern, 实习", "internship, intern, 实习"),
    (
        "education",
        "degree, education, study, school, university, college, graduate, 学历, 学位, 教育, 学校, "
        "大学, 毕业, 读书, 上学, 就读, 本科",
        "bachelor, bsc, msc, phd, 学士, 硕士, 博士",
    ),
    ("award", "award, prize, honor, 奖, 奖项, 获奖, 得奖, 荣誉", "award, prize, medal, 奖"),
    (
        "competition",
        "competition, contest, 比赛, 竞赛",
        "competition, contest, hackathon, 竞赛, 大赛",
    ),
    ("certificate", "certificate, certification, certified, 证书", "certification, certified"),
    ("publication", "publication, paper, 论文, 发表", "publication, paper, 论文"),
    ("research", "research, 科研, 研究", "research, 科研, 研究"),
    ("volunteer", "volunteer, 志愿, 志愿者, 公益", "volunteer, 志愿, 公益"),
    ("open_source", "open source, 开源", "open source, 开源"),
    (
        "personal",
        "side project, personal project, hobby, 个人项目, 业余项目",
        "side project, hobby",
    ),
    ("course_project", "course project, coursework, 课程项目, 课程设计", "coursework, 课程设计"),
    ("graduation_project", "thesis, graduation project, 毕业设计, 毕设", "thesis, 毕业设计"),
    (
        "work",
        "employer, companies, where have i worked, where did i work, "
        "雇主, 哪些公司, 哪家公司, 哪里工作",
        "employer",
    ),
)
KINDS = {
    tuple(tokens(word)): ((type,), shown.split(", "))
    for type, asking, shown in _KINDS
    for word in asking.split(", ")
}

# Short forms that neither `eos_core.technologies` nor a topic knows.
SHORT_FORMS = [
    row.split("|")
    for row in (
        "config|configuration",
        "repo|repository",
        "app|application",
        "gc|garbage collection",
        "ocr|optical character recognition",
        "pr|pull request",
    )
]
