// Choose a source and read it. Nothing is saved until the preview is accepted.

import { ApiError, api, queryString, vocabulary } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { typeName } from "../language/words.js";
import { keepInAddress } from "../navigation.js";
import { button, guarded } from "../parts/buttons.js";
import { checkbox, field, foldedFields, select, textInput } from "../parts/fields.js";
import { choicesOf } from "../parts/filters.js";
import { pickFolder } from "../parts/folder-picker.js";
import { icon } from "../parts/icons.js";
import { followJob, progressPanel } from "../parts/job.js";
import { forget, kept } from "../parts/kept.js";
import { optionsForm } from "../parts/options-form.js";
import { badge, card, pageHeader } from "../parts/page.js";
import { callout, failure, notices } from "../parts/states.js";
import { importPreview } from "./import-preview.js";

/** How to ask for a connector's source. One that isn't known here gets every way at once. */
function presentation({ name, summary }) {
  const known = {
    git: {
      title: t("Git repository"),
      icon: "commit",
      label: t("Repository"),
      hint: t("A repository on this machine, or a folder that holds several."),
      folder: true,
    },
    folder: {
      title: t("Project folder"),
      icon: "folder",
      label: t("Folder"),
      hint: t("A project with no git history."),
      folder: true,
    },
    github: {
      title: "GitHub",
      icon: "globe",
      label: t("User or repository"),
      hint: t("A login, or owner/name. This asks GitHub over the network."),
    },
    resume: {
      title: t("Resume"),
      icon: "file",
      label: t("File"),
      hint: t("PDF, Word, Markdown, text, JSON Resume, or LinkedIn's data export."),
      upload: true,
    },
  };
  const other = { title: name, icon: "plug", label: t("Source"), hint: summary };
  return Object.hasOwn(known, name) ? known[name] : { ...other, folder: true, upload: true };
}

// The file that was chosen for each connector. A browser lets none outlive a reload.
const files = new Map();

const formOf = ({ name }) => kept(`import:${name}`, { source: {}, common: {}, typed: {} });

/** Equal for two forms that look the same. */
function appearance(connector) {
  const filled = Object.values(formOf(connector)).flatMap((part) => Object.entries(part));
  return JSON.stringify([connector.name, ...filled.filter(([, value]) => value).sort()]);
}

/** Put a command's flags in the form, as if they had been typed. */
function applyFlags(connector, flags) {
  const { common, typed } = formOf(connector);
  for (const [name, value] of Object.entries(flags)) {
    (Object.hasOwn(connector.options.properties ?? {}, name) ? typed : common)[name] = value;
  }
}

export async function importScreen({ query, signal }) {
  const [connectors, { items: jobs }] = await Promise.all([
    api.get("archive/import/connectors"),
    api.get("archive/records", { type: "work,internship,education,research", limit: 1000 }),
  ]);
  const last = kept("import");
  const [form, outcome] = [h("div"), h("div.stack")];
  const changed = callout("info", h("p", t("The form has changed. Preview it again to save it.")));
  const progress = progressPanel(() => job.stop());
  let chosen;
  let latest;
  const job = followJob("archive/import", signal, (state) => {
    latest = state;
    progress.update(state);
    fill(
      outcome,
      state?.error && failure(state.error),
      notices(state?.notices ?? [], again),
      state?.result && importPreview(state, { again, reread, discard: job.discard, onsaved }),
    );
    compare();
    (state?.state === "running" ? progress.element : outcome).scrollIntoView({ block: "nearest" });
  });

  /** A preview is shown, and can be saved, only under the form that it was made from. */
  function compare() {
    outcome.hidden = Boolean(latest?.asked) && latest.asked !== appearance(chosen);
    changed.hidden = !(outcome.hidden && latest.result && formOf(chosen).source.text);
  }

  const reread = () => form.querySelector("form").requestSubmit();

  function again(flags) {
    const repeat = () => {
      applyFlags(chosen, flags);
      choose(chosen);
      reread();
    };
    return [t("Preview it that way"), repeat];
  }

  function onsaved() {
    forget(`import:${chosen.name}`);
    files.delete(chosen.name);
  }

  function choose(connector) {
    chosen = connector;
    last.name = connector.name;
    tiles.forEach((tile, at) => tile.setAttribute("aria-pressed", connectors[at] === connector));
    fill(form, connector.missing ? failure(connector.missing) : sourceForm(connector, job, jobs));
    compare();
  }

  form.addEventListener("input", compare);
  const tiles = connectors.map((connector) => {
    const { title, icon: picture } = presentation(connector);
    return h(
      "button.tile",
      { type: "button", onclick: () => choose(connector) },
      icon(picture),
      h("strong", title),
      connector.missing && badge("neutral", t("Not installed")),
    );
  });
  if (query.source) last.name = prefill(connectors, query);
  choose(
    connectors.find(({ name }) => name === last.name) ??
      connectors.find(({ missing }) => !missing) ??
      connectors[0],
  );
  await job.ready;
  return [
    pageHeader({
      title: t("Import"),
      lead: t("Turn what you already have into drafts. You see everything before it is saved."),
    }),
    h("div.tiles", { role: "group", "aria-label": t("Kind of source") }, tiles),
    form,
    progress.element,
    changed,
    outcome,
  ];
}

