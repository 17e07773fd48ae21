"""What the core relies on in a connector."""

from typing import Any

import pytest

from eos_core import edits
from eos_core._cases.imports.draft import Draft
from eos_core._cases.imports.importer import ImportItem
from eos_core._cases.imports.planning import plan_import
from eos_core._cases.imports.saving import save_import
from eos_core._context import Context
from eos_core._model.experience import Experience
from eos_core._plugins.descriptors import Connector
from eos_core._plugins.options import build_options


class ConnectorSuite:
    """Override `source`, with one that gives at least one claim, and if need be `options`."""

    name: str

    @pytest.fixture
    def source(self) -> str:
        raise NotImplementedError("Override the fixture `source`. Leave the scheme out.")

    @pytest.fixture
    def missing_source(self, source: str) -> str:
        return f"{source}-missing"

    @pytest.fixture
    def options(self) -> dict[str, Any]:
        return {}

    def _forced(self, ctx: Context, source: str) -> list[str]:
        schemes = ctx.plugins.get(Connector, self.name).schemes
        return [f"{schemes[0]}:{source}" if schemes else source]

    def _import(self, ctx: Context, source: str, options: dict[str, Any]) -> list[ImportItem]:
        plan = plan_import(ctx, self._forced(ctx, source), options)
        assert [notice.text for notice in plan.notices if notice.level == "error"] == []
        assert plan.items
        return save_import(ctx, plan)

    def _drafts(self, ctx: Context, source: str, options: dict[str, Any]) -> list[Draft]:
        connector = ctx.plugins.get(Connector, self.name)
        found = ctx.plugins.load(connector)(
            source, build_options(ctx.plugins, connector, options), ctx
        )
        return [item for item in found if isinstance(item, Draft)]

    def test_it_only_proposes(self, ctx: Context, source: str, options: dict[str, Any]) -> None:
        assert self._drafts(ctx, source, options)
        assert ctx.archive.summaries() == []

    def test_keys_and_claim_ids_come_from_the_source(
        self, ctx: Context, source: str, options: dict[str, Any]
    ) -> None:
        first, second = (
            [
                (list(d.keys), [claim.id for _, claim in d.experience.claims()])
                for d in self._drafts(ctx, source, options)
            ]
            for _ in range(2)
        )
        assert first == second

    def test_claims_cite_evidence_that_is_there(
        self, ctx: Context, source: str, options: dict[str, Any]
    ) -> None:
        for draft in self._drafts(ctx, source, options):
            cited = {id for _, claim in draft.experience.claims() for id in claim.evidence}
            assert cited <= {item.id for item in draft.experience.evidence}

    def test_importing_again_keeps_edits_and_adds_nothing(
        self, ctx: Context, source: str, options: dict[str, Any]
    ) -> None:
        for item in self._import(ctx, source, options):
            ctx.archive.update(item.experience.id, _rework)
        before = ctx.archive.summaries()
        assert {item.outcome for item in self._import(ctx, source, options)} == {"unchanged"}
        assert ctx.archive.summaries() == before

    def test_a_missing_source_is_an_error_message(
        self, ctx: Context, missing_source: str, options: dict[str, Any]
    ) -> None:
        plan = plan_import(ctx, self._forced(ctx, missing_source), options)
        assert plan.items == []
        assert "error" in [notice.level for notice in plan.notices]

    def test_claims_takes_any_text(self, ctx: Context) -> None:
        claims = ctx.plugins.get(Connector, self.name).claims
        odd = ("no such thing", "C:\\no\\such", "没有", "x" * 5000)
        assert [text for text in odd if claims and claims(text)] == []


def _rework(record: Experience) -> None:
    record.title += " (mine)"
    for _, claim in list(record.claims())[:1]:
        edits.drop_claim(record, claim.id)
