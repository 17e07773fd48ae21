// The usual filters, as the fields of a form.

import { vocabulary } from "../api.js";
import { fill, h, uniqueId } from "../dom.js";
import { t } from "../language/translate.js";
import { statusName, typeName } from "../language/words.js";
import { field, select, textInput } from "./fields.js";

export const choicesOf = (words, nameOf) => words.map((word) => [word, nameOf(word)]);

function suggesting(label, values, key, suggestions) {
  const list = h("datalist", { id: uniqueId() });
  suggestions.then(
    (words) =>
      fill(
        list,
        words.map((value) => h("option", { value })),
      ),
    () => list.remove(),
  );
  const input = textInput(values, key, { list: list.id, placeholder: t("Any") });
  return field(label, input, { beside: list });
}

/** By name, so that each screen can take the ones that it needs. */
export function filterFields(values, overview) {
  const any = ["", t("Any")];
  const types = [any, ...choicesOf(vocabulary.types, typeName)];
  const statuses = [any, ...choicesOf(vocabulary.statuses, statusName)];
  return {
    type: field(t("Type"), select(values, "type", types)),
    status: field(t("Status"), select(values, "status", statuses)),
    tech: suggesting(
      t("Technology"),
      values,
      "tech",
      overview.then((all) => all.technology),
    ),
    tag: suggesting(
      t("Tag"),
      values,
      "tag",
      overview.then((all) => all.tags),
    ),
    since: field(t("Since"), textInput(values, "since", { placeholder: t("YYYY-MM") })),
    until: field(t("Until"), textInput(values, "until", { placeholder: t("YYYY-MM") })),
  };
}
