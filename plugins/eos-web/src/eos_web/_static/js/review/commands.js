// What the user can do in a review, and the key for each.

import { h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { toast } from "../parts/toast.js";

/** They change the session and the cursor, and leave the drawing to their caller. */
export function reviewCommands(session, cursor) {
  const onTargets = (command) => () => cursor.current && command(cursor.targets);
  return {
    next: () => cursor.move(1),
    previous: () => cursor.move(-1),
    extendDown: () => cursor.move(1, { extend: true }),
    extendUp: () => cursor.move(-1, { extend: true }),
    select: () => cursor.toggle(cursor.current),
    selectAll: () => cursor.toggleAll(),
    clear: () => cursor.selected.clear(),
    reword: () => (cursor.editing = cursor.current),

    keep: onTargets((entries) => {
      cursor.passOver(entries);
      session.keep(entries);
    }),

    drop: onTargets((entries) => {
      cursor.passOver(entries);
      session.drop(entries);
      if (entries.length > 1)
        toast(tn(entries.length, "Dropped {n} claim.", "Dropped {n} claims."));
    }),

    merge: onTargets((entries) => {
      const [into, ...others] =
        entries.length > 1 ? entries : [cursor.beside(entries[0], -1), entries[0]];
      if (!into) return toast(t("There is no claim above this one to merge it into."));
      cursor.passOver(entries);
      session.merge(into, others);
    }),

    undo() {
      cursor.current = session.undo() ?? cursor.current;
    },
  };
}

const KEYS = {
  arrowdown: "next",
  j: "next",
  arrowup: "previous",
  k: "previous",
  "shift+arrowdown": "extendDown",
  "shift+j": "extendDown",
  "shift+arrowup": "extendUp",
  "shift+k": "extendUp",
  enter: "keep",
  y: "keep",
  e: "reword",
  m: "merge",
  d: "drop",
  " ": "select",
  x: "select",
  a: "selectAll",
  escape: "clear",
  u: "undo",
  "ctrl+z": "undo",
  "/": "filter",
  "shift+/": "filter",
  "ctrl+enter": "confirm",
};

/** The command that a key asks for. A key that belongs to a control or the browser asks for none. */
export function commandFor(event) {
  const { target, ctrlKey, metaKey, shiftKey, altKey } = event;
  if (altKey || target.closest("textarea, select, input:not([type=checkbox]), dialog")) return null;
  const key = `${ctrlKey || metaKey ? "ctrl+" : ""}${shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
  const activates = ["enter", " "].includes(key) && target.closest("a, button, summary, input");
  // A held key runs through the list, but must not drop, merge or confirm all the way down it.
  const runsAway = event.repeat && ["drop", "merge", "confirm"].includes(KEYS[key]);
  return activates || runsAway ? null : KEYS[key];
}

export function keyLegend() {
  const rows = [
    [["↓", "↑"], t("Move")],
    [["Enter"], t("Keep")],
    [["E"], t("Reword")],
    [["M"], t("Merge into the one above")],
    [["D"], t("Drop")],
    [["X"], t("Select")],
    [["A"], t("Select all that are shown")],
    [["U"], t("Undo")],
    [["/"], t("Filter")],
    [["Ctrl", "Enter"], t("Confirm")],
  ];
  return h(
    "dl.keys",
    rows.map(([keys, label]) => [
      h(
        "dt",
        keys.map((key) => h("kbd", key)),
      ),
      h("dd", label),
    ]),
  );
}
