// One piece of work, which opens to its story and its evidence.

import { h, withCode } from "../dom.js";
import { t } from "../language/translate.js";
import { evidenceCount, fieldName } from "../language/words.js";
import { badge, disclosure } from "../parts/page.js";
import { evidenceList, proofBadge } from "../parts/proof.js";
import { claimMarks } from "../parts/record-parts.js";

/**
 * @typedef {object} Place A record, indexed for drawing.
 * @property {any} record
 * @property {string} [marked]
 * @property {ReturnType<typeof import("./owner.js").ownerControls>} [owner]
 * @property {Map<string | undefined, any>} claims
 * @property {Map<string, any>} evidence
 * @property {Map<string, string[]>} stories
 */

/** @param {any} claim @param {Place} place @returns {any[]} */
const evidenceOf = (claim, place) =>
  claim.evidence.flatMap((/** @type {string} */ id) => place.evidence.get(id) ?? []);

/** @param {any} claim */
const marks = (claim) => [
  claim.date && h("span", claim.date),
  claim.release && h("span", t("Released in {name}", claim.release)),
  claim.counted && h("span", claim.counted),
  claimMarks(claim),
  claim.pending && badge("pending", t("Pending")),
  claim.created_by.startsWith("ai:") && badge("neutral", t("Worded by a model")),
];

/** @param {any} claim @param {Place} place */
const storyRow = (claim, place) =>
  h(
    claim.id === place.marked ? "li.marked" : "li",
    h(
      "p.meta",
      h("strong", fieldName(claim.field)),
      proofBadge(claim.proof),
      marks(claim),
      place.owner?.hideButton(claim),
    ),
    h("p.claim-text", withCode(claim.worded)),
    claim.evidence.length > 0 && evidenceList(evidenceOf(claim, place), 3),
  );

/** @param {string} id @param {Place} place */
export function pieceRow(id, place) {
  const { owner, marked } = place;
  const claim = place.claims.get(id);
  const story = (place.stories.get(id) ?? []).map((each) => place.claims.get(each));
  const evidence = evidenceOf(claim, place);
  const broken = evidence.filter((item) => item.verdict === "broken").length;
  const parts = [
    (owner || claim.detail || story.length > 0) && t("Story"),
    evidence.length > 0 && evidenceCount(evidence.length),
  ].filter(Boolean);
  const content = () => [
    claim.detail && h("p.quoted", withCode(claim.detail)),
    story.length > 0 &&
      h(
        "ul.story",
        story.map((each) => storyRow(each, place)),
      ),
    evidence.length > 0 && evidenceList(evidence, 5),
    owner?.questions(claim),
    owner?.pieceActions(claim),
  ];
  const open = [claim, ...story].some((each) => each.id === marked) || owner?.isOpen(id);
  const summary = [
    parts.join(" · "),
    broken > 0 && badge("broken", t("{n} broken", { n: broken })),
  ];
  const opening = parts.length > 0 && disclosure(summary, content, Boolean(open));
  owner?.watch(id, opening);
  return h(
    id === marked ? "li.claim.marked" : "li.claim",
    h("p.claim-text", withCode(claim.worded)),
    proofBadge(claim.proof),
    h(
      "div.claim-facts",
      marks(claim),
      claim.shared_as && h("span", t("Shared as “{text}”", { text: claim.shared_as })),
      opening,
    ),
  );
}
