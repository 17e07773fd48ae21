// The profile, and the settings that the installed plugins declare.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { setLanguage, t } from "../language/translate.js";
import { refresh } from "../navigation.js";
import { button, guarded } from "../parts/buttons.js";
import { checkbox, field, select, textArea, textInput } from "../parts/fields.js";
import { LANGUAGES, sentenceCase } from "../parts/options-form.js";
import { card, disclosure, pageHeader } from "../parts/page.js";
import { callout, failure } from "../parts/states.js";
import { toast } from "../parts/toast.js";
import { modelTest } from "./model-test.js";

// What is typed and not saved yet, by key. It may be a key pasted by mistake, so it is never stored.
const unsaved = new Map();

export function settingName(key) {
  const names = {
    "profile.name": t("Name"),
    "profile.headline": t("Headline"),
    "profile.email": t("E-mail"),
    "profile.phone": t("Telephone"),
    "profile.url": t("Home page"),
    "profile.identities": t("Identities"),
    "ui.language": t("Language"),
    "ai.provider": t("Kind of server"),
    "ai.base_url": t("Server address"),
    "ai.model": t("Model name"),
    "ai.api_key_env": t("Variable that holds the key"),
    "ai.extra_body_json": t("Extra request fields"),
    "ai.timeout_seconds": t("Timeout, in seconds"),
    "ai.max_retries": t("Retries"),
    "ai.retry_time_budget_seconds": t("Time for retries, in seconds"),
    "ai.context_tokens": t("Context size, in tokens"),
    "ai.replay_file": t("Recording to replay"),
    "git.forges": t("Self-hosted forges"),
    "github.host": t("Host"),
    "github.api_url": t("API address"),
    "github.token_env": t("Variable that holds the token"),
    "verify.allow_private_hosts": t("Check links to private networks"),
  };
  return names[key] ?? sentenceCase(key.split(".").at(-1));
}

function sectionName(section) {
  const names = { ai: t("Model"), git: "Git", github: "GitHub", verify: t("Verify") };
  return Object.hasOwn(names, section) ? names[section] : sentenceCase(section);
}

export async function settingsScreen({ query, signal, whenShown }) {
  const { home, settings, plugin_failures: failures } = await api.get("archive/settings");
  const sections = Map.groupBy(
    settings,
    ({ key }) => key.replace(/^ui\./, "profile.").split(".")[0],
  );
  const plugins = [...sections]
    .filter(([section]) => section !== "profile")
    .map(([section, group]) => {
      const wanted = ({ key, problem }) => problem || key === query.key || unsaved.has(key);
      const test = section === "ai" ? (save) => modelTest(signal, save) : null;
      const open = section === query.open || group.some(wanted);
      return disclosure(h("strong", sectionName(section)), () => settingsForm(group, test), open);
    });
  whenShown(() => query.key && document.getElementsByName(query.key)[0]?.focus());
  return [
    pageHeader({ title: t("Profile and settings") }),
    failures.map((text) => callout("warning", h("p", text))),
    card(t("Profile"), settingsForm(sections.get("profile"))),
    plugins.length > 0 && card(t("Plugins"), plugins),
    h("p.meta", t("Your archive is kept in"), h("code", home)),
  ];
}

/** A value as `eos config set` would take it. */
function asText(value) {
  if (value === null) return "";
  if (Array.isArray(value)) {
    return value.some((item) => /[,，;]/.test(item)) ? JSON.stringify(value) : value.join("\n");
  }
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function control(values, { key, summary, kind, default: preset }) {
  const hint = summary;
  const label = settingName(key);
  if (kind === "boolean") return checkbox(values, key, label, { on: "true", off: "false", hint });
  if (key === "ui.language") {
    const choices = [["", t("As the system")], ...Object.entries(LANGUAGES)];
    return field(label, select(values, key, choices, { name: key }), { hint });
  }
  const examples = { list: t("One on each line"), table: "name=value", json: "JSON" };
  const input = examples[kind]
    ? textArea(values, key, { name: key, placeholder: examples[kind] })
    : textInput(values, key, { name: key, placeholder: asText(preset) });
  return field(label, input, { hint });
}

/** `makeTest` gets the function that saves the form, and returns `{ button, outcome }`. */
function settingsForm(group, makeTest) {
  const start = ({ kind, value, default: preset }) =>
    kind === "boolean" ? (value ?? preset) : value;
  const values = Object.fromEntries(group.map((setting) => [setting.key, asText(start(setting))]));
  const saved = { ...values };
  const problems = h("div.stack");
  for (const { key, problem } of group) {
    if (!problem) continue;
    problems.append(failure({ detail: problem }));
    saved[key] = null; // Saving replaces the bad value, even with nothing.
  }

  for (const key of Object.keys(values)) values[key] = unsaved.get(key) ?? values[key];

  function noteUnsaved() {
    for (const [key, value] of Object.entries(values)) {
      if (value === saved[key]) unsaved.delete(key);
      else unsaved.set(key, value);
    }
  }

  /** Resolves to whether every value was taken. */
  async function save() {
    const [refusals, spoken] = [[], saved["ui.language"]];
    for (const [key, value] of Object.entries(values)) {
      if (value === saved[key]) continue;
      await api.put(`archive/settings/${encodeURIComponent(key)}`, { value }).then(
        () => (saved[key] = value),
        (error) => refusals.push(failure(error)),
      );
    }
    noteUnsaved();
    fill(problems, refusals);
    if (saved["ui.language"] !== spoken) {
      await setLanguage(null, saved["ui.language"]);
      refresh();
    }
    return !refusals.length;
  }

  const test = makeTest?.(save);
  return h(
    "form.stack",
    { onsubmit: guarded(async () => (await save()) && toast(t("Saved."))), oninput: noteUnsaved },
    h(
      "div.columns",
      group.map((setting) => control(values, setting)),
    ),
    problems,
    h("div.actions", button(t("Save"), null, { kind: "primary" }), test?.button),
    test?.outcome,
  );
}
