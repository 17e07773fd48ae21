"""The first half of a brief. The model may lead, but search, reading and statistics all happen."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, Literal

from eos_core import Completion, CompletionRequest, UsageError
from eos_llm._brief.budget import REPLY_TOKENS, as_json, clip, message_tokens
from eos_llm._brief.conversation import Conversation
from eos_llm._brief.results import ToolUse
from eos_llm._brief.tools import ARGUMENT, DEFINITIONS, READ, SEARCH, STATS, WORTH_READING, Tools
from eos_llm._model import visible_text
from eos_llm._prompts import load_prompt

MAX_TURNS = 8
MAX_CALLS_IN_A_TURN = 5
# In contexts: the tokens, as the service counts them, that a model may spend on reading.
MAX_SPENT = 6
# Kept free for the statistics, the request for an answer, and a repair.
_HEADROOM = 750
_SMALLEST_RECORD = 250
_SEARCH_RESULT = 350

CORRECTIONS = {
    "skipped_step": "The model skipped a step, so the workflow took it.",
    "repeated_call": "The model repeated a call, so the workflow finished the reading.",
    "bad_arguments": "The model sent bad arguments, which the workflow corrected.",
    "unknown_tool": "The model called a tool that does not exist, and was refused.",
    "turn_limit": "The model reached the limit on turns, so the workflow finished the reading.",
    "token_limit": "The model reached the limit on tokens, so the workflow finished the reading.",
}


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
        self._calls = 0
        self.messages: list[dict[str, Any]] = [
            {"role": "system", "content": load_prompt("brief-system").text},
            {"role": "user", "content": tools.question},
        ]
        if self._room() < _SEARCH_RESULT + _SMALLEST_RECORD:
            raise UsageError(
                "The question leaves no room in the model's context for a record.",
                "Shorten it, or raise ai.context_tokens.",
            )

    def read(self) -> Completion | None:
        """Returns the model's answer, if it gave one unasked after reading all that it had to."""
        for _ in range(MAX_TURNS):
            request = CompletionRequest(list(self.messages), DEFINITIONS, max_tokens=REPLY_TOKENS)
            reply = self._talk.complete(request)
            if not reply.message.get("tool_calls"):
                if self._take_missing_steps(thorough=False):
                    self._talk.correct("skipped_step")
                    return None
                return reply if visible_text(reply) else None
            self._follow(reply)
            if self._talk.spent > MAX_SPENT * self._talk.context_tokens:
                self._stop("token_limit")
            if self._over:
                break
        else:
            self._talk.correct("turn_limit")
        self._take_missing_steps(thorough=True)
        return None

    def _follow(self, reply: Completion) -> None:
        """Run a turn's calls. Each is written back as it was understood, so always valid."""
        reasoning = {key: value for key, value in reply.message.items() if "reasoning" in key}
        turn = {"role": "assistant", "content": "", "tool_calls": [], **reasoning}
        self.messages.append(turn)
        for call in reply.message["tool_calls"][:MAX_CALLS_IN_A_TURN]:
            if self._over:
                break
            name, argument = self._understand(call)
            self._add_call(turn, name, argument, call.get("id"))
            try:
                result = self._run(name, argument, "model")
            except _BadCallError as fault:
                result = {"error": fault.told}
                self._talk.correct(fault.correction)
                self._faults += 1
                self._over = self._faults > 1 or fault.correction in (
                    "repeated_call",
                    "token_limit",
                )
            self._add_result(turn, result)

    def _understand(self, call: Mapping[str, Any]) -> tuple[str, str]:
        function = call.get("function")
        function = function if isinstance(function, dict) else {}
        name, given = str(function.get("name")), function.get("arguments")
        if not (key := ARGUMENT.get(name)):
            return (name if name.isascii() and name.isidentifier() else "unknown")[:40], ""
        try:
            value = (json.loads(given) if isinstance(given, str) else given)[key]  # type: ignore[index]
        except (ValueError, TypeError, KeyError, RecursionError):
            value = None
        if isinstance(value, str) and value.strip() and not value.lstrip().startswith(("{", "[")):
            return name, clip(value.encode(errors="replace").decode().strip(), 60)
        self._talk.correct("bad_arguments")
        if name == SEARCH:
            return name, self._tools.question
        return name, next((r.id for r in self._tools.unread(self._tools.found.values())), "")

    def _run(self, name: str, argument: str, by: Literal["model", "workflow"]) -> dict[str, Any]:
        if name == SEARCH:
            result = self._search(argument, by)
        elif name == READ:
            result = self._read(argument, by)
        elif name == STATS:
            if self._tools.counted:
                raise _BadCallError("repeated_call", "Already counted.")
            result = self._tools.stats()
            self._talk.tell("stats", "Counting the evidence", **result, by=by)
        else:
            raise _BadCallError("unknown_tool", f"The only tools are {', '.join(ARGUMENT)}.")
        self._talk.used(ToolUse(name=name, by=by))
        return result

    def _search(self, query: str, by: str) -> dict[str, Any]:
        if by == "model" and query.casefold() in map(str.casefold, self._tools.queries):
            raise _BadCallError("repeated_call", "Already searched.")
        # Searching must never use up the room that the first record needs.
        needed = _SEARCH_RESULT + (0 if self._tools.records else _SEARCH_RESULT + _SMALLEST_RECORD)
        if by == "model" and self._tools.queries and self._room() < needed:
            raise _BadCallError("token_limit", "There is no room for more.")
        result = self._tools.search(query)
        self._talk.tell("search", "Searching the archive", query=query, **result, by=by)
        return result

    def _read(self, reference: str, by: str) -> dict[str, Any]:
        record = self._tools.library.get(reference)
        if record is None:
            raise _BadCallError("bad_arguments", f"No such id. Use one that {SEARCH} gave.")
        if record.id in self._tools.records:
            raise _BadCallError("repeated_call", "Already read.")
        if by == "model" and self._tools.records and self._room() < _SMALLEST_RECORD:
            raise _BadCallError("token_limit", "There is no room for more.")
        before = len(self._tools.handles)
        result = self._tools.read(record, max(self._room(), _SMALLEST_RECORD))
        self._talk.saw(record)
        shown = len(self._tools.handles) - before
        sizes = {"pieces": shown, "left_out": len(record.pieces) - shown}
        about = {"id": record.id, "title": record.title, **sizes, "by": by}
        self._talk.tell("read", f"Reading {record.title}", **about)
        return result

    def _take_missing_steps(self, *, thorough: bool) -> bool:
        """Do what the model left undone, and say whether there was any.

        A model that stopped by itself may have judged one record enough. One that had to be
        stopped has judged nothing, so the `thorough` way reads the best results for it.
        """
        tools, before = self._tools, len(self.messages)
        lost = thorough or not tools.records
        best = tools.library.search(tools.question)[:WORTH_READING] if lost else []
        unseen = any(record.id not in tools.found for record in tools.unread(best))
        if not tools.queries or (unseen and self._room() > _SEARCH_RESULT + _SMALLEST_RECORD):
            self._take(SEARCH, tools.question)
        if lost:
            for record in tools.unread(best or list(tools.found.values())[:WORTH_READING]):
                if not tools.records or self._room() > _SMALLEST_RECORD + 80:
                    self._take(READ, record.id)
        if not tools.counted:
            self._take(STATS, "")
        return len(self.messages) > before

    def _take(self, name: str, argument: str) -> None:
        turn: dict[str, Any] = {"role": "assistant", "content": "", "tool_calls": []}
        if self._talk.reasons:  # DeepSeek and GLM refuse a tool turn that lacks the key.
            turn["reasoning_content"] = ""
        self.messages.append(turn)
        self._add_call(turn, name, argument, None)
        self._add_result(turn, self._run(name, argument, "workflow"))

    def _add_call(self, turn: dict[str, Any], name: str, argument: str, given_id: object) -> None:
        self._calls += 1
        taken = {message.get("tool_call_id") for message in self.messages}
        usable = isinstance(given_id, str) and given_id and given_id not in taken
        key = ARGUMENT.get(name)
        arguments = as_json({key: clip(argument, 60)} if key else {})
        turn["tool_calls"].append(
            {
                "id": given_id if usable else f"eos{self._calls:06}",
                "type": "function",
                "function": {"name": name, "arguments": arguments},
            }
        )

    def _add_result(self, turn: dict[str, Any], result: dict[str, Any]) -> None:
        call_id = turn["tool_calls"][-1]["id"]
        self.messages.append({"role": "tool", "tool_call_id": call_id, "content": as_json(result)})

    def _stop(self, correction: str) -> None:
        self._talk.correct(correction)
        self._over = True

    def _room(self) -> int:
        return self._talk.context_tokens - REPLY_TOKENS - _HEADROOM - message_tokens(self.messages)
