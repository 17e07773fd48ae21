// One claim in a review. A row is drawn again only when something that it shows has changed.

import { fill, h, withCode } from "../dom.js";
import { t } from "../language/translate.js";
import { evidenceCount, fieldName } from "../language/words.js";
import { button } from "../parts/buttons.js";
import { textArea } from "../parts/fields.js";
import { icon } from "../parts/icons.js";
import { badge, disclosure } from "../parts/page.js";
import { evidenceList, proofBadge } from "../parts/proof.js";
import { claimMarks } from "../parts/record-parts.js";

/** `board` has the `cursor`, `run(command)`, `point(entry, event)`, `endRewording` and `find`. */
export function claimRow(entry, board) {
  const { cursor } = board;
  const tick = h("input", { type: "checkbox", tabindex: -1 });
  const content = h("div.row-main");
  const typed = { text: null };
  const element = h(
    "li.candidate",
    {
      onclick: (event) =>
        event.target.closest("button, a, form, details") || board.point(entry, event),
      ondblclick: (event) => event.target.closest(".claim-text") && board.run("reword"),
    },
    tick,
    content,
    h("span.kept-mark", { role: "img", "aria-label": t("Kept") }, icon("check")),
  );
  let drawn = [];

  function update() {
    const [isCurrent, isEditing] = [cursor.current === entry, cursor.editing === entry];
    const isSelected = cursor.selected.has(entry);
    element.classList.toggle("in-story", Boolean(entry.piece && !entry.piece.gone));
    element.classList.toggle("kept", entry.kept);
    element.classList.toggle("selected", isSelected);
    if (tick.checked !== isSelected) tick.checked = isSelected;

    const offersActions = isCurrent && !cursor.selected.size;
    const state = isEditing
      ? ["editing"]
      : [
          entry.text,
          entry.evidence,
          entry.saved,
          entry.pinned,
          entry.private,
          isCurrent,
          offersActions,
        ];
    if (state.every((value, at) => value === drawn[at])) return;
    drawn = state;
    element.tabIndex = isCurrent ? 0 : -1;
    element.setAttribute("aria-current", isCurrent);
    tick.setAttribute("aria-label", t("Select: {text}", { text: entry.text }));
    typed.text = isEditing ? entry.text : null;
    fill(
      content,
      isEditing ? rewordingForm(entry, typed, board) : shownClaim(entry, offersActions, board),
    );
  }

  return { element, update, typed };
}

export function commandButtons(run, names, entry) {
  const all = {
    keep: ["check", t("Keep")],
    reword: ["pencil", t("Reword")],
    merge: ["merge", t("Merge")],
    move: ["tag", t("Theme…")],
    pin: ["pin", entry?.pinned ? t("Unpin") : t("Pin")],
    hide: ["lock", entry?.private ? t("Unhide") : t("Hide")],
    drop: ["trash", t("Drop")],
  };
  return names.map((name) =>
    button(all[name][1], () => run(name), { kind: "small", icon: all[name][0] }),
  );
}

function shownClaim(entry, offersActions, board) {
  const { text, evidence, saved } = entry;
  const commands = ["keep", "reword", "merge", "move", "pin", "hide", "drop"];
  const count = evidence.length > 0 && evidenceCount(evidence.length);
  return [
    h("p.claim-text", withCode(text)),
    h(
      "p.meta",
      proofBadge(saved.proof),
      claimMarks(entry),
      saved.field !== "contribution" && badge("neutral", fieldName(saved.field)),
      saved.routine && badge("neutral", t("Routine")),
      saved.created_by.startsWith("ai:") && badge("neutral", t("Worded by a model")),
      saved.date && h("span", saved.date),
      count && h("span", count),
    ),
    offersActions && [
      saved.detail && h("p.quoted", withCode(saved.detail)),
      h("div.actions", commandButtons(board.run, commands, entry)),
      count &&
        h(
          "div.narrow-only",
          disclosure(t("Evidence"), () => evidenceList(board.find(evidence))),
        ),
    ],
  ];
}

function rewordingForm(entry, typed, board) {
  const save = () => board.endRewording({ save: true });
  const cancel = () => board.endRewording({ save: false });

  function onkeydown(event) {
    // In a Chinese input method, Enter and Escape first belong to the candidate list.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape") cancel();
    else if (event.key === "Enter" && !event.shiftKey) save();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return h(
    "form.stack",
    textArea(typed, "text", { "aria-label": t("Wording"), onkeydown }),
    h(
      "div.actions",
      button(t("Save"), save, { kind: "primary.small" }),
      button(t("Cancel"), cancel, { kind: "small" }),
      entry.saved.proof === "verified" &&
        h("small", t("In your own words it counts as linked, not verified.")),
    ),
  );
}
