// One experience: its claims with their proof, and what can be done to it as a whole.

import { api } from "../api.js";
import { debounce, fill, h } from "../dom.js";
import { fromServer, t } from "../language/translate.js";
import { factsOf, fieldName } from "../language/words.js";
import { go, refresh } from "../navigation.js";
import { button, linkButton } from "../parts/buttons.js";
import { field, textInput } from "../parts/fields.js";
import { card, chips, openDialog, pageHeader } from "../parts/page.js";
import { evidenceList, proofBar, proofLegend } from "../parts/proof.js";
import { generalEvidence, recordBadges, recordBody } from "../parts/record-parts.js";
import { callout, failure } from "../parts/states.js";
import { toastWithUndo } from "../parts/toast.js";

export async function recordScreen({ id, query, whenShown }) {
  const record = await api.get(`archive/records/${id}`);
  const body = recordBody(record, query.claim);
  const general = generalEvidence(record);
  const labels = ["technology", "tags"].filter((name) => record[name].length);
  whenShown(() => body.querySelector(".marked")?.scrollIntoView({ block: "center" }));
  return [
    pageHeader({
      back: [t("Experiences"), "/records"],
      title: record.title,
      lead: [factsOf(record), recordBadges(record)],
      actions: [
        linkButton(t("Verify"), "/verify", { icon: "shield", query: { id: record.id } }),
        linkButton(t("Edit"), `/edit/${record.id}`, { kind: "primary", icon: "pencil" }),
      ],
    }),
    reviewPrompt(record),
    h(
      "div.with-aside",
      card(null, body),
      h(
        "div.stack",
        proofCard(record),
        labels.map((name) => card(fieldName(name), chips(record[name]))),
        general.length > 0 && card(t("Evidence for the whole"), evidenceList(general, 5)),
        upkeep(record),
      ),
    ),
  ];
}

function reviewPrompt(record) {
  const isDraft = record.status === "draft";
  const additions = [...record.claims, ...record.evidence].some((each) => each.pending);
  if (!isDraft && !additions && !record.proposals.length) return null;
  const text = isDraft
    ? t("This is a draft. It stays out of exports and briefs until you confirm it.")
    : t("There are additions here that wait for your yes or no.");
  return callout(
    "warning",
    h("div.beside", h("p", text), linkButton(t("Review"), `/review/${record.id}`)),
  );
}

function proofCard(record) {
  const counts = {};
  for (const { proof, pending } of record.claims) {
    if (!pending) counts[proof] = (counts[proof] ?? 0) + 1;
  }
  return card(t("Proof"), proofBar(counts), proofLegend(counts));
}

function upkeep(record) {
  const path = `archive/records/${record.id}`;
  const isPrivate = record.visibility === "private";

  async function switchVisibility() {
    const changes = [{ do: "set", key: "visibility", value: isPrivate ? "public" : "private" }];
    const { operation } = await api
      .patch(path, { revision: record.revision, changes })
      .finally(refresh);
    toastWithUndo(isPrivate ? t("It is public now.") : t("It is private now."), operation);
  }

  async function remove() {
    const { operation } = await api.delete(path);
    const text = t("Deleted “{title}”.", { title: record.title });
    toastWithUndo(text, operation, () => go(`/records/${record.id}`));
    go("/records");
  }

  const visibility = isPrivate ? t("Make public") : t("Make private");
  return h(
    "div.menu",
    button(visibility, switchVisibility, { kind: "quiet", icon: isPrivate ? "globe" : "lock" }),
    button(t("Merge another into this"), () => openMerge(record), { kind: "quiet", icon: "merge" }),
    button(t("Delete"), remove, { kind: "quiet.danger", icon: "trash" }),
  );
}

function openMerge(record) {
  const values = { text: record.title.slice(0, 200) };
  const candidates = h("div.menu");

  async function absorb(other) {
    close();
    const reply = await api.post(`archive/records/${record.id}/merge`, { other: other.id });
    const done = t("Merged “{title}” into this.", { title: other.title });
    toastWithUndo([done, ...reply.notices.map(fromServer)].join(" "), reply.operation);
    refresh();
  }

  async function find() {
    const text = values.text.trim();
    const found = text
      ? (await api.get("archive/search", { text })).hits
      : (await api.get("archive/records", { limit: 20 })).items;
    const others = found.filter((other) => other.id !== record.id);
    if (!others.length) return h("p.meta", t("Nothing matches"));
    return others.map((other) =>
      button(other.title, () => absorb(other), { kind: "quiet", icon: "merge" }),
    );
  }

  const update = async () => fill(candidates, await find().catch(failure));
  const search = textInput(values, "text", { type: "search" });
  search.addEventListener("input", debounce(update, 200));
  const hint = t("Its claims and evidence move here. You can undo it.");
  const close = openDialog(
    t("Merge another into this"),
    field(t("Search"), search, { hint }),
    candidates,
  );
  search.select();
  update();
}
