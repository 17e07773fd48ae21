// What a check-in asks: what came of some work, and whether it backs a line of the resume.

import { fill, h, withCode } from "../dom.js";
import { t } from "../language/translate.js";
import { button, guarded, singleClick } from "../parts/buttons.js";
import { checkbox, field, textArea } from "../parts/fields.js";
import { forget, kept } from "../parts/kept.js";

/** @typedef {import("./decisions.js").Decisions} Decisions */

/**
 * @param {{ kind: string, text: string, experience: string | null, title: string, claim: string | null, piece: string, reason: string, public: boolean }} question
 * @param {Decisions} decisions
 */
export function questionCard(question, decisions) {
  const { kind, experience, claim } = question;
  const form = `question:${experience}:${claim}`;
  const typed = kept(form);
  const element = h("section.card", { tabindex: -1 });

  /** @param {string} text */
  async function answer(text) {
    const shown = question.public && Boolean(typed.public);
    const outcome = await decisions.send({
      decision: "answer",
      kind,
      experience,
      claim,
      text,
      public: shown,
    });
    forget(form);
    fill(
      element,
      h("div", h("p.claim-text", text || question.text), h("p.meta", outcome.message)),
    ).focus();
    decisions.announce(outcome, () => fill(element, content));
  }

  const content = h(
    "form.stack",
    { onsubmit: guarded(() => answer(typed.text ?? "")) },
    question.piece &&
      h(
        "div",
        h("h2", withCode(question.piece)),
        h("p.meta", [question.title, question.reason].filter(Boolean).join(" · ")),
      ),
    field(question.text, textArea(typed, "text", { required: true }), {
      hint: t("Your answer is saved word for word, and starts private."),
    }),
    question.public && checkbox(typed, "public", t("Readers may see this answer")),
    h(
      "div.actions",
      button(t("Save the answer"), null),
      button(
        t("Pass"),
        singleClick(() => answer("")),
        { kind: "quiet" },
      ),
    ),
  );
  return fill(element, content);
}

/**
 * @param {{ id: string, experience: string, title: string, text: string, source_title: string, source_text: string, date: string | null, backing: string }} link
 * @param {Decisions} decisions
 */
export function linkCard(link, decisions) {
  const element = h("section.card", { tabindex: -1 });

  /** @param {string} decision */
  async function decide(decision) {
    const outcome = await decisions.send({ decision, link: link.id, experience: link.experience });
    fill(
      element,
      h("div", h("p.claim-text", withCode(link.text)), h("p.meta", outcome.message)),
    ).focus();
    decisions.announce(outcome, () => fill(element, content));
  }

  /** @param {string} text @param {(string | null)[]} facts */
  const side = (text, ...facts) =>
    h(
      "div.version",
      h("small", facts.filter(Boolean).join(" · ")),
      h("p.claim-text", withCode(text)),
    );
  const content = [
    h("h2", t("Is this the work behind your line?")),
    h(
      "div.columns",
      side(link.text, link.title),
      side(link.source_text, link.source_title, link.date, link.backing),
    ),
    h(
      "div.actions",
      button(
        t("Yes, link its evidence"),
        singleClick(() => decide("link")),
        { icon: "link" },
      ),
      button(
        t("No, it is other work"),
        singleClick(() => decide("refuse")),
        { kind: "quiet" },
      ),
    ),
  ];
  return fill(element, content);
}
