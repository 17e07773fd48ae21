"""Which extra brings which capability, to tell a user what to install."""

import os

from eos_core._base.messages import tr

_EXTRAS = {
    "git": "connector:git connector:folder setting:git",
    "github": "connector:github setting:github",
    "resume": "connector:resume exporter:json-resume",
    "links": "setting:verify",
    "markdown": "exporter:markdown exporter:review exporter:stories",
    "html": "exporter:html",
    "search": "command:index command:match action:match action:retrieve",
    "insights": "command:stats command:profile command:lint "
    "command:suggest-links action:stats action:profile action:lint action:suggest-links "
    "action:decide-link",
    "llm": "command:ai command:interview command:enrich action:brief action:audit action:extract "
    "provider:openai-compat provider:responses provider:replay setting:ai",
    "sync": "command:sync command:backup command:restore",
    "web": "command:web command:serve",
    "mcp": "command:mcp",
    "checkin": "command:checkin action:checkin action:checkin-decide",
    "docx": "exporter:docx",
}
_SCHEMES = {"git-repo": "git", "project-files": "git", "github": "github", "resume": "resume"}


def install_hint(kind: str, name: str) -> str | None:
    for extra, capabilities in _EXTRAS.items():
        if f"{kind}:{name}" in capabilities.split():
            return tr(
                'To install it, run this in a checkout of ExperienceOS: pip install ".[{extra}]"',
                extra=extra,
            )
    return None


def connector_for(source: str) -> str | None:
    """The first-party connector that would have taken a source, had it been installed."""
    if name := _SCHEMES.get(source.partition(":")[0]):
        return name
    if os.path.exists(source):
        return "git" if os.path.isdir(source) else "resume"
    return "github" if "github.com/" in source else None
