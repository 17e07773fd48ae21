// One theme in a review: its size, its best pieces, and what can be done to it as a whole.

import { fill, h, withCode } from "../dom.js";
import { t } from "../language/translate.js";
import { pieceCount } from "../language/words.js";
import { button } from "../parts/buttons.js";
import { icon } from "../parts/icons.js";

const PIECES_PREVIEWED = 3;

/** @param {import("./groups.js").Group} group @param {any} board */
export function themeRow(group, board) {
  const content = h("div.row-main");
  const name = h("strong");
  const size = h("small");
  const opener = h(
    "button.opener",
    { type: "button", tabindex: -1, onclick: () => board.runOn(group, "toggle") },
    name,
    size,
  );
  const [preview, actions] = [h("ul.bullets"), h("div")];
  fill(content, opener, preview, actions);
  /** @param {MouseEvent & { target: Element }} event */
  const onclick = (event) => event.target.closest("button") || board.point(group, event);
  const element = h(
    "li.candidate.theme",
    { onclick },
    content,
    h("span.kept-mark", { role: "img", "aria-label": t("Kept") }, icon("check")),
  );
  let drawn = "";

  /** @param {string} label @param {string} command @param {string} picture */
  const offer = (label, command, picture) =>
    button(label, () => board.run(command), { kind: "small", icon: picture });

  function update() {
    const { cursor } = board;
    const { pieces } = group;
    const [isCurrent, isOpen] = [cursor.current === group, cursor.isOpen(group)];
    const best = isOpen ? [] : pieces.slice(0, PIECES_PREVIEWED).map(({ text }) => text);
    const hidden = pieces.filter((entry) => entry.private).length;
    const offers = isCurrent && !cursor.selected.size;
    element.classList.toggle(
      "kept",
      group.members.every((entry) => entry.kept),
    );

    const state = JSON.stringify([pieces.length, hidden, best, isCurrent, isOpen, offers]);
    if (state === drawn) return;
    drawn = state;
    element.tabIndex = isCurrent ? 0 : -1;
    element.setAttribute("aria-current", isCurrent);
    opener.setAttribute("aria-expanded", isOpen);
    fill(name, group.label);
    fill(size, pieceCount(pieces.length), hidden > 0 && [" · ", t("{n} hidden", { n: hidden })]);
    fill(
      preview,
      best.map((text) => h("li", withCode(text))),
    );
    fill(
      actions,
      offers &&
        h(
          "div.actions",
          offer(t("Accept all"), "keep", "check"),
          group.name && offer(t("Rename"), "reword", "pencil"),
          group.name && offer(t("Merge into…"), "merge", "merge"),
          offer(hidden === pieces.length ? t("Unhide") : t("Hide"), "hide", "lock"),
          offer(t("Drop all"), "drop", "trash"),
        ),
    );
  }

  return { element, update };
}
