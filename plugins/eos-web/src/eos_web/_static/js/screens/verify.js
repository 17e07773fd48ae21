// Check evidence: of every experience, or of the one in the address.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { formatNumber, fromServer, t } from "../language/translate.js";
import { verdictName } from "../language/words.js";
import { linkTo } from "../navigation.js";
import { button, outsideLink } from "../parts/buttons.js";
import { checkbox } from "../parts/fields.js";
import { followJob, progressPanel } from "../parts/job.js";
import { card, longList, pageHeader } from "../parts/page.js";
import { verdictBadge } from "../parts/proof.js";
import { callout, emptyState, failure, notices } from "../parts/states.js";

export async function verifyScreen({ query, signal }) {
  const record = query.id && (await api.get(`archive/records/${encodeURIComponent(query.id)}`));
  const form = { ids: record ? [record.id] : [], refresh: false };
  const outcome = h("div.stack");
  const progress = progressPanel(() => job.stop());
  // The last run may have been of other records, so one record's page waits for its own.
  let relevant = !record;
  const job = followJob("archive/verify", signal, (state) => {
    progress.update(state);
    relevant ||= state?.state === "running";
    fill(
      outcome,
      state &&
        relevant && [
          state.error && failure(state.error),
          state.state === "stopped" &&
            callout("info", t("Stopped. What was checked so far is kept.")),
          notices(state.notices),
          state.result && report(state.result),
        ],
    );
  });

  const start = (offline) => () => {
    relevant = true;
    return job.start({ ...form, offline });
  };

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
  ];
}

function report({ counts, doubts, unlisted }) {
  if (!Object.keys(counts).length) {
    return emptyState({
      icon: "shield",
      title: t("There is no evidence to check"),
      text: t("Import a repository, or attach a link to a claim."),
    });
  }
  const figures = ["ok", "broken", "unknown", "skipped"].map((verdict) =>
    h(
      counts[verdict] ? `div.figure.${verdict}` : "div.figure",
      h("dt", verdictName(verdict)),
      h("dd", formatNumber(counts[verdict] ?? 0)),
    ),
  );
  return [
    h("dl.figures", figures),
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
        h("span", fromServer(doubt.detail)),
      ),
    ),
    verdictBadge(doubt),
  );
}
