// The Update button, its progress, and what it brought.

import { fill, h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { keepInAddress, refresh } from "../navigation.js";
import { button, linkButton } from "../parts/buttons.js";
import { checkbox } from "../parts/fields.js";
import { followJob, progressPanel } from "../parts/job.js";
import { kept } from "../parts/kept.js";
import { callout, failure, notices } from "../parts/states.js";

/** @param {{ sources: number, changed: { title: string, new_claims: number }[], interrupted: boolean, notices: { level: string }[] }} report */
function summary({ sources, changed, interrupted, notices: said }) {
  if (!sources) {
    const text = t("Nothing has been imported on this machine yet.");
    return h("div.beside", h("p", text), linkButton(t("Import"), "/import"));
  }
  const whole = !interrupted && said.every(({ level }) => level !== "error");
  if (!changed.length)
    return h("p", whole ? t("Nothing new.") : t("Nothing new in the sources that were read."));
  return changed.map(({ title, new_claims: n }) =>
    h(
      "p",
      n
        ? tn(n, "{title}: {n} new claim", "{title}: {n} new claims", { title })
        : t("{title}: changes to earlier work", { title }),
    ),
  );
}

/** @param {AbortSignal} signal @param {boolean} atOnce The button on another screen was pressed. */
export function updatePanel(signal, atOnce) {
  /** `awaited` outlives the screen, so that a report is shown once, whenever its job ends. */
  const form = kept("update", { offline: false, awaited: false });
  const outcome = h("div.stack", { role: "status" });
  const progress = progressPanel(() => job.stop());
  const starter = button(t("Update"), start, { kind: "primary", icon: "repeat" });
  let running = false;

  /** @param {any} state */
  function draw(state) {
    progress.update(state);
    const ended = running && state?.state !== "running";
    running = starter.disabled = state?.state === "running";
    // What it brought belongs in the check-in, which is then asked for again.
    if (ended && state?.result?.changed.length) return refresh();
    if (running || !form.awaited) return fill(outcome);
    form.awaited = false;
    fill(
      outcome,
      state?.error && failure(state.error),
      state?.result && callout("info", summary(state.result)),
      notices([...(state?.result?.notices ?? []), ...(state?.notices ?? [])]),
    );
  }

  async function start() {
    await job.ready;
    if (running) return;
    form.awaited = running = true;
    await job.start({ offline: form.offline }).catch((/** @type {unknown} */ error) => {
      running = false;
      throw error;
    });
  }

  const job = followJob("archive/update", signal, draw);
  if (atOnce) {
    keepInAddress({});
    starter.click();
  }
  return {
    ready: job.ready,
    actions: [checkbox(form, "offline", t("Without the network")), starter],
    element: [progress.element, outcome],
  };
}
