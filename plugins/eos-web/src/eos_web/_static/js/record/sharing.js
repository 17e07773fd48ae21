// Give a private record a public wording: each private line, with what readers get beside it.

import { api } from "../api.js";
import { fill, h, withCode } from "../dom.js";
import { t } from "../language/translate.js";
import { factsOf } from "../language/words.js";
import { button, guarded, linkButton } from "../parts/buttons.js";
import { checkbox, textArea, textInput } from "../parts/fields.js";
import { forget, kept } from "../parts/kept.js";
import { badge, card, chips, longList, pageHeader } from "../parts/page.js";
import { callout, emptyState, notices } from "../parts/states.js";
import { recordBody } from "./body.js";
import { change } from "./owner.js";

const CANDIDATES_SHOWN = 8;

/** @param {{ id: string }} screen */
export async function sharingScreen({ id }) {
  const path = `archive/records/${id}`;
  const [record, sharing] = await Promise.all([api.get(path), api.get(`${path}/sharing`)]);
  if (record.visibility !== "private") {
    return emptyState({
      level: 1,
      icon: "globe",
      title: t("“{title}” is public, so readers get its own words", record),
      actions: linkButton(t("Open the experience"), `/records/${id}`),
    });
  }
  /** @type {{ steps: { command: string[] }[] }[]} */
  const warnings = sharing.warnings;
  const elsewhere = warnings.map((notice) => ({
    ...notice,
    steps: notice.steps.filter(({ command }) => command[0] !== "share"),
  }));
  return [
    pageHeader({
      back: [record.title, `/records/${id}`],
      title: t("Share it in other words"),
      lead: t(
        "Readers get the words that you write here, the type, the period, the technologies and a count of the evidence. Nothing else leaves.",
      ),
    }),
    notices(elsewhere),
    wordingForm(record, sharing.candidates),
    readerCard(sharing),
  ];
}

/** @param {any} record @param {string[]} candidates */
function wordingForm(record, candidates) {
  const form = `share:${record.id}`;
  /** Only what was typed is kept, so a wording that changed elsewhere is not written back. */
  const typed = kept(form, { claims: {} });
  /** @type {Map<string, any>} */
  const byId = new Map(record.claims.map((/** @type {any} */ claim) => [claim.id, claim]));
  const claims = [...byId.values()].filter((claim) => claim.shared_as);
  const first = claims.length + CANDIDATES_SHOWN;
  claims.push(...candidates.flatMap((id) => byId.get(id) ?? []));
  const filter = { words: "" };
  const list = h("div");

  /** @param {unknown} own @param {string} label @param {Record<string, string>} values @param {string} key @param {string} saved */
  function pair(own, label, values, key, saved) {
    const attributes = {
      rows: 1,
      value: values[key] ?? saved,
      placeholder: t("Not shown"),
      "aria-label": label,
    };
    return h("li", h("div", own), textArea(values, key, attributes));
  }

  /** @param {any} claim */
  const claimPair = (claim) =>
    pair(
      [
        h("p.claim-text", withCode(claim.text)),
        h(
          "p.meta",
          claim.theme && h("span", claim.theme),
          claim.date,
          claim.private && badge("neutral", t("Hidden"), "lock"),
        ),
      ],
      t("Public wording of: {text}", claim),
      typed.claims,
      claim.id,
      claim.shared_as,
    );

  /** What was typed is saved too, so it is never filtered or folded away. */
  function drawList() {
    const words = filter.words.trim().toLowerCase();
    const shown = claims.filter(
      (claim) => typed.claims[claim.id] || claim.text.toLowerCase().includes(words),
    );
    const last = shown.findLastIndex((claim) => typed.claims[claim.id]);
    fill(list, longList("ul.wordings", shown, claimPair, Math.max(first, last + 1)));
  }

  function save() {
    const changes = [
      ...Object.entries(typed.claims)
        .filter(([claim]) => byId.has(claim))
        .map(([claim, text]) => ({ do: "share", claim, text })),
      ...("under" in typed && record.job ? [{ do: "share-under-parent", under: typed.under }] : []),
      ...("title" in typed ? [{ do: "share", text: typed.title }] : []),
    ];
    return change(record, changes, t("Saved."), () => forget(form));
  }

  const stop = () =>
    change(record, [{ do: "share", text: "" }], t("It is no longer shared."), () => forget(form));
  const under =
    record.job &&
    checkbox(typed, "under", t("Show it under “{title}”", record.job), {
      hint: t("Readers then know who it was for."),
    });
  if (under) under.querySelector("input").checked = typed.under ?? record.shared_under_parent;
  const search = textInput(filter, "words", {
    type: "search",
    "aria-label": t("Filter"),
    placeholder: t("Filter"),
  });
  search.addEventListener("input", drawList);
  search.addEventListener(
    "keydown",
    (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault(),
  );
  drawList();
  return h(
    "form.card",
    { onsubmit: guarded(save) },
    h(
      "ul.wordings",
      h(
        "li.sides",
        h("h2.eyebrow", t("Private: only you")),
        h("h2.eyebrow", t("Public: what readers get")),
      ),
      pair(h("strong", record.title), t("Public title"), typed, "title", record.shared_as),
    ),
    under,
    claims.length > first && search,
    list,
    h(
      "div.actions.sticky-foot",
      button(t("Save"), null, { kind: "primary" }),
      record.shared_as && button(t("Stop sharing"), stop),
    ),
  );
}

/** @param {{ shown: any, job: string }} sharing */
function readerCard({ shown, job }) {
  if (!shown) return callout("info", h("p", t("Readers get nothing until it has a public title.")));
  return card(
    null,
    h("h2.eyebrow", t("As a reader gets it")),
    h("div", h("h3", shown.title), h("p.meta", [job, factsOf(shown)].filter(Boolean).join(" · "))),
    chips(shown.technology),
    recordBody(shown, { level: 4 }),
  );
}
