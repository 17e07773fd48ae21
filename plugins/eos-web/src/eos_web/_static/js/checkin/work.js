// The new work of one record: its best pieces by theme, and the rest in a few lines.

import { fill, h, withCode } from "../dom.js";
import { t } from "../language/translate.js";
import { button, guarded, linkButton, singleClick } from "../parts/buttons.js";
import { textArea } from "../parts/fields.js";
import { forget, kept } from "../parts/kept.js";
import { badge } from "../parts/page.js";
import { recordBadges } from "../parts/record-parts.js";

/**
 * @typedef {import("./decisions.js").Decisions} Decisions
 * @typedef {{ claim: string, text: string, date: string | null, backing: string, detail: string, story: string[] }} Piece
 * @typedef {{ name: string, pieces: Piece[] }} Theme
 * @typedef {{ experience: string, title: string, draft: boolean, public: boolean, themes: Theme[], rest: { lines: string[] } | null }} Work
 */

/** @param {Work} work @param {Decisions} decisions */
export function workCard(work, decisions) {
  const { experience } = work;
  const element = h("section.card.new-work", { tabindex: -1 });
  const badges = recordBadges({
    status: work.draft ? "draft" : "active",
    visibility: work.public ? "public" : "private",
  });

  async function confirm() {
    const outcome = await decisions.send({ decision: "confirm", experience });
    const open = linkButton(t("Open the experience"), `/records/${experience}`, { kind: "small" });
    fill(
      element,
      h("div.beside", h("h2.row-title", work.title, badge("ok", t("Confirmed"), "check")), open),
    ).focus();
    decisions.announce(outcome, () => fill(element, content));
  }

  const content = [
    h("h2.row-title", work.title, badges),
    work.themes.map(({ name, pieces }) =>
      h(
        "section",
        (name || work.themes.length > 1) && h("h3.eyebrow", name || t("Other work")),
        h(
          "ul.new-pieces",
          pieces.map((piece) => pieceRow(piece, experience, decisions)),
        ),
      ),
    ),
    work.rest &&
      work.rest.lines.length > 0 &&
      h(
        "section",
        h("h3.eyebrow", t("Also new")),
        h(
          "ul.bullets",
          work.rest.lines.map((line) => h("li", line)),
        ),
      ),
    h(
      "div.actions",
      button(t("Confirm all that is left"), singleClick(confirm), {
        kind: "primary",
        icon: "check",
      }),
      linkButton(t("Review all of it"), `/review/${experience}`),
    ),
  ];
  return fill(element, content);
}

/** @param {Piece} piece @param {string} experience @param {Decisions} decisions */
function pieceRow(piece, experience, decisions) {
  const { claim } = piece;
  const element = h("li", { tabindex: -1 });
  const form = `checkin:${experience}:${claim}`;
  let deciding = false;

  /** @param {string} decision @param {string} [text] */
  async function decide(decision, text) {
    if (deciding) return;
    deciding = true;
    const outcome = await decisions
      .send({ decision, experience, claim, text })
      .finally(() => (deciding = false));
    forget(form);
    const words = withCode(text ?? piece.text);
    fill(
      element,
      h("p.claim-text", decision === "drop" ? h("s", words) : words),
      h("p.meta", outcome.message),
    ).focus();
    decisions.announce(outcome, show);
  }

  /** @param {string} label @param {string} icon @param {() => unknown} action */
  const offer = (label, icon, action) =>
    button(label, singleClick(action), { kind: "small", icon });

  function reword() {
    const typed = kept(form);
    typed.text ??= piece.text;
    const cancel = () => {
      forget(form);
      show().focus();
    };
    return fill(
      element,
      h(
        "form.stack",
        { onsubmit: guarded(() => decide("reword", typed.text)) },
        textArea(typed, "text", { "aria-label": t("Wording"), required: true }),
        h(
          "div.actions",
          button(t("Save"), null, { kind: "primary.small" }),
          button(t("Cancel"), cancel, { kind: "small" }),
        ),
      ),
    );
  }

  function show() {
    return fill(
      element,
      h("p.claim-text", withCode(piece.text)),
      h("p.meta", [piece.date, piece.backing].filter(Boolean).join(" · ")),
      piece.detail && h("p.quoted", withCode(piece.detail)),
      piece.story.length > 0 &&
        h(
          "ul.bullets",
          piece.story.map((text) => h("li", withCode(text))),
        ),
      h(
        "div.actions",
        offer(t("Keep"), "check", () => decide("keep")),
        offer(t("Reword"), "pencil", () => reword().querySelector("textarea").focus()),
        offer(t("Pin"), "pin", () => decide("pin")),
        offer(t("Hide"), "lock", () => decide("hide")),
        offer(t("Drop"), "trash", () => decide("drop")),
      ),
    );
  }

  return "text" in kept(form) ? reword() : show();
}
