// The claims of one field in the form: their words, their order and their evidence.

import { vocabulary } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { evidenceCount, fieldName } from "../language/words.js";
import { button, iconButton } from "../parts/buttons.js";
import { checkbox, field, select, textArea, textInput } from "../parts/fields.js";
import { choicesOf } from "../parts/filters.js";
import { disclosure } from "../parts/page.js";
import { BLANK_CLAIM, byId, newId } from "./draft.js";
import { evidenceEditor } from "./evidence.js";

const PROMPTS = {
  contribution: () => t("What did you do?"),
  challenge: () => t("What made it hard?"),
  solution: () => t("How did you solve it?"),
  result: () => t("What came of it?"),
};

/**
 * The lists on the page are the order. After each rearrangement the draft is read back from them,
 * so no row is drawn twice, and focus and open panels stay where they are.
 */
export function claimsEditor(state) {
  const { draft, base, mend } = state;
  const marked = mend.claim ?? draft.claims.find((c) => c.evidence.includes(mend.evidence))?.id;
  const claimOf = new WeakMap();
  const lists = new Map(vocabulary.claimFields.map((name) => [name, h("ol.claim-rows")]));

  function rearrange(change, focusOn = document.activeElement) {
    change();
    draft.claims = [...lists.values()].flatMap((list) =>
      [...list.children].map((row) => claimOf.get(row)),
    );
    focusOn?.focus();
  }

  /** As in the archive, what an importer said about a piece goes with it, unless it was touched. */
  function drop(piece) {
    const saved = byId(base.claims);
    const untouched = ({ id, imported, pinned, text }) =>
      imported && !pinned && text === saved.get(id)?.text;
    for (const row of [...lists.values()].flatMap((list) => [...list.children])) {
      const claim = claimOf.get(row);
      if (claim === piece || (claim.about === piece.id && untouched(claim))) row.remove();
    }
  }

  function claimRow(claim) {
    const text = textArea(claim, "text", {
      rows: 1,
      "aria-label": t("Claim"),
      placeholder: PROMPTS[claim.field]?.(),
    });
    const moveUp = () => rearrange(() => row.previousSibling?.before(row));
    const moveDown = () => rearrange(() => row.nextSibling?.after(row));
    const remove = () => rearrange(() => drop(claim), row.closest("section").querySelector(".add"));
    const moveToField = () => rearrange(() => lists.get(claim.field).append(row));
    const row = h(
      claim.id === marked ? "li.marked" : "li",
      h(
        "div.beside",
        text,
        h(
          "div.tools",
          iconButton("up", t("Move up"), moveUp),
          iconButton("down", t("Move down"), moveDown),
          iconButton("trash", t("Drop this claim"), remove),
        ),
      ),
      claimDetails(state, claim, moveToField, claim.id === marked),
    );
    claimOf.set(row, claim);
    return row;
  }

  function add(name) {
    const row = claimRow({ ...BLANK_CLAIM, id: newId(), field: name, text: "", evidence: [] });
    rearrange(() => lists.get(name).append(row), row.querySelector("textarea"));
  }

  return [...lists].map(([name, list]) =>
    h(
      "section.claim-group",
      { "aria-label": fieldName(name) },
      h("h3.eyebrow", fieldName(name)),
      fill(list, draft.claims.filter((claim) => claim.field === name).map(claimRow)),
      h(
        "div.actions",
        button(t("Add a claim"), () => add(name), { kind: "quiet.small.add", icon: "plus", name }),
      ),
    ),
  );
}

function claimDetails(state, claim, onmove, open) {
  const summary = h("span");
  const summarize = () => {
    summary.textContent = [
      claim.evidence.length ? evidenceCount(claim.evidence.length) : t("Evidence and date"),
      claim.theme,
      claim.pinned && t("Pinned"),
      claim.private && t("Private"),
    ]
      .filter(Boolean)
      .join(" · ");
  };
  summarize();
  const fields = choicesOf(vocabulary.claimFields, fieldName);
  const content = () => [
    evidenceEditor(state, claim, summarize),
    h(
      "div.columns.thirds",
      { oninput: summarize },
      field(t("Date"), textInput(claim, "date", { placeholder: t("YYYY-MM") })),
      field(t("Listed under"), select(claim, "field", fields, { onchange: onmove })),
      !claim.about && field(t("Theme"), textInput(claim, "theme")),
      checkbox(claim, "pinned", t("Pin it to the top")),
      checkbox(claim, "private", t("Keep this claim private")),
    ),
  ];
  return disclosure(summary, content, open);
}
