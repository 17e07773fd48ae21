// The list of claims under review, with its toolbar, its evidence pane and its keys.

import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { button, singleClick } from "../parts/buttons.js";
import { segments, textInput } from "../parts/fields.js";
import { card } from "../parts/page.js";
import { evidenceList } from "../parts/proof.js";
import { evidenceFinder } from "../parts/record-parts.js";
import { commandFor, keyLegend, reviewCommands } from "./commands.js";
import { Cursor } from "./cursor.js";
import { Group } from "./groups.js";
import { claimRow, commandButtons } from "./row.js";
import { Session } from "./session.js";
import { themeRow } from "./theme-row.js";

export class Board {
  #rows = new Map();
  #listed = [];
  #finished = false;
  #commands;
  #parts = {};
  #evidenceDrawn = null;
  #selectionDrawn;

  /** `onfinish` gets `{ discard, operation }` once the record is confirmed, or the rest refused. */
  constructor(record, { signal, onfail, onfinish }) {
    this.onfinish = onfinish;
    // All that is under review is pending, so saying it of each item would be noise.
    this.find = evidenceFinder({
      evidence: record.evidence.map((item) => ({ ...item, pending: false })),
    });
    this.session = new Session(record, { onchange: () => this.#draw(), onfail });
    this.cursor = new Cursor(this.session.entries, this.session.themes);
    this.#commands = reviewCommands(this.session, this.cursor, () => this.focus());
    this.element = this.#build(record);
    this.#draw();
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    addEventListener("beforeunload", (event) => this.#atRisk && event.preventDefault(), { signal });
  }

  get #atRisk() {
    return this.session.saving || this.typing.length > 0;
  }

  /** The rewording that is open and has changed, as a list of none or one. */
  get typing() {
    const entry = this.cursor.editing;
    const text = entry && this.#rows.get(entry).typed.text?.trim();
    return text && text !== entry.text ? [{ entry, text }] : [];
  }

  run = (command) => {
    this.#closeRewording({ save: true });
    this.#commands[command]();
    this.#draw();
    this.focus();
  };

  runOn(row, command) {
    this.cursor.current = row;
    this.run(command);
  }

  /** A click on a row. */
  point(entry, { target, shiftKey }) {
    if (entry === this.cursor.editing) return;
    this.#closeRewording({ save: true });
    if (shiftKey) this.cursor.selectUpTo(entry);
    else if (target.type === "checkbox") this.cursor.toggle(entry);
    this.cursor.current = entry;
    this.#draw();
    this.focus();
  }

  endRewording({ save }) {
    const entry = this.cursor.editing;
    const unchanged = !this.typing.length;
    if (save) this.cursor.passOver([entry]);
    this.#closeRewording({ save });
    if (save && unchanged) this.session.keep([entry]);
    this.#draw();
    this.focus();
  }

  /** Leaving a rewording by any way but Cancel saves it. */
  #closeRewording({ save }) {
    const typed = save ? this.typing : [];
    this.cursor.editing = null;
    for (const { entry, text } of typed) this.session.reword(entry, text);
  }

  leave() {
    this.#closeRewording({ save: true });
  }

  async finish({ discard }) {
    if (this.#finished) return;
    this.#finished = this.element.inert = true;
    this.#closeRewording({ save: true });
    const reply = await this.session.finish({ discard });
    if (reply) await this.onfinish({ discard, operation: reply.operation });
  }

  focus({ scroll = true } = {}) {
    const row = this.#rows.get(this.cursor.current)?.element;
    (row?.querySelector("textarea") ?? row)?.focus({ preventScroll: true });
    if (scroll) row?.scrollIntoView({ block: "nearest" });
  }

  #onKey(event) {
    const command = !this.#finished && commandFor(event);
    if (!command) return;
    event.preventDefault();
    if (command === "filter") this.#parts.filter.focus();
    else if (command === "confirm") this.#parts.confirm.click();
    else this.run(command);
  }

  #build(record) {
    const parts = Object.assign(this.#parts, {
      bar: h("progress", { "aria-label": t("Progress") }),
      tally: h("span"),
      saving: h("small", { role: "status" }),
      undo: button(t("Undo"), () => this.run("undo"), { icon: "undo" }),
      confirm: button(
        t("Confirm"),
        singleClick(() => this.finish({ discard: false })),
        {
          kind: "primary",
          icon: "check",
        },
      ),
      list: h("ul.candidates"),
      selection: h("div.selection"),
      nothing: h("p.meta.none-shown", t("No claim is shown.")),
      evidence: h("div"),
    });
    const refuse =
      record.status !== "draft" &&
      button(
        t("Refuse all"),
        singleClick(() => this.finish({ discard: true })),
      );
    const toolbar = h(
      "div.toolbar",
      h("div.tally", h("p", parts.tally, parts.saving), parts.bar),
      h("div.actions", parts.undo, refuse, parts.confirm),
    );
    const list = h("div.card.flush", this.#filters(), parts.list, parts.nothing, parts.selection);
    const aside = h(
      "div.stack.wide-only",
      card(t("Evidence"), parts.evidence),
      card(t("Keys"), keyLegend()),
    );
    const any = this.session.entries.length > 0;
    return h("div.board", toolbar, any && h("div.with-aside", list, aside));
  }

