// What the user can do in a review, and the key for each.

import { h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { pickTheme } from "../record/theme-picker.js";
import { toast } from "../parts/toast.js";
import { Group } from "./groups.js";

/** They change the session and the cursor, and leave the drawing to their caller or to `redraw`. */
export function reviewCommands(session, cursor, redraw) {
  const onTargets = (command) => () => cursor.current && command(cursor.targets);
  const onClaims = (command) =>
    onTargets((entries) =>
      cursor.theme ? toast(t("Open the theme, and choose a piece of work.")) : command(entries),
    );

  function rename(group, question) {
    if (!group.name) return toast(t("This is not a theme. Move its pieces to one instead."));
    const names = session.themesInUse.filter((name) => name !== group.name);
    pickTheme({ ...question, names }, (name) => {
      if (name === group.name) return;
      cursor.current = cursor.groups.named(name, group);
      session.rename(group.name, name);
      redraw();
    });
  }

  return {
    next: () => cursor.move(1),
    previous: () => cursor.move(-1),
    extendDown: () => cursor.move(1, { extend: true }),
    extendUp: () => cursor.move(-1, { extend: true }),
    select: () => cursor.toggle(cursor.current),
    selectAll: () => cursor.toggleAll(),
    clear: () => cursor.selected.clear(),
    open: () => cursor.fold(true),
    close: () => cursor.fold(false),
    toggle: () => cursor.fold(),

    reword() {
      const { current } = cursor;
      if (!(current instanceof Group)) cursor.editing = current;
      else rename(current, { title: t("Rename “{name}”", current), current: current.name });
    },

    pin: onClaims((entries) => session.pin(entries, !entries.every((entry) => entry.pinned))),

    hide: onTargets((targets) => {
      // A story is hidden with its piece, and what was private in it must stay so afterwards.
      const entries = cursor.theme?.pieces ?? targets;
      const hidden = !entries.every((entry) => entry.private);
      session.hide(entries, hidden);
      const n = entries.length;
      if (n > 1)
        toast(hidden ? t("Hid {n} claims.", { n }) : t("{n} claims are no longer hidden.", { n }));
    }),

    move: onTargets((entries) => {
      const pieces = [
        ...new Set(entries.map((entry) => (entry.piece?.gone === false ? entry.piece : entry))),
      ];
      if (pieces.some((piece) => piece.saved.routine && !piece.pinned))
        return toast(t("Routine work stands outside the themes. Reword it or pin it first."));
      const question = { title: t("Move to a theme"), names: session.themesInUse, none: true };
      pickTheme(question, (name) => {
        cursor.groups.named(name, cursor.groups.of(pieces[0]));
        cursor.passOver(entries);
        session.move(pieces, name);
        redraw();
      });
    }),

    keep: onTargets((entries) => {
      cursor.passOver(entries);
      session.keep(entries);
    }),

    drop: onTargets((targets) => {
      // A theme takes its pieces with it, but not what the user wrote about them.
      const imported = (entry) => entry.saved.created_by.startsWith("import:");
      const spared = (entry) => cursor.theme && entry.piece?.gone === false && !imported(entry);
      const entries = targets.filter((entry) => !spared(entry));
      if (!entries.length) return;
      cursor.passOver(targets);
      session.drop(entries);
      if (entries.length > 1)
        toast(tn(entries.length, "Dropped {n} claim.", "Dropped {n} claims."));
    }),

    merge: onTargets((entries) => {
      const { theme } = cursor;
      if (theme) return rename(theme, { title: t("Merge “{name}” into another theme", theme) });
      const [into, ...others] =
        entries.length > 1 ? entries : [cursor.beside(entries[0], -1), entries[0]];
      if (!into || into instanceof Group)
        return toast(t("There is no claim above this one to merge it into."));
      cursor.passOver(entries);
      session.merge(into, others);
    }),

    undo() {
      const entry = session.undo();
      if (entry) cursor.reach(entry);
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
  arrowright: "open",
  arrowleft: "close",
  p: "pin",
  h: "hide",
  t: "move",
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
  const runsAway = event.repeat && ["drop", "merge", "pin", "hide", "confirm"].includes(KEYS[key]);
  return activates || runsAway ? null : KEYS[key];
}

export function keyLegend() {
  const rows = [
    [["↓", "↑"], t("Move")],
    [["→", "←"], t("Open or close a theme")],
    [["Enter"], t("Keep")],
    [["E"], t("Reword, or rename a theme")],
    [["M"], t("Merge into the claim above, or another theme")],
    [["T"], t("Move to a theme")],
    [["P"], t("Pin")],
    [["H"], t("Hide")],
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
