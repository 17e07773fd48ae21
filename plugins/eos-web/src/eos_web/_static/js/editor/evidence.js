// The evidence of one claim, or of the record as a whole, in the form.

import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { button, iconButton } from "../parts/buttons.js";
import { checkbox, textInput } from "../parts/fields.js";
import { longList } from "../parts/page.js";
import { newId } from "./draft.js";

/** Take evidence out of the draft, unless a claim still cites it. */
function release(draft, id) {
  if (!draft.claims.some((claim) => claim.evidence.includes(id))) delete draft.evidence[id];
}

/** With no `claim`, it edits the evidence that belongs to the whole. */
export function evidenceEditor({ draft, mend: { evidence: marked } }, claim, onchange = () => {}) {
  const element = h("div.stack");
  const ids = () =>
    claim?.evidence ?? Object.keys(draft.evidence).filter((id) => draft.evidence[id].general);

  function add() {
    const id = newId();
    draft.evidence[id] = { location: "", description: "", private: false, general: !claim };
    claim?.evidence.push(id);
    draw(Infinity);
    element.querySelector(".evidence-rows > li:last-child input").focus();
  }

  function remove(id) {
    if (claim) claim.evidence = claim.evidence.filter((each) => each !== id);
    release(draft, id);
    draw(element.querySelectorAll("li").length);
    element.lastChild.firstChild.focus();
  }

  function row(id) {
    const item = draft.evidence[id];
    const location = textInput(item, "location", {
      "aria-label": t("Location"),
      placeholder: t("A link, a file's path, or git:SHA"),
      spellcheck: "false",
    });
    return h(
      "li",
      { "data-evidence": id },
      item.missing &&
        h("p.missing", t("{id} is missing. Give its location, or remove it.", { id })),
      location,
      textInput(item, "description", {
        "aria-label": t("What it shows"),
        placeholder: t("What it shows"),
      }),
      checkbox(item, "private", t("Private")),
      iconButton("close", t("Remove this evidence"), () => remove(id)),
    );
  }

  function draw(first) {
    const attach = button(t("Attach evidence"), add, {
      kind: "small",
      icon: "link",
      name: claim ? null : "evidence",
    });
    fill(element, longList("ul.evidence-rows", ids(), row, first), h("div.actions", attach));
    onchange();
  }

  draw(Math.max(20, ids().indexOf(marked) + 1));
  return element;
}
