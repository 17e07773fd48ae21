// What an import would do, with a tick for each experience to save.

import { api } from "../api.js";
import { fill, h, withCode } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { claimCount, evidenceCount, factsOf } from "../language/words.js";
import { go } from "../navigation.js";
import { button } from "../parts/buttons.js";
import { checkbox } from "../parts/fields.js";
import { forget, kept } from "../parts/kept.js";
import { badge, card, chips, longList, openDialog } from "../parts/page.js";
import { callout, emptyState, eventually, notices } from "../parts/states.js";
import { toast, toastWithUndo } from "../parts/toast.js";
import { settingName } from "./settings.js";

const changesSomething = (item) => ["new", "updated"].includes(item.outcome);

/** The ticks of the latest preview: `save` and `open`, each by the item's position. */
function ticksOf(id, items) {
  if (kept("import-ticks").id !== id) forget("import-ticks");
  return kept("import-ticks", { id, save: items.map(changesSomething), open: [] });
}

export function importPreview({ id, result: plan }, { again, reread, discard, onsaved }) {
  const asks = (notice) => notice.candidates.some((each) => Object.hasOwn(plan.candidates, each));
  // The question below lists the authors, so a notice that does too keeps only its first line.
  const said = plan.notices.map((notice) =>
    asks(notice) ? { ...notice, text: notice.text.split("\n")[0], steps: [] } : notice,
  );
  const remarks = [notices(said, again), whoAmI(plan.candidates, reread), suggestions(said)];
  if (!plan.items.length) {
    const nothing = emptyState({ icon: "search", title: t("Nothing was found to import") });
    return plan.notices.length ? remarks : nothing;
  }
  const ticks = ticksOf(id, plan.items);
  const positions = (list) => list.flatMap((ticked, position) => (ticked ? [position] : []));
  const saveButton = button(null, save, { kind: "primary" });

  function count() {
    const n = positions(ticks.save).length;
    saveButton.disabled = !n;
    saveButton.textContent = tn(n, "Save {n} and review it", "Save {n} and review them");
  }

  async function save() {
    const choice = { job: id, only: positions(ticks.save), public: positions(ticks.open) };
    const { ids, operation, notices: jobs } = await api.post("archive/import/save", choice);
    onsaved();
    const text = tn(ids.length, "Saved {n} experience.", "Saved {n} experiences.");
    toastWithUndo(text, operation, () => go("/import"));
    if (jobs.length) {
      const ask = () => openDialog(t("Where does this work belong?"), notices(jobs));
      addEventListener("hashchange", ask, { once: true });
    }
    go(ids.length === 1 ? `/review/${ids[0]}` : "/review");
  }

  count();
  const found = card(
    t("What was found"),
    plan.items.some((item) => item.undecided) &&
      h(
        "p.meta",
        t("New work stays private, and out of exports, unless you say that it is public."),
      ),
    longList("ul.found", [...plan.items.entries()], ([at, item]) => itemRow(item, at, ticks), 100),
    h(
      "div.actions.sticky-foot",
      plan.items.some(changesSomething) && saveButton,
      button(t("Discard"), discard),
    ),
  );
  found.addEventListener("input", count);
  return [remarks, found];
}

function itemRow(item, at, ticks) {
  const outcomes = {
    new: badge("ok", t("New")),
    updated: badge("linked", t("Has additions")),
    unchanged: badge("neutral", t("Nothing new")),
    dismissed: badge("neutral", t("You deleted this")),
  };
  const active = changesSomething(item);
  const audience = h("span");
  const showAudience = () =>
    fill(
      audience,
      item.visibility === "private" && !ticks.open[at]
        ? badge("neutral", t("Private"), "lock")
        : badge("neutral", t("Public"), "globe"),
    );
  showAudience();
  return h(
    "li",
    { oninput: showAudience },
    h("input", {
      type: "checkbox",
      checked: ticks.save[at],
      disabled: !active,
      "aria-label": item.title,
      oninput: (event) => (ticks.save[at] = event.target.checked),
    }),
    h(
      "div.row-main",
      h(
        "p.row-title",
        item.title,
        outcomes[item.outcome],
        item.outcome !== "dismissed" && audience,
      ),
      h("p.meta", factsOf(item)),
      active && [
        chips(item.technology, 8),
        item.themes.length > 0 &&
          h("p.meta", t("Themes: {list}", { list: item.themes.slice(0, 8).join(" · ") })),
        h(
          "ul.bullets",
          [...item.leading_claims, ...item.proposals].map((text) => h("li", withCode(text))),
        ),
        h("p.meta", `${claimCount(item.new_claims)} · ${evidenceCount(item.new_evidence)}`),
      ],
      item.undecided && checkbox(ticks.open, at, t("This work is public: anyone may see it")),
    ),
  );
}

/** Authors who may be the user. The answer is remembered, so each is asked about once. */
function whoAmI(candidates, reread) {
  const asked = Object.keys(candidates);
  if (!asked.length) return null;
  const ticked = kept("import-authors");
  async function answer() {
    await api.post("archive/import/identities", {
      asked,
      mine: asked.filter((who) => ticked[who]),
    });
    forget("import-authors");
    reread();
  }
  return card(
    t("Which of these authors are you?"),
    asked.map((who) => checkbox(ticked, who, candidates[who])),
    h("div.actions", button(t("Remember my answer"), answer)),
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
