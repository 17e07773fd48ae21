"""What users rely on in an exporter."""

from typing import Any

import pytest

from eos_core._cases.exporting import export
from eos_core._context import Context
from eos_core._model.codec import build_experience

_SECRET = "zzsecretzz"


def _fill(ctx: Context) -> None:
    shown: dict[str, Any] = {
        "title": "订单系统",
        "type": "work",
        "status": "active",
        "period": {"start": "2024-01", "end": "2024-06"},
        "reflection": _SECRET,
        "contribution": [
            {"text": "Batched the writes", "date": "2024-03-01", "evidence": ["ev_1"]},
            {"text": _SECRET, "date": "2024-03-02", "pending": True},
        ],
        "evidence": [{"id": "ev_1", "location": f"https://example.com/{_SECRET}", "private": True}],
    }
    others: list[dict[str, Any]] = [
        {"title": "Only a title", "status": "active"},
        {**shown, "title": _SECRET, "status": "draft"},
        {**shown, "title": _SECRET, "visibility": "private"},
    ]
    for fields in (shown, *others):
        ctx.archive.add(build_experience(fields))


class ExporterSuite:
    """Override `options` if some are required, and `text_of` if the output is not UTF-8 text."""

    name: str

    @pytest.fixture
    def options(self) -> dict[str, Any]:
        return {}

    def text_of(self, output: bytes) -> str:
        return output.decode()

    def _export(self, ctx: Context, options: dict[str, Any]) -> bytes:
        return export(ctx, self.name, ctx.public_view(), options)

    def test_an_empty_view_exports(self, ctx: Context, options: dict[str, Any]) -> None:
        assert isinstance(self._export(ctx, options), bytes)

    def test_it_shows_the_view_and_nothing_else(
        self, ctx: Context, options: dict[str, Any]
    ) -> None:
        _fill(ctx)
        text = self.text_of(self._export(ctx, options))
        assert "订单系统" in text
        assert _SECRET not in text

    def test_the_same_archive_gives_the_same_text(
        self, ctx: Context, options: dict[str, Any]
    ) -> None:
        _fill(ctx)
        before = ctx.archive.summaries()
        first, second = (self.text_of(self._export(ctx, options)) for _ in range(2))
        assert first == second
        assert ctx.archive.summaries() == before
