// Choose another record: from some likely ones at first, and from a search once the user types.

import { api } from "../api.js";
import { debounce, fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { factsOf } from "../language/words.js";
import { guarded } from "../parts/buttons.js";
import { field, textInput } from "../parts/fields.js";
import { openDialog } from "../parts/page.js";
import { failure } from "../parts/states.js";

/** @typedef {{ id: string, title: string }} Named */

/**
 * @param {{ title: string, hint: string, except: string, likely: () => Promise<Named[]> }} question
 * @param {(record: Named) => unknown} onchoose
 */
export function pickRecord({ title, hint, except, likely }, onchoose) {
  const values = { text: "" };
  const place = h("div.picker.untyped");
  let turn = 0;

  /** @param {Named} record */
  function row(record) {
    const onclick = guarded(() => {
      close();
      return onchoose(record);
    });
    const facts = "type" in record && h("small", factsOf(record));
    return h("li", h("button", { type: "button", onclick }, h("strong", record.title), facts));
  }

  async function find() {
    const text = values.text.trim();
    /** @type {Named[]} */
    const found = text ? (await api.get("archive/search", { text })).hits : await likely();
    const others = new Map(found.map((record) => [record.id, record]));
    others.delete(except);
    if (others.size) return h("ul.choices", [...others.values()].map(row));
    return h("p.meta", text ? t("Nothing matches") : t("There is no other experience yet."));
  }

  async function update() {
    const mine = ++turn;
    const content = await find().catch(failure);
    if (mine === turn) fill(place, content);
  }

  const search = textInput(values, "text", { type: "search" });
  search.addEventListener("input", debounce(update, 200));
  const close = openDialog(title, field(t("Search"), search, { hint }), place);
  search.focus();
  update();
}
