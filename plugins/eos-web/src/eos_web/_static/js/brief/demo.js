// A newcomer's first minute: the real brief workflow, on made-up records and a recorded model.

import { api } from "../api.js";
import { h } from "../dom.js";
import { language, t } from "../language/translate.js";
import { factsOf } from "../language/words.js";
import { button, guarded, linkButton } from "../parts/buttons.js";
import { card, pageHeader, revealIfStacked } from "../parts/page.js";
import { emptyState, failure } from "../parts/states.js";
import { briefRun } from "./run.js";
import { openSource } from "./source.js";

export async function demoScreen({ signal }) {
  const header = pageHeader({
    title: t("Every sentence shows its proof"),
    lead: t(
      "A model reads the records and chooses what answers the question. The brief prints their own words.",
    ),
    actions: linkButton(t("Start my own archive"), "/import", { icon: "import" }),
  });
  const contents = await api.get("demo/contents").catch((error) => ({ error }));
  if (contents.error) return [header, failure(contents.error)];

  const scenarios = contents.scenarios.filter((scenario) => scenario.language === language());
  const choosers = scenarios.map((scenario) =>
    h(
      "button",
      { type: "button", onclick: guarded(() => play(scenario)) },
      h("strong", scenario.title),
      h("small", scenario.question),
    ),
  );
  const invitation = card(
    null,
    emptyState({
      icon: "quote",
      title: scenarios[0].question,
      text: t(
        "Watch it search, read and cite. Interrupt it whenever you like, and resume from the checkpoint.",
      ),
      actions: button(t("Run the demo"), () => play(scenarios[0]), {
        kind: "primary",
        icon: "play",
      }),
    }),
  );
  const run = briefRun("demo", signal, (state) => {
    invitation.hidden = Boolean(state);
    scenarios.forEach(({ question }, at) =>
      choosers[at].setAttribute("aria-pressed", question === state?.question),
    );
  });

  async function play(scenario) {
    await api.delete("demo/brief");
    await run.job.start({ scenario: scenario.id });
    revealIfStacked(run.element);
  }

  await run.job.ready;
  return [
    header,
    h(
      "div.with-controls.demo",
      h(
        "div.stack",
        h("h2.eyebrow", t("Scenarios")),
        h(
          "ul.choices",
          choosers.map((chooser) => h("li", chooser)),
        ),
        h("h2.eyebrow", t("Made-up experiences")),
        h("ul.choices", contents.records.map(sampleRow)),
        linkButton(t("Read the whole archive"), "/demo/archive", { icon: "eye" }),
      ),
      h("div.stack", invitation, run.element),
    ),
  ];
}

function sampleRow(record) {
  const onclick = guarded(() => openSource("demo", record.id));
  return h(
    "li",
    h(
      "button",
      { type: "button", onclick },
      h("strong", record.title),
      h("small", factsOf(record)),
    ),
  );
}
