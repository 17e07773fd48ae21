// Review one experience: keep, reword, merge or drop its claims, and then confirm it.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { evidenceCount, factsOf } from "../language/words.js";
import { go, refresh } from "../navigation.js";
import { button, iconButton, linkButton } from "../parts/buttons.js";
import { chips, disclosure, pageHeader } from "../parts/page.js";
import { evidenceList } from "../parts/proof.js";
import { generalEvidence, recordBadges } from "../parts/record-parts.js";
import { callout, emptyState, failure } from "../parts/states.js";
import { toastFailure, toastWithUndo } from "../parts/toast.js";
import { versionsTable } from "../parts/versions.js";
import { Board } from "./board.js";
import { otherAdditions } from "./changes.js";
import { waitingRecords } from "./queue.js";

// By record: rewordings that could not be saved. Each stays until the user has settled it.
const unsaved = new Map();

export async function reviewScreen({ id, signal, whenShown }) {
  const record = await api.get(`archive/records/${id}`);
  if (!record.waits) return nothingWaits(record);
  const trouble = h("div.stack");
  const keys = new AbortController();

  function onfail(error, rewordings) {
    const typed = [...rewordings, ...board.typing].map(({ entry, text }) => ({
      claim: entry.saved,
      text,
    }));
    unsaved.set(id, [...(unsaved.get(id) ?? []), ...typed]);
    keys.abort();
    board.element.inert = true;
    if (signal.aborted) return toastFailure(error);
    if (error.status === 409) {
      toastFailure({
        detail: t(
          "Something changed elsewhere, so your last step was not saved. This is how it stands now.",
        ),
      });
      return refresh();
    }
    fill(trouble, failure(error, button(t("Try again"), refresh)), unsavedWords(record));
    scrollTo(0, 0);
  }

  async function onfinish({ discard, operation }) {
    const values = { title: record.title };
    const text = discard
      ? t("Refused the additions to “{title}”.", values)
      : t("Confirmed “{title}”.", values);
    await moveOn(text, operation, `/records/${id}`);
  }

  async function deleteDraft() {
    await board.session.settled();
    const { operation } = await api.delete(`archive/records/${id}`);
    await moveOn(t("Deleted “{title}”.", { title: record.title }), operation, "/review");
  }

  async function refuse(names) {
    board.leave();
    await board.session.settled();
    const reply = await api.post(`archive/records/${id}/refuse`, { names }).finally(refresh);
    toastWithUndo(t("Refused."), reply.operation);
  }

  /** To the next record that waits, or to `last` when there is none. */
  async function moveOn(text, operation, last) {
    toastWithUndo(text, operation, () => go(`/review/${id}`));
    const [next] = (await waitingRecords(1)).items;
    go(next ? `/review/${next.id}` : last);
  }

  const board = new Board(record, { signal: keys.signal, onfail, onfinish });
  signal.addEventListener("abort", () => {
    keys.abort();
    board.leave();
  });
  // A fresh review starts at the top of the page, and a resumed one where it was left.
  const resumed = board.cursor.current !== board.cursor.shown[0];
  whenShown(() => board.focus({ scroll: resumed && !unsaved.get(id)?.length }));
  fill(trouble, unsavedWords(record));
  return [
    pageHeader({
      back: [t("Review"), "/review"],
      title: record.title,
      lead: [factsOf(record), recordBadges(record)],
      actions: [
        record.status === "draft" && iconButton("trash", t("Delete this draft"), deleteDraft),
        linkButton(t("Edit the details"), `/edit/${id}`, {
          icon: "pencil",
          query: { back: "review" },
        }),
      ],
    }),
    trouble,
    record.status === "draft" ? draftDetails(record) : otherAdditions(record, refuse),
    board.element,
  ];
}

const nothingWaits = (record) => [
  emptyState({
    level: 1,
    icon: "check",
    title: t("Nothing waits in “{title}”", record),
    actions: [
      linkButton(t("Open the experience"), `/records/${record.id}`, { kind: "primary" }),
      linkButton(t("Review"), "/review"),
    ],
  }),
  unsavedWords(record),
];

/** Confirming a draft publishes these too, so they are on the page. */
function draftDetails(record) {
  const general = generalEvidence(record);
  return h(
    "div.stack.intro",
    [record.description, record.context].map((text) => text && h("p.prose", text)),
    record.part && h("p.meta", record.part),
    chips([...record.technology, ...record.tags]),
    general.length > 0 &&
      disclosure([t("Evidence for the whole"), " · ", evidenceCount(general.length)], () =>
        evidenceList(general),
      ),
  );
}

function unsavedWords(record) {
  const list = unsaved.get(record.id) ?? [];
  if (!list.length) return null;

  const rows = list.map((item) => {
    const theirs = record.claims.find((claim) => claim.id === item.claim.id);
    const forget = () => {
      unsaved.set(
        record.id,
        list.filter((other) => other !== item),
      );
      refresh();
    };
    async function save() {
      const change = {
        do: theirs ? "reword" : "add",
        claim: item.claim.id,
        field: item.claim.field,
        text: item.text,
      };
      await api
        .patch(`archive/records/${record.id}`, { revision: record.revision, changes: [change] })
        .then(forget, (error) => (error.status === 409 ? refresh() : Promise.reject(error)));
    }
    const actions = [
      button(t("Use mine"), save, { kind: "small" }),
      button(t("Use theirs"), forget, { kind: "small" }),
    ];
    return { label: t("Claim"), versions: [item.text, theirs?.text], actions };
  });
  return callout(
    "warning",
    h("p", h("strong", t("Your wording was not saved, and is kept here."))),
    versionsTable([t("Your version"), t("The saved version")], rows),
  );
}
