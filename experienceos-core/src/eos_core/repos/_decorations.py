"""Take off what forges, trackers and review tools write around a subject.

A tracker's own way to name an issue is rewritten as `#12`, which `parse_subject` knows.
"""

import re

# Words in brackets that tell how a change travelled, and not what it is.
_PROCESS = (
    r"(?i:(?:(?:wip|draft|rfc|patch|resend|nfc|backport|cherry[ -]?pick(?:ed)?|reland|deploy)"
    r"(?: (?:v\d+|#\d+|\d+/\d+))* ?)+|\d\d?/\d\d?|no[ -]?(?:ticket|jira|issue|task))"
)
# Each pattern, with what stands in its place.
_REWRITES = [
    # Forges, when they squash or merge: Azure DevOps, Bitbucket, Gitee, Gerrit and GitLab.
    (r"^(?:(?:(?:Merged |Backport )?PR|Pull request) #?\d+: *)+", ""),
    (r"\((?i:merge request|pull request|MR) ([#!]\d+)\)", r"(\1)"),
    (r"^Backport PR #\d+ on branch \S+ \((.+)\)", r"\1"),
    (r"^Merged in \S+ \(pull request #\d+\) *", ""),
    (r"(?<=\S) Merge pull request !\d+ from .*", ""),
    (r'^Merge "(.+)"(?: into \S+)?(?: am: .*)?$', r"\1"),
    (r'^(?:(?:Draft|WIP): )?Resolve "(.+)"', r"\1"),
    # Work that lands again, or that git is to fold into an earlier commit.
    (r'^(?:Re-?land|Reapply|Revert\^[24]):? "(.+)"', r"\1"),
    (r"^(?:(?:fixup|squash|amend)! |(?i:re-?land|cherry[ -]?pick|aider): )+", ""),
    # Trailers that a one-line message ran into its subject.
    (r"\s*\b(?:Change-Id|git-svn-id|Differential Revision|[A-Z][a-z-]+(?:ed|off)-[Bb]y): .*", ""),
    (r"\s*(?:Related work items: |🤖 Generated with ).*", ""),
    # Credits, as Apache's and Drupal's projects write them.
    (r"\.? Contributed by [A-Z].*| \([^()]+, reviewed by [^()]+\)$", ""),
    (r"^Issue (#\d+) by [^:]+: ", r"\1 "),
    (r"\s*(?:\bsvn path=\S+; revision=\d+|\(cherry[ -]picked from [^()]*\))", ""),
    # Where a change came from or may go: a revision, a backport, an Android kernel's labels.
    (r"^(?:\[(?:svn[ -]?)?r\d+\]:?|r\d+ ?[:|]) *", ""),
    (r"^\[(?:(?i:backport|release|stable|branch)[ /-])?v?\d+\.[\dx.]+\] *(?=\S)", ""),
    (r"^(?:(?:UPSTREAM|BACKPORT|FROMLIST|FROMGIT): *|\[?DO NOT MERGE\]?:? *)+", ""),
    (rf"\[{_PROCESS}\]:?|^\((?i:wip)\)|\((?i:wip|nfc|backport #\d+)\)|[ .]NFCI?\.?$", ""),
    # Reviewers and approvals, as in `r=ada,bo a=release`.
    (r"[\s.,;(]+s?r[=?][\w#!,.-]+(?:[\s,;]+(?:s?r|a)=[\w#!,.-]+)*\)?(?: DONTBUILD)?$", ""),
    # Orders to a pipeline or a versioning tool.
    (r"\s*(?i:\[(?:(?:skip|no|ci)[ -]\w+|\w+[ -]skip|(?:force|run)[ -]ci)\])", ""),
    (r"\s*\*{3}NO_CI\*{3}", ""),
    (r"\s*(?:\+semver: ?\w+|(?<!\S)#(?:major|minor|patch|none)$)", ""),
    # Issues: Bugzilla, Phabricator, Azure Boards, Shortcut, ClickUp, Pivotal, TAPD and ZenTao.
    (r"^(?i:bug|issue|task|(?:user )?story|ticket|pbi) #?(\d+)\s*(?:[:：]|[-–—]+ )", r"#\1 "),
    (r"^(?i:no[ -]?(?:ticket|jira|issue|task|bug))\s*(?:[:：]|[-–—]+ )|^NO-?(?:JIRA|TICKET) ", ""),
    # Rally, Salesforce, Apple's Radar, OpenJDK's bare number, and Chinese trackers.
    (r"^(?:(?:US|DE|TA)(\d{3,})\b|@?W-(\d{6,})@?|(\d{5,}):)", r"#\1\2\3 "),
    (r"[<(]?rdar://(?:problem/)?(\d+)[>)]?", r"[#\1]"),
    (r"[\[【](?:需求|任务|缺陷|(?i:bug|task|story)) ?[#-]?(\d+)[\]】]", r"[#\1]"),
    (r"^[\[【](?:需求|任务)[\]】]", ""),
    (r"^to (#\d+)|(?<=[^\x00-\x7f]) to (#\d+)$", r"[\1\2]"),
    (r"\(?https://(?:trello\.com/c|app\.(?:asana|clickup|shortcut)\.com|linear\.app)/\S+", ""),
    (r"\b(?i:jira|ticket): ?(?=[A-Z]+-\d)", ""),
    (r"^[TD](\d{2,}): |[(\[][TD](\d{3,})[)\]]", r" [#\1\2] "),
    (r"\b((?i:fix(?:es)?|refs?|closes|bug):?) (?:T|b/)(\d{3,})$", r"\1 #\2"),
    (r"\bAB#(?=\d)|(?<![\w/])b/(?=\d{6})|(?<![^\s(\[])(?i:bug|task|story)#(?=\d)", "#"),
    (r"\[(?i:sc-|ch|(?:finishe[sd]|deliver(?:s|ed)|complete[sd]) #)(\d+)\]", r"[#\1]"),
    (r"[#\[]?\bCU-[0-9a-z]{6,}\b\]?:?", ""),
    (r"--(?:story|bug|task)=(\d+)(?: --user=\S+)?", r"[#\1]"),
    # YouTrack marks an issue's key, and Redmine logs time after its number.
    (r"[#^]([A-Z][A-Z0-9]+-\d+)(?: (?i:fixed|done|in progress)$)?", r"\1"),
    (r"(#\d+) @\d[\dhm.:]*", r"\1"),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _REWRITES]
