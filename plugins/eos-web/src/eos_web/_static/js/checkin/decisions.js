// Send a check-in's decisions one after another, each with the revision that the last one left.

import { api } from "../api.js";
import { t } from "../language/translate.js";
import { refresh } from "../navigation.js";
import { toast } from "../parts/toast.js";
import { showWaiting } from "../sidebar.js";

/**
 * @typedef {{ decision: string, experience?: string | null, claim?: string | null, [more: string]: unknown }} Decision
 * @typedef {{ message: string, experience: string | null, claim: string | null, revision: string | null, operation: string | null, can_publish: boolean }} Outcome
 */

export class Decisions {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Map<unknown, string | null>} */
  #revisions;
  #onsaved;

  /** @param {{ experience: string, revision: string }[]} work @param {(decision: Decision) => void} onsaved */
  constructor(work, onsaved) {
    this.#revisions = new Map(work.map((each) => [each.experience, each.revision]));
    this.#onsaved = onsaved;
  }

  /** @param {Decision} decision @returns {Promise<Outcome>} */
  send(decision) {
    const sent = this.#queue.then(async () => {
      const revision = this.#revisions.get(decision.experience);
      /** @type {Outcome} */
      const outcome = await api.post("archive/checkin", { ...decision, revision });
      if (revision) this.#revisions.set(decision.experience, outcome.revision);
      this.#onsaved(decision);
      api.get("archive/overview").then(
        (/** @type {any} */ totals) => showWaiting(totals.waiting),
        () => {},
      );
      return outcome;
    });
    this.#queue = sent.catch((error) => error.status === 409 && refresh());
    return sent;
  }

  /** Say what was done, and offer to take it back. @param {Outcome} outcome @param {() => void} onundone */
  announce({ message, experience: id, claim, operation }, onundone) {
    // Any other record may be a new log, which the undo removes.
    const experience = this.#revisions.has(id) ? id : null;
    const undo = async () => {
      toast((await this.send({ decision: "undo", experience, claim, operation })).message);
      onundone();
    };
    toast(message, { label: t("Undo"), action: (operation || claim) && undo });
  }
}
