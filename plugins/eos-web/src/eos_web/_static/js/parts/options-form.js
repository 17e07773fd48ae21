// The form of a connector or an exporter, made from the JSON Schema of its options model.
// It checks nothing: what cannot be read is sent as typed, and the model says what is wrong.

import { t } from "../language/translate.js";
import { checkbox, field, select, textArea, textInput } from "./fields.js";

export const LANGUAGES = { en: "English", zh: "中文" };

/** Look through references and `X | None` to the type that the control is for. */
function resolve(property, schema) {
  const { anyOf, allOf, $ref, ...own } = property;
  const inner = $ref
    ? schema.$defs?.[$ref.split("/").pop()]
    : (anyOf ?? allOf)?.find((each) => each.type !== "null");
  return inner ? { ...resolve(inner, schema), title: undefined, ...own } : own;
}

export const sentenceCase = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

function labelOf(name, property) {
  const known = {
    author: t("Author"),
    lang: t("Language"),
    path: t("Subfolder"),
    posting: t("Job posting"),
    query: t("Search"),
    template: t("Template"),
  };
  return Object.hasOwn(known, name) ? known[name] : (property.title ?? sentenceCase(name));
}

function parseOrKeep(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Returns `[element, read]`, where `read` turns what was typed into the option's value. */
function control(name, property, required, typed) {
  const label = labelOf(name, property);
  const hint = ["lang", "posting"].includes(name) ? null : property.description;
  const preset = property.default ?? "";

  if (property.type === "boolean") {
    typed[name] ??= Boolean(preset);
    const read = (ticked) => (required || ticked !== Boolean(preset) ? ticked : undefined);
    return [checkbox(typed, name, hint ?? label), read];
  }
  if (property.enum) {
    typed[name] ??= String(preset);
    const nameOf = (value) => (name === "lang" && LANGUAGES[value]) || String(value);
    const choices = property.enum.map((value) => [String(value), nameOf(value)]);
    if (preset === "") choices.unshift(["", name === "lang" ? t("As this page") : "–"]);
    const read = (text) => property.enum.find((value) => String(value) === text);
    return [field(label, select(typed, name, choices, { required }), { hint }), read];
  }
  if (property.type === "array") {
    const lines = (text) =>
      text
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean);
    const area = textArea(typed, name, { required, placeholder: t("One on each line") });
    return [field(label, area, { hint }), lines];
  }
  if (property.type === "object") {
    const area = textArea(typed, name, { required, placeholder: "JSON" });
    return [field(label, area, { hint }), parseOrKeep];
  }
  if (name === "posting") {
    const placeholder = t("Paste one, to choose and order the work by it");
    return [field(label, textArea(typed, name, { placeholder })), String];
  }
  if (property.format === "password") {
    // Left out of JSON, and so of the browser's storage.
    Object.defineProperty(typed, name, { enumerable: false, writable: true, configurable: true });
  }
  const numeric = ["integer", "number"].includes(property.type);
  const input = textInput(typed, name, {
    required,
    placeholder: String(preset),
    type: property.format === "password" ? "password" : "text",
    inputmode: numeric ? "decimal" : null,
  });
  return [field(label, input, { hint }), numeric ? parseOrKeep : String];
}

/** `typed` holds the form's state. `values()` leaves out whatever the user left alone. */
export function optionsForm(schema, typed, omitted = []) {
  const shown = Object.entries(schema.properties ?? {}).filter(([name]) => !omitted.includes(name));
  const controls = shown.map(([name, property]) => {
    const required = schema.required?.includes(name) ?? false;
    const [element, read] = control(name, resolve(property, schema), required, typed);
    return { name, element, read };
  });
  const values = () =>
    Object.fromEntries(
      controls
        .filter(({ name }) => (typed[name] ?? "") !== "")
        .map(({ name, read }) => [name, read(typed[name])]),
    );
  return { fields: controls.map(({ element }) => element), values };
}
