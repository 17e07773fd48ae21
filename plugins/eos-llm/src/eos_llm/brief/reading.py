"""The first half of a brief. The model may lead, but search, reading and statistics all happen.

The conversation here holds only the model's own turns, whole, and the results of its calls. A step
that the workflow takes ends it, and reaches the model in the request for an answer.
"""

from __future__ import annotations

import json
from typing import Any, Literal

from eos_core import Completion, CompletionRequest, UsageError
from eos_llm._messages import tr
from eos_llm._prompts import load_prompt
from eos_llm.brief.conversation import NO_TOOLS, OTHER_MODEL, Conversation
from eos_llm.brief.looking.tools import (
    ARGUMENT,
    DEFINITIONS,
    READ,
    SEARCH,
    STATS,
    WORTH_READING,
    Tools,
)
from eos_llm.brief.results import ToolUse
from eos_llm.providers.budget import REPLY_TOKENS, as_json, clip, message_tokens, tokens
from eos_llm.providers.calls import ToolCall, tool_turn
from eos_llm.providers.model import visible_text

MAX_TURNS = 8
# In contexts: the tokens, as the service counts them, that a model may spend on reading.
MAX_SPENT = 6
# Kept free for the statistics, the request for an answer, and a repair.
_HEADROOM = 850
_SMALLEST_RECORD = 250
_SEARCH_RESULT = 350

Taker = Literal["model", "workflow"]


class _BadCallError(Exception):
    def __init__(self, correction: str, told: str) -> None:
        self.correction = correction
        self.told = told


class Reading:
    def __init__(self, talk: Conversation, tools: Tools) -> None:
        self._talk = talk
        self._tools = tools
        self._faults = 0
        self._over = False
        system = load_prompt("brief-system").text
        if talk.checkpoint.draft:
            system += "\n" + load_prompt("brief-draft").text
        self._messages: list[dict[str, Any]] = [
            {"role": "system", "content": system},
            {"role": "user", "content": tools.question},
        ]
        if self._room("model") < _SEARCH_RESULT + _SMALLEST_RECORD:
            raise UsageError(
                tr("The question leaves no room in the model's context for a record."),
                tr("Shorten it, or raise ai.context_tokens."),
            )

    def read(self) -> Completion | None:
        """Returns the model's answer, if it gave one unasked after reading all that it had to."""
        for _ in range(MAX_TURNS):
            request = CompletionRequest(list(self._messages), DEFINITIONS, max_tokens=REPLY_TOKENS)
            reply = self._talk.complete(request)
            if reply.finish_reason in (NO_TOOLS, OTHER_MODEL):
                self._stop(reply.finish_reason)
            elif reply.message.get("tool_calls"):
                self._follow(reply)
            elif self._take_missing_steps(thorough=False):
                self._talk.correct("skipped_step")
                return None
            else:
                return reply if visible_text(reply) else None
            if self._over:
                break
        else:
            self._talk.correct("turn_limit")
        self._take_missing_steps(thorough=True)
        return None

    def _follow(self, reply: Completion) -> None:
        turn, calls = tool_turn(reply, len(self._messages))
        if turn:
            self._messages.append(turn)
        for call in calls:
            try:
                result = self._run(call.name, self._argument(call), "model")
            except _BadCallError as fault:
                result = {"error": fault.told}
                self._faults += 1
                self._talk.correct(fault.correction)
                if self._faults > 1 or fault.correction in ("repeated_call", "token_limit"):
                    self._over = True
                    return
            self._messages.append(call.result(as_json(result)))
        if not turn:
            self._stop("bad_arguments")
        elif (
            self._talk.spent > MAX_SPENT * self._talk.context_tokens
            or self._room("model") < tokens(json.dumps(DEFINITIONS)) - _HEADROOM
        ):
            self._stop("token_limit")

    def _argument(self, call: ToolCall) -> str:
        if not (key := ARGUMENT.get(call.name)):
            return ""
        value = call.arguments.get(key)
        if isinstance(value, str) and value.strip() and not value.lstrip().startswith(("{", "[")):
            return clip(value.encode(errors="replace").decode().strip(), 60)
        self._talk.correct("bad_arguments")
        if call.name == SEARCH:
            return self._tools.question
        return next((record.id for record in self._tools.unread(self._tools.found.values())), "")

    def _run(self, name: str, argument: str, by: Taker) -> dict[str, Any]:
        if name == SEARCH:
            result = self._search(argument, by)
        elif name == READ:
            result = self._read(argument, by)
        elif name == STATS:
            if self._tools.counted:
                raise _BadCallError("repeated_call", "Already counted.")
            result = self._tools.stats()
            self._talk.tell("stats", tr("Counting the evidence"), **result, by=by)
        else:
            raise _BadCallError("unknown_tool", f"The only tools are {', '.join(ARGUMENT)}.")
        self._talk.used(ToolUse(name=name, by=by))
        return result

    def _search(self, query: str, by: Taker) -> dict[str, Any]:
        if by == "model" and self._tools.queries:
            if query.casefold() in map(str.casefold, self._tools.queries):
                raise _BadCallError("repeated_call", "Already searched.")
            if self._room(by) < _SEARCH_RESULT:
                raise _BadCallError("token_limit", "There is no room for more.")
        result = self._tools.search(query)
        self._talk.tell("search", tr("Searching the archive"), query=query, **result, by=by)
        return result

    def _read(self, reference: str, by: Taker) -> dict[str, Any]:
        tools = self._tools
        record = tools.library.get(reference)
        if record is None:
            raise _BadCallError("bad_arguments", f"No such id. Use one that {SEARCH} gave.")
        if record.id in tools.records and not tools.unseen_matches(record):
            raise _BadCallError("repeated_call", "Already read.")
        if by == "model" and self._room(by) < _SMALLEST_RECORD:
            raise _BadCallError("token_limit", "There is no room for more.")
        before = len(tools.handles)
        result = tools.read(record, self._room(by))
        self._talk.saw(record)
        shown = len(tools.handles) - before
        sizes = {"pieces": shown, "left_out": len(record.pieces) - shown}
        about = {"id": record.id, "title": record.title, **sizes, "by": by}
        self._talk.tell("read", tr("Reading {title}", title=record.title), **about)
        return result

    def _take_missing_steps(self, *, thorough: bool) -> bool:
        """Do what the model left undone, and say whether there was any.

        A model that stopped by itself may have judged one record enough. One that had to be
        stopped has judged nothing, so the `thorough` way reads the best results for it.
        """
        tools, used = self._tools, self._talk.checkpoint.report.tools
        before = len(used)
        lost = thorough or not tools.records
        best = tools.library.search(tools.question).records[:WORTH_READING] if lost else []
        if not tools.queries or any(record.id not in tools.found for record in tools.unread(best)):
            self._run(SEARCH, tools.question, "workflow")
        if lost:
            found = list(dict.fromkeys([*best, *tools.found.values()]))
            for record in tools.unread(found[:WORTH_READING]):
                if not tools.records or self._room("workflow") > _SMALLEST_RECORD:
                    self._run(READ, record.id, "workflow")
        if not tools.counted:
            self._run(STATS, "", "workflow")
        return len(used) > before

    def _stop(self, correction: str) -> None:
        self._talk.correct(correction)
        self._over = True

    def _room(self, by: Taker) -> int:
        """The tokens still free: in the model's conversation, or in the request for an answer."""
        if by == "model":
            used = message_tokens(self._messages)
        else:
            used = message_tokens(self._messages[:2]) + tokens(as_json(self._tools.pages))
        return self._talk.context_tokens - REPLY_TOKENS - _HEADROOM - used
