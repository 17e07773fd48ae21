// What a screen shows in place of content, or above it.

import { fill, h, withCode } from "../dom.js";
import { t } from "../language/translate.js";
import { icon } from "./icons.js";
import { nextSteps } from "./next-steps.js";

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
  const [hint, command, more] = (error.hint ?? "").split(/ ?(pip install .*)/);
  return callout(
    command ? "info" : "error",
    h("p", h("strong", error.detail ?? String(error))),
    hint && h("p", withCode(hint)),
    command && h("p", h("code.command", command)),
    more && h("p", more.trim()),
    nextSteps(error.steps ?? []),
    actions.length > 0 && h("div.actions", actions),
  );
}

/** `again` is how the screen repeats its work with other flags, as `nextSteps` describes. */
export const notices = (list, again) =>
  list.map(({ level, text, steps }) =>
    callout(level, h("p.prose", withCode(text)), nextSteps(steps, again)),
  );

/** Many notices in little room: each opens to its steps. */
export function foldedNotices(list, again) {
  const row = ({ text, steps }) => {
    const buttons = nextSteps(steps, again);
    return buttons ? h("details", h("summary", text), buttons) : h("p.prose", text);
  };
  return [...Map.groupBy(list, ({ level }) => level)].map(([level, group]) =>
    callout(level, group.map(row)),
  );
}

/** A place that fills when `promise` settles, so that one slow part delays no other. */
export function eventually(promise, draw) {
  const place = h("div.stack", loading());
  promise
    .then(draw)
    .catch(failure)
    .then((content) => fill(place, content));
  return place;
}
