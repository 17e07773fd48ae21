"""Which extra brings which capability, to tell a user what to install."""

import os

_EXTRAS = {
    "git": "connector:git connector:folder setting:git",
    "github": "connector:github setting:github",
    "resume": "connector:resume exporter:json-resume",
    "links": "setting:verify",
    "markdown": "exporter:markdown exporter:review exporter:stories",
    "html": "exporter:html",
    "search": "command:index",
    "insights": "command:stats command:profile command:lint "
    "action:stats action:profile action:lint",
    "llm": "command:ai command:interview command:enrich action:brief action:audit action:extract "
    "provider:openai-compat provider:responses provider:replay setting:ai",
    "sync": "command:sync command:backup command:restore",
    "web": "command:web command:serve",
    "mcp": "command:mcp",
}
_SCHEMES = {"git-repo": "git", "project-files": "git", "github": "github", "resume": "resume"}


def install_hint(kind: str, name: str) -> str | None:
    for extra, capabilities in _EXTRAS.items():
        if f"{kind}:{name}" in capabilities.split():
            return (
                f'To install it, run this in a checkout of ExperienceOS: pip install ".[{extra}]"'
            )
    return None


def connector_for(source: str) -> str | None:
    """The first-party connector that would have taken a source, had it been installed."""
    if name := _SCHEMES.get(source.partition(":")[0]):
        return name
    if os.path.exists(source):
        return "git" if os.path.isdir(source) else "resume"
    return "github" if "github.com/" in source else None
