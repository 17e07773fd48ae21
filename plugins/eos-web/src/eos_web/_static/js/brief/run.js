// One run of a brief as it happens, with Interrupt and Resume. The demo and the archive share it.

import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { button } from "../parts/buttons.js";
import { followJob } from "../parts/job.js";
import { callout, failure, foldedNotices, loading } from "../parts/states.js";
import { briefResult } from "./result.js";
import { stepRow } from "./steps.js";

/** `onchange` hears of each new state of the job, or null while there is none. */
export function briefRun(space, signal, onchange) {
  let pausedRun;
  let drawn = { id: null, steps: 0 };
  const question = h("h2.question");
  const steps = h("ol.steps", { "aria-live": "polite" });
  const outcome = h("div.stack");
  const resumeRun = (id) => job.start({ run_id: id }, "/resume");
  const interrupt = button(t("Interrupt"), () => job.stop(), { icon: "pause" });
  const resume = button(t("Resume the run"), () => resumeRun(pausedRun), {
    kind: "primary",
    icon: "play",
  });
  const element = h(
    "section.card.run",
    { hidden: true },
    h("header", question, h("div.actions", interrupt, resume)),
    steps,
    outcome,
  );

  function draw(state) {
    element.hidden = !state;
    onchange(state && { ...state, question: questionOf(state) });
    if (!state) return;
    const brief = state.result;
    const hadFocus = [interrupt, resume].includes(document.activeElement);
    question.textContent = questionOf(state) ?? t("Brief");
    pausedRun = brief?.status === "paused" ? brief.run_id : null;
    interrupt.hidden = state.state !== "running";
    resume.hidden = !pausedRun;
    if (hadFocus) (pausedRun ? resume : interrupt).focus();

    // Steps are only ever added, so each is announced and fades in once.
    if (drawn.id !== state.id) fill(steps);
    const fresh = state.steps.slice(drawn.id === state.id ? drawn.steps : 0);
    steps.append(...fresh.map(stepRow).filter(Boolean));
    drawn = { id: state.id, steps: state.steps.length };

    fill(
      outcome,
      state.state === "running" && loading(activity(state)),
      state.error && failure(state.error),
      brief?.pause && pauseNote(brief.pause),
      brief && briefResult(space, brief),
      foldedNotices(state.notices),
    );
  }

  const job = followJob(`${space}/brief`, signal, draw);
  return { element, job, resumeRun };
}

const questionOf = ({ result, steps }) => result?.question ?? steps[0]?.data.question;

function activity({ stopping, progress }) {
  if (stopping) return t("Stopping…");
  return progress?.step === "model" ? t("The model is thinking…") : t("Working…");
}

function pauseNote({ reason, message, hint }) {
  const kept = t("The finished steps are kept in a checkpoint, so resuming repeats none of them.");
  if (reason === "interrupted") {
    return callout("warning", h("p", h("strong", t("Paused."))), h("p", kept));
  }
  return failure({ detail: message, hint });
}
