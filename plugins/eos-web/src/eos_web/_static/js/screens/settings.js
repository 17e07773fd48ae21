// The profile, and the settings that the installed plugins declare.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { fromServer, t } from "../language/translate.js";
import { button, guarded } from "../parts/buttons.js";
import { checkbox, field, textArea, textInput } from "../parts/fields.js";
import { card, disclosure, pageHeader } from "../parts/page.js";
import { callout, failure } from "../parts/states.js";
import { toast } from "../parts/toast.js";

export function settingName(key) {
  const names = {
    "profile.name": t("Name"),
    "profile.headline": t("Headline"),
    "profile.email": t("E-mail"),
    "profile.url": t("Home page"),
    "profile.identities": t("Identities"),
  };
  return names[key] ?? key;
}

function sectionName(section) {
  const names = { ai: t("Model"), git: "Git", github: "GitHub", verify: t("Verify") };
  return Object.hasOwn(names, section) ? names[section] : section;
}

export async function settingsScreen({ query }) {
  const { home, settings, plugin_failures: failures } = await api.get("archive/settings");
  const sections = Map.groupBy(settings, ({ key }) => key.split(".")[0]);
  const plugins = [...sections]
    .filter(([section]) => section !== "profile")
    .map(([section, group]) => {
      const open = section === query.open || group.some(({ problem }) => problem);
      return disclosure(h("strong", sectionName(section)), () => settingsForm(group), open);
    });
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
  const hint = fromServer(summary);
  if (kind === "boolean") return checkbox(values, key, key, { on: "true", off: "false", hint });
  const examples = { list: t("One on each line"), table: "name=value", json: "JSON" };
  const input = examples[kind]
    ? textArea(values, key, { placeholder: examples[kind] })
    : textInput(values, key, { placeholder: asText(preset) });
  return field(settingName(key), input, { hint });
}

function settingsForm(group) {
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

  async function save() {
    const refusals = [];
    for (const [key, value] of Object.entries(values)) {
      if (value === saved[key]) continue;
      await api.put(`archive/settings/${encodeURIComponent(key)}`, { value }).then(
        () => (saved[key] = value),
        (error) => refusals.push(failure(error)),
      );
    }
    fill(problems, refusals);
    if (!refusals.length) toast(t("Saved."));
  }

  return h(
    "form.stack",
    { onsubmit: guarded(save) },
    h(
      "div.columns",
      group.map((setting) => control(values, setting)),
    ),
    problems,
    h("div.actions", button(t("Save"), null, { kind: "primary" })),
  );
}
