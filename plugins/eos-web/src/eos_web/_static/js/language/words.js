// The page's names for the words of the record format. A word that it doesn't know shows as it is.

import { t, tn } from "./translate.js";

const namer = (names) => (word) => (Object.hasOwn(names, word) ? names[word]() : word);

export const typeName = namer({
  work: () => t("Work"),
  internship: () => t("Internship"),
  open_source: () => t("Open source"),
  competition: () => t("Competition"),
  course_project: () => t("Course project"),
  graduation_project: () => t("Graduation project"),
  personal: () => t("Personal project"),
  research: () => t("Research"),
  education: () => t("Education"),
  volunteer: () => t("Volunteering"),
  award: () => t("Award"),
  certificate: () => t("Certificate"),
  publication: () => t("Publication"),
  other: () => t("Other"),
});

export const statusName = namer({
  draft: () => t("Draft"),
  active: () => t("Confirmed"),
  archived: () => t("Archived"),
});

export const fieldName = namer({
  title: () => t("Title"),
  type: () => t("Type"),
  organization: () => t("Organization"),
  role: () => t("Role"),
  start: () => t("Start"),
  end: () => t("End"),
  context: () => t("Context"),
  description: () => t("Description"),
  technology: () => t("Technologies"),
  tags: () => t("Tags"),
  status: () => t("Status"),
  visibility: () => t("Visibility"),
  contribution: () => t("Contributions"),
  challenge: () => t("Challenges"),
  solution: () => t("Solutions"),
  result: () => t("Results"),
  reflection: () => t("Reflection"),
  evidence: () => t("Evidence"),
  theme: () => t("Theme"),
  detail: () => t("Explanation"),
});

export const proofName = namer({
  verified: () => t("Verified"),
  linked: () => t("Linked"),
  "self-reported": () => t("Self-reported"),
});

export const proofMeaning = namer({
  verified: () => t("In its source's words, and checked to be your own work."),
  linked: () => t("Has evidence that is unchecked, or was reworded since."),
  "self-reported": () => t("Rests on your word alone."),
});

export const verdictName = namer({
  ok: () => t("Checked"),
  broken: () => t("Broken"),
  unknown: () => t("Could not tell"),
  foreign: () => t("Someone else's"),
  unchecked: () => t("Not checked"),
  skipped: () => t("Skipped"),
});

export const claimCount = (n) => tn(n, "{n} claim", "{n} claims");
export const pieceCount = (n) => tn(n, "{n} piece of work", "{n} pieces of work");
export const recordCount = (n) => tn(n, "{n} experience", "{n} experiences");
export const evidenceCount = (n) => tn(n, "{n} item of evidence", "{n} items of evidence");

/** `2023-04 – present`, to the month. Undated work shows no date. */
export function periodOf({ start, end, ongoing }) {
  const first = start?.slice(0, 7);
  const last = ongoing && !end ? t("present") : end?.slice(0, 7);
  return first && last && first !== last ? `${first} – ${last}` : first || last || "";
}

/** The line under a record's title. */
export function factsOf(record) {
  const type = record.type !== "other" && typeName(record.type);
  return [record.role, record.organization, type, periodOf(record)].filter(Boolean).join(" · ");
}
