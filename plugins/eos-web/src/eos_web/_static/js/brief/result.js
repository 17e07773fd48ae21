// A finished brief: its findings in the archive's words, and apart from them the model's draft.

import { h, withCode } from "../dom.js";
import { t } from "../language/translate.js";
import { button, guarded } from "../parts/buttons.js";
import { saveText } from "../parts/download.js";
import { icon } from "../parts/icons.js";
import { badge } from "../parts/page.js";
import { proofBadge } from "../parts/proof.js";
import { callout } from "../parts/states.js";
import { toast } from "../parts/toast.js";
import { openSource } from "./source.js";

const quoted = (words) => words.map((word) => `“${word}”`).join(" ");

function findingRow(space, quote, partial) {
  const citation = h(
    "button.citation",
    { type: "button", onclick: guarded(() => openSource(space, quote.experience_id, quote)) },
    icon("file"),
    quote.title,
  );
  return h(
    "li",
    h("p", withCode(quote.text)),
    quote.about && h("p.meta", t("About “{work}”", { work: quote.about })),
    quote.detail && h("p.detail", withCode(quote.detail)),
    h(
      "p.meta",
      proofBadge(quote.proof),
      partial && badge("neutral", t("Partial match")),
      citation,
      h("span", [quote.organization, quote.date, quote.backing].filter(Boolean).join(" · ")),
    ),
  );
}

/** The server counts characters, where a JavaScript string would count an emoji as two. */
function draftSentence({ text, added, findings }) {
  const characters = [...text];
  const between = (from, to) => characters.slice(from, to).join("");
  const parts = added.map(([start, end], at) => [
    between(added[at - 1]?.[1] ?? 0, start),
    h("mark", between(start, end)),
  ]);
  return h(
    "p",
    parts,
    between(added.at(-1)?.[1] ?? 0),
    " ",
    h("small", `[${findings.join(", ")}]`),
  );
}

function withheldNote({ reason, statement, findings }, statements) {
  const sources = findings.map((number) => statements[number - 1].text);
  return callout(
    "warning",
    h("p", h("strong", t("A sentence was left out.")), " ", reason),
    statement &&
      h(
        "dl.comparison",
        h("dt", t("The model said")),
        h("dd", h("s", statement)),
        h("dt", t("The source says")),
        h("dd", sources.join("\n")),
      ),
  );
}

function draftPanel({ draft, withheld, statements }) {
  if (!draft.length && !withheld.length) return null;
  return h(
    "div.suggestions.draft",
    h("h3.eyebrow", t("Draft: the model's proposal, not findings")),
    draft.map(draftSentence),
    draft.some(({ added }) => added.length) &&
      h("small", t("Check the highlighted words, which the findings lack.")),
    withheld.map((each) => withheldNote(each, statements)),
  );
}

function opening({ status, statements, closest, looked_for: wanted, missing }) {
  if (status !== "complete") return null;
  if (statements.length) {
    return missing.length > 0 && t("Nothing found mentions {words}.", { words: quoted(missing) });
  }
  if (closest.length) return t("The model chose nothing as an answer.");
  return wanted.length
    ? t("Nothing was found. Looked for {words}.", { words: quoted(wanted) })
    : t("Nothing in the archive supports an answer.");
}

function takeAway({ markdown }) {
  async function copy() {
    await navigator.clipboard.writeText(markdown);
    toast(t("Copied."));
  }
  const download = () => saveText("brief.md", markdown);
  return h(
    "div.actions",
    button(t("Copy"), copy),
    button(t("Download"), download, { icon: "import" }),
  );
}

const suggestionList = (title, texts) =>
  texts.length > 0 &&
  h(
    "div",
    h("h3.eyebrow", title),
    h(
      "ul.bullets",
      texts.map((text) => h("li", text)),
    ),
  );

export function briefResult(space, brief) {
  const findings = brief.statements.map((each) => findingRow(space, each.sources[0], each.partial));
  const closest = brief.closest.map((quote) => findingRow(space, quote));
  const remark = opening(brief);
  const suggestions = [
    suggestionList(t("Gaps"), brief.gaps),
    suggestionList(t("What to do next"), brief.next_actions),
  ];
  return [
    remark && callout("info", h("p", remark)),
    findings.length > 0 && [
      h("h3.eyebrow", t("Findings, in the archive's own words")),
      h("ol.statements.numbered", findings),
    ],
    closest.length > 0 && [h("h3.eyebrow", t("The closest matches")), h("ol.statements", closest)],
    draftPanel(brief),
    suggestions.some(Boolean) &&
      h(
        "div.suggestions",
        h("div.columns", suggestions),
        h("small", t("These are the model's suggestions, not findings.")),
      ),
    brief.notes.map((note) => h("p.meta", note)),
    brief.status === "complete" && takeAway(brief),
  ];
}
