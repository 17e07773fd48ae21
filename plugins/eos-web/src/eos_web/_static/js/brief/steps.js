// The steps of a run, drawn from their data so that they read in either language.

import { h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { recordCount } from "../language/words.js";
import { icon } from "../parts/icons.js";
import { badge } from "../parts/page.js";
import { describeProof } from "../parts/proof.js";

// Each gives `[icon, heading, detail]`, or nothing for a step that isn't worth a line.
const DESCRIBE = {
  start: ({ resumed }) => resumed && ["play", t("Resumed from the checkpoint")],
  model: () => null,
  search: ({ query, results }) => [
    "search",
    t("Searched for “{query}”", { query }),
    h("p.meta", results.map(({ title }) => title).join(" · ") || t("Nothing matches")),
  ],
  read: ({ title }) => ["file", t("Read “{title}”", { title })],
  stats: ({ experiences, claims }) => [
    "chart",
    t("Counted the evidence"),
    h("p.meta", `${recordCount(experiences)} · ${describeProof(claims)}`),
  ],
  refused: () => ["close", t("Left a sentence out of the draft")],
  gate: ({ passed }) => [
    "shield",
    tn(passed, "Chose {n} finding, word for word", "Chose {n} findings, word for word"),
  ],
};

export function stepRow({ step, message, data }) {
  const described = Object.hasOwn(DESCRIBE, step) ? DESCRIBE[step](data) : ["info", message];
  if (!described) return null;
  const [picture, heading, detail] = described;
  const kept = data.replayed && step !== "start" && badge("neutral", t("From the checkpoint"));
  return h(
    step === "refused" ? "li.refused" : "li",
    h("span.dot", icon(picture)),
    h("div", h("p.step-title", heading, kept), detail),
  );
}
