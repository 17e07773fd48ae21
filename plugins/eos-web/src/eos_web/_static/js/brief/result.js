// A finished brief: its statements, each with the sources that it cites.

import { api } from "../api.js";
import { h } from "../dom.js";
import { fromServer, t } from "../language/translate.js";
import { factsOf } from "../language/words.js";
import { guarded, linkButton } from "../parts/buttons.js";
import { icon } from "../parts/icons.js";
import { openDialog } from "../parts/page.js";
import { proofBadge } from "../parts/proof.js";
import { recordBody } from "../parts/record-parts.js";
import { callout } from "../parts/states.js";

/** `space` is `archive` or `demo`. */
export async function openSource(space, id, quote) {
  const record = await api.get(`${space}/records/${id}`);
  const cited = record.claims.find(
    (claim) => claim.id === quote?.id || claim.evidence.includes(quote?.id),
  );
  const body = recordBody(record, cited?.id);
  openDialog(
    record.title,
    h("p.meta", factsOf(record)),
    quote && !cited && h("blockquote.marked", quote.text),
    body,
    space === "archive" &&
      h(
        "div.actions",
        linkButton(t("Open the experience"), `/records/${id}`, { query: { claim: cited?.id } }),
      ),
  );
  body.querySelector(".marked")?.scrollIntoView({ block: "center" });
}

function statementRow(space, { text, proof, sources }) {
  const citation = (quote) =>
    h(
      "button.citation",
      {
        type: "button",
        title: quote.text,
        onclick: guarded(() => openSource(space, quote.experience_id, quote)),
      },
      icon("file"),
      quote.title,
    );
  return h("li", h("p", text), h("p.meta", proofBadge(proof), sources.map(citation)));
}

const suggestionList = (title, texts) =>
  texts.length > 0 &&
  h(
    "div",
    h("h3.eyebrow", title),
    h(
      "ul.bullets",
      texts.map((text) => h("li", text)),
    ),
  );

export function briefResult(space, brief) {
  const closest = brief.closest.map((quote) => ({ ...quote, sources: [quote] }));
  const list = (statements) =>
    h(
      "ol.statements",
      statements.map((each) => statementRow(space, each)),
    );
  const suggestions = [
    suggestionList(t("Gaps"), brief.gaps),
    suggestionList(t("What to do next"), brief.next_actions),
  ];
  return [
    brief.statements.length > 0 && [h("h3.eyebrow", t("The brief")), list(brief.statements)],
    brief.status === "complete" &&
      !brief.statements.length &&
      callout("info", h("p", t("Nothing in the archive supports an answer."))),
    closest.length > 0 && [h("h3.eyebrow", t("The closest matches")), list(closest)],
    brief.withheld.map(({ reason }) =>
      callout(
        "warning",
        h("p", t("A statement was withheld: {reason}.", { reason: fromServer(reason) })),
      ),
    ),
    suggestions.some(Boolean) &&
      h(
        "div.suggestions",
        h("div.columns", suggestions),
        h("small", t("These are the model's suggestions, not findings.")),
      ),
    brief.notes.map((note) => h("p.meta", fromServer(note))),
  ];
}
