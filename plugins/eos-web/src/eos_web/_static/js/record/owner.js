// What the owner can do to a piece of work or a theme, on the page of its record.

import { api } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language/translate.js";
import { refresh } from "../navigation.js";
import { button, guarded } from "../parts/buttons.js";
import { checkbox, field, textArea } from "../parts/fields.js";
import { forget, kept } from "../parts/kept.js";
import { pickTheme } from "./theme-picker.js";
import { toastWithUndo } from "../parts/toast.js";

/**
 * Save some changes, say so, and draw the screen again. After a conflict it is drawn again too.
 * @param {{ id: string, revision: string }} record @param {object[]} changes @param {string} done
 * @param {() => void} [onsaved]
 */
export async function change({ id, revision }, changes, done, onsaved) {
  try {
    const { operation } = await api.patch(`archive/records/${id}`, { revision, changes });
    onsaved?.();
    toastWithUndo(operation ? done : t("Nothing was changed."), operation);
  } finally {
    refresh();
  }
}

/** @param {any} record */
export function ownerControls(record) {
  /** @type {{ open: string[], focus?: string }} */
  const page = kept(`record:${record.id}`, { open: [] });
  const names = [...new Set(record.claims.map((/** @type {any} */ claim) => claim.theme))]
    .filter(Boolean)
    .map(String);
  /** @type {HTMLElement | null} */
  let focused = null;

  /** @param {string} label @param {string} icon @param {() => unknown} action */
  const offer = (label, icon, action) => button(label, action, { kind: "quiet.small", icon });

  /** @param {any} claim @param {object[]} changes @param {string} done @param {() => void} [onsaved] */
  function changeClaim(claim, changes, done, onsaved) {
    page.focus = claim.about ?? claim.id;
    return change(record, changes, done, onsaved);
  }

  /** @param {any} claim */
  function hideButton(claim) {
    const hidden = !claim.private;
    const done = hidden ? t("It is hidden from readers.") : t("It is no longer hidden.");
    const hide = () => changeClaim(claim, [{ do: "hide", claim: claim.id, hidden }], done);
    return offer(hidden ? t("Hide") : t("Unhide"), "lock", hide);
  }

  /** @param {any} claim */
  function pieceActions(claim) {
    const pinned = !record.outline.pinned.includes(claim.id);
    const pin = () =>
      changeClaim(
        claim,
        [{ do: "pin", claim: claim.id, pinned }],
        pinned ? t("It is pinned.") : t("It is no longer pinned."),
      );
    const move = () =>
      pickTheme({ title: t("Move to a theme"), names, none: true }, (theme) =>
        changeClaim(claim, [{ do: "theme", claims: [claim.id], theme }], t("Moved.")),
      );
    return h(
      "div.actions",
      offer(pinned ? t("Pin") : t("Unpin"), "pin", pin),
      !record.outline.routine.includes(claim.id) && offer(t("Move to a theme"), "tag", move),
      hideButton(claim),
    );
  }

  /** @param {string} theme */
  function themeActions(theme) {
    const question = { title: t("Rename “{name}”", { name: theme }), current: theme };
    const rename = () =>
      pickTheme({ ...question, names: names.filter((name) => name !== theme) }, (name) =>
        change(record, [{ do: "rename-theme", theme, name }], t("Saved.")),
      );
    return h("div.actions", offer(t("Rename or merge this theme"), "pencil", rename));
  }

  /** What the story lacks, as fields. @param {any} claim */
  function questions(claim) {
    /** @type {string[] | undefined} */
    const lacking = new Map(Object.entries(record.outline.untold)).get(claim.id);
    if (!lacking?.length) return null;
    const form = `story:${record.id}:${claim.id}`;
    const answers = kept(form);
    function save() {
      const changes = (lacking ?? []).map((name) => ({
        do: "answer",
        piece: claim.id,
        field: name,
        text: answers[name] ?? "",
        private: Boolean(answers.private),
      }));
      return changeClaim(claim, changes, t("Saved."), () => forget(form));
    }
    return h(
      "form.questions",
      { onsubmit: guarded(save) },
      lacking.map((name) =>
        field(record.outline.questions[name], textArea(answers, name, { rows: 1 })),
      ),
      h(
        "div.actions",
        button(t("Save the answers"), null, { kind: "small" }),
        record.visibility === "public" && checkbox(answers, "private", t("For my eyes only")),
      ),
    );
  }

  return {
    hideButton,
    pieceActions,
    themeActions,
    questions,
    /** @param {string} id */
    isOpen: (id) => page.open.includes(id),

    /** An open piece stays open when the page is drawn again. @param {string} id @param {HTMLDetailsElement} details */
    watch(id, details) {
      if (id === page.focus) focused = details.querySelector("summary");
      details.addEventListener("toggle", () => {
        page.open = [...page.open.filter((each) => each !== id), ...(details.open ? [id] : [])];
      });
    },

    /** Go back to the piece that was just changed. Returns whether there is one. */
    restoreFocus() {
      delete page.focus;
      focused?.focus();
      return Boolean(focused);
    },
  };
}
