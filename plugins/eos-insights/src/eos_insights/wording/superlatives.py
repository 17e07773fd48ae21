"""Words that rank the work above all other work."""

import re

from eos_core import HAN

# Terms of art and turns of phrase that only look like a boast.
_IDIOMS = re.compile(
    r"(?i)best[- ](?:practices?|effort|fit|match|case|first)|(?:at|did my|our) (?:best|most)"
    r"|(?:shortest|longest|lowest|highest|largest)"
    r"[- ](?:path|common|prefix|priority|level|contentful)"
    r"|most[- ](?:recent|significant (?:bit|byte))\w*|the most of"
    r"|最佳实践|最短路径?|最长(?:公共|前缀|匹配)|最小(?:化|二乘|生成树|权限|可行)|最优化"
    rf"|最[大小高低](?:化|值|堆|长度|限度|程度|优先级|[{HAN}]{{2}}数)"
    r"|唯一(?:索引|约束|键|标识|性| ?id)"
)
_BOASTS = re.compile(
    r"(?i)(?<![a-z])(?:best(?:-in-class|-selling)?|(?:fast|quick|larg|bigg|high|low|great|strong"
    r"|small|cheap|saf|young|busi|fin|smart|hard|tough|simpl|easi|short|long)est|the most [a-z]+"
    r"|(?:world|industry|market|class)[- ](?:class|leading|first)|state[- ]of[- ]the[- ]art"
    r"|cutting[- ]edge|first[- ]ever|first of its kind|the first (?:[a-z]+ )?(?:to|in the)"
    r"|(?<=['’]s )first|the only|unprecedented|unmatched|unparalleled|unrivall?ed"
    r"|record[- ]breaking"
    r"|revolutionary|ground-?breaking|award[- ]winning|top[- ](?:perform|rank|rat)(?:er|ing|ed)"
    r"|number one|(?:ranked|the) #1|first (?:place|prize))(?![a-z])"
    r"|最(?:[佳好快大高强优低小多早]|先进|受欢迎|稳定|年轻|成功)|(?:业界|行业|业内|国内|国际|全球|世界)(?:领先|一流|第一)"
    r"|首[个创款位]|第一名|排名第一|唯一|顶[级尖]|世界级|遥遥领先|史无前例|前所未有|革命性|极致"
)


def superlatives(text: str) -> list[str]:
    return _BOASTS.findall(_IDIOMS.sub(" … ", text))
