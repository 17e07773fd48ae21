// The plain fields of the form.

import { vocabulary } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language/translate.js";
import { fieldName, statusName, typeName } from "../language/words.js";
import { checkbox, field, select, textArea, textInput } from "../parts/fields.js";
import { choicesOf } from "../parts/filters.js";
import { ONGOING } from "./draft.js";

export function mainFields(values) {
  const line = (key, attributes, hint) =>
    field(fieldName(key), textInput(values, key, { name: key, ...attributes }), { hint });
  const prose = (key) => field(fieldName(key), textArea(values, key, { name: key }));
  const commas = t("With commas between them");
  return [
    line("title", { required: true }),
    h(
      "div.columns.thirds",
      line("organization"),
      line("role"),
      field(fieldName("type"), select(values, "type", choicesOf(vocabulary.types, typeName))),
      line("start", { placeholder: t("YYYY-MM") }),
      endFields(values),
    ),
    prose("description"),
    prose("context"),
    h(
      "div.columns",
      line("technology", { placeholder: commas }),
      line("tags", { placeholder: commas }),
    ),
  ];
}

/** Two controls for one value: a date, or the word for work that goes on. */
function endFields(values) {
  const ongoing = values.end === ONGOING;
  const shown = { date: ongoing ? "" : values.end, ongoing };
  const date = textInput(shown, "date", {
    name: "end",
    placeholder: t("YYYY-MM"),
    disabled: ongoing,
  });
  const controls = [field(fieldName("end"), date), checkbox(shown, "ongoing", t("It goes on"))];
  for (const control of controls) {
    control.addEventListener("input", () => {
      date.disabled = shown.ongoing;
      values.end = shown.ongoing ? ONGOING : shown.date;
    });
  }
  return controls;
}

export function audienceFields(values) {
  const statuses = choicesOf(vocabulary.statuses, statusName);
  return [
    field(fieldName("reflection"), textArea(values, "reflection"), {
      hint: t("For yourself. An export includes it only when you ask."),
    }),
    h(
      "div.columns.thirds",
      field(fieldName("status"), select(values, "status", statuses)),
      checkbox(values, "visibility", t("Keep it private"), {
        on: "private",
        off: "public",
        name: "visibility",
      }),
    ),
  ];
}
