// What is pending besides claims: changes to fields, and evidence that no new claim cites.

import { h } from "../dom.js";
import { t } from "../language/translate.js";
import { button } from "../parts/buttons.js";
import { card, disclosure } from "../parts/page.js";
import { evidenceList } from "../parts/proof.js";
import { versionsTable } from "../parts/versions.js";

/**
 * @typedef {{ name: string, label: string, now: string, then: string }} Change
 * @typedef {{ id: string, pending: boolean }} Item
 * @param {{ changes: Change[], claims: (Item & { evidence: string[] })[], evidence: Item[] }} record
 * @param {(names: string[]) => Promise<void>} refuse
 */
export function otherAdditions(record, refuse) {
  const cited = new Set(record.claims.flatMap((claim) => (claim.pending ? claim.evidence : [])));
  const evidence = record.evidence.filter((item) => item.pending && !cited.has(item.id));
  const rows = record.changes.map(({ name, label, now, then }) => ({
    label,
    versions: [now, then],
    actions: button(t("Refuse"), () => refuse([name]), {
      kind: "small",
      "aria-label": t("Refuse: {label}", { label: `${label} → ${then}` }),
    }),
  }));
  const refuseEvidence = () => refuse(evidence.map((item) => item.id));
  return [
    rows.length > 0 &&
      card(
        t("Proposed changes"),
        h("p.meta", t("Confirming accepts each one that you have not refused.")),
        versionsTable([t("Now"), t("Proposed")], rows),
      ),
    evidence.length > 0 &&
      disclosure(t("Other new evidence: {n}", { n: evidence.length }), () => [
        evidenceList(evidence),
        h("div.actions", button(t("Refuse this evidence"), refuseEvidence, { kind: "small" })),
      ]),
  ];
}
