// What the form holds. It is plain data, so two of them can be compared and merged.
//
//   fields    text, by the keys of `eos set`
//   claims    [{ id, field, text, date, evidence: [id] }], in order
//   evidence  { id: { location, description, private, general } }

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

export function draftOf(record) {
  const cited = new Set(record.claims.flatMap((claim) => claim.evidence));
  const evidence = record.evidence.map(({ id, location, description, private: hidden }) => [
    id,
    { location, description, private: hidden, general: !cited.has(id) },
  ]);
  return {
    fields: {
      ...Object.fromEntries(TEXTS.map((key) => [key, record[key] ?? ""])),
      start: record.start ?? "",
      end: record.end ?? (record.ongoing ? ONGOING : ""),
      technology: record.technology.join(", "),
      tags: record.tags.join(", "),
    },
    claims: record.claims.map(({ id, field, text, date, evidence: ids }) => ({
      id,
      field,
      text,
      date: date ?? "",
      evidence: [...ids],
    })),
    evidence: Object.fromEntries(evidence),
  };
}

export const byId = (claims) => new Map(claims.map((claim) => [claim.id, claim]));

export const without = (ids, others) => ids.filter((id) => !others.includes(id));
