// The latest operations, wherever they were made. The newest that stands can be undone.

import { api } from "../api.js";
import { h } from "../dom.js";
import { formatTime, t } from "../language/translate.js";
import { refresh } from "../navigation.js";
import { button } from "../parts/buttons.js";
import { badge, openDialog, pageHeader } from "../parts/page.js";
import { emptyState } from "../parts/states.js";
import { toast, toastWithUndo } from "../parts/toast.js";
import { settingName } from "./settings.js";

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

/** The core names a setting by its key, and the page by its label. */
function operationName({ summary, title }) {
  const [verb, , key] = summary.split(" ");
  return verb === "config" ? `${t("Changed a setting")} · ${settingName(key)}` : title;
}

/** An undo that reaches other machines, or shows what was hidden, is described before it is done. */
async function undoWithCare({ id, summary }) {
  async function undo() {
    await api.post("archive/undo", { operation: id }).finally(refresh);
    toast(t("Undone."));
  }
  const reveals = Object.entries(await api.get("archive/undo"));
  const ofSync = summary.startsWith("sync");
  if (!ofSync && !reveals.length) return undo();
  const close = openDialog(
    t("Undo it?"),
    ofSync &&
      h("p", t("This takes back what a sync brought. The next sync does so on every machine.")),
    reveals.map(([title, lines]) => [
      h("p", t("This shows more of {title}, by taking back:", { title })),
      bullets(lines),
    ]),
    h(
      "div.actions",
      button(t("Undo"), () => undo().finally(close), { kind: "primary" }),
    ),
  );
}

const bullets = (lines) =>
  h(
    "ul.bullets",
    lines.map((line) => h("li", line)),
  );

function operationRow(operation, isNewest) {
  const { number, at, undone, records, changes } = operation;
  async function restore({ id, title }) {
    const reply = await api.post("archive/history/restore", { id, number });
    const stays = reply.withheld.length > 0 && t("What you have hidden since stays hidden.");
    const text = [t("Restored “{title}”.", { title }), stays].filter(Boolean).join(" ");
    toastWithUndo(text, reply.operation);
    refresh();
  }
  const unlisted = records - changes.length;
  return h(
    "li.row.inert",
    h(
      "div.row-main",
      h(
        "p.meta",
        badge("neutral", operationName(operation)),
        h("time", { datetime: at }, formatTime(at)),
        undone && badge("pending", t("Undone")),
      ),
      changes.map((change) => [
        h("p.row-title", change.title),
        bullets(change.lines),
        change.restorable &&
          !isNewest &&
          !undone &&
          h(
            "div.actions",
            button(t("Bring it back as it was before this"), () => restore(change), {
              kind: "small",
            }),
          ),
      ]),
      unlisted > 0 && h("p.meta", t("and {n} more", { n: unlisted })),
    ),
    isNewest && button(t("Undo"), () => undoWithCare(operation), { icon: "undo" }),
  );
}
