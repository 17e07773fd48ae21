import { h } from "../dom.js";
import { linkTo } from "../navigation.js";
import { icon } from "./icons.js";
import { toastFailure } from "./toast.js";

/** A handler that cannot be set off twice at once, and whose failure the user sees. */
export function guarded(action) {
  let busy = false;
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    if (busy) return;
    const control = event?.submitter ?? event?.currentTarget;
    busy = true;
    control?.classList?.add("busy");
    try {
      await action(event);
    } catch (error) {
      toastFailure(error);
    } finally {
      busy = false;
      control?.classList?.remove("busy");
    }
  };
}

/** The second click of a double click may land on the next screen's button, and is not for it. */
export const singleClick = (action) => (event) => event.detail > 1 || action(event);

/** `kind` is `primary`, `quiet` or `danger`. With no action, it submits its form. */
export function button(label, action, { kind = "plain", icon: picture, ...attributes } = {}) {
  const behaviour = action ? { type: "button", onclick: guarded(action) } : { type: "submit" };
  return h(
    `button.button.${kind}`,
    { ...behaviour, ...attributes },
    picture && icon(picture),
    label,
  );
}

export function iconButton(picture, label, action, attributes = {}) {
  const named = { "aria-label": label, title: label, ...attributes };
  return button(null, action, { kind: "quiet.square", icon: picture, ...named });
}

export function linkButton(label, path, { kind = "plain", icon: picture, query } = {}) {
  return h(`a.button.${kind}`, { href: linkTo(path, query) }, picture && icon(picture), label);
}

/** `url` is one that the core found safe to link to. Without it, the text is only text. */
export function outsideLink(url, text) {
  if (!/^https?:\/\//i.test(url ?? "")) return h("span", text);
  return h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text);
}
