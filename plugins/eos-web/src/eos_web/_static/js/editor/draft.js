// What the form holds. It is plain data, so two of them can be compared and merged.
//
//   fields    text, by the keys of `eos set`
//   claims    [{ id, field, text, date, theme, about, pinned, private, imported, evidence: [id] }]
//   evidence  { id: { location, description, private, general, missing } }

const TEXTS = [
  "title",
  "type",
  "organization",
  "role",
  "context",
  "description",
  "reflection",
  "status",
  "visibility",
];

export const ONGOING = "present";

export const BLANK_RECORD = {
  type: "work",
  status: "active",
  visibility: "public",
  technology: [],
  tags: [],
  claims: [],
  evidence: [],
};

/** A name for what the server has not seen yet. */
export const newId = () => `new-${crypto.randomUUID()}`;

export const BLANK_CLAIM = { date: "", theme: "", about: "", pinned: false, private: false };

export function draftOf(record) {
  const cited = new Set(record.claims.flatMap((claim) => claim.evidence));
  const evidence = record.evidence.map(({ id, location, description, private: hidden }) => [
    id,
    { location, description, private: hidden, general: !cited.has(id) },
  ]);
  const missing = record.missing_evidence ?? {};
  for (const id of Object.values(missing).flat()) {
    evidence.push([id, { location: "", description: "", private: false, missing: true }]);
  }
  return {
    fields: {
      ...Object.fromEntries(TEXTS.map((key) => [key, record[key] ?? ""])),
      start: record.start ?? "",
      end: record.end ?? (record.ongoing ? ONGOING : ""),
      technology: record.technology.join(", "),
      tags: record.tags.join(", "),
    },
    claims: record.claims.map((claim) => ({
      id: claim.id,
      field: claim.field,
      text: claim.text,
      ...Object.fromEntries(
        Object.entries(BLANK_CLAIM).map(([key, blank]) => [key, claim[key] ?? blank]),
      ),
      imported: claim.created_by.startsWith("import:"),
      evidence: [...claim.evidence, ...(Object.hasOwn(missing, claim.id) ? missing[claim.id] : [])],
    })),
    evidence: Object.fromEntries(evidence),
  };
}

/**
 * Evidence that comes back under a claim written anew. The old claim may have been reworded, which
 * kept the evidence's text from readers, and the new one would not.
 */
export const broughtBack = (item) => ({
  ...item,
  private: item.private || Boolean(item.description),
});

export const byId = (claims) => new Map(claims.map((claim) => [claim.id, claim]));

export const without = (ids, others) => ids.filter((id) => !others.includes(id));
