// The experiences that wait for the user: drafts, and those with pending additions.

import { api } from "../api.js";
import { h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { linkTo, refresh } from "../navigation.js";
import { button, linkButton, singleClick } from "../parts/buttons.js";
import { longList, pageHeader } from "../parts/page.js";
import { summaryRow } from "../parts/record-parts.js";
import { emptyState } from "../parts/states.js";
import { toastWithUndo } from "../parts/toast.js";

export const waitingRecords = (limit) => api.get("archive/records", { waiting: true, limit });

export async function queueScreen() {
  const { total, items } = await waitingRecords(1000);

  async function confirmAll() {
    const revisions = Object.fromEntries(items.map(({ id, revision }) => [id, revision]));
    const { changed, operation } = await api
      .post("archive/confirm", { revisions })
      .finally(refresh);
    toastWithUndo(
      tn(changed, "Confirmed {n} experience.", "Confirmed {n} experiences."),
      operation,
    );
  }

  const header = pageHeader({
    title: t("Review"),
    lead: t("Imports only propose. Nothing reaches an export or a brief until you confirm it."),
    actions: total > 0 && [
      button(t("Confirm {n} without review", { n: items.length }), singleClick(confirmAll)),
      linkButton(t("Start reviewing"), `/review/${items[0].id}`, { kind: "primary" }),
    ],
  });
  if (total) {
    return [
      header,
      longList("ul.rows", items, (item) => summaryRow(item, linkTo(`/review/${item.id}`))),
    ];
  }
  return [
    header,
    emptyState({
      icon: "check",
      title: t("Nothing waits for you"),
      text: t("New imports appear here as drafts."),
      actions: [
        linkButton(t("Import"), "/import", { icon: "import" }),
        linkButton(t("Export"), "/export", { icon: "export" }),
      ],
    }),
  ];
}
