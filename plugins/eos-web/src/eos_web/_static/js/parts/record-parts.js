// A record as a line of a list, and in full.

import { vocabulary } from "../api.js";
import { h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { claimCount, evidenceCount, factsOf, fieldName, statusName } from "../language/words.js";
import { badge, chips, disclosure, longList } from "./page.js";
import { evidenceList, proofBadge, proofBar, totalOf } from "./proof.js";

export function recordBadges({ status, visibility, pending }) {
  return [
    status !== "active" && badge(status === "draft" ? "pending" : "neutral", statusName(status)),
    pending > 0 && badge("pending", t("{n} pending", { n: pending })),
    visibility === "private" && badge("neutral", t("Private"), "lock"),
  ];
}

export function summaryRow(summary, href) {
  return h(
    "li.row",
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

function claimRow(claim, evidence, marked) {
  const broken = evidence.filter((item) => item.verdict === "broken").length;
  const summary = [
    evidenceCount(evidence.length),
    broken > 0 && badge("broken", t("{n} broken", { n: broken })),
  ];
  return h(
    marked ? "li.claim.marked" : "li.claim",
    h("p.claim-text", claim.text),
    proofBadge(claim.proof),
    h(
      "div.claim-facts",
      claim.date && h("span", claim.date),
      claim.pending && badge("pending", t("Pending")),
      claim.created_by.startsWith("ai:") && badge("neutral", t("Worded by a model")),
      evidence.length > 0 && disclosure(summary, () => evidenceList(evidence), marked),
    ),
  );
}

/** The claim whose id is `marked` is highlighted, and never folded away. */
function claimSection(field, claims, find, marked) {
  const list = (some) =>
    longList(
      "ul.claims",
      some,
      (claim) => claimRow(claim, find(claim.evidence), claim.id === marked),
      Math.max(50, some.findIndex((claim) => claim.id === marked) + 1),
    );
  const routine = claims.filter((claim) => claim.routine);
  const folded = tn(routine.length, "{n} routine change", "{n} routine changes");
  return h(
    "section",
    h("h2.eyebrow", fieldName(field)),
    list(claims.filter((claim) => !claim.routine)),
    routine.length > 0 &&
      disclosure(
        folded,
        () => list(routine),
        routine.some((claim) => claim.id === marked),
      ),
  );
}

export function recordBody(record, marked) {
  const find = evidenceFinder(record);
  const prose = (field) =>
    record[field] && h("section", h("h2.eyebrow", fieldName(field)), h("p.prose", record[field]));
  const claims = vocabulary.claimFields.map((field) => {
    const own = record.claims.filter((claim) => claim.field === field);
    return own.length > 0 && claimSection(field, own, find, marked);
  });
  return h(
    "div.record-body",
    prose("description"),
    prose("context"),
    record.claims.length ? claims : h("p.meta", t("This experience has no claims yet.")),
    prose("reflection"),
  );
}