/** A next step elsewhere may link here with a source and its flags. Returns the connector's name. */
function prefill(connectors, { source, ...flags }) {
  keepInAddress({});
  const named = ({ schemes }) => schemes?.some((scheme) => source.startsWith(`${scheme}:`));
  const connector = connectors.find(named) ?? connectors[0];
  if (connector.missing) return connector.name;
  forget(`import:${connector.name}`);
  const scheme = `${connector.schemes[0]}:`; // `forced` puts it back.
  formOf(connector).source.text = source.startsWith(scheme) ? source.slice(scheme.length) : source;
  const ticked = ([name, value]) => [name, value === "true" || value];
  applyFlags(connector, Object.fromEntries(Object.entries(flags).map(ticked)));
  return connector.name;
}

/** A scheme makes the core use this connector, whichever would have claimed the source. */
function forced({ schemes }, source) {
  const named = schemes.some((scheme) => source.startsWith(`${scheme}:`));
  return named || !schemes.length ? source : `${schemes[0]}:${source}`;
}

async function upload(name, file) {
  if (file?.size > vocabulary.maxUploadBytes) {
    const limit = vocabulary.maxUploadBytes / 2 ** 20;
    const detail = t("{name} is past the limit of {limit} MB.", { name, limit });
    throw new ApiError({ detail, hint: t("Type its path instead of uploading it.") });
  }
  // A browser refuses to read a file that has changed since it was chosen.
  const bytes = await file?.arrayBuffer().catch(() => null);
  if (!bytes) {
    const detail = t("{name} has changed, or the browser can no longer read it.", { name });
    throw new ApiError({ detail, hint: t("Choose it again.") });
  }
  return (await api.post(`archive/import/upload${queryString({ name })}`, new Blob([bytes]))).path;
}

function sourceForm(connector, job, jobs) {
  const { source, common, typed } = formOf(connector);
  const options = optionsForm(connector.options, typed);

  async function preview() {
    const request = { ...common, options: options.values(), shown: appearance(connector) };
    // Windows puts quotation marks around a path that is copied.
    const text = source.text.trim().replace(/^"(.*)"$/, "$1");
    const isFile = source.file === source.text;
    const path = isFile ? await upload(source.file, files.get(connector.name)) : text;
    await job.start({ ...request, source: forced(connector, path) });
  }

  return card(
    null,
    h(
      "form.stack",
      { onsubmit: guarded(preview) },
      sourceField(connector, source),
      options.fields,
      checkbox(common, "visibility", t("Keep it private"), {
        on: "private",
        off: null,
        hint: t("All of it, even what its source shows to everyone."),
      }),
      moreOptions(common, jobs),
      h("div.actions", button(t("Preview"), null, { kind: "primary" })),
    ),
  );
}

function moreOptions(common, jobs) {
  const types = [["", t("As the source says")], ...choicesOf(vocabulary.types, typeName)];
  const parents = new Map(
    jobs
      .filter(({ parent }) => !parent)
      .map(({ id, title, organization }) => [
        id,
        organization ? `${title} · ${organization}` : title,
      ]),
  );
  if (!parents.has(common.parent)) delete common.parent;
  const restore = t("Bring back experiences that I deleted");
  const regroup = t("Group afresh the claims that I haven't touched");
  const inForce = () => [
    common.type && typeName(common.type),
    common.organization,
    parents.get(common.parent),
    common.restore && restore,
    common.regroup && regroup,
  ];
  return foldedFields(
    t("More options"),
    inForce,
    h(
      "div.columns",
      field(t("Type"), select(common, "type", types)),
      field(t("Organization"), textInput(common, "organization")),
      parents.size > 0 &&
        field(t("Part of this job"), select(common, "parent", [["", "–"], ...parents])),
    ),
    checkbox(common, "restore", restore),
    checkbox(common, "regroup", regroup),
  );
}

function sourceField(connector, source) {
  const { label, hint, folder, upload: takesFiles } = presentation(connector);
  const input = textInput(source, "text", { required: true, spellcheck: "false" });
  const set = (text, file) => {
    files.set(connector.name, file);
    Object.assign(source, { file: file?.name, modified: file?.lastModified });
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const take = ([file]) => file && set(file.name, file);
  const onchange = () => {
    take(picker.files);
    picker.value = ""; // Or choosing the same file again would go unheard.
  };
  const picker = h("input", { type: "file", hidden: true, onchange });
  const browse = () => pickFolder(source.file ? "" : source.text, set);
  const beside = [
    folder && button(t("Browse…"), browse, { icon: "folder" }),
    takesFiles && [picker, button(t("Choose a file…"), () => picker.click(), { icon: "file" })],
  ];
  const element = field(label, input, { hint, beside });
  if (takesFiles) {
    input.placeholder = t("Drop a file here, choose one, or type its path");
    element.addEventListener("dragover", (event) => event.preventDefault());
    element.addEventListener("drop", (event) => {
      event.preventDefault();
      take(event.dataTransfer.files);
    });
  }
  return element;
}
