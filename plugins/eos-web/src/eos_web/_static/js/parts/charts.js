// Charts made of plain elements, so that they follow the theme and a screen reader can read them.

import { h } from "../dom.js";
import { formatNumber, t, tn } from "../language/translate.js";
import { longList } from "./page.js";
import { proofBar } from "./proof.js";

const MOST_TICKS = 6;

const monthNumber = (month) => Number(month.slice(0, 4)) * 12 + Number(month.slice(5, 7)) - 1;

function duration({ months, approximate }) {
  const text =
    months < 24
      ? tn(months, "{n} month", "{n} months")
      : t("{n} years", { n: Math.floor(months / 1.2) / 10 });
  return approximate ? `≈ ${text}` : text;
}

/** One line for each skill, with a bar for each stretch in which it was used.
 * A faint one is the period of a record that has no dates for the skill. */
export function skillTimeline(skills) {
  const months = skills
    .flatMap((skill) => [...skill.spans, ...skill.within].flat().map(monthNumber))
    .sort((a, b) => a - b);
  const firstYear = Math.floor(months[0] / 12);
  const spanned = Math.floor(months.at(-1) / 12) + 1 - firstYear;
  const yearsPerTick = Math.ceil(spanned / MOST_TICKS);
  const ticks = Math.ceil(spanned / yearsPerTick);
  const share = (length) => `${(100 * length) / (ticks * yearsPerTick * 12)}%`;

  const bar = (selector, [first, last]) =>
    h(selector, {
      vars: {
        from: share(monthNumber(first) - firstYear * 12),
        length: share(monthNumber(last) - monthNumber(first) + 1),
      },
    });

  const line = (skill) => {
    const label = skill.years;
    const bars = [
      skill.within.map((span) => bar("span.within", span)),
      skill.spans.map((span) => bar("span", span)),
    ];
    return h(
      "li",
      h("span.name", { title: skill.name }, skill.name),
      h("span.track", { role: "img", "aria-label": label, title: label }, bars),
      h("small", skill.months ? duration(skill) : skill.years),
    );
  };

  const years = Array.from({ length: ticks }, (_, n) =>
    h("span", String(firstYear + n * yearsPerTick)),
  );
  return h(
    "div.timeline",
    { vars: { ticks } },
    h("div.axis", { "aria-hidden": true }, h("div", years)),
    longList("ul", skills, line, 12),
  );
}

/** One column for each year, as tall as its claims, and divided by their proof. */
export function coverageChart(years) {
  const most = Math.max(...years.map(({ claims }) => claims.total));
  const column = ({ year, claims }) =>
    h(
      "li",
      { vars: { height: claims.total / most } },
      h("small", formatNumber(claims.total)),
      proofBar(claims),
      h("span", String(year)),
    );
  const label = t("Evidence coverage by year");
  return h("ol.coverage", { tabindex: 0, "aria-label": label }, years.map(column));
}
