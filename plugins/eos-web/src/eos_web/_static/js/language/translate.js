// English is written in the code, and is the key to its Chinese in the package's `locale/zh.po`.

import { recall, remember } from "../storage.js";

const PLACEHOLDER = /\{(\w+)\}/g;

const browserLanguage = () =>
  navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => ["en", "zh"].includes(code));

let current;
let catalogue;

async function use(code) {
  catalogue = code === "en" ? {} : await (await fetch(`/messages/${code}`)).json();
  current = code;
  document.documentElement.lang = code === "zh" ? "zh-CN" : "en";
}

const preferred = (chosen, setting) => chosen || setting || browserLanguage() || "en";

/** Nothing can be worded before this is done. */
export async function loadLanguage() {
  await use(preferred(recall("language"), await (await fetch("/language")).json()));
}

export const language = () => current;

/** The page's own switch outranks the `ui.language` setting, until it is set to `null`. */
export async function setLanguage(code, setting) {
  await use(preferred(code, setting));
  remember("language", code);
}

export const formatNumber = (number) => number.toLocaleString(current);

export const formatTime = (stamp) =>
  new Date(stamp).toLocaleString(current, { dateStyle: "medium", timeStyle: "short" });

function withValues(sentence, values) {
  return sentence.replace(PLACEHOLDER, (_, name) =>
    typeof values[name] === "number" ? formatNumber(values[name]) : values[name],
  );
}

/** A sentence of the page, with `{name}` filled from `values`. */
export function t(english, values = {}) {
  return withValues(catalogue[english] ?? english, values);
}

/** A sentence with a count, `{n}`. Chinese has one form, filed under the plural. */
export function tn(n, singular, plural, values = {}) {
  return t(n === 1 && current === "en" ? singular : plural, { n, ...values });
}
