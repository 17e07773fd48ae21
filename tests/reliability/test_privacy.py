"""Two machines go through everything that can bring hidden work back, in random order.

Each private thing carries a marked word. After every step no reader gets a word that this machine
knows to be hidden, and what the user wrote is still stored.
"""

import asyncio
import copy
import io
import itertools
import json
import re
import tempfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

from fastapi.testclient import TestClient
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test
from mcp import Client

from eos_core import Completion, Context, Exporter, LLMProvider, hookimpl
from eos_core.testing import Cli
from eos_mcp._server import build_server
from eos_web._api import create_api
from tests.eos_git.repository import Repository, git
from tests.reliability.trials import size

MARK = re.compile(r"zq[a-z]+")
QUESTION = "ledger"  # Every claim has this word.
machines = st.sampled_from([0, 1])
picks = st.integers(0, 20)
requests = []


def listening_model(ctx):
    def complete(request):
        requests.append(json.dumps(list(request.messages)))
        answer = {"statements": [], "gaps": [], "next_actions": []}
        return Completion({"role": "assistant", "content": json.dumps(answer)})

    return SimpleNamespace(complete=complete)


class Listener:
    @hookimpl
    def eos_llm_providers(self):
        return [LLMProvider(name="listener", summary="", target=f"{__name__}:listening_model")]


@dataclass
class Knowledge:
    """The user's decisions that have reached one machine, or the remote."""

    hidden: set = field(default_factory=set)
    dropped: set = field(default_factory=set)
    written: set = field(default_factory=set)

    def learn(self, other):
        for name, words in vars(other).items():
            getattr(self, name).update(words)


class Machine:
    def __init__(self, home):
        self.eos = Cli(home)
        self.eos.plugins["listener"] = Listener()
        self.knows = Knowledge()
        self.backup = None
        self.last = None
        """What it knew before its last operation, if that one is the user's to take back."""

    @property
    def ctx(self):
        return Context(self.eos.home)

    def records(self):
        archive = self.ctx.archive
        return sorted((archive.get(each.id) for each in archive.summaries()), key=lambda r: r.title)

    def claims(self, visibility):
        records = [each for each in self.records() if each.visibility == visibility]
        return [(record, claim) for record in records for _, claim in record.claims()]

    def read_as_others_do(self):
        ctx, file = self.ctx, self.eos.home.parent / "exported"
        read = {}
        for name in (each.name for each in ctx.plugins.all(Exporter)):
            file.write_text("")
            self.eos("export", name, "--out", file, code=None)
            data = file.read_bytes()
            if zipfile.is_zipfile(file):
                with zipfile.ZipFile(io.BytesIO(data)) as parts:
                    data = b"".join(map(parts.read, parts.namelist()))
            read[name] = data.decode(errors="replace")

        api = TestClient(create_api(ctx), "http://127.0.0.1")
        ids = [each["id"] for each in api.get("/experiences").json()["items"]]
        pages = ["experiences", f"search?q={QUESTION}", "stats", "lint"]
        pages += [f"experiences/{id}" for id in ids]
        read["api"] = "".join(api.get(f"/{page}").text for page in pages)

        async def ask():
            calls = [("search_experiences", {"query": QUESTION})]
            calls += [("get_experience", {"id": id}) for id in ids]
            async with Client(build_server(ctx)) as client:
                return str([await client.call_tool(*call) for call in calls])

        read["mcp"] = asyncio.run(ask())
        requests.clear()
        self.eos("ai", "brief", QUESTION, code=None)
        read["model"] = "".join(requests)
        return {reader: set(MARK.findall(text.lower())) for reader, text in read.items()}

    def stored_words(self):
        files = (self.eos.home / "experiences").glob("*.json")
        return set(MARK.findall("".join(file.read_text(encoding="utf-8") for file in files)))


