// Preview and download every installed export.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { typeName } from "../language/words.js";
import { keepInAddress } from "../navigation.js";
import { button, iconButton } from "../parts/buttons.js";
import { saveFile } from "../parts/download.js";
import { checkbox, foldedFields } from "../parts/fields.js";
import { filterFields } from "../parts/filters.js";
import { kept } from "../parts/kept.js";
import { optionsForm } from "../parts/options-form.js";
import { badge, pageHeader, revealIfStacked } from "../parts/page.js";
import { callout, failure, foldedNotices, loading } from "../parts/states.js";

const LONGEST_TEXT_PREVIEW = 200_000;

function presentation({ key, summary }) {
  const known = {
    html: [t("Portfolio"), t("One web page to send or print")],
    "one-page": [t("Resume of one page"), t("To print, or to save as a PDF")],
    docx: [t("Resume for Word"), t("For application forms")],
    markdown: [t("Markdown profile"), t("For a README or a manager")],
    review: [t("Performance review"), t("What you did between two dates")],
    stories: [t("Interview stories"), t("A STAR card for each piece of work")],
    "json-resume": ["JSON Resume", t("For resume themes and tools")],
  };
  return Object.hasOwn(known, key) ? known[key] : [key, summary];
}

const wideningNames = () => ({
  private: t("Private experiences and evidence"),
  reflections: t("Reflections"),
  archived: t("Archived experiences"),
});

function formatsOf(exporter) {
  const hasOnePage = exporter.name === "html" && !exporter.missing;
  // The one page has a row of its own, and a posting is pasted, not named by its file.
  const omitted = [hasOnePage && "one_page", exporter.options?.properties?.posting && "for_"];
  const format = (key, fixed) => {
    const typed = kept(`export:${key}`);
    const form = !exporter.missing && optionsForm(exporter.options, typed, omitted);
    return { ...exporter, key, fixed, form };
  };
  return [format(exporter.name), ...(hasOnePage ? [format("one-page", { one_page: true })] : [])];
}

function make(format, { since, until, ...lists }, widening) {
  const selection = Object.entries(lists).map(([name, value]) => [name, [value]]);
  const status = widening.archived ? ["active", "archived"] : [];
  return api.post(`archive/exports/${encodeURIComponent(format.name)}`, {
    filters: { ...Object.fromEntries(selection), status, since, until },
    include: ["private", "reflections"].filter((name) => widening[name]),
    options: { ...format.form.values(), ...format.fixed },
  });
}

export async function exportScreen({ query, overview, signal }) {
  const formats = (await api.get("archive/exports")).flatMap(formatsOf);
  const { filters, last } = kept("export", { filters: {}, last: {} });
  const [options, wider, remarks] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const [name, size, body] = [h("h2"), h("p.meta"), h("div.contents")];
  // Leaving a field redraws the preview, so the button stands outside what is redrawn.
  const save = button(t("Download"), () => download(chosen), { kind: "primary", icon: "import" });
  const preview = h("section.card.preview", h("header", h("div", name, size), save), remarks, body);
  // It holds for the chosen format, until that is downloaded or left.
  let widening;
  let chosen;
  let turn = 0;

  async function download(format) {
    saveFile(await make(format, filters, format === chosen ? widening : {}));
    // The preview of the format says what the file left out.
    if (format !== chosen || Object.values(widening).some(Boolean)) choose(format);
  }

  async function update() {
    const mine = ++turn;
    const warning = wideningWarning(widening);
    save.hidden = Boolean(chosen.missing);
    fill(name, presentation(chosen)[0]);
    fill(remarks, warning);
    fill(body, chosen.missing ? failure(chosen.missing) : loading());
    if (chosen.missing) return fill(size);
    try {
      const file = await make(chosen, filters, widening);
      const content = await contents(file);
      if (mine !== turn) return;
      fill(size, `${file.name} · ${t("{n} kB", { n: Math.ceil(file.size / 1000) })}`);
      const said = foldedNotices([...file.left_out, ...file.notices], again);
      fill(remarks, warning, unreadable(file.problems), said);
      fill(body, content);
    } catch (error) {
      if (mine === turn) fill(body, failure(error));
    }
  }

  function widen(to) {
    widening = to;
    const boxes = Object.entries(wideningNames()).map(([key, text]) => checkbox(to, key, text));
    fill(wider, h("h2.eyebrow", t("Also include, in this one export")), boxes);
    return update();
  }

  function again({ include, status, since }) {
    if (since) return [t("Choose dates"), () => form.querySelector(".pair input").focus()];
    const key = status ? "archived" : include;
    return key && [t("Include it this once"), () => widen({ ...widening, [key]: true })];
  }

  function choose(format) {
    chosen = format;
    last.key = format.key;
    if (!signal.aborted) keepInAddress({ format: format.key });
    for (const each of formats) each.chooser.setAttribute("aria-pressed", each === format);
    fill(options, format.form.fields);
    return widen({});
  }

  const rows = formats.map((format) => {
    const [title, summary] = presentation(format);
    const onclick = () => choose(format).then(() => revealIfStacked(preview));
    format.chooser = h(
      "button",
      { type: "button", onclick },
      h("strong", title),
      h("small", summary),
    );
    const side = format.missing
      ? badge("neutral", t("Not installed"))
      : iconButton("import", t("Download: {title}", { title }), () => download(format));
    return h("li", format.chooser, side);
  });
  const form = h(
    "form.card",
    { onchange: update, onsubmit: (event) => event.preventDefault() },
    selectionFields(filters, overview),
    options,
    wider,
  );

  choose(
    formats.find(({ key }) => key === (query.format ?? last.key)) ??
      formats.find(({ missing }) => !missing) ??
      formats[0],
  );
  return [
    pageHeader({
      title: t("Export"),
      lead: t(
        "An export holds your confirmed, public work, unless you widen it. What looks like a key or a password is replaced, but read the file before you send it.",
      ),
    }),
    h("div.with-controls", h("div.stack", h("ul.choices", rows), form), preview),
  ];
}

function selectionFields(filters, overview) {
  const { since, until, type, tech, tag } = filterFields(filters, overview);
  const inForce = () => [filters.type && typeName(filters.type), filters.tech, filters.tag];
  return [h("div.pair", since, until), foldedFields(t("Filters"), inForce, type, tech, tag)];
}

function wideningWarning(widening) {
  const names = Object.entries(wideningNames()).flatMap(([key, text]) =>
    widening[key] ? [text] : [],
  );
  return (
    names.length > 0 &&
    callout(
      "warning",
      h("p", h("strong", t("This file holds more than your public work."))),
      h("p", names.join(" · ")),
    )
  );
}

const unreadable = (problems) =>
  problems.length > 0 &&
  callout(
    "error",
    h("p", h("strong", t("This export is incomplete, because some files cannot be read."))),
    problems.map((problem) => h("p", problem)),
  );

async function contents({ url, media_type: type }) {
  if (/html|svg/.test(type)) {
    const sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox";
    return h("iframe", { title: t("Preview"), sandbox, src: url });
  }
  if (type.startsWith("image/")) return h("img", { src: url, alt: t("Preview") });
  if (!/^text\/|\b(json|xml|yaml|toml|(la)?tex)\b/.test(type)) {
    return h("p.meta", t("This kind of file has no preview. Download it to see it."));
  }
  const text = await (await fetch(url)).text();
  const cut = text.length > LONGEST_TEXT_PREVIEW;
  return [
    h("pre", { tabindex: 0 }, text.slice(0, LONGEST_TEXT_PREVIEW)),
    cut && h("p.meta", t("The preview ends here. The download is whole.")),
  ];
}
