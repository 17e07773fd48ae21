// Hand a file to the browser's downloads.

import { h } from "../dom.js";

/** @param {{ url: string, name: string }} file The server's reply to an export. */
export const saveFile = ({ url, name }) =>
  h("a", { href: `${url}?download=true`, download: name }).click();

/** @param {string} name @param {string} text */
export function saveText(name, text) {
  const url = URL.createObjectURL(new Blob([text], { type: "text/markdown;charset=utf-8" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
