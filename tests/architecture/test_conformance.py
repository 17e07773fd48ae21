"""Every first-party plugin passes the suites that other authors get."""

import io
import json
import zipfile

import pytest

from eos_core import Connector, Context, Exporter, LLMProvider, StorageBackend, Verifier
from eos_core.testing import (
    ConnectorSuite,
    ExporterSuite,
    ProviderSuite,
    StorageSuite,
    VerifierSuite,
)
from tests.eos_git.repository import Repository
from tests.eos_github.fixtures import hub  # noqa: F401
from tests.eos_github.hub import day
from tests.eos_links.site import Site
from tests.eos_llm.model_server import Reply, fails, says, serving

# ruff: noqa: F811


@pytest.fixture
def clone(tmp_path):
    repository = Repository(tmp_path / "ledger")
    repository.commit(
        "Batch the settlement writes", {"README.md": "# Ledger\n\nSettles.\n", "a.py": 30}
    )
    return repository.path


@pytest.fixture
def hosted(hub):
    repository = hub.repo("acme/ledger")
    repository.commit("Batch the settlement writes", "ada", day(1))
    return repository


class TestGit(ConnectorSuite):
    name = "git"

    @pytest.fixture
    def source(self, clone, ctx):
        ctx.settings.set("profile.identities", "ada@example.test")
        return str(clone)


class TestFolder(TestGit):
    name = "folder"


class TestGitHub(ConnectorSuite):
    name = "github"

    @pytest.fixture
    def source(self, hosted):
        return "acme/ledger"


class TestResume(ConnectorSuite):
    name = "resume"

    @pytest.fixture
    def source(self, tmp_path):
        (tmp_path / "cv.md").write_text(
            "## Experience\n\n### Cook, Example Ltd\n2020 - 2021\n\n- Made soup\n"
        )
        return str(tmp_path / "cv.md")


class TestMarkdown(ExporterSuite):
    name = "markdown"


class TestReview(ExporterSuite):
    name = "review"


class TestStories(ExporterSuite):
    name = "stories"


class TestHtml(ExporterSuite):
    name = "html"


class TestJsonResume(ExporterSuite):
    name = "json-resume"


class TestDocx(ExporterSuite):
    name = "docx"

    def text_of(self, output):
        return zipfile.ZipFile(io.BytesIO(output)).read("word/document.xml").decode()


class TestJsonStore(StorageSuite):
    name = "json"


class TestMemoryStore(StorageSuite):
    name = "memory"
    durable = False


class TestSqliteStore(StorageSuite):
    name = "sqlite"


class TestChat(ProviderSuite):
    name = "openai-compat"

    def reply(self, message):
        return says(**message)

    @pytest.fixture
    def script(self, ctx):
        hello = {"role": "assistant", "content": "Hello"}
        with serving(ctx) as server:
            yield lambda message: server.replies.extend(
                [self.reply(message)] if message else [fails(503), self.reply(hello)]
            )


class TestResponses(TestChat):
    name = "responses"

    def reply(self, message):
        output = [
            {"type": "function_call", "call_id": call["id"], **call["function"]}
            for call in message.get("tool_calls", ())
        ]
        text = [{"type": "output_text", "text": message["content"]}]
        return Reply(
            {
                "status": "completed",
                "output": output or [{"type": "message", "role": "assistant", "content": text}],
            }
        )


class TestReplay(ProviderSuite):
    name = "replay"

    @pytest.fixture
    def script(self, ctx, tmp_path):
        def record(message):
            turn = {"say": message["content"]} if message else {"outage": True}
            for call in (message or {}).get("tool_calls", ()):
                turn = {
                    "call": call["function"]["name"],
                    "arguments": call["function"]["arguments"],
                }
            (tmp_path / "turns.json").write_text(json.dumps([turn, {"say": "Hello"}]))
            ctx.settings.set("ai.replay_file", str(tmp_path / "turns.json"))

        return record


class TestLocalVerifier(VerifierSuite):
    name = "git"

    @pytest.fixture
    def good(self, clone):
        return str(clone / "a.py")

    @pytest.fixture
    def broken(self, clone):
        return str(clone / "gone.py")


class TestGitHubVerifier(VerifierSuite):
    name = "github"

    @pytest.fixture
    def good(self, hosted):
        return "https://github.com/acme/ledger"

    @pytest.fixture
    def broken(self, good):
        return f"{good}/commit/{'0' * 40}"


class TestLinks(VerifierSuite):
    name = "links"

    @pytest.fixture
    def site(self, ctx):
        ctx.settings.set("verify.allow_private_hosts", True)
        with Site() as site:
            yield site

    @pytest.fixture
    def good(self, site):
        return f"{site.url}/status/200"

    @pytest.fixture
    def broken(self, site):
        return f"{site.url}/status/404"


@pytest.mark.parametrize(
    ("kind", "suite"),
    [
        (Connector, ConnectorSuite),
        (Exporter, ExporterSuite),
        (StorageBackend, StorageSuite),
        (LLMProvider, ProviderSuite),
        (Verifier, VerifierSuite),
    ],
)
def test_none_is_left_out(home, kind, suite):
    tested = {
        each.name
        for key, each in globals().items()
        if key.startswith("Test") and issubclass(each, suite)
    }
    assert tested == {capability.name for capability in Context(home).plugins.all(kind)}
