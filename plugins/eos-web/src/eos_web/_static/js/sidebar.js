// The frame around every screen: the mode, the sections, the language and the theme.

import { fill, h } from "./dom.js";
import { formatNumber, language, setLanguage, t } from "./language/translate.js";
import { linkTo, refresh } from "./navigation.js";
import { button, iconButton } from "./parts/buttons.js";
import { icon } from "./parts/icons.js";
import { recall, remember } from "./storage.js";

const sidebar = document.getElementById("sidebar");
const waitingCount = h("span.count", { hidden: true });
const BELONGS_TO = { new: "records", edit: "records", share: "records", reader: "records" };

const sections = () => [
  ["records", "list", t("Experiences")],
  ["import", "import", t("Import")],
  ["checkin", "repeat", t("Check-in")],
  ["review", "check-list", t("Review"), waitingCount],
  ["verify", "shield", t("Verify")],
  ["brief", "quote", t("Brief")],
  ["posting", "case", t("Job posting")],
  ["insights", "chart", t("Insights")],
  ["export", "export", t("Export")],
  ["history", "clock", t("History")],
  ["settings", "person", t("Profile and settings")],
];

export function showWaiting(number) {
  waitingCount.hidden = !number;
  waitingCount.textContent = formatNumber(number);
}

/** With no section, as on a locked page, there is nowhere to go. */
export function drawSidebar(section) {
  const inDemo = section === "demo";
  fill(
    sidebar,
    button(t("Skip to the content"), () => document.getElementById("main").focus(), {
      kind: "skip",
    }),
    h("p.brand", h("img", { src: "/icon.svg", alt: "", width: 28, height: 28 }), "ExperienceOS"),
    section && modeSwitch(inDemo),
    section && (inDemo ? demoNote() : sectionLinks(BELONGS_TO[section] ?? section)),
    h("div.preferences", languageSwitch(section), themeSwitch()),
  );
  const current = sidebar.querySelector("[aria-current=page]");
  if (current) current.parentElement.scrollLeft = current.offsetLeft - 100;
}

function modeSwitch(inDemo) {
  return h(
    "nav.segments.mode",
    { "aria-label": t("Mode") },
    h("a", { href: linkTo("/demo"), "aria-current": inDemo }, t("Demo")),
    h("a", { href: linkTo("/records"), "aria-current": !inDemo }, t("My archive")),
  );
}

const demoNote = () =>
  h(
    "p.sidebar-note",
    t(
      "The demo runs on made-up records and a recorded model. It touches neither your archive nor the network.",
    ),
  );

function sectionLinks(current) {
  const links = sections().map(([name, picture, label, extra]) =>
    h(
      "a",
      { href: linkTo(`/${name}`), "aria-current": name === current ? "page" : null },
      icon(picture),
      label,
      extra,
    ),
  );
  return h("nav.sections", { "aria-label": t("Sections") }, links);
}

function languageSwitch(section) {
  const [code, name] = language() === "zh" ? ["en", "English"] : ["zh", "中文"];
  const change = async () => {
    await setLanguage(code);
    drawSidebar(section);
    refresh();
  };
  return button(name, change, { kind: "quiet", icon: "globe", lang: code });
}

function themeSwitch() {
  const root = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = recall("theme") ?? "system";
  return iconButton("contrast", t("Switch between light and dark"), () => {
    const next = (recall("theme") ?? system()) === "dark" ? "light" : "dark";
    remember("theme", next === system() ? null : next);
    root.dataset.theme = recall("theme") ?? "system";
  });
}
