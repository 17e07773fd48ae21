"""How postings are worded. A model wrote the lists from general knowledge."""

import re

from eos_search.question.wording import WordList
from eos_text import tokens


def _any(*rows: str) -> re.Pattern[str]:
    """Whole English words, or Chinese ones anywhere."""
    return re.compile(f"(?:(?<![a-z])|(?![a-z]))(?:{'|'.join(rows)})(?:(?![a-z])|(?<![a-z]))", re.I)


# What a heading announces. The first kind that matches is taken.
HEADINGS = {
    "optional": _any(
        "nice[ -]to[ -]haves?|good to have|preferred|bonus(?: points| skills| if.*)?$|bonus points",
        "desirable|desired|plus(?:es)?|extra credit|stand out|may also|even better|ideally",
        "加分项?|优先条件|优先考虑",
    ),
    "other": _any(
        "benefits?|perks?|compensation|salary|pay|rewards|we offer|we provide|on offer|you.?ll get",
        "you get|in it for you|in return|why|love (?:it|working)",
        "about(?! you| the (?:role|job|position|opportunity))",
        "who we are|our (?!ideal|requirements|expectations)\\w+|life at|culture|values|mission",
        "equal|eeo|diversity|inclusion|apply|application process|process|interview|next steps",
        "location|logistics|privacy|legal|disclaimer|accommodations?|company|the team|tech stack",
        "(?:similar|related|other|more) (?:jobs|roles|positions)|additional information|contact",
        "福利|待遇|薪[资酬]|(?:公司|团队|部门|企业)(?:介绍|简介|信息)|关于我们|我们提供|你将获得|工作(?:地[点址]|时间)",
        "投递|联系|应聘方式|(?:面试|招聘)流程|亮点|诱惑|为什么",
    ),
    "required": _any(
        "requirements?|required|qualifications?|must[ -]haves?|skills|experience|looking for",
        "look for|about you|who you are|you.{0,8}(?:have|bring|need|are)",
        "your (?:profile|background)",
        "fit|ideal candidate|essentials?|we (?:need|expect|value|want)|expertise|thrive|it takes",
        "要求|资格|条件|希望你|需要你|技能",
    ),
    "duties": _any(
        "responsibilit(?:y|ies)|duties|you.?ll|you will|day[ -]to[ -]day|tasks|impact|your role",
        "职责|工作内容|(?:职位|岗位|工作)描述|你将",
    ),
    "prose": _any("the (?:role|job|position|opportunity)|description|overview|summary|职位详情"),
}

IN_HEADINGS = frozenset(
    tokens(
        "a an the and of to in on at for with if it this is are be s re ll d will would may might "
        "should what who how we us our you your have do doing bring need work working get good "
        "great strong key core main basic minimum additional other technical job role position "
        "candidate candidates points here like see love hiring opportunity employer employment "
        "statement notice range total education knowledge abilities team us make things "
        "任职 岗位 职位 工作 我们 的 你 基本 必备 专业 招聘 主要 方式 简历 能力 与 及 是 加入 选择"
    )
)
"""With the words above, all that a heading without a mark may hold."""

BOILERPLATE = _any(
    "equal (?:employment )?opportunit\\w+|without regard|regardless of|discriminat\\w+|veterans?",
    "accommodations?|affirmative action|e-verify|background checks?|visas?|sponsorship|relocation",
    "(?:authoriz|authoris|eligib)\\w+ to work|right to work|work authori[sz]ation|privacy policy",
    "salary|base pay|pay range|compensation|equity|stock options|401\\(?k|pension|stipend",
    "(?:health|medical|dental|life|vision) (?:insurance|coverage|plans?|benefits)|dental",
    "(?:paid|parental|annual|sick) (?:leave|time off)|vacation|holidays?|gym|snacks|free lunch\\w*",
    "(?:learning|education|development|conference|training|office) budget",
    "flexible (?:working )?hours|pto|perks|allowance",
    "(?:able|willing\\w*) to travel|time ?zones? overlap",
    "must (?:be (?:located|based)|reside|live)|remote[- ](?:first|friendly)|出差",
    "we offer|we provide|you(?:.ll| will) (?:get|receive|enjoy)|to apply|apply (?:now|today|even)",
    "(?:your|a) (?:resume|cv|cover letter)|recruiters?|all rights reserved|days? (?:a|per) week",
    "五险|六险|社保|公积金|年假|带薪|年终奖|薪资|薪酬|月薪|年薪|\\d+薪|期权|补贴|体检|团建|双休|下午茶|三餐|弹性工作",
    "简历|投递|工作地[点址]|我们提供",
    "[$€£¥] ?\\d[\\d,.]*k?|\\S+@\\S+\\.\\w+",
)

