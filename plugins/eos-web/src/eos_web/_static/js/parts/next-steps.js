// What a notice or an error says to do next. The terminal prints a command, and the page a button.

import { api } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language/translate.js";
import { refresh } from "../navigation.js";
import { button, linkButton } from "./buttons.js";
import { toastWithUndo } from "./toast.js";

/**
 * @typedef {{ id: string, title: string }} Named
 * @typedef {{ label: string, command: string[], again: boolean, record: Named | null }} Step
 * @typedef {Record<string, string | true>} Flags By the option's name: `all_branches`.
 * @typedef {(flags: Flags) => [label: string, action: () => unknown] | undefined} Again
 */

/** A word in capitals is for the user to fill in. @param {string | true} word */
export const isBlank = (word) =>
  /^(ID|CLAIM|TITLE|TEXT|NAME|DATE|JOB|VALUE|FOLDER|URL)$/.test(String(word));

/** @param {string} label @param {string} path @param {object} [query] */
const link = (label, path, query) => linkButton(label, path, { kind: "small", query });

/** @param {string} label @param {() => Promise<{ operation: string }>} write */
function doer(label, write) {
  async function act() {
    toastWithUndo(t("Saved."), (await write()).operation);
    element.disabled = true; // A dialog outlives the redrawing.
    refresh();
  }
  const element = button(label, act, { kind: "small" });
  return element;
}

/** @param {string} label @param {string} id @param {object} change */
const changer = (label, id, change) =>
  doer(label, async () => {
    const { revision } = await api.get(`archive/records/${id}`);
    return api.patch(`archive/records/${id}`, { revision, changes: [change] });
  });

/**
 * By a command's first word. Each takes the record that it names, if any, and its other words.
 * @type {Record<string, (id: string | undefined, words: string[]) => HTMLElement | undefined>}
 */
const CONTROLS = {
  "add-item": (id, [, field]) => id && link(t("Edit"), `/edit/${id}`, { add: field }),
  checkin: () => link(t("Check-in"), "/checkin"),
  claim(id, [verb, , claim]) {
    if (!id) return link(t("Experiences"), "/records");
    if (verb === "drop") return changer(t("Drop this claim"), id, { do: "drop", claim });
    return link(t("Open the experience"), `/records/${id}`, { claim: !isBlank(claim) && claim });
  },
  config(_, [, key, value]) {
    if (!value || isBlank(value)) return link(t("Settings"), "/settings", { key });
    return doer(t("Use {value}", { value }), () => api.put(`archive/settings/${key}`, { value }));
  },
  confirm: (id) => link(t("Review"), id ? `/review/${id}` : "/review"),
  export: (_, [format]) => link(t("Export"), "/export", { format }),
  history: () => link(t("History"), "/history"),
  import: (_, [source, ...rest]) =>
    link(t("Import"), "/import", isBlank(source) ? {} : { source, ...flagsOf(rest) }),
  link: (id) => id && link(t("Edit"), `/edit/${id}`),
  list: () => link(t("Experiences"), "/records"),
  set(id, [, key, value]) {
    if (!id) return link(t("Experiences"), "/records");
    if (isBlank(value)) return link(t("Edit"), `/edit/${id}`, { field: key });
    const visibility = value === "public" ? t("Make public") : t("Make private");
    return changer(key === "visibility" ? visibility : t("Do it"), id, { do: "set", key, value });
  },
  share: (id) => (id ? link(t("Share"), `/share/${id}`) : link(t("Experiences"), "/records")),
  show: (id) => id && link(t("Open the experience"), `/records/${id}`),
  update(_, [flag, source]) {
    if (flag !== "--forget") return link(t("Update"), "/checkin", { update: true });
    return doer(t("Forget it"), () => api.post("archive/update/forget", { source }));
  },
  verify: (id) => link(t("Verify"), "/verify", { id }),
};

/** @param {string[]} words @returns {Flags} */
function flagsOf(words) {
  /** @type {Flags} */
  const flags = {};
  words.forEach((word, at) => {
    if (!word.startsWith("--")) return;
    const [name, next] = [word.slice(2).replaceAll("-", "_"), words[at + 1] ?? "--"];
    // A repeated flag gets a line for each value, as its field in a form does.
    flags[name] = next.startsWith("--") || (name in flags ? `${flags[name]}\n${next}` : next);
  });
  return flags;
}

/** A command that no screen stands for is shown as it is typed. @param {Step} step @param {Again} [again] */
function control({ command, again: repeats, record }, again) {
  if (repeats) {
    const offer = again?.(flagsOf(command));
    return offer && button(offer[0], offer[1], { kind: "small" });
  }
  const [verb, ...words] = command;
  if (!Object.hasOwn(CONTROLS, verb)) return h("code", ["eos", ...command].join(" "));
  return CONTROLS[verb](record?.id, words);
}

/**
 * A step that adds flags to the last command is offered only if `again` gives a button for them.
 * @param {Step[]} steps @param {Again} [again]
 */
export function nextSteps(steps, again) {
  const rows = steps.flatMap((step) => {
    const element = control(step, again);
    const title = step.record && h("strong", step.record.title);
    return element ? [h("li", h("span", step.label), title, element)] : [];
  });
  return rows.length > 0 && h("ul.next-steps", rows);
}
