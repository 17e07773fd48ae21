// The latest operations, wherever they were made. The newest that stands can be undone.

import { api } from "../api.js";
import { h } from "../dom.js";
import { formatTime, fromServer, t } from "../language/translate.js";
import { fieldName } from "../language/words.js";
import { refresh } from "../navigation.js";
import { button } from "../parts/buttons.js";
import { badge, pageHeader } from "../parts/page.js";
import { emptyState } from "../parts/states.js";
import { toast } from "../parts/toast.js";

export async function historyScreen() {
  const operations = await api.get("archive/history");
  const newest = operations.find((operation) => !operation.undone);
  return [
    pageHeader({
      title: t("History"),
      lead: t("The latest changes, made here or in the terminal. Undo walks back one at a time."),
    }),
    operations.length
      ? h(
          "ol.rows",
          operations.map((operation) => operationRow(operation, operation === newest)),
        )
      : emptyState({ icon: "clock", title: t("Nothing has changed yet") }),
  ];
}

function operationRow({ id, at, summary, undone, records, changes }, isNewest) {
  async function undo() {
    await api.post("archive/undo", { operation: id }).finally(refresh);
    toast(t("Undone."));
  }
  const unlisted = records - changes.length;
  return h(
    "li.row.inert",
    h(
      "div.row-main",
      h(
        "p.meta",
        badge("neutral", fromServer(summary)),
        h("time", { datetime: at }, formatTime(at)),
        undone && badge("pending", t("Undone")),
      ),
      changes.map(({ title, details }) => [
        h("p.row-title", title),
        h(
          "ul.bullets",
          details.map((detail) => h("li", readable(detail))),
        ),
      ]),
      unlisted > 0 && h("p.meta", t("and {n} more", { n: unlisted })),
    ),
    isNewest && button(t("Undo"), undo, { icon: "undo" }),
  );
}

/** The core writes `field: what happened`, with the field's name as it is in the file. */
function readable(detail) {
  const [, name, change] = detail.match(/^(?:period\.)?(\w+): (.*)$/s) ?? [];
  return name ? `${fieldName(name)} · ${fromServer(change)}` : fromServer(detail);
}