ABOUT_THE_EMPLOYER = re.compile(
    r"(?i)(?:at [\w .&-]{1,30}, )?(?:we\b|our\b|founded\b|join\b|我们|公司|本公司)"
)
ASKS = _any(
    "you(?:.ll|.ve|.re| will| have| are| should| must| need| know| bring| can| enjoy| understand)",
    "must|required|requires?|candidates?|looking for|seeking|we (?:need|expect|want)|a plus",
    "experienced? (?:with|in|of|as|\\w+ing)|years? of|proficien\\w+|familiar\\w*|knowledge of",
    "understanding of|ability to|degree|expertise|background in|comfortable|fluen\\w+|skills?",
    "熟悉|熟练|精通|掌握|了解|理解|具备|具有|经验|学历|优先|能够|负责|要求|希望你",
)
SEEKS = _any("looking for|seeking|we (?:need|expect|want|require)|candidates?|希望你|要求|寻找")
OPTIONAL = _any("an? (?:\\w+ )?(?:plus|bonus|advantage)|preferred|nice to have|desirable|优先|加分")

ANY_ONE = _any(
    "(?:at least |any )?one (?:or more )?of|at least one|either|至少|之一|任一|任意|一[门种]"
)
OR = _any("or|或者?")
EXAMPLES = _any("such as|e\\.?g|like|for example|ideally|preferably|例如|比如|如")
# What follows is why the work is done, or what would do in its place.
ASIDE = _any(
    "so that|in order to|to (?:help|ensure|support|enable|power|meet|serve|drive|deliver)",
    "that|which|or (?:an? )?(?:equivalent|similar|related|comparable|other)|或同等|或相关",
)

FILLERS = WordList(
    """
    identify define own execute evaluate optimal efficient clean collaborative company customer user
    partner member role responsibility variety range number wide full comprehensive meaningful
    substantial excited interest curious eager willing willingness mindset appreciation awareness
    grounding versed skilled seasoned author launch establish shape champion advocate conduct
    perform provide apply utilize leverage enhance extend evolve grow contributor thrive ability
    advanced applied adept basic breadth broad candidate capable clear comfort comfortable command
    commercial competence concept core daily deep deeply demonstrable depth desire e g eg effective
    effectively enjoy equivalent especially essential etc excellent exceptional expert extensive
    field fluency fluent focus foundation framework fundamental grasp habit hands high highly ideal
    ideally include industry key language least level library like love maintain mastery maximum
    minimum modern multiple nice operate passion passionate plus bonus practical practice preferably
    prefer preferred principle prior production proficiency proficient proven programming quality
    real require requirement responsible robust senior several similar solid sound stack strong
    strongly technique technology thorough understand understanding various world year development
    developer engineer environment ecosystem platform service product solution ensure drive
    participate rotation day end comparable desirable advantage seek expect bring contribute degree
    method methodology tooling pattern workflow process standard internal
    环境 持续 难题 公司 工程师 贡献者 组件 机制 体系 方案 落地 快速 高效 复杂 日常 不断 运用 应用于
    为主 熟练 精通 掌握 理解 深入 深刻 具备 具有 拥有 良好 优秀 扎实 丰富 较强 一定 以上 及以上 至少
    优先 者 加分 考虑 等 能够 善于 常用 常见 主流 基本 基础 原理 知识 语言 编程 框架 一门 一种 之一
    任一 实际 实践 实战 精神 意识 强 并 且 其 如 例如 比如 编写 研发 建设 维护 保障 保证 推动 应用
    专业 要求 流程 独立 各种 多种 大型 核心 业务 平台 服务 习惯 门 种 希望
    """
)
"""Besides those that frame a question, the words that name nothing to look for."""

# The words for each level of degree, the lowest first.
DEGREES = (
    _any("bachelor\\w*|b\\.?sc?|b\\.?a|b\\.?eng|b\\.?tech|undergraduate|本科|学士"),
    _any("master(?:.?s| of| degree)|m\\.?sc?|m\\.?eng|mba|硕士|研究生"),
    _any("ph\\.?d|doctora\\w+|博士"),
)
A_DEGREE = _any(
    "(?<!high )degree(?! of)|bachelor\\w*|master.s|ph\\.?d|[bm]\\.?sc?(?= in|/| or)",
    "学历|学位|本科|硕士|博士",
)
TECHNICAL_FIELD = _any(
    "comput\\w+|cs|software|engineering|informati\\w+|technical|stem|math\\w*|physics|statistics",
    "data science|electr\\w+|计算机|软件|信息|电子|通信|自动化|数学|统计|物理|理工|工学|人工智能",
)
PAID_WORK = _any("professional|industry|commercial|work experience|工作经[验历]")
