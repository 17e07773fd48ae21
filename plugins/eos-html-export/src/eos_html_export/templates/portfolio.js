"use strict";
// Filters and search. The page is complete without them, so the form stays hidden until now.
(() => {
  const form = document.getElementById("filters");
  if (!form) return;
  const status = document.getElementById("showing");
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const folded = (text) => text.normalize("NFKC").toLowerCase();
  const textOf = (root, selector) =>
    folded(all(root, selector).map((element) => element.textContent).join("\n"));

  // A word matches whole, so `rust` is not in `frustrating`. Chinese has no such edges.
  // Where the page lacks the whole word, it is taken for one that is still being typed.
  let pageText;
  function sought(word) {
    pageText ??= textOf(document, "#experience :is(.about > *, .chips li, .prose, .name, .text, .detail, .evidence span)");
    const start = (/^[a-z0-9]/.test(word) ? "(?<![a-z0-9])" : "") + word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const whole = new RegExp(start + (/[a-z0-9]$/.test(word) ? "(?:e?s|e?d|ing)?(?![a-z0-9])" : ""));
    return { word, pattern: whole.test(pageText) ? whole : new RegExp(start) };
  }

  // A hash is found only by its start, or `db` and `add` would match commits at random.
  function searchable(root, selector, evidence, theme = "") {
    const labels = all(root, `${evidence} :is(a, code)`).map((each) => folded(each.textContent));
    const isHash = (label) => /^[0-9a-f]{7}$/.test(label);
    const hashes = labels.filter(isHash);
    const text = [theme, textOf(root, `${selector}, ${evidence} span`), ...labels.filter((l) => !isHash(l))]
      .join("\n");
    return ({ word, pattern }) => pattern.test(text) ||
      (word.length >= 5 && hashes.some((hash) => hash.startsWith(word.slice(0, 7))));
  }

  const themeOf = (row) =>
    folded(row.closest(".part").firstElementChild.querySelector(":scope > .name")?.textContent ?? "");

  let index;
  const cards = () =>
    (index ??= all(document, "#experience article").map((element) => ({
      element,
      technology: JSON.parse(element.dataset.technology),
      years: element.dataset.years.split(" "),
      has: searchable(element, ".about > :not(.chips), .chips li, .prose", ".general .evidence"),
      claims: all(element, ".claims > li").map((row) => ({
        row,
        own: `${themeOf(row)}\n${textOf(row, ".text")}`,
        years: row.dataset.years?.split(" "),
        has: searchable(row, ".text, .detail", ".evidence", themeOf(row)),
      })),
    })));

  // The claims of a card to show, or null when the card itself doesn't match.
  function select(card, { technology, type, year, words }) {
    if (technology && !card.technology.includes(technology)) return null;
    if (type && card.element.dataset.type !== type) return null;
    if (year && !card.years.includes(year)) return null;
    const claims = card.claims.filter(({ years }) => !year || !years || years.includes(year));
    const wanted = words.filter((word) => !card.has(word));
    if (!wanted.length) return claims;
    const whole = claims.filter(({ has }) => wanted.every(has));
    if (whole.length) return whole;
    if (!wanted.every((word) => claims.some(({ has }) => has(word)))) return null;
    return claims.filter(({ has }) => wanted.some(has));
  }

  // Open what hides a match, and remember it, so that the next change closes it again.
  let opened = [];
  function reveal(details) {
    if (!details || details.open) return;
    details.open = true;
    opened.push(details);
  }

  function show(card, claims, words) {
    card.element.hidden = !claims;
    if (!claims) return;
    const chosen = new Set(claims);
    const narrowed = claims.length < card.claims.length;
    const searched = words.filter((word) => !card.has(word));
    card.element.classList.toggle("narrowed", narrowed);
    for (const claim of card.claims) {
      if (claim.row.hidden === chosen.has(claim)) claim.row.hidden = !chosen.has(claim);
    }
    for (const { row, own } of claims) {
      if (narrowed) [row.closest(".fold"), row.closest(".themes")].forEach(reveal);
      const onlyInEvidence = searched.length && !searched.some(({ pattern }) => pattern.test(own));
      if (onlyInEvidence && opened.length < 50) reveal(row.querySelector("details"));
    }
    for (const part of all(card.element, ".part")) {
      part.hidden = !part.querySelector(".claims > li:not([hidden])");
    }
  }

  function highlight(words) {
    if (!window.Highlight) return;
    const marks = new Highlight();
    const places = "article:not([hidden]) :is(h3, .prose, .name, " +
      ".claims > li:not([hidden]) .text, [open] > .detail, [open] > .evidence span)";
    for (const { firstChild: node } of words.length ? all(document, places) : []) {
      const text = node?.data?.toLowerCase() ?? "";
      for (const { word, pattern } of text.length === node?.length ? words : []) {
        const start = text.search(pattern);
        if (start < 0 || marks.size >= 500) continue;
        const end = start + word.length;
        marks.add(new StaticRange({
          startContainer: node, startOffset: start, endContainer: node, endOffset: end,
        }));
      }
    }
    CSS.highlights.set("match", marks);
  }

  function apply() {
    const { query, ...choice } = Object.fromEntries(new FormData(form));
    const words = folded(query).split(/[\s"]+/).filter(Boolean).map(sought);
    for (const details of opened) details.open = false;
    opened = [];
    for (const card of cards()) show(card, select(card, { ...choice, words }), words);
    highlight(words);
    const shown = cards().filter(({ element }) => !element.hidden).length;
    const message = shown ? status.dataset.some.replace("#", shown) : status.dataset.none;
    status.textContent = words.length || Object.values(choice).some(Boolean) ? message : "";
    const filtered = document.getElementById("filtered");
    const chosen = all(form, "select").map((field) => field.value && field.selectedOptions[0].text);
    const filters = [query.trim(), ...chosen].filter(Boolean).join(" · ");
    filtered.textContent = filters && `${filtered.dataset.text}${filters} (${message})`;
  }

  function clear() {
    for (const field of all(form, "input, select")) field.value = "";
    apply();
  }

  form.hidden = false;
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", clear);
  // A browser puts the form's values back when the reader returns from a link.
  addEventListener("pageshow", () => {
    if ([...new FormData(form).values()].some(Boolean)) apply();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[href^='#experience-']") && document.querySelector(target.hash).hidden) clear();
  });
})();
