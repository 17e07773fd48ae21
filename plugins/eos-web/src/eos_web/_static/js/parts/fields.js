// Form controls that write straight into `values[key]`. Their events bubble for a form to hear.

import { h, uniqueId } from "../dom.js";

export function textInput(values, key, attributes = {}) {
  const oninput = (event) => (values[key] = event.target.value);
  return h("input", { type: "text", value: values[key] ?? "", oninput, ...attributes });
}

export function textArea(values, key, attributes = {}) {
  const oninput = (event) => (values[key] = event.target.value);
  return h("textarea", { rows: 2, value: values[key] ?? "", oninput, ...attributes });
}

/** `choices` are `[value, label]`. */
export function select(values, key, choices, attributes = {}) {
  const oninput = (event) => (values[key] = event.target.value);
  const options = choices.map(([value, label]) => h("option", { value }, label));
  return h("select", { value: values[key] ?? "", oninput, ...attributes }, options);
}

/** `on` and `off` are what it writes. */
export function checkbox(values, key, label, { on = true, off = false, hint, name } = {}) {
  const oninput = (event) => (values[key] = event.target.checked ? on : off);
  return h(
    "label.checkbox",
    h("input", { type: "checkbox", name, checked: values[key] === on, oninput }),
    h("span", label, hint && h("small", hint)),
  );
}

/** A control with its label. `beside` stands on the control's line. */
export function field(label, control, { hint, beside } = {}) {
  control.id = uniqueId();
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div.field",
    h("label", { for: control.id }, label),
    beside ? h("div.beside", control, beside) : control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
  );
}

/** One choice of a few, as a row of buttons. `choices` are `[value, label]`. */
export function segments(label, choices, chosen, onchoose) {
  const buttons = choices.map(([value, text]) => {
    const onclick = (event) => {
      for (const each of buttons) each.setAttribute("aria-pressed", each === event.currentTarget);
      onchoose(value);
    };
    return h("button", { type: "button", "aria-pressed": value === chosen, onclick }, text);
  });
  return h("div.segments", { role: "group", "aria-label": label }, buttons);
}

/** Controls that fold away. Whatever `inForce` lists is named on the fold, so none acts unseen. */
export function foldedFields(label, inForce, ...controls) {
  const named = h("span.in-force");
  const oninput = () => (named.textContent = inForce().filter(Boolean).join(" · "));
  const open = Boolean(oninput());
  return h("details", { open, oninput }, h("summary", label, named), h("div.disclosed", controls));
}
