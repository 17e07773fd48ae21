// How proof and evidence look, wherever they appear.

import { h } from "../dom.js";
import { formatNumber, t } from "../language/translate.js";
import { proofMeaning, proofName, verdictName } from "../language/words.js";
import { outsideLink } from "./buttons.js";
import { icon } from "./icons.js";
import { badge, longList } from "./page.js";

export const LEVELS = ["verified", "linked", "self-reported"];
const ICONS = { verified: "check", linked: "link", "self-reported": "ring" };

/** The server spells the third level `self_reported` where it is a field's name. */
export const countOf = (counts, level) => counts[level] ?? counts[level.replace("-", "_")] ?? 0;

export const totalOf = (counts) => LEVELS.reduce((sum, level) => sum + countOf(counts, level), 0);

export function proofBadge(level) {
  const element = badge(level, proofName(level), ICONS[level]);
  element.title = proofMeaning(level);
  return element;
}

export const describeProof = (counts) =>
  LEVELS.map((level) => `${proofName(level)} ${formatNumber(countOf(counts, level))}`).join(" · ");

export function proofBar(counts) {
  const label = describeProof(counts);
  const parts = LEVELS.filter((level) => countOf(counts, level)).map((level) =>
    h(`span.${level}`, { vars: { share: countOf(counts, level) } }),
  );
  return h("span.proof-bar", { role: "img", "aria-label": label, title: label }, parts);
}

export function proofLegend(counts) {
  const rows = LEVELS.map((level) =>
    h(
      "li",
      h(`span.swatch.${level}`),
      h("span", proofName(level)),
      h("strong", formatNumber(countOf(counts, level))),
      h("small", proofMeaning(level)),
    ),
  );
  return h("ul.legend", rows);
}

export function verdictBadge({ verdict, own, detail, checked_at: checked }) {
  if (!verdict) return null;
  const foreign = verdict === "ok" && own === false;
  const element = foreign
    ? badge("unknown", t("Someone else's"))
    : badge(verdict, verdictName(verdict));
  element.title = [detail, checked?.slice(0, 10)].filter(Boolean).join(" · ");
  return element;
}

function evidenceRow(item) {
  const label = item.url || item.kind === "commit" ? item.label : item.location;
  return h(
    "li",
    icon(item.kind === "commit" ? "commit" : item.url ? "link" : "file"),
    h(
      "div",
      item.description && h("p", item.description),
      h(
        "p.meta",
        h("code", outsideLink(item.url, label ?? item.location)),
        item.date && h("span", item.date),
        verdictBadge(item),
        item.private && badge("neutral", t("Private"), "lock"),
        item.pending && badge("pending", t("Pending")),
        (item.verdict === "broken" || item.own === false) && item.detail && h("span", item.detail),
        item.checkable === false && h("span", t("No one could check this, so it proves nothing.")),
      ),
    ),
  );
}

export const evidenceList = (items, first = 12) =>
  longList("ul.evidence", items, evidenceRow, first);
