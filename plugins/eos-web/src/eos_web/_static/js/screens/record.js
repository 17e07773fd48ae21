// One experience: its claims with their proof, and what can be done to it as a whole.

import { api } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language/translate.js";
import { factsOf, fieldName } from "../language/words.js";
import { go, linkTo, refresh } from "../navigation.js";
import { button, linkButton } from "../parts/buttons.js";
import { card, chips, pageHeader } from "../parts/page.js";
import { evidenceList, proofBar, proofLegend } from "../parts/proof.js";
import { generalEvidence, recordBadges } from "../parts/record-parts.js";
import { pickRecord } from "../record/record-picker.js";
import { callout } from "../parts/states.js";
import { toastWithUndo } from "../parts/toast.js";
import { audienceCard, jobActions, projectList } from "../record/aside.js";
import { recordBody } from "../record/body.js";
import { ownerControls } from "../record/owner.js";

export async function recordScreen({ id, query, whenShown }) {
  const record = await api.get(`archive/records/${id}`);
  const owner = ownerControls(record);
  const body = recordBody(record, { marked: query.claim, owner });
  const general = generalEvidence(record);
  const labels = ["technology", "tags"].filter((name) => record[name].length);
  whenShown(
    () =>
      owner.restoreFocus() || body.querySelector(".marked")?.scrollIntoView({ block: "center" }),
  );
  return [
    pageHeader({
      back: [t("Experiences"), "/records"],
      title: record.title,
      lead: [factsOf(record), recordBadges(record), jobLink(record.job)],
      actions: [
        linkButton(t("Verify"), "/verify", { icon: "shield", query: { id: record.id } }),
        linkButton(t("Edit"), `/edit/${record.id}`, { kind: "primary", icon: "pencil" }),
      ],
    }),
    reviewPrompt(record),
    h(
      "div.with-aside",
      h("div.stack", body.hasChildNodes() && card(null, body), projectList(record)),
      h(
        "div.stack",
        audienceCard(record),
        record.claims.length > 0 && proofCard(record),
        labels.map((name) => card(fieldName(name), chips(record[name]))),
        general.length > 0 && card(t("Evidence for the whole"), evidenceList(general, 5)),
        upkeep(record),
      ),
    ),
  ];
}

const jobLink = (job) =>
  job && h("a", { href: linkTo(`/records/${job.id}`) }, t("Belongs to “{title}”", job));

function reviewPrompt(record) {
  const isDraft = record.status === "draft";
  if (!record.waits) return null;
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

  async function remove() {
    const { operation } = await api.delete(path);
    const text = t("Deleted “{title}”.", { title: record.title });
    toastWithUndo(text, operation, () => go(`/records/${record.id}`));
    go("/records");
  }

  return h(
    "div.menu",
    jobActions(record),
    record.regroup && regroupLink(record.regroup),
    button(t("Merge another into this"), () => openMerge(record), { kind: "quiet", icon: "merge" }),
    button(t("Delete"), remove, { kind: "quiet.danger", icon: "trash" }),
  );
}

/** An import with its preview, so nothing changes before the user has seen the new themes. */
function regroupLink({ source, options }) {
  const flags = Object.entries(options).map(([name, value]) => [name, [value].flat().join("\n")]);
  const query = { ...Object.fromEntries(flags), source, regroup: true };
  return linkButton(t("Group its work afresh"), "/import", {
    kind: "quiet",
    icon: "repeat",
    query,
  });
}

function openMerge(record) {
  async function absorb(other) {
    const reply = await api.post(`archive/records/${record.id}/merge`, { other: other.id });
    const done = t("Merged “{title}” into this.", { title: other.title });
    toastWithUndo([done, ...reply.notices.map(({ text }) => text)].join(" "), reply.operation);
    refresh();
  }

  async function likely() {
    const [alike, recent] = await Promise.all([
      api.get("archive/search", { text: record.title.slice(0, 200) }).catch(() => ({ hits: [] })),
      api.get("archive/records", { limit: 20 }),
    ]);
    return [...alike.hits, ...recent.items];
  }

  const hint = t("Its claims and evidence move here. You can undo it.");
  pickRecord({ title: t("Merge another into this"), hint, except: record.id, likely }, absorb);
}
