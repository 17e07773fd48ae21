"""The `extract` action. It saves nothing."""

from __future__ import annotations

from eos_core import Context, Experience, UsageError, redact
from eos_llm._messages import tr
from eos_llm._prompts import load_prompt
from eos_llm.checks.sentences import sentences
from eos_llm.extract.grounding import Grounding
from eos_llm.extract.layout import divide
from eos_llm.extract.models import Entries, ExtractInput, Extraction
from eos_llm.providers.budget import clip
from eos_llm.providers.model import Model
from eos_llm.providers.structured import InvalidOutputError, ask_structured

# The instructions, and a repair that repeats them.
_PROMPT_TOKENS = 1000
# Many models reply with at most a few thousand tokens, whatever their context.
_LARGEST_PART = 2500
_MARKS = {"heading": "# ", "item": "- ", "prose": ""}


def extract(request: ExtractInput, ctx: Context) -> Extraction:
    """Ask the model for the experiences in a text, a part at a time. Keep what the text says."""
    written = sentences(redact(request.text, ctx.profile.email))
    if not written:
        raise UsageError(tr("There is no text to read."))
    model = Model.configured(ctx)
    # A reply repeats its part, with field names besides.
    size = min((ctx.settings.get("ai.context_tokens") - _PROMPT_TOKENS) * 2 // 5, _LARGEST_PART)
    parts = list(divide(written, size))
    form = load_prompt("extract-form").render()
    drafts: dict[tuple[str, str, str | None], Experience] = {}
    withheld: list[str] = []
    for done, part in enumerate(parts):
        ctx.progress(tr("Reading with {model}", model=model.name), done, len(parts))
        text = "\n".join(_MARKS[sentence.kind] + clip(sentence.text, size) for sentence in part)
        prompt = load_prompt("extract").render(text=text, form=form)
        try:
            reply = ask_structured(
                model,
                [{"role": "user", "content": prompt}],
                Entries,
                max_tokens=size * 3 // 2,
                form=form,
            )
        except InvalidOutputError:
            if len(parts) == 1:
                raise
            withheld.append(
                tr(
                    "The model's answer for part {part} of {parts} was unusable.",
                    part=done + 1,
                    parts=len(parts),
                )
            )
            continue
        grounding = Grounding(part, f"ai:{model.name}")
        for draft in grounding.drafts(reply.experiences):
            key = (draft.title, draft.organization, draft.period.start)
            _absorb(drafts.setdefault(key, draft), draft)
        withheld += grounding.withheld
    experiences = [draft.to_json() for draft in drafts.values()]
    return Extraction(model=model.name, experiences=experiences, withheld=withheld)


def _absorb(draft: Experience, again: Experience) -> None:
    """Join the halves of an entry that came in two parts."""
    known = {claim.text for _, claim in draft.claims()}
    for field, claim in list(again.claims()):
        if claim.text not in known:
            getattr(draft, field).append(claim)
    draft.technology = list(dict.fromkeys(draft.technology + again.technology))
