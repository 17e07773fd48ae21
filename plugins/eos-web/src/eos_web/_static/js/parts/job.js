// Follow long work on the server. It goes on while the user is on another screen.

import { api } from "../api.js";
import { h } from "../dom.js";
import { formatNumber, t } from "../language/translate.js";
import { button } from "./buttons.js";

const POLL_MILLISECONDS = 200;

/** `draw` gets the job, or null if there is none, each time that it changes. */
export function followJob(path, signal, draw) {
  let timer;
  let drawn;
  let turn = 0;

  async function receive(request) {
    const mine = ++turn;
    clearTimeout(timer);
    const job = await request;
    if (signal.aborted || mine !== turn) return;
    const seen = JSON.stringify(job);
    if (seen !== drawn) draw(job);
    drawn = seen;
    if (job?.state === "running") timer = setTimeout(poll, POLL_MILLISECONDS);
  }

  function poll() {
    return receive(api.get(path)).catch((error) => {
      drawn = undefined;
      draw({ state: "failed", error, steps: [], notices: [] });
    });
  }

  /** After a refusal, go back to following whatever is running. */
  const command = (request) =>
    receive(request).catch((error) => {
      poll();
      throw error;
    });

  return {
    ready: poll(),
    start: (body, route = "") => command(api.post(path + route, body)),
    stop: () => command(api.post(`${path}/stop`)),
    discard: () => command(api.delete(path)),
  };
}

/** A bar and a Stop button. It is updated in place, so a click never lands between two redraws. */
export function progressPanel(stop) {
  const message = h("span");
  const count = h("span.meta");
  const bar = h("progress", { "aria-label": t("Progress") });
  const element = h(
    "div.card.progress",
    { hidden: true },
    h("div", h("p", message, count), bar),
    button(t("Stop"), stop),
  );

  function update(job) {
    element.hidden = job?.state !== "running";
    const { message: text, done, total } = job?.progress ?? {};
    message.textContent = job?.stopping ? t("Stopping…") : (text ?? t("Starting…"));
    count.textContent = [done, total].filter(Boolean).map(formatNumber).join(" / ");
    if (total) bar.value = (done ?? 0) / total;
    else bar.removeAttribute("value");
  }

  return { element, update };
}
