// Check evidence: of every experience, or of the one in the address.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { formatNumber, formatTime, t } from "../language/translate.js";
import { verdictName } from "../language/words.js";
import { linkTo } from "../navigation.js";
import { button, outsideLink } from "../parts/buttons.js";
import { checkbox } from "../parts/fields.js";
import { followJob, progressPanel } from "../parts/job.js";
import { kept } from "../parts/kept.js";
import { card, longList, pageHeader } from "../parts/page.js";
import { verdictBadge } from "../parts/proof.js";
import { callout, emptyState, eventually, failure, notices } from "../parts/states.js";

export async function verifyScreen({ query, signal }) {
  const record = query.id && (await api.get(`archive/records/${encodeURIComponent(query.id)}`));
  const ids = record ? [record.id] : [];
  const form = kept("verify");
  const [outcome, verdicts] = [h("div.stack"), h("div.stack")];
  const progress = progressPanel(() => job.stop());
  let shownFor;
  const job = followJob("archive/verify", signal, (state) => {
    progress.update(state);
    // The last run may have been of other records.
    const isMine = state && String(state.asked ?? ids) === String(ids);
    fill(outcome, isMine && runNotes(state));
    const finished = state?.state === "running" ? (shownFor ?? "") : (state?.id ?? "");
    if (finished === shownFor) return;
    shownFor = finished;
    fill(verdicts, eventually(api.get("archive/verify/verdicts", { id: ids[0] }), report));
  });

  const start = (offline) => () => job.start({ ...form, ids, offline });

  await job.ready;
  return [
    pageHeader({
      back: record && [record.title, `/records/${record.id}`],
      title: t("Verify"),
      lead: record
        ? t("Check that the evidence of this experience exists, and is your own work.")
        : t("Check that your evidence exists, and is your own work."),
    }),
    card(
      null,
      h(
        "p",
        t("Commits and files are checked on this machine. A link is checked by asking its site."),
      ),
      checkbox(form, "refresh", t("Ask again about links that were checked lately")),
      h(
        "div.actions",
        button(t("Check everything"), start(false), { kind: "primary", icon: "shield" }),
        button(t("Check without the network"), start(true)),
      ),
    ),
    progress.element,
    outcome,
    verdicts,
  ];
}

function runNotes({ state, error, notices: said, result }) {
  const skipped = Object.entries(result?.skipped ?? {});
  return [
    error && failure(error),
    state === "stopped" && callout("info", t("Stopped. What was checked so far is kept.")),
    notices(said),
    skipped.length > 0 &&
      callout(
        "info",
        skipped.map(([reason, n]) =>
          h("p", t("The last run skipped {n}: {reason}", { n, reason })),
        ),
      ),
  ];
}

function checkedWhen(oldest, newest) {
  if (!newest) return t("Nothing has been checked yet.");
  const [first, last] = [formatTime(oldest), formatTime(newest)];
  return first === last
    ? t("As checked on {last}.", { last })
    : t("As checked between {first} and {last}.", { first, last });
}

function report({ counts, doubts, unlisted, oldest, newest }) {
  if (!Object.keys(counts).length) {
    return emptyState({
      icon: "shield",
      title: t("There is no evidence to check"),
      text: t("Import a repository, or attach a link to a claim."),
    });
  }
  const figures = ["ok", "broken", "foreign", "unknown", "unchecked"].map((verdict) =>
    h(
      counts[verdict] ? `div.figure.${verdict}` : "div.figure",
      h("dt", verdictName(verdict)),
      h("dd", formatNumber(counts[verdict] ?? 0)),
    ),
  );
  return [
    h("dl.figures.verdicts", figures),
    h("p.meta", checkedWhen(oldest, newest)),
    doubts.length > 0 && longList("ul.rows", doubts, doubtRow),
    unlisted > 0 &&
      h(
        "p.meta",
        t("{n} more are not listed. Verify one experience to see its own.", { n: unlisted }),
      ),
  ];
}

function doubtRow(doubt) {
  return h(
    "li.row.inert",
    h(
      "div.row-main",
      h("p", h("code", outsideLink(doubt.url, doubt.location))),
      h(
        "p.meta",
        h("a", { href: linkTo(`/records/${doubt.id}`) }, doubt.title),
        h("span", doubt.detail),
        h("span", doubt.checked_at?.slice(0, 10)),
      ),
    ),
    verdictBadge(doubt),
  );
}
