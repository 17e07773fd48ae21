"""Tell a role from an employer, a degree from a school, and either from a place."""

import re

from eos_core.technologies import canonical


def any_word(english: str, chinese: str) -> re.Pattern[str]:
    """A pattern for any of these words, each of which may be a pattern with no space in it."""
    return re.compile(
        rf"(?i)(?<![a-z])(?:{'|'.join(english.split())})(?![a-z])|{'|'.join(chinese.split())}"
    )


ROLE = any_word(
    "engineer developer programmer architect manager director lead leader head chief officer intern"
    " analyst scientist researcher consultant designer specialist assistant associate coordinator"
    " administrator admin technician founder cofounder owner president ceo cto coo cfo cio vp svp"
    " teacher tutor instructor lecturer professor fellow trainee apprentice volunteer member mentor"
    " contributor maintainer creator author editor writer nurse physician doctor therapist"
    " accountant auditor advisor adviser agent representative executive supervisor clerk cashier"
    " barista server waiter waitress chef cook driver operator secretary treasurer chair captain"
    " organizer organiser ambassador freelancer contractor tester sde swe sre strategist recruiter"
    " attorney lawyer paralegal counsel counselor coach producer artist photographer receptionist"
    " pharmacist planner buyer teller worker aide partner postdoc postdoctoral scholar grader"
    " principal marketer copywriter journalist reporter translator librarian mechanic electrician"
    " chairman chairperson webmaster generalist expert evangelist student participant"
    " controller educator facilitator curator composer",
    "工程师 工程師 实习生 實習生 经理 經理 总监 主管 专员 助理 负责人 设计师 設計師 分析师 架构师"
    " 研究员 程序员 顾问 主席 部长 会长 社长 队长 组长 班长 干事 委员 成员 队员 志愿者 教师 老师"
    " 助教 护士 医师 会计$ 出纳 编辑$ 记者 创始人 开发者 维护者 贡献者 作者 专家 主任 店长 文员"
    " 秘书 代表$ 销售$ 运营$"
    " 开发$ 研发$ 测试$ 实习$ 前端$ 后端$ 策划$ 岗$ 员$ 师$",
)
SCHOOL = any_word(
    r"universit\w+ universidad\w* univ college institut\w* school academy polytechni\w+ "
    r"\w*hochschule [eé]cole lyc[eé]e gymnasium conservatory iit nit vidyalaya",
    "大学 大學 学院 學院 中学 高中 学校 研究院 研究所",
)
COMPANY = any_word(
    "inc llc llp ltd limited corp corporation company co(?!-) gmbh ag plc pvt group labs?"
    " laboratory technologies solutions industries partners bank agency foundation studios?"
    " hospital clinic center centre association society club council ministry holdings government"
    " museum gallery theat(?:re|er) hotel restaurant",
    "公司 集团 集團 科技$ 银行 医院 实验室 工作室 事务所 中心$ 协会 学生会 社$ 局$ 厂$",
)
DEGREE = re.compile(
    r"(?i:\b(?:bachelor|master|doctor|diploma|associate|degree|certificate|ph\.? ?d|undergraduate"
    r"|exchange|bootcamp|program(?:me)?\b|a[- ]levels?|abitur"
    r"|[bm]\.? ?(?:sc|eng|tech|phil|com|ed|des)\b))"
    r"|\b(?:[BM]\.? ?[SAE]|[BM]\.?[BFC]\.?A|[BM]S[EN]|A\.?A\.?S?|A\.?S|J\.?D|M\.?D|LL\.?[BM]|GED)\b"
    r"|本科|学士|學士|硕士|碩士|博士|研究生|大专|专科"
)
INTERNSHIP = any_word("intern internship co-op", "实习 實習")
COMPETITION = any_word("hackathon competition contest olympiad", "竞赛 大赛 比赛 挑战赛 競賽")

