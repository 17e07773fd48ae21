// What a screen shows in place of content, or above it.

import { fill, h } from "../dom.js";
import { fromServer, t } from "../language/translate.js";
import { icon } from "./icons.js";

export const loading = (text = t("Loading…")) =>
  h("p.loading", { role: "status" }, h("span.spinner"), text);

export function emptyState({ icon: picture, title, text, actions, level = 2 }) {
  return h(
    "div.empty",
    h("span.emblem", icon(picture)),
    h(`h${level}`, title),
    text && h("p", text),
    actions && h("div.actions", actions),
  );
}

/** `level` is `info`, `warning` or `error`, as in the core's notices. */
export function callout(level, ...content) {
  return h(
    `div.callout.${level}`,
    { role: level === "error" ? "alert" : null },
    icon(level === "info" ? "info" : "alert"),
    h("div", content),
  );
}

/** An error from the server: what happened, then what to do. An install command stands apart. */
export function failure(error, ...actions) {
  if (!error.detail) reportError(error);
  const [hint, command, more] = (error.hint ?? "").split(/ (pip install .*)/);
  return callout(
    command ? "info" : "error",
    h("p", h("strong", fromServer(error.detail ?? String(error)))),
    hint && h("p", fromServer(hint)),
    command && h("p", h("code.command", command)),
    more && h("p", fromServer(more.trim())),
    actions.length > 0 && h("div.actions", actions),
  );
}

export const notices = (list) =>
  list.map((notice) => callout(notice.level, h("p", fromServer(notice.text))));

/** A place that fills when `promise` settles, so that one slow part delays no other. */
export function eventually(promise, draw) {
  const place = h("div.stack", loading());
  promise
    .then(draw)
    .catch(failure)
    .then((content) => fill(place, content));
  return place;
}
