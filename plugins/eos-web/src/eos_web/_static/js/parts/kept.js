// What is typed or ticked in a form. It outlives another screen, a change of language and a reload,
// and ends with the tab.

/** @type {Record<string, any>} */
let forms = {};

try {
  forms = JSON.parse(sessionStorage.getItem("forms") ?? "{}");
  addEventListener("pagehide", () => sessionStorage.setItem("forms", JSON.stringify(forms)));
} catch {
  // The browser refuses storage, so the forms last as long as the page.
}

/**
 * The same object for the same name, to change in place. It holds plain JSON only.
 * @param {string} name @param {object} [initial] @returns {any}
 */
export const kept = (name, initial = {}) => (forms[name] ??= initial);

/** Start a form afresh, once its work is done. @param {string} name */
export function forget(name) {
  delete forms[name];
}
