// A record as a line of a list, and the marks on it and on its claims.

import { h } from "../dom.js";
import { t } from "../language/translate.js";
import { claimCount, factsOf, statusName } from "../language/words.js";
import { badge, chips } from "./page.js";
import { proofBar, totalOf } from "./proof.js";

export function recordBadges({ status, visibility, pending, shared, shared_as }) {
  return [
    status !== "active" && badge(status === "draft" ? "pending" : "neutral", statusName(status)),
    pending > 0 && badge("pending", t("{n} pending", { n: pending })),
    visibility === "private" && badge("neutral", t("Private"), "lock"),
    visibility === "private" && Boolean(shared || shared_as) && badge("linked", t("Shared"), "eye"),
  ];
}

export function summaryRow(summary, href) {
  return h(
    summary.under ? "li.row.under" : "li.row",
    h(
      "div.row-main",
      h("p.row-title", h("a", { href }, summary.title), recordBadges(summary)),
      h("p.meta", factsOf(summary)),
      chips(summary.technology, 6),
    ),
    h("div.row-side", proofBar(summary), h("small", claimCount(totalOf(summary)))),
  );
}

/** Returns the function that looks up a claim's evidence. */
export function evidenceFinder(record) {
  const byId = new Map(record.evidence.map((item) => [item.id, item]));
  return (ids) => ids.map((id) => byId.get(id)).filter(Boolean);
}

export function generalEvidence(record) {
  const cited = new Set(record.claims.flatMap((claim) => claim.evidence));
  return record.evidence.filter((item) => !cited.has(item.id));
}

export const claimMarks = (claim) => [
  claim.pinned && badge("linked", t("Pinned"), "pin"),
  claim.private && badge("neutral", t("Hidden"), "lock"),
];
