// The button that tries the model, as `eos ai check` does.

import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { button } from "../parts/buttons.js";
import { followJob, progressPanel } from "../parts/job.js";
import { callout, failure } from "../parts/states.js";

/** @typedef {{ check: string, ok: boolean, message: string | null, hint: string | null }} Trial */

/** @param {Trial} trial */
function trialRow({ check, ok, message, hint }) {
  /** @type {Record<string, string>} */
  const names = {
    connection: t("Connection"),
    "tool call": t("Tool calls"),
    "structured output": t("Structured output"),
  };
  const name = names[check] ?? check;
  return callout(
    ok ? (message ? "warning" : "info") : "error",
    h("p", h("strong", ok ? t("{name}: passed", { name }) : t("{name}: failed", { name }))),
    [message, hint].map((text) => text && h("p", text)),
  );
}

/**
 * It saves first, so that what is tested is what the form shows.
 * @param {AbortSignal} signal @param {() => Promise<boolean>} save
 */
export function modelTest(signal, save) {
  const progress = progressPanel(() => job.stop());
  const report = h("div.stack");
  // An earlier test may have been of other settings.
  let asked = false;
  const job = followJob("archive/model-test", signal, (/** @type {any} */ state) => {
    progress.update(state);
    const trials = state?.result?.checks.map(trialRow);
    fill(report, asked && [state?.error && failure(state.error), trials]);
  });

  async function start() {
    asked = await save();
    if (asked) await job.start();
  }

  return { button: button(t("Test the model"), start), outcome: [progress.element, report] };
}
