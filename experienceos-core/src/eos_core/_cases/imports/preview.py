"""What a reader should see first of an import that isn't saved yet."""

from eos_core._base.vocabulary import CLAIM_FIELDS
from eos_core._cases.imports.importer import ImportItem
from eos_core._views.highlights import Highlights, highlights
from eos_core._views.period import Window
from eos_core._views.projection import Projection


def import_highlights(item: ImportItem, *, pieces: int, themes: int, per_theme: int) -> Highlights:
    """The `highlights` among the claims that an import adds. They come without their evidence."""
    new, record = set(item.new_claim_ids), item.experience
    claims = {f: [c for c in getattr(record, f) if c.id in new] for f in CLAIM_FIELDS}
    added = record.model_copy(update={**claims, "evidence": []})
    projection = Projection(str, owner=True, private=True, reflections=False, window=Window())
    shown = projection.show(added, "", {}, parent=None, shared=False)
    return highlights(shown, pieces=pieces, themes=themes, per_theme=per_theme)
