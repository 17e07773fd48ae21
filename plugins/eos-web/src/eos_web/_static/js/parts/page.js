// The pieces that screens are laid out with.

import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { linkTo } from "../navigation.js";
import { button } from "./buttons.js";
import { icon } from "./icons.js";

/** `back` is `[label, path]`. */
export function pageHeader({ title, lead, actions, back }) {
  return h(
    "header.page-header",
    back && h("a.back", { href: linkTo(back[1]) }, icon("back"), back[0]),
    h("div.heading", h("h1", title), lead && h("p.lead", lead)),
    actions && h("div.actions", actions),
  );
}

export const card = (title, ...content) => h("section.card", title && h("h2", title), content);

export const badge = (kind, text, picture) =>
  h(`span.badge.${kind}`, picture && icon(picture), text);

export function chips(labels, most = Infinity) {
  const more = labels.length - most;
  const shown = [...labels.slice(0, most), ...(more > 0 ? [`+${more}`] : [])];
  return (
    shown.length > 0 &&
    h(
      "ul.chips",
      shown.map((label) => h("li", label)),
    )
  );
}

/** A disclosure whose content is made when it is first opened. */
export function disclosure(summary, makeContent, open = false) {
  const content = h("div.disclosed", open && makeContent());
  const ontoggle = () => content.firstChild || fill(content, makeContent());
  return h("details", { open, ontoggle }, h("summary", summary), content);
}

/** A list that starts with its `first` items, and grows on request. */
export function longList(selector, items, draw, first = 50) {
  const list = h(selector);
  const footer = h("div.more");
  const extend = (number) => {
    const from = list.children.length;
    list.append(...items.slice(from, from + number).map((item) => draw(item)));
    const left = items.length - list.children.length;
    const label = t("Show more ({n} left)", { n: left });
    fill(footer, left > 0 && button(label, () => extend(300), { kind: "quiet" }));
  };
  extend(first);
  return [list, footer];
}

/** On a narrow screen, what a choice leads to is no longer beside it, and may be out of sight. */
export function revealIfStacked(element) {
  if (matchMedia("(width <= 1080px)").matches) element.scrollIntoView();
}

/** Opens a modal dialog, and returns the function that closes it. */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: (event) => event.target === dialog && close(),
    },
    h("header", h("h2", title), button(t("Close"), close, { kind: "quiet" })),
    h("div.stack", { tabindex: 0 }, content),
  );
  addEventListener("hashchange", close, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return close;
}
