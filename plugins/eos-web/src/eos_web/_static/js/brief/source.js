// What a citation opens: the quoted line, marked, among its neighbours in the record.

import { api } from "../api.js";
import { h, withCode } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { factsOf, fieldName } from "../language/words.js";
import { linkButton } from "../parts/buttons.js";
import { openDialog } from "../parts/page.js";
import { evidenceList, proofBadge } from "../parts/proof.js";
import { callout } from "../parts/states.js";

/**
 * @typedef {{ id: string, field: string, text: string, title: string }} Quote
 * @typedef {{ id: string, field: string, text: string, proof: string, detail: string }} Claim
 */

/** The cited item leads, so that no cut hides it. @param {{ id: string }[]} items @param {string} [cited] */
function evidenceOf(items, cited) {
  const item = items.find(({ id }) => id === cited);
  const others = items.filter((each) => each !== item);
  return [item && h("div.marked", evidenceList([item])), evidenceList(others, 5)];
}

/** @param {any} record @param {Quote} [quote] */
function lines(record, quote) {
  /** @param {string} field */
  const prose = (field) =>
    record[field] && h(quote?.field === field ? "p.prose.marked" : "p.prose", record[field]);
  /** @param {Claim} claim */
  const claimRow = ({ id, text, proof, detail }) =>
    h(
      id === quote?.id && text === quote.text ? "li.claim.marked" : "li.claim",
      h("p.claim-text", withCode(text)),
      proofBadge(proof),
      id === record.holder &&
        h(
          "div.cited",
          detail && h("p.detail", withCode(detail)),
          evidenceOf(record.evidence, quote?.id),
        ),
    );
  /** @type {Claim[]} */
  const claims = record.claims;
  const more = record.more_claims;
  return h(
    "div.record-body",
    prose("description"),
    prose("context"),
    [...Map.groupBy(claims, ({ field }) => field)].map(([field, group]) =>
      h("section", h("h3.eyebrow", fieldName(field)), h("ul.claims", group.map(claimRow))),
    ),
    more > 0 && h("p.meta", tn(more, "It has {n} more claim.", "It has {n} more claims.")),
    !record.holder && evidenceOf(record.evidence, quote?.id),
  );
}

/** @param {"archive" | "demo"} space @param {string} id @param {Quote} [quote] */
export async function openSource(space, id, quote) {
  const record = await api
    .get(`${space}/brief/sources/${encodeURIComponent(id)}`, { line: quote?.id })
    .catch((/** @type {{ status: number }} */ error) => {
      if (error.status !== 404 || !quote) throw error;
    });
  const body = record ? lines(record, quote) : h("div");
  if (quote && !body.querySelector(".marked")) {
    const changed = !record || quote.id;
    const note = t("This line has been changed or hidden since the brief was made.");
    body.prepend(h("blockquote.marked", quote.text), changed ? callout("info", h("p", note)) : "");
  }
  const opens = space === "archive" && record && !record.shared;
  const query = { claim: record?.holder };
  openDialog(
    record?.title ?? quote?.title,
    record && h("p.meta", factsOf(record)),
    body,
    opens && h("div.actions", linkButton(t("Open the experience"), `/records/${id}`, { query })),
  );
  body.querySelector(".marked")?.scrollIntoView({ block: "center" });
}
