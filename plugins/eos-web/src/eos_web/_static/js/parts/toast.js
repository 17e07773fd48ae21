// A short message at the foot of the page, with at most one thing to do about it.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { refresh } from "../navigation.js";

const toasts = document.getElementById("toasts");
let timer;

const dismiss = () => fill(toasts);

export function toast(text, { action, label, failed = false } = {}) {
  const act = () => {
    dismiss();
    Promise.resolve().then(action).catch(toastFailure);
  };
  fill(
    toasts,
    h(
      failed ? "div.toast.failed" : "div.toast",
      h("span", text),
      action && h("button", { type: "button", onclick: act }, label),
      h("button.dismiss", { type: "button", "aria-label": t("Close"), onclick: dismiss }, "×"),
    ),
  );
  clearTimeout(timer);
  if (!failed) timer = setTimeout(dismiss, action ? 12_000 : 4_000);
}

export function toastFailure(error) {
  if (!error.detail) reportError(error);
  const sentences = [error.detail ?? String(error), error.hint].filter(Boolean);
  toast(sentences.join(" "), { failed: true });
}

/** Announce a change, and offer to take back that very operation. */
export function toastWithUndo(text, operation, afterwards = refresh) {
  const undo = async () => {
    await api.post("archive/undo", { operation });
    toast(t("Undone."));
    afterwards();
  };
  toast(text, { label: t("Undo"), action: operation && undo });
}
