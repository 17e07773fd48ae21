"""Cited evidence briefs, audits and interviews."""

from collections.abc import Iterator

from eos_core import Action, Command, LLMProvider, Setting, hookimpl
from eos_llm._messages import tr


def _check_extra_body(text: str) -> None:
    import json

    def refuse(constant: str) -> None:
        raise ValueError(tr("{value} is not JSON", value=constant))

    fields = json.loads(text or "{}", parse_constant=refuse)
    for key in ("model", "messages", "input", "tools", "stream"):
        if key in fields:
            raise ValueError(tr("it may not hold {key!r}, which ExperienceOS sets itself", key=key))


def _check_base_url(url: str) -> None:
    from urllib.parse import urlsplit

    try:
        _ = urlsplit(url).port
    except ValueError:
        raise ValueError(tr("its host or its port is not valid")) from None


def _check_timeout(seconds: float) -> None:
    if not seconds:
        raise ValueError(tr("it must be more than zero"))


def _check_context(tokens: int) -> None:
    if tokens < 3072:
        raise ValueError(tr("it must be at least 3072"))


_SETTINGS = (
    Setting(
        "ai.provider", "openai-compat, responses or replay.", "text", "openai-compat", guarded=True
    ),
    Setting(
        "ai.base_url",
        "The model server's address, usually ending in /v1.",
        "url",
        "",
        _check_base_url,
        guarded=True,
    ),
    Setting("ai.model", "The model's name on that server.", default="", guarded=True),
    Setting(
        "ai.api_key_env",
        "The variable that holds the key, if one is needed.",
        "variable",
        "",
        guarded=True,
    ),
    Setting(
        "ai.extra_body_json",
        "More fields for each request.",
        "json",
        "",
        _check_extra_body,
        guarded=True,
    ),
    Setting("ai.timeout_seconds", "How long one request may take.", "number", 180, _check_timeout),
    Setting("ai.max_retries", "How often a failed request is sent again.", "integer", 3),
    Setting("ai.retry_time_budget_seconds", "No retry starts later than this.", "number", 60),
    Setting(
        "ai.context_tokens", "The size of the model's context.", "integer", 4096, _check_context
    ),
    Setting(
        "ai.replay_file", "The recorded turns for the replay provider.", default="", guarded=True
    ),
)


@hookimpl
def eos_llm_providers() -> Iterator[LLMProvider]:
    yield LLMProvider(
        name="openai-compat",
        summary="Chat completions: OpenAI, DeepSeek, GLM, Ollama and the like.",
        target="eos_llm.providers.chat:ChatProvider",
    )
    yield LLMProvider(
        name="responses",
        summary="OpenAI's Responses API.",
        target="eos_llm.providers.responses:ResponsesProvider",
    )
    yield LLMProvider(
        name="replay",
        summary="Recorded turns, with no network.",
        target="eos_llm.providers.replay:from_settings",
    )


@hookimpl
def eos_commands() -> Iterator[Command]:
    yield Command(
        name="ai",
        summary="Ask for a cited brief, or audit a text against the archive.",
        target="eos_llm._cli:app",
        settings=_SETTINGS,
    )
    yield Command(
        name="interview",
        summary="Draw out one experience by conversation.",
        target="eos_llm.interview.command:app",
    )
    yield Command(
        name="enrich",
        summary="Have a model propose clearer wording for a record.",
        target="eos_llm.enrich.command:app",
    )


@hookimpl
def eos_actions() -> Iterator[Action]:
    yield Action(
        name="brief",
        summary="Start, resume and list evidence briefs, replay the demo, or try the model.",
        target="eos_llm.brief.action:brief",
        options="eos_llm.brief.action_models:BriefInput",
    )
    yield Action(
        name="audit",
        summary="Check a text against the archive, sentence by sentence.",
        target="eos_llm.audit.action:audit",
        options="eos_llm.audit.models:AuditInput",
    )
    yield Action(
        name="extract",
        summary="Have the model turn a text into drafts that say no more than it does.",
        target="eos_llm.extract.action:extract",
        options="eos_llm.extract.models:ExtractInput",
    )
