// Paste a job posting, see what the archive shows of it, and download the one page for it.

import { api } from "../api.js";
import { fill, h, withCode } from "../dom.js";
import { t } from "../language/translate.js";
import { linkTo } from "../navigation.js";
import { button, guarded } from "../parts/buttons.js";
import { saveFile } from "../parts/download.js";
import { field, textArea } from "../parts/fields.js";
import { kept } from "../parts/kept.js";
import { badge, card, pageHeader } from "../parts/page.js";
import { proofBadge } from "../parts/proof.js";
import { failure, loading, notices } from "../parts/states.js";

/**
 * @typedef {{ experience: string, title: string, claim: string | null, text: string, proof: string | null, date: string | null, private: boolean, draft: boolean }} Work
 * @typedef {{ requirement: string, status: string, optional: boolean, missing: string[], years: { text: string } | null, claims: Work[] }} Requirement
 */

export function postingScreen() {
  /** @type {{ text?: string, matched?: string }} */
  const form = kept("posting");
  const results = h("div.stack", { "aria-live": "polite" });
  let turn = 0;

  async function match() {
    const mine = ++turn;
    const posting = (form.matched = form.text ?? "");
    fill(results, loading());
    const content = await api
      .post("archive/match", { posting })
      .then((/** @type {any} */ reply) => report(reply.requirements, posting), failure);
    if (mine === turn) fill(results, content);
  }

  /** A result stands only beside the text that made it. */
  function oninput() {
    turn++;
    fill(results);
  }

  if (form.text && form.text === form.matched) match();
  return [
    pageHeader({
      title: t("Job posting"),
      lead: t("See which of its requirements your work shows. The posting stays on this machine."),
    }),
    h(
      "form.card.posting",
      { onsubmit: guarded(match), oninput },
      field(t("Paste the posting"), textArea(form, "text", { rows: 6, required: true })),
      h("div.actions", button(t("Compare"), null, { kind: "primary", icon: "search" })),
    ),
    results,
  ];
}

/** @param {Requirement[]} requirements @param {string} posting */
function report(requirements, posting) {
  const groups = [
    ["shown", "ok", t("Shown")],
    ["partial", "pending", t("Shown in part")],
    ["missing", "broken", t("Missing")],
  ].map(([status, kind, title]) => ({
    kind,
    title,
    rows: requirements.filter((each) => each.status === status),
  }));
  const remarks = h("div.stack");

  /** @param {string} format @param {object} [options] */
  async function download(format, options) {
    const file = await api.post(`archive/exports/${format}`, { options: { posting, ...options } });
    saveFile(file);
    const problems = file.problems.map((/** @type {string} */ text) => ({
      level: "error",
      text,
      steps: [],
    }));
    fill(remarks, notices([...problems, ...file.left_out, ...file.notices]));
  }

  return [
    card(
      t("One page for this posting"),
      h(
        "p.meta",
        groups.map(({ kind, title, rows }) => badge(kind, `${title} ${rows.length}`)),
      ),
      h(
        "p",
        t(
          "It leads with the work that answers the posting, and holds only what is confirmed and public.",
        ),
      ),
      h(
        "div.actions",
        button(t("Download as a web page"), () => download("html", { one_page: true }), {
          icon: "import",
        }),
        button(t("Download for Word"), () => download("docx"), { icon: "import" }),
      ),
      remarks,
    ),
    groups
      .toReversed()
      .map(
        ({ title, rows }) =>
          rows.length > 0 && card(title, h("ul.requirements", rows.map(requirementRow))),
      ),
  ];
}

/** @param {Requirement} requirement */
function requirementRow({ requirement, optional, missing, years, claims }) {
  return h(
    "li",
    h("p.row-title", requirement, optional && badge("neutral", t("Nice to have"))),
    years && h("p.meta", years.text),
    missing.length > 0 &&
      missing.join() !== requirement &&
      h("p.meta", t("Nothing shows: {words}", { words: missing.join(" · ") })),
    claims.length > 0 && h("ul.story", claims.map(workRow)),
  );
}

/** @param {Work} work */
const workRow = (work) =>
  h(
    "li",
    h(
      "a",
      { href: linkTo(`/records/${work.experience}`, { claim: work.claim }) },
      work.claim ? withCode(work.text) : work.title,
    ),
    h(
      "p.meta",
      h("span", work.claim ? work.title : work.text),
      work.date && h("span", work.date),
      work.proof && proofBadge(work.proof),
      work.private && badge("neutral", t("Private"), "lock"),
      work.draft && badge("pending", t("Draft")),
    ),
  );
