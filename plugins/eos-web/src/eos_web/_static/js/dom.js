// Building elements. A string only ever becomes a text node, so nothing is read as markup.

const PROPERTIES = new Set(["value", "checked", "disabled", "hidden", "open", "selected"]);

const isContent = (child) =>
  child !== null && child !== undefined && child !== false && child !== "";

/**
 * `h("a.button.primary", { href }, "Text")`. The attributes may be left out, `on…` adds a
 * listener, and `vars` sets CSS variables. Children may be nested lists; empty ones are skipped.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.className = classes.join(" ");
  fill(element, rest);
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  return element;
}

function setAttribute(element, name, value) {
  if (value === null || value === undefined) return;
  if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), value);
  } else if (PROPERTIES.has(name)) {
    element[name] = value;
  } else if (name === "vars") {
    for (const [key, each] of Object.entries(value)) element.style.setProperty(`--${key}`, each);
  } else if (value !== false || name.startsWith("aria-")) {
    element.setAttribute(name, value);
  }
}

/** Replace an element's content. */
export function fill(element, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (isContent(child)) content.append(child);
  element.replaceChildren(content);
  return element;
}

/** Text whose `backticks` show as code, as they do in the exports. */
export const withCode = (text) =>
  text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? h("code", part) : part));

let lastId = 0;

export const uniqueId = () => `id-${++lastId}`;

/** Run `action` once the calls have paused. */
export function debounce(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
