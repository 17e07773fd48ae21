// English is written in the code, and is the key to its Chinese in `zh.js`.

import { recall, remember } from "../storage.js";
import { PAGE } from "./zh.js";
import { SERVER } from "./zh-server.js";

const PLACEHOLDER = /\{(\w+)\}/g;

const browserLanguage = () =>
  navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => ["en", "zh"].includes(code));

let current;

function use(code) {
  current = code;
  document.documentElement.lang = code === "zh" ? "zh-CN" : "en";
}

use(recall("language") ?? browserLanguage() ?? "en");

export const language = () => current;

export function setLanguage(code) {
  remember("language", code);
  use(code);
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
  return withValues((current === "zh" && PAGE[english]) || english, values);
}

/** A sentence with a count, `{n}`. Chinese has one form, filed under the plural. */
export function tn(n, singular, plural, values = {}) {
  return t(n === 1 && current === "en" ? singular : plural, { n, ...values });
}

const SERVER_PATTERNS = Object.entries(SERVER).map(([english, chinese]) => {
  const literal = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace("\\[s\\]", "s?");
  return [new RegExp(`^${literal.replace(PLACEHOLDER, "(?<$1>.+?)")}$`, "s"), chinese];
});

/** A sentence that the core or a plugin wrote. One that has no translation stays in English. */
export function fromServer(english) {
  if (current !== "zh" || !english || english.length > 1000) return english;
  for (const [pattern, chinese] of SERVER_PATTERNS) {
    const match = pattern.exec(english);
    if (match) return withValues(chinese, match.groups);
  }
  return english;
}
