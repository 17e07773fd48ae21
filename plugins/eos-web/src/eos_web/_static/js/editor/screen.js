// Create or edit an experience. What is typed is never thrown away, except by Cancel.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { go } from "../navigation.js";
import { button, guarded } from "../parts/buttons.js";
import { card, pageHeader } from "../parts/page.js";
import { callout, failure } from "../parts/states.js";
import { toastWithUndo } from "../parts/toast.js";
import { changesBetween } from "./changes.js";
import { claimsEditor } from "./claims.js";
import { conflictPanel } from "./conflict.js";
import { audienceFields, mainFields } from "./details.js";
import { BLANK_RECORD, broughtBack, draftOf } from "./draft.js";
import { evidenceEditor } from "./evidence.js";
import { pointOut } from "./mending.js";
import { mergeDrafts } from "./merge.js";

// Each open form, by its record's id: `{ revision, base, draft }`. It outlives the screen, so a
// look at another page or a change of language loses nothing.
const forms = new Map();

const isChanged = (state) => Boolean(state) && changesBetween(state.base, state.draft).length > 0;

addEventListener(
  "beforeunload",
  (event) => [...forms.values()].some(isChanged) && event.preventDefault(),
);

async function load(id) {
  const record = id ? await api.get(`archive/records/${id}`) : BLANK_RECORD;
  return { revision: record.revision, base: draftOf(record), draft: draftOf(record) };
}

function create(draft) {
  const empty = { ...draftOf(BLANK_RECORD), fields: {} };
  return api.post("archive/records", {
    title: draft.fields.title,
    changes: changesBetween(empty, draft),
  });
}

export async function editorScreen({ id, query, whenShown }) {
  const resumed = isChanged(forms.get(id));
  const state = resumed ? forms.get(id) : await load(id);
  forms.set(id, state);
  // The to-do list links here with a finding: its `claim`, `field` or `evidence`, and `why`.
  state.mend = query;
  const message = h(
    "div.stack",
    resumed && callout("info", h("p", t("Your unsaved changes are still here."))),
  );
  const body = h("div.stack");

  function draw() {
    fill(
      body,
      card(null, mainFields(state.draft.fields)),
      card(t("Claims"), claimsEditor(state)),
      card(
        t("Evidence for the whole"),
        h("p.meta", t("It gives background, and raises no claim's proof.")),
        evidenceEditor(state),
      ),
      card(null, audienceFields(state.draft.fields)),
    );
  }

  function leave(to) {
    forms.delete(id);
    if (query.back === "insights") return go("/insights");
    go(to ? `/${query.back === "review" ? "review" : "records"}/${to}` : "/records");
  }

  async function saveAsNew() {
    const evidence = { ...state.draft.evidence };
    for (const each of state.base.claims.flatMap((claim) => claim.evidence)) {
      if (evidence[each]) evidence[each] = broughtBack(evidence[each]);
    }
    const reply = await create({ ...state.draft, evidence });
    toastWithUndo(t("Saved."), reply.operation, () => go("/records"));
    leave(reply.id);
  }

  async function saveChanges() {
    const changes = changesBetween(state.base, state.draft);
    const { operation } = await api.patch(`archive/records/${id}`, {
      revision: state.revision,
      changes,
    });
    toastWithUndo(t("Saved."), operation);
    leave(id);
  }

  /** The record is no longer the one that the form began with: it changed, or it is gone. */
  async function catchUp() {
    const theirs = await load(id);
    const mine = state.draft;
    const draft = mergeDrafts(state.base, mine, theirs.base);
    Object.assign(state, theirs, { draft });
    draw();
    return conflictPanel(mine, theirs.base, draft, draw);
  }

  function explain(error) {
    if (error.status !== 404) return failure(error);
    return failure(
      {
        detail: error.detail,
        hint: t("It may have been deleted elsewhere. What you typed is still here."),
      },
      button(t("Save as a new experience"), saveAsNew),
    );
  }

  async function save() {
    try {
      await (id ? saveChanges() : saveAsNew());
    } catch (error) {
      fill(message, error.status === 409 ? await catchUp().catch(explain) : explain(error));
      scrollTo(0, 0);
    }
  }

  draw();
  whenShown(() => {
    if (!id) return body.querySelector("input").focus();
    if (query.add && !resumed) body.querySelector(`.add[name="${CSS.escape(query.add)}"]`)?.click();
    pointOut(body, query);
  });
  return [
    pageHeader({
      title: id ? t("Edit") : t("New experience"),
      lead: id
        ? state.base.fields.title
        : t("Only the title is needed. Leave out what you don't know."),
    }),
    message,
    h(
      "form.stack",
      { onsubmit: guarded(save) },
      body,
      h(
        "div.actions.sticky-foot",
        button(t("Save"), null, { kind: "primary" }),
        button(t("Cancel"), () => leave(id)),
      ),
    ),
  ];
}
