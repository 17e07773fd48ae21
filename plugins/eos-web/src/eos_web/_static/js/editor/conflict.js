// Show both versions of whatever differs, after the form has been merged with a newer record.

import { h } from "../dom.js";
import { t } from "../language/translate.js";
import { fieldName, statusName, typeName } from "../language/words.js";
import { button } from "../parts/buttons.js";
import { callout } from "../parts/states.js";
import { versionsTable } from "../parts/versions.js";
import { byId } from "./draft.js";

const VALUE_NAMES = { type: typeName, status: statusName };

/** Each difference has `takeTheirs` where the merged draft doesn't hold their version already. */
function differences(mine, theirs, merged) {
  const fields = Object.keys(theirs.fields).map((key) => ({
    label: fieldName(key),
    versions: [mine.fields[key], theirs.fields[key]].map(VALUE_NAMES[key] ?? String),
    takeTheirs:
      merged.fields[key] !== theirs.fields[key] &&
      (() => (merged.fields[key] = theirs.fields[key])),
  }));

  const [myClaims, theirClaims, mergedClaims] = [mine, theirs, merged].map(({ claims }) =>
    byId(claims),
  );
  const claims = [...new Set([...myClaims.keys(), ...theirClaims.keys()])].map((id) => {
    const [my, their, now] = [myClaims.get(id), theirClaims.get(id), mergedClaims.get(id)];
    return {
      label: fieldName((my ?? their).field),
      versions: [my?.text ?? "", their?.text ?? ""],
      takeTheirs: their && now && now.text !== their.text && (() => (now.text = their.text)),
    };
  });

  const describe = (item) =>
    item
      ? [item.location, item.description, item.private && t("Private")].filter(Boolean).join(" · ")
      : "";
  const evidence = Object.keys({ ...mine.evidence, ...theirs.evidence }).map((id) => ({
    label: fieldName("evidence"),
    versions: [describe(mine.evidence[id]), describe(theirs.evidence[id])],
  }));

  return [...fields, ...claims, ...evidence].filter(({ versions: [my, their] }) => my !== their);
}

export function conflictPanel(mine, theirs, merged, redraw) {
  const rows = differences(mine, theirs, merged).map(({ takeTheirs, ...row }) => {
    const take = (event) => {
      takeTheirs();
      event.currentTarget.disabled = true;
      redraw();
    };
    return { ...row, actions: takeTheirs && button(t("Use theirs"), take, { kind: "small" }) };
  });
  const panel = callout(
    "warning",
    h("p", h("strong", t("This experience was changed elsewhere while you were editing."))),
    h(
      "p",
      t(
        "Nothing was saved. The form now holds the other changes too, and what you typed is still in it. Look it over, and save again.",
      ),
    ),
    versionsTable([t("Your version"), t("The saved version")], rows),
  );
  panel.setAttribute("role", "alert");
  return panel;
}
