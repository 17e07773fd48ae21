// The archive as a reader gets it. All that is here came through the public view.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { evidenceCount, factsOf } from "../language/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { badge, chips, disclosure, pageHeader } from "../parts/page.js";
import { evidenceList } from "../parts/proof.js";
import { generalEvidence } from "../parts/record-parts.js";
import { emptyState, eventually, notices } from "../parts/states.js";
import { recordBody } from "./body.js";

const PAGE_SIZE = 50;
const RECORDS_OPEN = 6;

/** @param {any} record */
function contents(record) {
  const general = generalEvidence(record);
  const title = [t("Evidence for the whole"), " · ", evidenceCount(general.length)];
  return [
    record.role && h("p.meta", record.role),
    chips([...record.technology, ...record.tags]),
    recordBody(record),
    general.length > 0 && disclosure(title, () => evidenceList(general)),
  ];
}

/** @param {string} path */
async function recordList(path) {
  const [list, footer] = [h("div.stack"), h("div.more")];

  /** @param {any} summary @param {number} at */
  function recordCard(summary, at) {
    const heading = [
      h("strong", summary.title),
      summary.visibility === "private" &&
        badge("neutral", t("Private work, in public words"), "eye"),
      h("span", factsOf(summary)),
    ];
    const open = () => eventually(api.get(`${path}/${summary.id}`), contents);
    return h(
      summary.under ? "section.card.read.under" : "section.card.read",
      disclosure(heading, open, at < RECORDS_OPEN),
    );
  }

  async function extend() {
    const offset = list.children.length;
    const page = await api.get(path, { limit: PAGE_SIZE, offset });
    list.append(
      ...page.items.map((/** @type {any} */ item, /** @type {number} */ at) =>
        recordCard(item, offset + at),
      ),
    );
    const n = page.total - list.children.length;
    fill(footer, n > 0 && button(t("Show more ({n} left)", { n }), extend, { kind: "quiet" }));
    return page;
  }

  const { total, left_out: leftOut } = await extend();
  const nothing = {
    icon: "lock",
    title: t("A reader gets nothing yet"),
    text: t("Only confirmed work that is public or shared is shown."),
  };
  return [
    leftOut.length > 0 &&
      disclosure(leftOut.map((/** @type {any} */ notice) => notice.text).join(" "), () =>
        notices(leftOut),
      ),
    total ? [list, footer] : emptyState(nothing),
  ];
}

/** @param {{ id?: string }} screen */
export async function readerScreen({ id }) {
  if (id) {
    const record = await api.get(`archive/reader/${id}`);
    return [
      pageHeader({
        back: [record.title, `/records/${id}`],
        title: t("As a reader gets it"),
        lead: factsOf(record),
        actions: linkButton(t("The whole archive"), "/reader", { icon: "eye" }),
      }),
      h("section.card", h("h2", record.title), contents({ ...record, role: "" })),
    ];
  }
  return [
    pageHeader({
      back: [t("Experiences"), "/records"],
      title: t("As a reader gets it"),
      lead: t(
        "Exports, briefs, models and the API draw on this, and on nothing else unless you widen them.",
      ),
    }),
    await recordList("archive/reader"),
  ];
}

export const demoArchiveScreen = async () => [
  pageHeader({
    back: [t("Demo"), "/demo"],
    title: t("A made-up archive, as a reader gets it"),
    lead: t(
      "A job holds projects, a project has themes, and each piece of work opens to its story and its evidence.",
    ),
  }),
  await recordList("demo/reader"),
];