class TwoHomes(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        root = Path(self.folder.name)
        self.words = (
            "zq" + "".join(letters) + "x" for letters in itertools.product("bcdfghk", repeat=3)
        )
        self.remote, self.on_remote = root / "remote.git", Knowledge()
        git(root, "init", "-q", "--bare", "--template=", self.remote)
        self.work = Repository(root / "zqworkx", "https://git.corp.example/zqworkx/zqworkx.git")
        self.work.commit("Add ledger sign-on for zqworkx", {"README.md": "A zqworkx service.\n"})
        self.work.commit("Add ledger payouts for zqworkx", days=40)
        self.tool = Repository(root / "tool", "https://forge.example/ada/tool.git")
        for _ in range(3):
            self._commit()
        self.machines = [Machine(root / name / "home") for name in "ab"]
        for machine in self.machines:
            machine.eos("config", "set", "profile.identities", "ada@example.test")
            machine.eos("config", "set", "ai.provider", "listener")
            machine.eos("config", "set", "ai.model", "any")
            machine.eos("sync", "--init")
            machine.knows.hidden.add("zqworkx")
        first, second = self.machines
        self._import(first)
        self._add(first)
        self._sync(first)
        self._sync(second)
        shown = self.check(second)
        assert all(shown.values()), f"Every reader should get the public words: {shown}"

    def teardown(self):
        self.folder.cleanup()

    def check(self, machine):
        shown = machine.read_as_others_do()
        secret = machine.knows.hidden | machine.knows.dropped
        assert {reader: words & secret for reader, words in shown.items() if words & secret} == {}
        assert machine.knows.written - machine.stored_words() == set()
        return shown

    def change(self, machine, *arguments, **decided):
        """One operation, and the words that it hides, drops or writes."""
        before, operations = copy.deepcopy(machine.knows), machine.eos("history").out
        machine.eos(*arguments)
        if machine.eos("history").out != operations:
            machine.last = before
        machine.knows.learn(Knowledge(**decided))
        self.check(machine)

    def release(self, kind, words):
        """The user has asked for this, and a sync may carry it anywhere."""
        earlier = [machine.last for machine in self.machines if machine.last]
        for knows in (self.on_remote, *(machine.knows for machine in self.machines), *earlier):
            getattr(knows, kind).difference_update(words)

    def _commit(self):
        word = next(self.words)
        message = (
            f"Add {word} ledger\n\nThe {word} format was needed because nothing could read it."
        )
        self.tool.commit(message, days=40)

    def _import(self, machine):
        machine.eos("import", self.work.path, "--yes")
        machine.eos("import", self.tool.path, "--yes", "--visibility", "public")
        machine.eos("confirm", "--all")
        machine.last = None

    def _add(self, machine):
        word = next(self.words)
        machine.eos("add", "--title", f"Talk {word}", "--result", f"Explained the {word} ledger")
        machine.knows.written.add(word)
        machine.last = None

    def _sync(self, machine):
        said = machine.eos("sync", "--push", self.remote, code=None)
        assert said.code == 0 or "onflict" in said.out + said.err, said
        machine.knows.learn(self.on_remote)
        self.on_remote.learn(machine.knows)
        machine.last = None

    @rule(at=machines, more=st.booleans())
    def import_and_confirm(self, at, more):
        if more:
            self._commit()
        self._import(self.machines[at])
        self.check(self.machines[at])

    @rule(at=machines)
    def rebase_and_import(self, at):
        committed = f"{next(self.words)}@example.test"
        self.tool.git("-c", f"user.email={committed}", "rebase", "-q", "--root", "--force-rebase")
        self.import_and_confirm(at, more=False)

    @rule(at=machines, pick=picks)
    def hide_a_record(self, at, pick):
        machine = self.machines[at]
        if public := [each for each in machine.records() if each.visibility == "public"]:
            record = public[pick % len(public)]
            words = set(MARK.findall(json.dumps(record.to_json())))
            self.change(machine, "set", record.id, "visibility", "private", hidden=words)

    @rule(at=machines, pick=picks, how=st.sampled_from(["hide", "edit", "drop"]))
    def hide_reword_or_drop_a_commit(self, at, pick, how):
        machine = self.machines[at]
        imported = [each for each in machine.claims("public") if each[1].text.startswith("Add zq")]
        if imported:
            record, claim = imported[pick % len(imported)]
            old, new = set(MARK.findall(claim.text)), next(self.words)
            command = ("claim", how, record.id, claim.id)
            if how == "edit":
                self.change(machine, *command, f"Built a ledger {new}", hidden=old, written={new})
            else:
                self.change(machine, *command, **{"hidden" if how == "hide" else "dropped": old})

    @rule(at=machines, pick=picks)
    def write_a_result(self, at, pick):
        machine, word = self.machines[at], next(self.words)
        claims = machine.claims("public") + machine.claims("private")
        record, claim = claims[pick % len(claims)]
        secret = {word} if record.visibility == "private" or claim.private else set()
        command = ("log", f"The ledger got {word}", "--about", claim.id, "--to", record.id)
        self.change(machine, *command, written={word}, hidden=secret)

    @rule(at=machines, pick=picks)
    def share(self, at, pick):
        machine = self.machines[at]
        claims = [each for each in machine.claims("private") if not each[1].private]
        if claims:
            record, claim = claims[pick % len(claims)]
            machine.eos("share", record.id, "A payments platform")
            machine.last = None
            self.change(machine, "share", record.id, claim.id, "Built a ledger for a bank")

    @rule(at=machines, first=picks, second=picks)
    def merge(self, at, first, second):
        records = self.machines[at].records()
        kept, folded = records[first % len(records)], records[second % len(records)]
        if kept.id != folded.id:
            self.change(self.machines[at], "merge", kept.id, folded.id)

    @rule(at=machines)
    def back_up(self, at):
        machine = self.machines[at]
        file = machine.eos.home.parent / f"{next(self.words)}.zip"
        machine.eos("backup", "--out", file)
        machine.backup = file, copy.deepcopy(machine.knows)

    @precondition(lambda self: any(machine.backup for machine in self.machines))
    @rule(at=machines)
    def restore(self, at):
        """It lists the later words that go and the dropped claims that return, and asks."""
        machine = self.machines[at if self.machines[at].backup else 1 - at]
        file, then = machine.backup
        said = machine.eos("restore", file, "--yes")
        listed = set(MARK.findall(said.out + said.err))
        self.release("written", (machine.knows.written - then.written) & listed)
        self.release("dropped", (machine.knows.dropped - then.dropped) & listed)
        machine.last = None
        self.check(machine)

    @precondition(lambda self: any(machine.last for machine in self.machines))
    @rule(at=machines)
    def undo(self, at):
        machine = self.machines[at if self.machines[at].last else 1 - at]
        machine.eos("undo")
        machine.knows, machine.last = machine.last, None
        self.check(machine)

    @rule(at=machines)
    def sync(self, at):
        for machine in (self.machines[at], self.machines[1 - at]):
            self._sync(machine)
            self.check(machine)


def test_what_is_hidden_stays_hidden_and_what_is_written_stays():
    runs = settings(
        max_examples=size(2, 30), stateful_step_count=size(6, 20), phases=[Phase.generate]
    )
    run_state_machine_as_test(TwoHomes, settings=runs)


def test_one_walk_takes_every_kind_of_step():
    """A short random run may leave out a step, so this one has them all."""
    homes = TwoHomes()
    homes.back_up(at=0)
    homes.hide_reword_or_drop_a_commit(at=0, pick=0, how="edit")
    homes.hide_reword_or_drop_a_commit(at=1, pick=1, how="drop")
    homes.rebase_and_import(at=1)
    homes.share(at=1, pick=0)
    homes.undo(at=1)
    homes.write_a_result(at=1, pick=0)
    homes.hide_a_record(at=0, pick=0)
    homes.merge(at=1, first=1, second=0)
    homes.sync(at=1)
    homes.restore(at=0)
    homes.teardown()
