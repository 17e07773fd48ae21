// The decisions of one review. Each shows at once and is saved behind the user, in order.
//
// An entry has two sides. `text`, `evidence`, `kept` and `gone` are what the user sees, and change
// as a key is pressed. `saved` is the claim as the server has it, and changes only in the queue.

import { api } from "../api.js";
import { recall, remember } from "../storage.js";

export class Session {
  #revision;
  #queue = Promise.resolve();
  #waiting = new Set();
  #steps = [];
  #failed = false;
  #listeners;

  /** `onfail` gets the error, and the rewordings that it kept from being saved. */
  constructor(record, { onchange, onfail }) {
    this.id = record.id;
    this.#revision = record.revision;
    this.#listeners = { onchange, onfail };
    const kept = new Set(recall(this.#keptKey));
    this.entries = record.claims
      .filter((claim) => record.status === "draft" || claim.pending)
      .map((claim) => {
        const { text, evidence } = claim;
        return { saved: claim, text, evidence, kept: kept.has(claim.id), gone: false };
      });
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
      () => entries.map(({ saved }) => ({ do: "drop", claim: saved.id })),
    );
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
      () => others.map(({ saved }) => ({ do: "merge", claim: into.saved.id, other: saved.id })),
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
      const { revision, operation, claims } = await api.patch(`archive/records/${this.id}`, body);
      this.#revision = revision;
      step.operation = operation;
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

const seenSide = ({ text, evidence, kept, gone }) => ({ text, evidence, kept, gone });
