// The decisions of one review. Each shows at once and is saved behind the user, in order.
//
// An entry has two sides. `seenSide` lists what the user sees, which changes as a key is
// pressed. `saved` is the claim as the server has it, and changes only in the queue.

import { api } from "../api.js";
import { recall, remember } from "../storage.js";

export class Session {
  #revision;
  #byId;
  #confirmed;
  #queue = Promise.resolve();
  #waiting = new Set();
  #steps = [];
  #failed = false;
  #listeners;
  #removed = new Set();

  /** `onfail` gets the error, and the rewordings that it kept from being saved. */
  constructor(record, { onchange, onfail }) {
    this.id = record.id;
    this.#revision = record.revision;
    this.#listeners = { onchange, onfail };
    const kept = new Set(recall(this.#keptKey));
    const routine = new Set(record.outline.routine);
    this.themes = record.outline.themes.map(({ name }) => name);
    this.entries = inOrder(record)
      .filter((claim) => record.status === "draft" || claim.pending)
      .map((claim) => {
        const state = { kept: kept.has(claim.id), gone: false, upkeep: routine.has(claim.id) };
        return { ...seenSide(claim), ...state, saved: claim };
      });
    this.#byId = new Map(this.entries.map((entry) => [entry.saved.id, entry]));
    for (const entry of this.entries) entry.piece = this.#byId.get(entry.saved.about);
    // Confirmed work has themes too, and what is new may join them.
    this.#confirmed = record.claims
      .filter((claim) => claim.theme && !this.#byId.has(claim.id))
      .map((claim) => ({ ...seenSide(claim), saved: claim }));
  }

  get saving() {
    return this.#waiting.size > 0;
  }

  get canUndo() {
    return this.#steps.length > 0;
  }

  /** Keeping changes nothing in the archive, so only this browser remembers how far one got. */
  get #keptKey() {
    return `kept:${this.id}`;
  }

  /** Resolves when every decision so far has been saved, or has failed. */
  settled() {
    return this.#queue;
  }

  keep(entries) {
    this.#decide(entries, (entry) => (entry.kept = true));
  }

  drop(entries) {
    this.#decide(
      entries,
      (entry) => (entry.gone = true),
      () => [{ do: "drop-all", claims: this.#ids(entries) }],
    );
  }

  pin(entries, pinned) {
    this.#decide(
      entries,
      (entry) => Object.assign(entry, { pinned, kept: true }),
      () => this.#ids(entries).map((claim) => ({ do: "pin", claim, pinned })),
    );
  }

  hide(entries, hidden) {
    this.#decide(
      entries,
      (entry) => Object.assign(entry, { private: hidden, kept: true }),
      () => this.#ids(entries).map((claim) => ({ do: "hide", claim, hidden })),
    );
  }

  move(pieces, theme) {
    this.#decide(
      pieces,
      (entry) => Object.assign(entry, { theme, upkeep: false }),
      () => [{ do: "theme", claims: this.#ids(pieces), theme }],
    );
  }

  /** To the name of another theme, it merges the two. */
  rename(theme, name) {
    this.#decide(
      [...this.entries, ...this.#confirmed].filter((entry) => entry.theme === theme),
      (entry) => (entry.theme = name),
      () => [{ do: "rename-theme", theme, name }],
    );
  }

  get themesInUse() {
    const standing = [...this.entries, ...this.#confirmed].filter((entry) => !entry.gone);
    return [...new Set(standing.map((entry) => entry.theme))].filter(Boolean);
  }

  /** A dropped piece takes the importer's story with it, before the page has heard of that. */
  #ids(entries) {
    return entries.map(({ saved }) => saved.id).filter((id) => !this.#removed.has(id));
  }

  reword(entry, text) {
    this.#decide(
      [entry],
      () => Object.assign(entry, { text, kept: true }),
      () => [{ do: "reword", claim: entry.saved.id, text }],
      { entry, text },
    );
  }

  merge(into, others) {
    const evidence = [...new Set([into, ...others].flatMap((entry) => entry.evidence))];
    this.#decide(
      [into, ...others],
      (entry) => Object.assign(entry, entry === into ? { evidence, kept: true } : { gone: true }),
      () => this.#ids(others).map((other) => ({ do: "merge", claim: into.saved.id, other })),
    );
  }

  /** Returns the first entry of the decision that it took back. */
  undo() {
    const step = this.#steps.pop();
    if (!step) return null;
    for (const [entry, seen] of step.seen) Object.assign(entry, seen);
    this.#enqueue(async () => {
      if (!step.operation) return;
      // An undo restores the exact bytes, and so the revision too.
      await api.post("archive/undo", { operation: step.operation });
      this.#revision = step.revision;
      for (const [entry, saved] of step.saved) entry.saved = saved;
      for (const id of step.removed) this.#removed.delete(id);
      for (const entry of step.taken) entry.gone = false;
    });
    return step.seen[0][0];
  }

  /** Resolves to the server's reply, or to nothing if this or an earlier step failed. */
  async finish({ discard }) {
    const reply = await this.#enqueue(() =>
      api.post("archive/confirm", { revisions: { [this.id]: this.#revision }, discard }),
    );
    if (reply) remember(this.#keptKey, null);
    return reply;
  }

  #decide(entries, show, changes, rewording) {
    const step = { seen: entries.map((entry) => [entry, seenSide(entry)]) };
    this.#steps.push(step);
    entries.forEach(show);
    if (!changes) return this.#changed();
    this.#enqueue(async () => {
      step.revision = this.#revision;
      step.saved = entries.map((entry) => [entry, entry.saved]);
      const body = { revision: this.#revision, changes: changes() };
      const reply = await api.patch(`archive/records/${this.id}`, body);
      const { revision, operation, claims, removed } = reply;
      this.#revision = revision;
      step.operation = operation;
      step.removed = removed;
      for (const id of removed) this.#removed.add(id);
      step.taken = removed.flatMap((id) => this.#byId.get(id) ?? []);
      step.taken = step.taken.filter((entry) => !entry.gone && !entries.includes(entry));
      for (const entry of step.taken) entry.gone = true;
      for (const entry of entries) entry.saved = claims[entry.saved.id] ?? entry.saved;
    }, rewording);
  }

  #enqueue(work, rewording) {
    const task = { rewording };
    this.#waiting.add(task);
    this.#changed();
    this.#queue = this.#queue.then(async () => {
      try {
        return this.#failed ? undefined : await work();
      } catch (error) {
        this.#failed = true;
        this.#listeners.onfail(
          error,
          [...this.#waiting].flatMap((each) => each.rewording ?? []),
        );
      } finally {
        this.#waiting.delete(task);
        if (!this.#failed) this.#changed();
      }
    });
    return this.#queue;
  }

  #changed() {
    const kept = this.entries.filter((entry) => entry.kept && !entry.gone);
    remember(this.#keptKey, kept.length ? kept.map(({ saved }) => saved.id) : null);
    this.#listeners.onchange();
  }
}

function seenSide({ text, evidence, theme, upkeep, pinned, private: hidden, kept, gone }) {
  return { text, evidence, theme, upkeep, pinned, private: hidden, kept, gone };
}

/** The best of each theme first, each piece with its story. With no theme, the record's order. */
function inOrder({ claims, outline }) {
  if (!claims.some((claim) => claim.theme)) return claims;
  const byId = new Map(claims.map((claim) => [claim.id, claim]));
  const stories = new Map(Object.entries(outline.stories));
  return [...outline.pinned, ...outline.themes.flatMap(({ pieces }) => pieces), ...outline.routine]
    .flatMap((id) => [id, ...(stories.get(id) ?? [])])
    .map((id) => byId.get(id));
}
