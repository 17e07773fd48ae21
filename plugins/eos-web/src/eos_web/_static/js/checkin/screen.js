// The check-in: bring in what is new, decide on it, and say what came of it.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { refresh } from "../navigation.js";
import { button, linkButton } from "../parts/buttons.js";
import { pageHeader } from "../parts/page.js";
import { callout, emptyState, failure } from "../parts/states.js";
import { Decisions } from "./decisions.js";
import { linkCard, questionCard } from "./questions.js";
import { updatePanel } from "./update.js";
import { workCard } from "./work.js";

/** @param {{ query: { update?: string }, signal: AbortSignal }} screen */
export async function checkinScreen({ query, signal }) {
  const update = updatePanel(signal, Boolean(query.update));
  const header = pageHeader({
    title: t("Check-in"),
    lead: t("What is new since last time, in about two minutes. Each decision is saved at once."),
    actions: update.actions,
  });
  const content = await api.get("archive/checkin").then(agendaOf, failure);
  await update.ready;
  return [header, update.element, content];
}

/** @param {{ work: any[], questions: any[], links: any[], more_records: number }} agenda */
function agendaOf({ work, questions, links, more_records: more }) {
  const asked = questions.map((question) => ({ question, element: h("div.stack") }));
  const decisions = new Decisions(work, ({ decision, claim }) => {
    // There is nothing to ask about a piece that was dropped.
    for (const { question, element } of asked)
      if (claim && question.claim === claim) element.hidden = decision === "drop";
  });
  for (const { question, element } of asked) fill(element, questionCard(question, decisions));
  const left = tn(more, "{n} more experience waits.", "{n} more experiences wait.");
  return [
    work.map((each) => workCard(each, decisions)),
    more > 0 && callout("info", h("div.beside", h("p", left), button(t("Show the next"), refresh))),
    asked.map(({ element }) => element),
    links.map((link) => linkCard(link, decisions)),
    !work.length &&
      !questions.length &&
      !links.length &&
      emptyState({
        icon: "check",
        title: t("Nothing waits for you"),
        text: t("Update looks for new work in everything that you have imported."),
        actions: linkButton(t("Experiences"), "/records"),
      }),
  ];
}
