// The shape of a career as charts, and lint's findings as a to-do list.

import { api } from "../api.js";
import { h } from "../dom.js";
import { formatNumber, t, tn } from "../language/translate.js";
import { recordCount } from "../language/words.js";
import { refresh } from "../navigation.js";
import { button, linkButton } from "../parts/buttons.js";
import { coverageChart, skillTimeline } from "../parts/charts.js";
import { card, disclosure, longList, pageHeader } from "../parts/page.js";
import { proofBar, proofLegend } from "../parts/proof.js";
import { emptyState, eventually, failure } from "../parts/states.js";
import { toastWithUndo } from "../parts/toast.js";

const report = (name) => api.get(`archive/insights/${name}`);

export async function insightsScreen() {
  const header = pageHeader({
    title: t("Insights"),
    lead: t("What your archive shows, and what a sceptical reader would ask about."),
  });
  const stats = await report("stats").catch((error) => ({ error }));
  if (stats.error) return [header, failure(stats.error)];
  if (!stats.records) {
    const actions = linkButton(t("Import"), "/import", { kind: "primary", icon: "import" });
    return [
      header,
      emptyState({ icon: "chart", title: t("There is nothing to draw yet"), actions }),
    ];
  }
  const profile = report("profile");
  return [
    header,
    figures(stats),
    card(t("Skills over time"), eventually(profile, skills)),
    h(
      "div.with-aside",
      card(t("Evidence coverage by year"), eventually(profile, coverage)),
      card(t("Proof"), proofBar(stats.claims), proofLegend(stats.claims)),
    ),
    card(t("To do"), eventually(report("lint"), todo)),
  ];
}

function figures({ records, claims, evidence }) {
  const backed = Math.floor((100 * (claims.verified + claims.linked)) / (claims.total || 1));
  const figure = (label, value) => h("div.figure", h("dt", label), h("dd", value));
  return h(
    "dl.figures",
    figure(t("Experiences"), formatNumber(records)),
    figure(t("Claims"), formatNumber(claims.total)),
    figure(t("Evidence"), formatNumber(evidence)),
    figure(t("Claims with evidence"), `${backed}%`),
  );
}

function skills({ skills: list, pairs, undated }) {
  const together = pairs.map(({ technologies, records }) =>
    h("li", { title: recordCount(records) }, technologies.join(" + ")),
  );
  const dated = list.filter(({ spans, within }) => spans.length || within.length);
  return [
    dated.length
      ? skillTimeline(dated)
      : h("p.meta", t("Give your experiences dates and technologies, and they appear here.")),
    undated > 0 &&
      h(
        "p.meta",
        tn(undated, "{n} undated experience is left out.", "{n} undated experiences are left out."),
      ),
    pairs.length > 0 && [h("h3.eyebrow", t("Used together")), h("ul.chips", together)],
  ];
}

function coverage({ coverage_by_year: years }) {
  const drawn = years.filter(({ claims }) => claims.total);
  return drawn.length ? coverageChart(drawn) : h("p.meta", t("No claim has a date yet."));
}

function todo({ findings, rules }) {
  if (!findings.length) return h("p.meta", t("Nothing to do: no doubts were found."));
  const groups = Map.groupBy(findings, (finding) => finding.rule);
  return [...groups].map(([rule, group]) =>
    disclosure(
      [h("strong", rules[rule]), h("span.count", formatNumber(group.length))],
      () => longList("ul.tasks", group, taskRow, 5),
      true,
    ),
  );
}

function taskRow(finding) {
  const { title, text, message } = finding;
  return h(
    "li",
    h("div", h("p", text ?? title), h("p.meta", text && `${title} · `, message)),
    wayToMend(finding),
  );
}

/** A step that needs no words of the user's is done at once. Any other opens on its place. */
function wayToMend({ experience: id, claim, field, evidence, other, message, step }) {
  const [verb, ...words] = step.command;
  const doer = (path, body) =>
    button(step.label, async () => {
      toastWithUndo(t("Saved."), (await api.post(path, body)).operation);
      refresh();
    });
  if (verb === "merge") return doer(`archive/records/${id}/merge`, { other });
  if (verb === "suggest-links") return doer("archive/insights/links", { link: words.at(-1) });
  if (verb === "confirm") return linkButton(t("Review"), `/review/${id}`);
  if (verb === "verify") return linkButton(t("Verify"), "/verify", { query: { id } });
  const place = verb === "add-item" ? { add: field } : { claim, field, evidence };
  return linkButton(t("Mend"), `/edit/${id}`, {
    query: { ...place, why: message, back: "insights" },
  });
}