  #filters() {
    const { cursor } = this;
    const refilter = () => {
      this.#closeRewording({ save: true });
      this.#draw();
    };
    const scopes = [
      ["all", t("All")],
      ["undecided", t("Undecided")],
      ...(cursor.entries.some(({ saved }) => saved.routine) ? [["routine", t("Routine")]] : []),
    ];
    const chooseScope = (scope) => {
      cursor.scope = scope;
      refilter();
      this.focus();
    };
    const onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      this.focus();
    };
    const label = t("Filter");
    this.#parts.filter = textInput(cursor, "words", {
      type: "search",
      "aria-label": label,
      placeholder: label,
      onkeydown,
    });
    this.#parts.filter.addEventListener("input", refilter);
    return h(
      "div.list-head",
      segments(t("Which claims to show"), scopes, cursor.scope, chooseScope),
      this.#parts.filter,
      button(t("Select all"), () => this.run("selectAll"), { kind: "quiet" }),
    );
  }

  #draw() {
    const { cursor, session } = this;
    const parts = this.#parts;
    cursor.settle();
    parts.list.classList.toggle("by-theme", cursor.groups.inUse);
    this.#drawRows(cursor.shown);

    const total = session.entries.length;
    const done = session.entries.filter((entry) => entry.kept || entry.gone).length;
    const staying = session.entries.filter((entry) => !entry.gone).length;
    parts.bar.value = total ? done / total : 1;
    parts.tally.textContent = t("{done} of {total} decided · {staying} will stay", {
      done,
      total,
      staying,
    });
    parts.saving.textContent = session.saving ? t("Saving…") : session.canUndo ? t("Saved") : "";
    parts.undo.disabled = !session.canUndo;
    parts.nothing.hidden = cursor.shown.length > 0;
    this.#drawSelection(cursor.selected.size);
    this.#drawEvidence(cursor.current?.evidence);
  }

  /** A row is made when it is first shown, and one that stays is never moved, so it keeps the focus. */
  #drawRows(shown) {
    const elements = shown.map((each) => {
      if (!this.#rows.has(each))
        this.#rows.set(each, (each instanceof Group ? themeRow : claimRow)(each, this));
      this.#rows.get(each).update();
      return this.#rows.get(each).element;
    });
    const staying = new Set(elements);
    for (const element of this.#listed) if (!staying.has(element)) element.remove();
    let next = this.#parts.list.firstChild;
    for (const element of elements) {
      if (element === next) next = next.nextSibling;
      else this.#parts.list.insertBefore(element, next);
    }
    this.#listed = elements;
  }

  #drawSelection(count) {
    if (count === this.#selectionDrawn) return;
    this.#selectionDrawn = count;
    fill(
      this.#parts.selection,
      count > 0 && [
        h("strong", t("{n} selected", { n: count })),
        commandButtons(this.run, ["keep", ...(count > 1 ? ["merge"] : []), "move", "drop"]),
        button(t("Cancel"), () => this.run("clear"), { kind: "quiet.small" }),
        count > 1 &&
          h("small", t("A merge keeps the first one's wording, and the evidence of all.")),
      ],
    );
  }

  #drawEvidence(ids) {
    if (ids === this.#evidenceDrawn) return;
    this.#evidenceDrawn = ids;
    fill(
      this.#parts.evidence,
      ids?.length
        ? evidenceList(this.find(ids), 4)
        : h("p.meta", ids ? t("No evidence.") : t("Choose a claim to see its evidence.")),
    );
  }
}