_STATES = (
    "A[KLRZB]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKRN]|PA|RI|S[CD]"
    "|T[NX]|UT|V[AT]|W[AIVY]|BC|QC|NSW|VIC|U\\.?K\\.?|U\\.?S\\.?A?\\.?|UAE"
)
_REGIONS = (
    "United States|United Kingdom|England|Scotland|Ireland|Canada|Mexico|Brazil|Argentina|Germany"
    "|France|Spain|Portugal|Italy|Netherlands|Belgium|Switzerland|Austria|Sweden|Norway|Denmark"
    "|Finland|Poland|Ukraine|Russia|Turkey|Türkiye|Greece|Israel|Egypt|Nigeria|Kenya|South Africa"
    "|India|Pakistan|Bangladesh|China|Taiwan|Japan|(?:South |S\\. ?|Republic of )?Korea|Vietnam"
    "|Thailand|Malaysia|Indonesia|Philippines|Singapore|Australia|New Zealand|California|Texas"
    "|Washington|Massachusetts|Illinois|Florida|New York|Ontario|Alabama|Alaska|Arizona|Arkansas"
    "|Colorado|Connecticut|Delaware|Georgia|Hawaii|Idaho|Indiana|Iowa|Kansas|Kentucky|Louisiana"
    "|Maine|Maryland|Michigan|Minnesota|Mississippi|Missouri|Montana|Nebraska|Nevada|Ohio|Oklahoma"
    "|New (?:Hampshire|Jersey|Mexico)|(?:North|South) (?:Carolina|Dakota)|Oregon|Pennsylvania|Utah"
    "|Rhode Island|Tennessee|Vermont|(?:West )?Virginia|Wisconsin|Wyoming"
)
_CITIES = (
    "Remote|Hybrid|On-?site|Online|San Francisco|Los Angeles|Seattle|Boston|Chicago|London|Paris"
    "|Berlin|Amsterdam|Toronto|Sydney|Tokyo|Beijing|Shanghai|Shenzhen|Hangzhou|Hong Kong"
    "|Bangalore|Bengaluru|Mumbai|Delhi|Hyderabad|Pune|Chennai|远程|中国"
    "|(?:河北|山西|辽宁|吉林|黑龙江|江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南|广东|广西|海南|四川"
    "|贵州|云南|陕西|甘肃|美国|英国|日本)省?(?:[^\\W学司行团动通信油]{2}市?)?"
    "|(?:北京|上海|深圳|广州|杭州|南京|成都|武汉|西安|天津|重庆|苏州|长沙|厦门|合肥|香港|台北)市?"
)
_REGION = re.compile(rf"(?:{_STATES})(?: \d{{5}})?|(?i:(?:the )?(?:{_REGIONS}))")
_CITY = re.compile(rf"(?i:{_CITIES})")
_TERMS = re.compile(r"(?i)(?:full|part)[- ]?time|contract|permanent|全职|兼职")


def names_organization(text: str) -> bool:
    return bool(COMPANY.search(text) or SCHOOL.search(text))


def names_entry(text: str) -> bool:
    """Whether `text` has a word for a role, a degree, a school or a company."""
    return bool(names_organization(text) or ROLE.search(text) or DEGREE.search(text))


def is_terms(text: str) -> bool:
    return _TERMS.fullmatch(text) is not None


def is_region(text: str) -> bool:
    return _REGION.fullmatch(text) is not None


def is_place(text: str) -> bool:
    """Whether `text` says only where, or on what terms, the work was done."""
    *towns, last = re.split(r"\s*[,，]\s*", re.sub(r" \(\w+\)$", "", text))
    if not (is_region(last) or _CITY.fullmatch(last) or is_terms(last)):
        return False
    if towns and not is_region(last):
        return all(is_region(town) or _CITY.fullmatch(town) for town in towns)
    is_nested = len(towns) < 2 or (len(towns) == 2 and is_region(towns[1]))
    return is_nested and all(could_be_town(town) for town in towns)


def could_be_town(text: str) -> bool:
    return text[:1].isupper() and len(text.split()) <= 3 and not names_entry(text)


def split_list(text: str) -> list[str]:
    items = re.split(r"[,，、;；|·•]| / | \+ | and |(?<=\w\w)\+(?=\w)", text)
    return [name for item in items if (name := item.strip(" 。").removesuffix("."))]


def is_technology_list(text: str) -> bool:
    items = split_list(text)
    return len(items) > 1 and 2 * sum(canonical(item) is not None for item in items) > len(items)
