// Two versions of the same things, side by side.

import { h } from "../dom.js";
import { t } from "../language/translate.js";

/** Each row is `{ label, versions: [left, right], actions }`. */
export function versionsTable(headings, rows) {
  const cell = (text, at) =>
    h(
      "div.version",
      h("small", headings[at]),
      text ? h("p.prose", text) : h("p.meta", t("(nothing)")),
    );
  return h(
    "ul.versions",
    rows.map(({ label, versions, actions }) =>
      h("li", h("strong", label), versions.map(cell), actions && h("div.actions", actions)),
    ),
  );
}
