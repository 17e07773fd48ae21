// A record's claims as the server ordered them: pinned work, themes, and the rest by field.

import { vocabulary } from "../api.js";
import { h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { fieldName, pieceCount } from "../language/words.js";
import { disclosure, longList } from "../parts/page.js";
import { pieceRow } from "./piece.js";

const LEADING = { inTheme: 3, besideThemes: 5, alone: 50 };
const THEMES_OPEN = 6;
const THEMES_SHOWN = 15;

/**
 * @typedef {{ name: string, pieces: string[], years: string, backing: string }} Theme
 * @typedef {import("./piece.js").Place} Place
 */

/**
 * The claim whose id is `marked` is highlighted, and never folded away. Without an `owner`, as for
 * a reader, nothing can be changed.
 * @param {any} record
 * @param {{ marked?: string, owner?: Place["owner"], level?: number }} [how]
 */
export function recordBody(record, { marked, owner, level = 2 } = {}) {
  const { outline } = record;
  /** @type {Place} */
  const place = {
    record,
    marked,
    owner,
    claims: new Map(record.claims.map((/** @type {any} */ claim) => [claim.id, claim])),
    evidence: new Map(record.evidence.map((/** @type {any} */ item) => [item.id, item])),
    stories: new Map(Object.entries(outline.stories)),
  };
  const markedPiece = place.claims.get(marked)?.about ?? marked;
  /** @param {string} id */
  const mustShow = (id) => id === markedPiece || Boolean(owner?.isOpen(id));

  /** @param {string[]} ids @param {number} first */
  const list = (ids, first) =>
    longList(
      "ul.claims",
      ids,
      (/** @type {string} */ id) => pieceRow(id, place),
      Math.max(first, ids.findLastIndex(mustShow) + 1),
    );
  /** @param {string} title @param {unknown} content */
  const section = (title, content) => h("section", h(`h${level}.eyebrow`, title), content);
  /** @param {string} field */
  const prose = (field) => record[field] && section(fieldName(field), h("p.prose", record[field]));

  /** @param {Theme} theme */
  function themeSection(theme) {
    const { name, pieces, years, backing } = theme;
    const facts = [years, pieceCount(pieces.length), backing].filter(Boolean).join(" · ");
    const content = () => [list(pieces, LEADING.inTheme), owner?.themeActions(name)];
    const open = themes.indexOf(theme) < THEMES_OPEN || pieces.some(mustShow);
    return disclosure([h("strong", name), h("span", facts)], content, open);
  }

  /** @type {Theme[]} */
  const themes = outline.themes.slice(0, -1);
  /** @type {string[]} */
  const others = outline.themes.at(-1).pieces;
  const byField = vocabulary.claimFields.map((/** @type {string} */ field) => {
    const own = others.filter((id) => place.claims.get(id).field === field);
    const title = themes.length && field === "contribution" ? t("Other work") : fieldName(field);
    const first = themes.length ? LEADING.besideThemes : LEADING.alone;
    return own.length > 0 && section(title, list(own, first));
  });
  const lastNeeded = themes.findLastIndex(({ pieces }) => pieces.some(mustShow));
  const { pinned, routine } = outline;
  return h(
    "div.record-body",
    prose("description"),
    prose("context"),
    record.part && section(fieldName("role"), h("p", record.part)),
    pinned.length > 0 && section(t("Pinned"), list(pinned, LEADING.alone)),
    themes.length > 0 &&
      section(
        t("Themes"),
        longList("div.themes", themes, themeSection, Math.max(THEMES_SHOWN, lastNeeded + 1)),
      ),
    byField,
    routine.length > 0 &&
      disclosure(
        tn(routine.length, "{n} routine change", "{n} routine changes"),
        () => list(routine, LEADING.alone),
        routine.some(mustShow),
      ),
    owner &&
      !record.claims.length &&
      !record.projects.length &&
      h("p.meta", t("This experience has no claims yet.")),
    prose("reflection"),
  );
}
