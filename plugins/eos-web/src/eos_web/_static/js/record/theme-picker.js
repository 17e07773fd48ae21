// Choose one of a record's themes, or name a new one.

import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { button } from "../parts/buttons.js";
import { field, textInput } from "../parts/fields.js";
import { openDialog } from "../parts/page.js";

/**
 * Enter takes the first choice, and Tab goes on to the others.
 * @param {object} question
 * @param {string} question.title
 * @param {string[]} question.names The themes to choose from.
 * @param {string} [question.current] With this, it asks for a new name, which leads the choices.
 * @param {boolean} [question.none] "No theme" is a choice too.
 * @param {(name: string) => unknown} onchoose
 */
export function pickTheme({ title, names, current, none = false }, onchoose) {
  const values = { text: current ?? "" };
  const menu = h("div.menu.picker");
  const renaming = current !== undefined;

  /** @param {string} label @param {string} name @param {string} icon */
  function choice(label, name, icon) {
    const choose = () => {
      close();
      return onchoose(name);
    };
    return button(label, choose, { kind: "quiet", icon });
  }

  function update() {
    const typed = values.text.trim().split(/\s+/).join(" ");
    /** @param {string} name */
    const isTyped = (name) => name.toLowerCase() === typed.toLowerCase();
    const like = names.filter((name) => name.toLowerCase().includes(typed.toLowerCase()));
    const old = like
      .toSorted((a, b) => Number(isTyped(b)) - Number(isTyped(a)))
      .map((name) => choice(renaming ? t("Merge into “{name}”", { name }) : name, name, "tag"));
    menu.classList.toggle("untyped", !typed);
    const label = renaming
      ? t("Call it “{name}”", { name: typed })
      : t("A new theme, “{name}”", { name: typed });
    const fresh = typed && !like.some(isTyped) && choice(label, typed, "plus");
    fill(
      menu,
      renaming ? [fresh, old] : [old, fresh],
      none && !typed && choice(t("No theme"), "", "close"),
    );
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (values.text.trim()) menu.firstChild.click();
  }

  const hint = t("Type a name. Enter takes the first choice.");
  const input = textInput(values, "text", { autocomplete: "off" });
  const form = h("form", { onsubmit, oninput: update }, field(t("Theme"), input, { hint }));
  const close = openDialog(title, form, menu);
  update();
  input.focus();
  input.select();
}