# Most subjects have no decoration, and one search says so sooner than each pattern in turn.
_MAY_BE_DECORATED = re.compile(r'[\d\[("=#:!【🤖]|NO|NFC|CU-|Contributed|(?i:^no ?bug)')

# Jira's smart commits. A transition may have any name, so a tag that ends the subject is one.
_JIRA_KEY = re.compile(r"\b[A-Z][A-Z0-9]+-\d+\b")
_JIRA_COMMENT = re.compile(r"(?i)(?<!\S)#comment .*?(?= #[a-z]|$)")
_JIRA_COMMAND = re.compile(
    r"(?<!\S)#(?:time(?: \d+(?:\.\d+)?[wdhm])+|(?:comment|close|resolve|done|reopen|review"
    r"|(?:in|start|stop|to|ready)-[a-z-]+)(?!\S)|[a-z][a-z-]+(?=$| #))",
    re.I,
)


def undecorated(subject: str) -> str:
    """The subject as its author would have written it with no tool looking on."""
    if not _MAY_BE_DECORATED.search(subject):
        return subject
    for pattern, replacement in _COMPILED:
        if pattern.search(subject):
            subject = pattern.sub(replacement, subject)
    if "#" in subject and _JIRA_KEY.search(subject):
        # A comment is meant for the tracker, unless the subject has no other words.
        said = _JIRA_COMMAND.sub("", _JIRA_COMMENT.sub("", subject))
        has_words = re.search(r"\w", _JIRA_KEY.sub("", said))
        subject = said if has_words else _JIRA_COMMAND.sub("", subject)
    return " ".join(subject.split())
