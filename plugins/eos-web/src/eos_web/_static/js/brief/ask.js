// Ask the archive for a brief, and go back to earlier runs.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { formatTime, t } from "../language/translate.js";
import { linkTo } from "../navigation.js";
import { button, guarded } from "../parts/buttons.js";
import { checkbox, field, textInput } from "../parts/fields.js";
import { badge, card, longList, pageHeader } from "../parts/page.js";
import { failure } from "../parts/states.js";
import { toastFailure } from "../parts/toast.js";
import { briefRun } from "./run.js";

const values = {};

export async function briefScreen({ signal }) {
  const header = pageHeader({
    title: t("Brief"),
    lead: t("Ask what your confirmed, public work shows. Each statement cites its source."),
  });
  const earlier = await api.get("archive/brief/runs").catch((error) => ({ error }));
  if (earlier.error) return [header, failure(earlier.error)];

  const runList = h("div.stack");
  const listRuns = ({ runs }) =>
    fill(
      runList,
      runs.length > 0 && [h("h2.eyebrow", t("Earlier runs")), longList("ul.rows", runs, runRow, 8)],
    );

  const run = briefRun("archive", signal, (state) => {
    if (state && state.state !== "running")
      api.get("archive/brief/runs").then(listRuns, toastFailure);
  });

  function runRow({ question, report }) {
    const complete = report.status === "complete";
    async function reopen() {
      await run.resumeRun(report.id);
      run.element.scrollIntoView();
    }
    return h(
      "li.row.inert",
      h(
        "div.row-main",
        h("p.row-title", question, !complete && badge("pending", t("Paused"))),
        h("p.meta", `${formatTime(report.started_at)} · ${report.model}`),
      ),
      button(complete ? t("Show again") : t("Resume the run"), reopen),
    );
  }

  listRuns(earlier);
  await run.job.ready;
  return [header, questionForm(earlier.model, run.job), run.element, runList];
}

function questionForm(model, job) {
  const input = textInput(values, "question", {
    required: true,
    placeholder: t("What shows that I can run a database migration?"),
  });
  const settings = linkTo("/settings", { open: "ai" });
  return card(
    null,
    h(
      "form.stack",
      { onsubmit: guarded(() => job.start(values)) },
      field(t("Your question"), input, { beside: button(t("Ask"), null, { kind: "primary" }) }),
      Boolean(model) &&
        checkbox(values, "quote", t("Ask without the model"), {
          hint: t("The brief quotes your claims word for word, and nothing is sent."),
        }),
    ),
    h(
      "p.meta",
      model
        ? t("Otherwise the question and matching public records go to {model}.", { model })
        : t("No model is set, so the brief quotes your claims word for word."),
      h("a", { href: settings }, model ? t("Change the model") : t("Set a model")),
    ),
  );
}
