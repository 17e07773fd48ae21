// Choose a source and read it. Nothing is saved until the preview is accepted.

import { ApiError, api, queryString, vocabulary } from "../api.js";
import { fill, h } from "../dom.js";
import { fromServer, t } from "../language/translate.js";
import { typeName } from "../language/words.js";
import { button, guarded } from "../parts/buttons.js";
import { checkbox, field, select, textInput } from "../parts/fields.js";
import { choicesOf } from "../parts/filters.js";
import { pickFolder } from "../parts/folder-picker.js";
import { icon } from "../parts/icons.js";
import { followJob, progressPanel } from "../parts/job.js";
import { optionsForm } from "../parts/options-form.js";
import { badge, card, disclosure, pageHeader } from "../parts/page.js";
import { failure, notices } from "../parts/states.js";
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
  const other = { title: name, icon: "plug", label: t("Source"), hint: fromServer(summary) };
  return Object.hasOwn(known, name) ? known[name] : { ...other, folder: true, upload: true };
}

// What was typed for each connector outlives a look at another screen.
const forms = new Map();
let chosenName;

export async function importScreen({ signal }) {
  const connectors = await api.get("archive/import/connectors");
  const form = h("div");
  const outcome = h("div.stack");
  const progress = progressPanel(() => job.stop());
  const job = followJob("archive/import", signal, (state) => {
    progress.update(state);
    fill(
      outcome,
      state?.error && failure(state.error),
      notices(state?.notices ?? []),
      state?.result && importPreview(state, job.discard),
    );
    (state?.state === "running" ? progress.element : outcome).scrollIntoView({ block: "nearest" });
  });

  function choose(connector) {
    chosenName = connector.name;
    tiles.forEach((tile, at) => tile.setAttribute("aria-pressed", connectors[at] === connector));
    fill(form, connector.missing ? failure(connector.missing) : sourceForm(connector, job));
  }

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
  choose(
    connectors.find(({ name }) => name === chosenName) ??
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
    outcome,
  ];
}

/** A scheme makes the core use this connector, whichever would have claimed the source. */
function forced({ schemes }, source) {
  const named = schemes.some((scheme) => source.startsWith(`${scheme}:`));
  return named || !schemes.length ? source : `${schemes[0]}:${source}`;
}

async function upload(file) {
  if (file.size > vocabulary.maxUploadBytes) {
    const limit = vocabulary.maxUploadBytes / 2 ** 20;
    const detail = t("{name} is past the limit of {limit} MB.", { name: file.name, limit });
    throw new ApiError({ detail, hint: t("Type its path instead of uploading it.") });
  }
  return (await api.post(`archive/import/upload${queryString({ name: file.name })}`, file)).path;
}

function sourceForm(connector, job) {
  if (!forms.has(connector.name)) forms.set(connector.name, { source: {}, common: {}, typed: {} });
  const { source, common, typed } = forms.get(connector.name);
  const options = optionsForm(connector.options, typed);

  async function preview() {
    // Windows puts quotation marks around a path that is copied.
    const text = source.text.trim().replace(/^"(.*)"$/, "$1");
    const path = source.file?.name === source.text ? await upload(source.file) : text;
    await job.start({ ...common, source: forced(connector, path), options: options.values() });
  }

  const types = [["", t("As the source says")], ...choicesOf(vocabulary.types, typeName)];
  const more = () => [
    h(
      "div.columns",
      field(t("Type"), select(common, "type", types)),
      field(t("Organization"), textInput(common, "organization")),
    ),
    checkbox(common, "restore", t("Bring back experiences that I deleted")),
  ];
  return card(
    null,
    h(
      "form.stack",
      { onsubmit: guarded(preview) },
      sourceField(presentation(connector), source),
      options.fields,
      checkbox(common, "visibility", t("Keep it private"), {
        on: "private",
        off: null,
        hint: t("For an employer's work. It stays out of exports and briefs."),
      }),
      disclosure(t("More options"), more),
      h("div.actions", button(t("Preview"), null, { kind: "primary" })),
    ),
  );
}

function sourceField({ label, hint, folder, upload: takesFiles }, source) {
  const input = textInput(source, "text", { required: true, spellcheck: "false" });
  const set = (text, file) => {
    Object.assign(source, { text, file });
    input.value = text;
  };
  const take = ([file]) => file && set(file.name, file);
  const picker = h("input", { type: "file", hidden: true, onchange: () => take(picker.files) });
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
