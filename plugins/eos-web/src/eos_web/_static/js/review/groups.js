// The themes of a review. Each is a row of the list, which opens to its pieces of work.

import { t } from "../language/translate.js";

/** @typedef {{ saved: any, text: string, theme: string, upkeep: boolean, kept: boolean, gone: boolean, private: boolean, piece?: Entry }} Entry */

const ROUTINE = Symbol("routine");

export class Group {
  /** @type {Entry[]} Those that the filter lets through, each piece followed by its story. */
  members = [];
  open = false;

  /** @param {string | symbol} key @param {number} rank */
  constructor(key, rank) {
    this.rank = rank;
    this.routine = key === ROUTINE;
    this.name = typeof key === "string" ? key : "";
  }

  get label() {
    return this.name || (this.routine ? t("Routine work") : t("Other work"));
  }

  get pieces() {
    return this.members.filter((entry) => !entry.piece || entry.piece.gone);
  }
}

/** A story stands wherever its piece does. @param {Entry} entry */
function keyOf(entry) {
  const piece = entry.piece && !entry.piece.gone ? entry.piece : entry;
  return piece.upkeep ? ROUTINE : piece.theme;
}

export class Groups {
  /** @type {Map<string | symbol, Group>} */
  #byKey = new Map();

  /** @param {Entry[]} entries @param {string[]} names The record's themes, the weightiest first. */
  constructor(entries, names) {
    this.entries = entries;
    for (const key of [...names, ROUTINE]) this.#byKey.set(key, new Group(key, this.#byKey.size));
  }

  /** Without any theme, a review is one plain list. */
  get inUse() {
    return this.entries.some((entry) => entry.theme);
  }

  /** @param {Entry} entry */
  of(entry) {
    return this.named(keyOf(entry));
  }

  /** A new theme takes its place beside the one that it came from. @param {string | symbol} key @param {Group} [from] */
  named(key, from) {
    const group = this.#byKey.get(key) ?? new Group(key, (from?.rank ?? 0) - 0.01);
    this.#byKey.set(key, group);
    return group;
  }

  /** The groups that hold any of these entries, in order. @param {Entry[]} entries */
  holding(entries) {
    for (const group of this.#byKey.values()) group.members = [];
    for (const entry of entries) this.of(entry).members.push(entry);
    const held = [...this.#byKey.values()].filter((group) => group.members.length);
    return held.sort((a, b) => a.rank - b.rank);
  }
}
