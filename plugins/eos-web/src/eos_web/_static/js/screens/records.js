// Browse, filter and search.

import { api, vocabulary } from "../api.js";
import { debounce, fill, h, withCode } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { fieldName, recordCount } from "../language/words.js";
import { go, keepInAddress, linkTo } from "../navigation.js";
import { button, linkButton } from "../parts/buttons.js";
import { textInput } from "../parts/fields.js";
import { filterFields } from "../parts/filters.js";
import { icon } from "../parts/icons.js";
import { badge, disclosure, pageHeader } from "../parts/page.js";
import { proofBadge } from "../parts/proof.js";
import { recordBadges, summaryRow } from "../parts/record-parts.js";
import { callout, emptyState, failure, loading } from "../parts/states.js";

const PAGE_SIZE = 50;

export async function recordsScreen({ query, overview, signal }) {
  const values = { ...query };
  const results = h("div.stack");
  let limit = PAGE_SIZE;
  let turn = 0;

  async function load() {
    const mine = ++turn;
    const wait = values.text ? t("Searching… The first search builds an index.") : undefined;
    const slow = setTimeout(() => mine === turn && fill(results, loading(wait)), 500);
    const showMoreHits = () => {
      limit = Math.min(limit * 4, 1000);
      return load();
    };
    const { text, ...filters } = values;
    const request = text?.trim() ? hits(values, limit, showMoreHits) : listing(filters);
    const content = await request.catch(failure);
    clearTimeout(slow);
    if (mine === turn) fill(results, content);
  }

  function update() {
    if (signal.aborted) return;
    limit = PAGE_SIZE;
    keepInAddress(values);
    load();
  }

  const [{ total, problems }] = await Promise.all([overview, load()]);
  const actions = [
    linkButton(t("As a reader"), "/reader", { kind: "quiet", icon: "eye" }),
    linkButton(t("Update"), "/checkin", { icon: "repeat", query: { update: true } }),
    linkButton(t("Import"), "/import", { icon: "import" }),
    linkButton(t("New experience"), "/new", { kind: "primary", icon: "plus" }),
  ];
  return [
    pageHeader({ title: t("Experiences"), actions: total > 0 && actions }),
    problems.length > 0 && unreadable(problems),
    total > 0 ? [searchForm(values, overview, update), results] : welcome(),
  ];
}

function searchForm(values, overview, update) {
  const search = textInput(values, "text", {
    type: "search",
    "aria-label": t("Search"),
    placeholder: t("Search your claims, titles and evidence"),
  });
  const filters = h("div.filters", Object.values(filterFields(values, overview)));
  const soon = debounce(update, 150);
  const filtered = Object.keys(values).some((key) => key !== "text");
  // Half a date is no date, so the filters wait until they are left, and the search doesn't.
  return h(
    "form.search",
    { role: "search", onsubmit: (event) => event.preventDefault() },
    h("div.search-box", { oninput: soon }, icon("search"), search),
    h(
      "div",
      { onchange: update },
      disclosure(t("Filters"), () => filters, filtered || innerWidth > 860),
    ),
  );
}

async function listing(filters) {
  const list = h("ul.rows");
  const footer = h("div.more");

  async function extend() {
    const range = { limit: PAGE_SIZE, offset: list.children.length };
    const { total, items } = await api.get("archive/records", { ...filters, ...range });
    list.append(...items.map((item) => summaryRow(item, linkTo(`/records/${item.id}`))));
    const left = total - list.children.length;
    const label = t("Show more ({n} left)", { n: left });
    fill(footer, left > 0 && button(label, extend, { kind: "quiet" }));
    return total;
  }

  const total = await extend();
  return total ? [h("p.meta", { role: "status" }, recordCount(total)), list, footer] : nothing();
}

async function hits(values, limit, showMore) {
  const reply = await api.get("archive/search", { ...values, limit });
  const { hits: found, corrected } = reply;
  if (!found.length) return nothing(reply.missing);
  const full = found.length === limit;
  const count = full
    ? t("The best {n} matches", { n: limit })
    : tn(found.length, "{n} match", "{n} matches");
  const correction = corrected && t("Searched for “{text}” instead", { text: corrected });
  return [
    h("p.meta", { role: "status" }, [count, correction].filter(Boolean).join(" · ")),
    found.every((hit) => hit.partial) &&
      callout("info", h("p", t("Nothing has all of your words. These have some."))),
    h("ul.rows", found.map(hitRow)),
    full && limit < 1000 && h("div.more", button(t("Show more"), showMore, { kind: "quiet" })),
  ];
}

function hitRow(hit) {
  const href = linkTo(`/records/${hit.id}`, { claim: hit.claim });
  return h(
    "li.row.hit",
    h(
      "div.row-main",
      h("p.row-title", h("a", { href }, hit.title), recordBadges(hit)),
      h("ul.passages", [hit, ...hit.more].map(passage)),
    ),
  );
}

/** The snippet is the piece's own words, or else the commit, detail or theme that matched. */
function passage(hit) {
  const href = linkTo(`/records/${hit.id}`, { claim: hit.claim });
  const elsewhere = hit.text && !vocabulary.claimFields.includes(hit.field);
  const words = elsewhere ? withCode(hit.text) : highlighted(hit);
  return h(
    "li",
    h("p", hit.claim ? h("a", { href }, words) : words),
    h(
      "p.meta",
      hit.proof && proofBadge(hit.proof),
      hit.partial && badge("pending", t("Lacks: {words}", { words: hit.missing.join(" · ") })),
      h("span", fieldName(hit.field)),
      elsewhere && h("span", highlighted(hit)),
    ),
  );
}

/** The server counts characters, where a JavaScript string would count an emoji as two. */
function highlighted({ snippet, highlights }) {
  const characters = [...snippet];
  const between = (from, to) => characters.slice(from, to).join("");
  const parts = [];
  let done = 0;
  for (const [start, end] of highlights) {
    if (start < done) continue;
    parts.push(between(done, start), h("mark", between(start, end)));
    done = end;
  }
  return [...parts, between(done)];
}

const nothing = (missing = []) =>
  emptyState({
    icon: "search",
    title: t("Nothing matches"),
    text: missing.length
      ? t("Nothing shows: {words}", { words: missing.join(" · ") })
      : t("Try fewer words, or fewer filters."),
    actions: button(t("Show everything"), () => go("/records")),
  });

const welcome = () =>
  emptyState({
    icon: "list",
    title: t("Your archive is empty"),
    text: t("Start from what you already have: a repository, a folder, GitHub or a resume."),
    actions: [
      linkButton(t("Import"), "/import", { kind: "primary", icon: "import" }),
      linkButton(t("New experience"), "/new", { icon: "plus" }),
    ],
  });

function unreadable(problems) {
  const title = tn(problems.length, "{n} file cannot be read", "{n} files cannot be read");
  return callout(
    "warning",
    disclosure(title, () => problems.map((text) => h("p", text))),
  );
}
