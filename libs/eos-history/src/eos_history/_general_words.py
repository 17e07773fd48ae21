"""Words that recur in the history of any project, and so are poor names for a theme.

The lists are the common verbs, adjectives and nouns of commit subjects and of manuals' headings.
"""

import re

NAME_NOTHING = """
    call return run set show display handle allow enable disable pass read write load open close
    keep avoid prevent ensure include drop replace switch rewrite rework redesign introduce provide
    accept require expose apply define specify skip reduce increase raise reject respect permit
    turn put take give let go find need want look see hide hidden detect execute register access
    toggle print warn expand pick catch emit patch core
    correct correctly properly missing broken wrong invalid empty null none true false multiple
    single custom extra optional internal public basic full long short large big available current
    latest last next one two three same different each every both between through over under during
    inside within against across like down off still never always even longer back top end faster
    unnecessary experimental deprecate advanced general automatic manual recommend related quick
    design way ability mechanism behavior behaviour regression crash failure fail edge case default
    usage note guide reference overview introduction detail description section tutorial example
    changelog readme faq home contents summary license contribute contributor develop author
    install installation setup upgrade release dependency dep requirement build lint typo ci repo
    repository demo fixture screenshot troubleshooting acknowledgement sponsor credit badge chore
    python rust java javascript typescript js ts py rs md rst txt pytest mypy cargo npm github
    svn cvs hg trunk tip makefile dockerfile manifest spec bin quickstart thanks auto util
    helper
"""
"""Verbs, adjectives, upkeep, and the headings that every manual has."""

NAME_LITTLE = """
    option flag argument arg parameter param method class object instance variable value name key
    type field attribute property item element entry list string number int line text data info
    result output input mode path directory dir folder module package library crate component
    utility base app application api command page view link button message warning
    exception check handler system format style size count time order level help status state
    content context request response source target service controller impl dao mapper manager
    table column row database url header body label root scope script debug match user id cli ui
    progress test file error code version sync upload comment review address feedback function
    interface bit process
"""
"""Nouns of any program. One names a theme only as a scope, a module or a page, or in a phrase."""

PLATFORMS = "windows linux macos mac android ios bash zsh fish powershell chrome firefox safari"
"""These say where work runs, and another word of the title mostly says what it is."""

GENERAL_CHINESE = re.compile(
    "管理|模块|页面|界面|系统|信息|数据|方法|参数|字段|列表|显示|使用|处理|返回|获取|设置|时候|可以|无法|"
    "不能|没有|导致|改为|改成|升级|版本|依赖|说明|注释|结果|操作|工具|通用|默认|进行|是否|判断|名称|"
    "类型|方式|情况|开发|改造|改进|定义|集成|整合|去除|查询|生成|创建|编辑|根据|所有|前端|后端|基本|"
    "结构|示例|章节|链接|描述|属性|按钮|提示|样式|内容|最新|防止|避免|出现|存在|发布|错别字|自定|配置|"
    "补充|地址|选项|兼容|无效|失效|正常|不正确|多余|无用|变量|函数|常量|统一|替换|更换|允许|效果|介绍|"
    "全局|环境|组件|注解|开关|群号"
)

ABBREVIATIONS = {
    "auth": "authentication",
    "bench": "benchmark",
    "config": "configuration",
    "db": "database",
    "env": "environment",
    "i18n": "internationalization",
    "perf": "performance",
    "req": "request",
    "res": "response",
}

INITIALS = frozenset({"api", "cli", "gui", "io", "json", "ui", "url", "ux", "yaml"})
"""Commit scopes write these small. Initials that have no vowel need no list."""
