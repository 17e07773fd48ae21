// Show where in the form a finding lies, with its reason beside it.

import { h } from "../dom.js";
import { callout } from "../parts/states.js";

/** @typedef {{ claim?: string, field?: string, evidence?: string, add?: string, why?: string }} Finding */

/** @param {HTMLElement} form @param {Finding} finding @returns {Element | null | undefined} */
function placeOf(form, { claim, field, evidence, add }) {
  /** @param {string} attribute @param {string} [value] */
  const find = (attribute, value) =>
    value ? form.querySelector(`[${attribute}="${CSS.escape(value)}"]`) : null;
  const row = claim ? form.querySelector(".claim-rows > .marked") : null;
  const item = row?.querySelector(`[data-evidence="${CSS.escape(evidence ?? "")}"]`);
  if (add) return find("name", add)?.closest("section")?.querySelector(".claim-rows > :last-child");
  return (
    item ??
    row ??
    find("data-evidence", evidence) ??
    find("name", field === "period" ? "start" : field)?.closest(".field, .checkbox, section")
  );
}

/** @param {HTMLElement} form @param {Finding} finding */
export function pointOut(form, finding) {
  const place = placeOf(form, finding);
  const reason = finding.why && callout("warning", h("p", finding.why));
  if (reason) (place ?? form).prepend(reason);
  if (!place) return;
  place.classList.add("marked");
  /** @type {HTMLElement | null} */ (place.querySelector("textarea, input, button"))?.focus();
  place.scrollIntoView({ block: "center" });
}
