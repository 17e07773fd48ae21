// Where the user is in the list, what they have selected, and what the filter shows.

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

  constructor(entries) {
    this.entries = entries;
    this.current = entries.find((entry) => !entry.kept) ?? entries[0];
    this.settle();
  }

  /** Apply the filter again, and step off an entry that it no longer shows. */
  settle() {
    const words = this.words.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = ({ text }) => words.every((word) => text.toLowerCase().includes(word));
    this.shown = this.entries.filter(
      (entry) => !entry.gone && SCOPES[this.scope](entry) && matches(entry),
    );
    const shown = new Set(this.shown);
    this.selected = new Set([...this.selected].filter((entry) => shown.has(entry)));
    const onwards = this.entries.slice(Math.max(this.entries.indexOf(this.current), 0));
    this.current = onwards.find((entry) => shown.has(entry)) ?? this.shown.at(-1);
  }

  /** What a command applies to, in the order of the list. */
  get targets() {
    if (this.selected.size) return this.shown.filter((entry) => this.selected.has(entry));
    return this.current ? [this.current] : [];
  }

  beside(entry, offset) {
    return this.shown[this.shown.indexOf(entry) + offset];
  }

  move(offset, { extend = false } = {}) {
    const from = this.current;
    this.current = this.beside(from, offset) ?? from;
    if (extend && from) this.selected.add(from).add(this.current);
  }

  /** After a decision: the selection is spent, and the next claim is up. */
  passOver(entries) {
    this.selected.clear();
    this.current = this.beside(entries.at(-1), 1) ?? entries.at(-1);
  }

  toggle(entry) {
    if (entry && !this.selected.delete(entry)) this.selected.add(entry);
  }

  selectUpTo(entry) {
    const [from, to] = [this.current, entry]
      .map((each) => this.shown.indexOf(each))
      .sort((a, b) => a - b);
    for (const each of this.shown.slice(from, to + 1)) this.selected.add(each);
  }

  toggleAll() {
    this.selected = new Set(this.selected.size === this.shown.length ? [] : this.shown);
  }
}
