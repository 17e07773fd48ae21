// Preview and download every installed export.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { fromServer, language, t } from "../language/translate.js";
import { leftOut, recordCount } from "../language/words.js";
import { keepInAddress } from "../navigation.js";
import { button, iconButton, linkButton } from "../parts/buttons.js";
import { checkbox } from "../parts/fields.js";
import { filterFields } from "../parts/filters.js";
import { optionsForm } from "../parts/options-form.js";
import { badge, card, disclosure, pageHeader, revealIfStacked } from "../parts/page.js";
import { callout, failure, loading } from "../parts/states.js";

const LONGEST_TEXT_PREVIEW = 200_000;

function presentation({ name, summary }) {
  const known = {
    html: [t("Portfolio"), t("One web page to send or print")],
    markdown: [t("Markdown profile"), t("For a README or a manager")],
    review: [t("Performance review"), t("What you did between two dates")],
    stories: [t("Interview stories"), t("A STAR card for each experience")],
    "json-resume": ["JSON Resume", t("For resume themes and tools")],
  };
  return Object.hasOwn(known, name) ? known[name] : [name, fromServer(summary)];
}

/** An exporter that has this page's language starts in it. */
const startingOptions = ({ options }) =>
  options.properties?.lang?.enum?.includes(language()) ? { lang: language() } : {};

export async function exportScreen({ query, overview }) {
  const formats = await api.get("archive/exports");
  for (const format of formats) {
    if (!format.missing) format.form = optionsForm(format.options, startingOptions(format));
  }
  const [filters, widening] = [{}, {}];
  const options = h("div.stack");
  const preview = h("div.stack");
  let chosen;
  let turn = 0;

  function make(format) {
    const { since, until, ...lists } = filters;
    const selection = Object.entries(lists).map(([name, value]) => [name, [value]]);
    const status = widening.archived ? ["active", "archived"] : [];
    return api.post(`archive/exports/${encodeURIComponent(format.name)}`, {
      filters: { ...Object.fromEntries(selection), status, since, until },
      include: ["private", "reflections"].filter((name) => widening[name]),
      options: format.form.values(),
    });
  }

  async function download(format) {
    const file = await make(format);
    h("a", { href: `${file.url}?download=true`, download: file.name }).click();
    if (format !== chosen) choose(format); // Its preview says what the file left out.
  }

  async function update() {
    const [format, mine] = [chosen, ++turn];
    fill(preview, loading());
    const content = format.missing
      ? failure(format.missing)
      : await make(format)
          .then((file) => shown(file, () => download(format)))
          .catch(failure);
    if (mine === turn) fill(preview, content);
  }

  function choose(format) {
    chosen = format;
    for (const each of formats) each.chooser.setAttribute("aria-pressed", each === format);
    fill(options, format.form?.fields);
    return update();
  }

  const rows = formats.map((format) => {
    const [title, summary] = presentation(format);
    const onclick = () => {
      keepInAddress({ format: format.name });
      choose(format).then(() => revealIfStacked(preview));
    };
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

  choose(
    formats.find(({ name }) => name === query.format) ??
      formats.find(({ missing }) => !missing) ??
      formats[0],
  );
  return [
    pageHeader({
      title: t("Export"),
      lead: t("Exports hold your confirmed, public work. Credentials never leave."),
    }),
    h(
      "div.with-controls",
      h(
        "div.stack",
        h("ul.choices", rows),
        h(
          "form.card",
          { onchange: update, onsubmit: (event) => event.preventDefault() },
          options,
          selectionFields(filters, widening, overview),
        ),
      ),
      preview,
    ),
  ];
}

function selectionFields(filters, widening, overview) {
  const { since, until, type, tech, tag } = filterFields(filters, overview);
  return [
    h("div.pair", since, until),
    disclosure(t("Filters"), () => [type, tech, tag]),
    disclosure(t("Also include"), () => [
      checkbox(widening, "private", t("Private experiences and evidence")),
      checkbox(widening, "reflections", t("Reflections")),
      checkbox(widening, "archived", t("Archived experiences")),
    ]),
  ];
}

async function shown(file, download) {
  const hasDrafts = file.left_out.some((reason) => reason.includes("eos confirm"));
  const size = t("{n} kB", { n: Math.ceil(file.size / 1000) });
  return [
    file.problems.length > 0 &&
      callout(
        "error",
        h("p", h("strong", t("This export is incomplete, because some files cannot be read."))),
        file.problems.map((problem) => h("p", problem)),
      ),
    file.left_out.length > 0 &&
      callout(
        "info",
        h(
          "div.beside",
          h("p", leftOut(file.left_out)),
          hasDrafts && linkButton(t("Review"), "/review"),
        ),
      ),
    h(
      "section.card.preview",
      h(
        "header",
        h("div", h("h2", file.name), h("p.meta", `${recordCount(file.records)} · ${size}`)),
        button(t("Download"), download, { kind: "primary", icon: "import" }),
      ),
      await contents(file),
    ),
    file.notices.length > 0 &&
      card(
        t("Notes for you"),
        file.notices.map((text) => h("p.prose", fromServer(text))),
      ),
  ];
}

async function contents({ url, media_type: type }) {
  if (/html|svg/.test(type)) {
    const sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox";
    return h("iframe", { title: t("Preview"), sandbox, src: url });
  }
  if (type.startsWith("image/")) return h("img", { src: url, alt: t("Preview") });
  if (!/^text\/|json|xml|yaml|toml|tex/.test(type)) {
    return h("p.meta", t("This kind of file has no preview. Download it to see it."));
  }
  const text = await (await fetch(url)).text();
  const cut = text.length > LONGEST_TEXT_PREVIEW;
  return [
    h("pre", { tabindex: 0 }, text.slice(0, LONGEST_TEXT_PREVIEW)),
    cut && h("p.meta", t("The preview ends here. The download is whole.")),
  ];
}
