// Who can see a record, and where it stands among jobs and projects.

import { api } from "../api.js";
import { h } from "../dom.js";
import { t, tn } from "../language/translate.js";
import { linkTo } from "../navigation.js";
import { button, linkButton } from "../parts/buttons.js";
import { icon } from "../parts/icons.js";
import { card } from "../parts/page.js";
import { summaryRow } from "../parts/record-parts.js";
import { pickRecord } from "./record-picker.js";
import { change } from "./owner.js";

/** @param {any} record @returns {[picture: string, who: string, why: string]} */
function audience(record) {
  if (record.audience === "everyone")
    return ["globe", t("Anyone you send it to"), t("It is in your exports, briefs and the API.")];
  if (record.audience === "shared") {
    const why = t("Readers get “{text}”, and only the claims that you reworded for them.", {
      text: record.shared_as,
    });
    return ["eye", t("Only its public wording"), why];
  }
  const why = {
    draft: t("A draft stays here until you confirm it."),
    archived: t("An archived experience stays out of exports."),
  }[String(record.status)];
  const isPrivate = record.visibility === "private";
  return [
    "lock",
    t("Only you"),
    (!isPrivate && why) || t("It is private. No export, model or agent gets it unless you say so."),
  ];
}

/** @param {any} record */
export function audienceCard(record) {
  const [picture, who, why] = audience(record);
  const isPrivate = record.visibility === "private";
  const value = isPrivate ? "public" : "private";
  const done = isPrivate ? t("It is public now.") : t("It is private now.");
  const switchVisibility = () => change(record, [{ do: "set", key: "visibility", value }], done);
  const hidden = record.hidden_claims;
  const sharing = record.shared_as ? t("Change the public wording") : t("Share it in other words");
  return card(
    t("Who can see it"),
    h(
      "div.audience",
      icon(picture),
      h(
        "p",
        h("strong", who),
        h("small", why),
        hidden > 0 && h("small", tn(hidden, "{n} claim is hidden.", "{n} claims are hidden.")),
      ),
    ),
    h(
      "div.menu",
      button(isPrivate ? t("Make public") : t("Make private"), switchVisibility, {
        kind: "quiet",
        icon: isPrivate ? "globe" : "lock",
      }),
      isPrivate && linkButton(sharing, `/share/${record.id}`, { kind: "quiet", icon: "pencil" }),
      record.audience === "everyone" &&
        linkButton(t("See it as a reader"), `/reader/${record.id}`, { kind: "quiet", icon: "eye" }),
    ),
  );
}

/** Jobs and degrees first. Any record may hold projects, so the others follow. */
async function likelyJobs() {
  const queries = [{ type: "work,internship,education", limit: 100 }, { limit: 20 }];
  const pages = await Promise.all(queries.map((query) => api.get("archive/records", query)));
  return pages.flatMap((page) => page.items).filter((summary) => !summary.parent);
}

/** A job holds projects, and so belongs to nothing itself. @param {any} record */
export function jobActions(record) {
  /** @param {string} value @param {string} done */
  const put = (value, done) => change(record, [{ do: "set", key: "parent", value }], done);
  const title = record.job ? t("Move it to another job") : t("Put it under a job");
  const hint = t("A job or a degree shows the projects that belong to it.");
  const choose = () =>
    pickRecord({ title, hint, except: record.id, likely: likelyJobs }, (job) =>
      put(job.id, t("It belongs to “{title}” now.", job)),
    );
  const takeOut = () => put("", t("It stands on its own now."));
  return [
    !record.projects.length && button(title, choose, { kind: "quiet", icon: "case" }),
    record.job && button(t("Take it out of its job"), takeOut, { kind: "quiet", icon: "close" }),
  ];
}

/** @param {{ projects: { id: string }[] }} record */
export const projectList = ({ projects }) =>
  projects.length > 0 && [
    h("h2.eyebrow", t("Projects")),
    h(
      "ul.rows",
      projects.map((project) => summaryRow(project, linkTo(`/records/${project.id}`))),
    ),
  ];
