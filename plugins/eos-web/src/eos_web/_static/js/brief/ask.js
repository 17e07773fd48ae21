// Ask the archive for a brief, and go back to earlier runs.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { formatTime, t } from "../language/translate.js";
import { linkTo } from "../navigation.js";
import { button, guarded } from "../parts/buttons.js";
import { checkbox, field, textInput } from "../parts/fields.js";
import { kept } from "../parts/kept.js";
import { badge, card, longList, pageHeader } from "../parts/page.js";
import { failure } from "../parts/states.js";
import { toastFailure } from "../parts/toast.js";
import { recall, remember } from "../storage.js";
import { briefRun } from "./run.js";

export async function briefScreen({ signal }) {
  const header = pageHeader({
    title: t("Brief"),
    lead: t("Ask what your confirmed, public work shows. Each finding is a line of your archive."),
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
  const values = kept("brief");
  // Whether anything is sent to a model is a standing choice, so it outlives the tab too.
  values.quote = Boolean(recall("without-model"));
  const draft = checkbox(values, "draft", t("Also have the model draft a paragraph"));
  const oninput = () => {
    remember("without-model", values.quote || null);
    draft.hidden = values.quote || !model;
  };
  oninput();
  const ask = () => job.start({ ...values, draft: values.draft && !draft.hidden });
  const input = textInput(values, "question", {
    required: true,
    placeholder: t("What shows that I can run a database migration?"),
  });
  const settings = linkTo("/settings", { open: "ai" });
  return card(
    null,
    h(
      "form.stack",
      { onsubmit: guarded(ask), oninput },
      field(t("Your question"), input, { beside: button(t("Ask"), null, { kind: "primary" }) }),
      Boolean(model) &&
        checkbox(values, "quote", t("Ask without the model"), {
          hint: t("The brief quotes your claims word for word, and nothing is sent."),
        }),
      draft,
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
