"""What both HTTP providers share: the SDK's client, set up to do only what the settings say."""

from __future__ import annotations

import contextlib
import json
import os
import re
import socket
import weakref
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import openai
from pydantic import BaseModel

from eos_core import Context, EosError, NextStep, ProviderError
from eos_llm._messages import tr
from eos_llm.providers.failures import describe, refusal
from eos_llm.providers.hosts import host_of, is_this_machine

Shape = TypeVar("Shape", bound=BaseModel)

# Parameters that some models refuse by name, and what those take instead, if anything.
_NEGOTIABLE = {
    "max_tokens": "max_completion_tokens",
    "temperature": None,
    "include": None,
    "response_format": None,
}
_ENDPOINT = re.compile(r"/(?:chat/completions|responses)/?$")
# A socket refuses a timeout much longer than this.
_LONGEST_TIMEOUT = 1_000_000


class OutputDetails(BaseModel):
    reasoning_tokens: int | None = None


class Connection:
    def __init__(self, ctx: Context) -> None:
        for key in ("ai.base_url", "ai.model"):
            if not ctx.settings.get(key):
                raise EosError(
                    tr("{key} is not set.", key=key),
                    steps=[
                        NextStep(
                            tr("To set it"),
                            (
                                "config",
                                "set",
                                key,
                                "VALUE",
                            ),
                        )
                    ],
                )
        base_url = ctx.settings.get("ai.base_url")
        local = is_this_machine(base_url)
        self._host = host_of(base_url)
        self._model = ctx.settings.get("ai.model")
        self._timeout = min(ctx.settings.get("ai.timeout_seconds"), _LONGEST_TIMEOUT)
        self._extra = json.loads(ctx.settings.get("ai.extra_body_json") or "{}")
        self._key = _api_key(ctx.settings.get("ai.api_key_env"), needed=not local)
        self._refused = {"max_tokens"} if "max_completion_tokens" in self._extra else set()
        self._with_tools: dict[str, str] = {}
        self._sockets = sockets = weakref.WeakSet[socket.socket]()

        def note_socket(event: str, info: dict[str, Any]) -> None:
            if event.endswith(("connect_tcp.complete", "start_tls.complete")):
                sockets.add(info["return_value"].get_extra_info("socket"))

        address = urlsplit(base_url)
        self.client = openai.OpenAI(
            # Services show the whole endpoint in their examples, some with `?api-version=`.
            base_url=f"{address.scheme}://{address.netloc}{_ENDPOINT.sub('', address.path)}",
            default_query=dict(parse_qsl(address.query)),
            api_key=self._key or "none",
            timeout=self._timeout,
            max_retries=0,
            # Neither a redirect nor a proxy may take the records somewhere that wasn't named.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False,
                trust_env=not local,
                event_hooks={"request": [lambda sent: sent.extensions.update(trace=note_socket)]},
            ),
        )
        weakref.finalize(self, self.client.close)

    def abort(self) -> None:
        """Hang up on the request that another thread waits for, so that the model stops too."""
        for each in list(self._sockets):
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def send(self, create: Callable[..., Any], body: dict[str, Any], shape: type[Shape]) -> Shape:
        """Make the request. The SDK lets a bad 200 through, so `shape` checks the reply."""
        response = self._post(create, {"model": self._model, "temperature": 0, **body})
        data = None
        try:
            data = response.json()
            return shape.model_validate(data)
        except ValueError:
            pass
        if isinstance(data, dict) and data.get("error"):
            said, code = describe(data)
            # Some gateways answer 200 and put the real status in the body.
            status = int(code) if code.isdecimal() and 400 <= int(code) < 600 else 0
            if status:
                said, tools = self._hide_key(said), "tools" in body
                raise refusal(self._host, status, said, code, response.headers, tools=tools)
            raise ProviderError(
                tr(
                    "{host} answered with an error: {said}",
                    host=self._host,
                    said=self._hide_key(said)[:300],
                ),
                tr("Check ai.base_url and ai.model."),
            )
        raise ProviderError(
            tr("{host} answered, but not with a model's reply.", host=self._host),
            tr("Check ai.base_url (it usually ends in /v1) and ai.provider."),
            retryable=not response.text.lstrip().startswith("<"),
        )

    def _post(self, create: Callable[..., Any], body: dict[str, Any]) -> Any:
        names = (
            (_NEGOTIABLE[name] if name in self._refused else name, value)
            for name, value in body.items()
        )
        sent = {name: value for name, value in names if name}
        tools = "tools" in sent
        extra = self._extra | (self._with_tools if tools else {})
        try:
            return create(**sent, extra_body=extra, extra_headers=self._headers()).http_response
        except openai.APITimeoutError:
            message = tr(
                "{host} did not answer within {n:g} seconds.", host=self._host, n=self._timeout
            )
            raise ProviderError(message, tr("Raise ai.timeout_seconds."), retryable=True) from None
        except openai.APIConnectionError as error:
            message = tr(
                "Cannot reach {host}: {cause}",
                host=self._host,
                cause=self._hide_key(str(error.__cause__ or error)),
            )
            hint = tr("Check ai.base_url, and that the server is running.")
            raise ProviderError(message, hint, retryable=True) from None
        except openai.APIStatusError as error:
            said, code = describe(error.body)
            named = f"{said} {error.param}" if error.status_code == 400 else ""
            if refused := {name for name in _NEGOTIABLE if name in sent and _refuses(named, name)}:
                self._refused |= refused
                return self._post(create, body)
            if tools and "reasoning_effort" in named and not self._with_tools:
                # Newer OpenAI models take tools here only with their reasoning turned off.
                self._with_tools = {"reasoning_effort": "none"}
                return self._post(create, body)
            headers = error.response.headers
            raise refusal(
                self._host, error.status_code, self._hide_key(said), code, headers, tools=tools
            ) from None

    def _headers(self) -> dict[str, Any]:
        """The SDK takes headers from OPENAI_* variables, and would send them to any host."""
        lines = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        ambient = [line.partition(":")[0].strip() for line in lines]
        if self._host != "api.openai.com":
            ambient += ["OpenAI-Organization", "OpenAI-Project"]
        omitted = {name: openai.omit for name in ambient if name.lower() != "authorization"}
        return {**omitted, "Authorization": f"Bearer {self._key}" if self._key else openai.omit}

    def _hide_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text


def _refuses(said: str, parameter: str) -> bool:
    instead = _NEGOTIABLE[parameter]
    return parameter in said and (instead is None or instead in said)


def _api_key(variable: str, *, needed: bool) -> str:
    key = os.environ.get(variable, "").strip() if variable else ""
    if variable and needed and not key:
        raise EosError(
            tr("The variable {name}, which ai.api_key_env names, is empty.", name=variable),
            tr("Put the key in it, or change ai.api_key_env."),
        )
    if not (key.isascii() and key.isprintable()):
        raise EosError(
            tr(
                "The variable {name}, which ai.api_key_env names, holds an odd character.",
                name=variable,
            ),
            tr("Copy the key into it again."),
        )
    return key
