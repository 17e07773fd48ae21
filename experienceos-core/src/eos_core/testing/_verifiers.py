"""What proof levels rely on in a verifier."""

import pytest

from eos_core._cases.verifying import Citation, Verdict
from eos_core._context import Context
from eos_core._model.experience import Evidence, Experience
from eos_core._plugins.descriptors import Verifier


class VerifierSuite:
    """Override `good` and `broken` with the locations of evidence that is, and that is gone."""

    name: str

    @pytest.fixture
    def good(self) -> str:
        raise NotImplementedError("Override the fixture `good`.")

    @pytest.fixture
    def broken(self) -> str:
        raise NotImplementedError("Override the fixture `broken`.")

    def _verify(self, ctx: Context, *locations: str) -> list[list[Verdict]]:
        """The verdicts that each location gets."""
        verifier = ctx.plugins.get(Verifier, self.name)
        record = Experience(
            title="Checked", evidence=[Evidence(location=each) for each in locations]
        )
        citations = [Citation(record, item) for item in record.evidence]
        claimed = [each for each in citations if verifier.claims(each.evidence)]
        verdicts = list(ctx.plugins.load(verifier)(claimed, ctx)) if claimed else []
        return [[v for v in verdicts if v.citation is citation] for citation in citations]

    def test_each_item_gets_its_own_verdict(self, ctx: Context, good: str, broken: str) -> None:
        verdicts = self._verify(ctx, good, broken, good)
        assert [[v.status for v in each] for each in verdicts] == [["ok"], ["broken"], ["ok"]]

    def test_what_is_broken_has_a_reason_and_no_owner(self, ctx: Context, broken: str) -> None:
        ((verdict,),) = self._verify(ctx, broken)
        assert verdict.detail
        assert not verdict.own

    def test_nonsense_is_never_ok_and_costs_no_other_verdict(self, ctx: Context, good: str) -> None:
        *odd, (last,) = self._verify(
            ctx, "javascript:alert(1)", "--help", "没有\nx", "http://", good
        )
        assert "ok" not in [verdict.status for each in odd for verdict in each]
        assert last.status == "ok"
