// The address after `#` names the screen.

import { queryString } from "./api.js";

export function currentAddress() {
  const [path, query] = location.hash.slice(1).split(/\?(.*)/);
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(query)) };
}

export const linkTo = (path, query = {}) => `#${path}${queryString(query)}`;

/** Draw the current screen again, from fresh data. */
export const refresh = () => dispatchEvent(new Event("refresh"));

export function go(path, query) {
  const link = linkTo(path, query);
  if (link === location.hash) refresh();
  else location.hash = link;
}

/** Note a screen's own state in the address, for Back and reload, without drawing it again. */
export function keepInAddress(query) {
  history.replaceState(null, "", linkTo(currentAddress().path, query));
}
