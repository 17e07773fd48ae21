// What an import would do, with a tick for each experience to save.

import { api } from "../api.js";
import { h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { claimCount, evidenceCount, factsOf } from "../language/words.js";
import { go } from "../navigation.js";
import { button } from "../parts/buttons.js";
import { badge, card, chips, longList } from "../parts/page.js";
import { callout, emptyState, eventually, notices } from "../parts/states.js";
import { toast, toastWithUndo } from "../parts/toast.js";
import { settingName } from "./settings.js";

const changesSomething = (item) => ["new", "updated"].includes(item.outcome);

export function importPreview({ id, result: plan }, discard) {
  const remarks = [notices(plan.notices), suggestions(plan.notices)];
  if (!plan.items.length) {
    const nothing = emptyState({ icon: "search", title: t("Nothing was found to import") });
    return plan.notices.length ? remarks : nothing;
  }
  const chosen = new Set(plan.items.filter(changesSomething));
  const saveButton = button(null, save, { kind: "primary" });

  function tick(item, ticked) {
    if (item) ticked ? chosen.add(item) : chosen.delete(item);
    saveButton.disabled = !chosen.size;
    saveButton.textContent = tn(chosen.size, "Save {n} and review it", "Save {n} and review them");
  }

  async function save() {
    const only = plan.items.flatMap((item, position) => (chosen.has(item) ? [position] : []));
    const { ids, operation } = await api.post("archive/import/save", { job: id, only });
    const text = tn(ids.length, "Saved {n} experience.", "Saved {n} experiences.");
    toastWithUndo(text, operation, () => go("/import"));
    go(ids.length === 1 ? `/review/${ids[0]}` : "/review");
  }

  tick();
  return [
    remarks,
    card(
      t("What was found"),
      longList("ul.found", plan.items, (item) => itemRow(item, tick), 100),
      h("div.actions.sticky-foot", chosen.size > 0 && saveButton, button(t("Discard"), discard)),
    ),
  ];
}

function itemRow(item, tick) {
  const outcomes = {
    new: badge("ok", t("New")),
    updated: badge("linked", t("Has additions")),
    unchanged: badge("neutral", t("Nothing new")),
    dismissed: badge("neutral", t("You deleted this")),
  };
  const active = changesSomething(item);
  const onchange = (event) => tick(item, event.target.checked);
  return h(
    "li",
    h("input", {
      type: "checkbox",
      checked: active,
      disabled: !active,
      "aria-label": item.title,
      onchange,
    }),
    h(
      "div.row-main",
      h(
        "p.row-title",
        item.title,
        outcomes[item.outcome],
        item.visibility === "private" && badge("neutral", t("Private"), "lock"),
      ),
      h("p.meta", factsOf(item)),
      active && [
        chips(item.technology, 8),
        h(
          "ul.bullets",
          item.leading_claims.map((text) => h("li", text)),
        ),
        h("p.meta", `${claimCount(item.new_claims)} · ${evidenceCount(item.new_evidence)}`),
      ],
    ),
  );
}

/** As in the terminal, a source may fill an empty part of the profile, and only when asked to. */
function suggestions(list) {
  const offered = Object.assign({}, ...list.map((notice) => notice.settings));
  if (!Object.keys(offered).length) return null;
  return eventually(api.get("archive/settings"), ({ settings }) =>
    settings
      .filter(({ key, value }) => key.startsWith("profile.") && offered[key] && !value)
      .map(({ key }) => suggestion(key, offered[key])),
  );
}

function suggestion(key, value) {
  async function accept() {
    await api.put(`archive/settings/${key}`, { value });
    toast(t("Saved."));
    element.remove();
  }
  const text = h("p", h("strong", settingName(key)), " ", value);
  const element = callout("info", h("div.beside", text, button(t("Use in my profile"), accept)));
  return element;
}
