// Where the user is in the list, what they have selected, and what the filter shows.

import { Group, Groups } from "./groups.js";

const SCOPES = {
  all: () => true,
  undecided: (entry) => !entry.kept,
  routine: (entry) => entry.saved.routine,
};

export class Cursor {
  scope = "all";
  words = "";
  selected = new Set();
  editing = null;
  shown = [];

  constructor(entries, themes) {
    this.entries = entries;
    this.groups = new Groups(entries, themes);
    this.settle();
    this.current = this.shown.find((row) => entriesOf(row).some((entry) => !entry.kept));
    this.current ??= this.shown[0];
  }

  /** A filter by words shows what it found, so it opens every theme. */
  isOpen(group) {
    return group.open || Boolean(this.words.trim());
  }

  /** Apply the filter again, and step off a row that it no longer shows. */
  settle() {
    const words = this.words.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = ({ text, theme }) =>
      words.every((word) => `${text} ${theme}`.toLowerCase().includes(word));
    const before = this.shown;
    this.matching = this.entries.filter(
      (entry) => !entry.gone && SCOPES[this.scope](entry) && matches(entry),
    );
    this.shown = this.groups.inUse
      ? this.groups
          .holding(this.matching)
          .flatMap((group) => [group, ...(this.isOpen(group) ? group.members : [])])
      : this.matching;
    const shown = new Set(this.shown);
    this.selected = new Set([...this.selected].filter((entry) => shown.has(entry)));
    if (shown.has(this.current)) return;
    const onwards = before.slice(Math.max(before.indexOf(this.current), 0));
    this.current = onwards.find((row) => shown.has(row)) ?? this.shown.at(-1);
  }

  /** The theme that a command applies to as a whole, if it is one. */
  get theme() {
    return !this.selected.size && this.current instanceof Group ? this.current : null;
  }

  /** What a command applies to, in the order of the list. */
  get targets() {
    if (this.selected.size) return this.shown.filter((entry) => this.selected.has(entry));
    return this.current ? entriesOf(this.current) : [];
  }

  beside(entry, offset) {
    return this.shown[this.shown.indexOf(entry) + offset];
  }

  move(offset, { extend = false } = {}) {
    const from = this.current;
    this.current = this.beside(from, offset) ?? from;
    if (extend && from) for (const row of [from, this.current]) this.#select(row);
  }

  /** Open or close the theme that the cursor is in. */
  fold(open) {
    if (!this.current || !this.groups.inUse) return;
    const group = this.current instanceof Group ? this.current : this.groups.of(this.current);
    group.open = open ?? !group.open;
    if (!group.open) this.current = group;
  }

  /** Go to an entry, or to its theme if that is closed. */
  reach(entry) {
    const group = this.groups.inUse && this.groups.of(entry);
    this.current = group && !this.isOpen(group) ? group : entry;
  }

  /** After a decision: the selection is spent, and the next claim or theme is up. */
  passOver(entries) {
    const { theme } = this;
    const last = theme && !this.isOpen(theme) ? theme : entries.at(-1);
    if (theme) theme.open = false;
    this.selected.clear();
    this.current = this.beside(last, 1) ?? theme ?? last;
  }

  #select(row) {
    if (!(row instanceof Group)) this.selected.add(row);
  }

  toggle(row) {
    if (row && !this.selected.delete(row)) this.#select(row);
  }

  selectUpTo(entry) {
    const [from, to] = [this.current, entry]
      .map((each) => this.shown.indexOf(each))
      .sort((a, b) => a - b);
    for (const each of this.shown.slice(from, to + 1)) this.#select(each);
  }

  toggleAll() {
    if (this.shown.every((row) => row instanceof Group)) this.fold(true);
    this.settle();
    const all = this.shown.filter((row) => !(row instanceof Group));
    this.selected = new Set(this.selected.size === all.length ? [] : all);
  }
}

const entriesOf = (row) => (row instanceof Group ? row.members : [row]);
