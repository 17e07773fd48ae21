// The edits that turn one draft into another. Only what the user touched is sent, so whatever the
// form doesn't show, such as an unknown key, stays as it is.

import { BLANK_CLAIM, byId, without } from "./draft.js";

export function changesBetween(base, draft) {
  const before = byId(base.claims);
  const isBlank = (claim) => !claim.text.trim() && !claim.evidence.length;
  const claims = draft.claims.filter((claim) => before.has(claim.id) || !isBlank(claim));
  const after = byId(claims);
  const added = claims.filter(({ id }) => !before.has(id));
  const dropped = base.claims.filter(({ id }) => !after.has(id));
  const reworded = claims.filter(({ id, text }) => before.has(id) && text !== before.get(id).text);
  const changed = (key, some = claims) =>
    some.filter((claim) => claim[key] !== (before.get(claim.id) ?? BLANK_CLAIM)[key]);
  const placed = claims.filter(({ about }) => !about || after.has(about));
  // Dropping a piece takes its evidence with it, and what an importer said about it. So whatever
  // spares those comes first, and a story is dropped before its piece.
  dropped.sort((a, b) => Boolean(b.about) - Boolean(a.about));
  return [
    ...fieldChanges(base.fields, draft.fields),
    ...added.map(({ id, field, text }) => ({ do: "add", claim: id, field, text })),
    ...evidenceChanges(base, draft, claims),
    ...reworded.map(({ id, text }) => ({ do: "reword", claim: id, text })),
    ...changed("about", placed).map(({ id, about }) => ({ do: "about", claim: id, piece: about })),
    ...changed("pinned").map(({ id, pinned }) => ({ do: "pin", claim: id, pinned })),
    ...changed("private").map((claim) => ({ do: "hide", claim: claim.id, hidden: claim.private })),
    ...dropped.map(({ id }) => ({ do: "drop", claim: id })),
    ...moves([...base.claims.filter(({ id }) => after.has(id)), ...added], claims),
    ...changed("date").map(({ id, date }) => ({ do: "date", claim: id, date: date.trim() })),
    ...changed("theme").map(({ id, theme }) => ({ do: "theme", claims: [id], theme })),
  ];
}

function fieldChanges(before, after) {
  const set = (key, value) => ({ do: "set", key, value });
  const keys = Object.keys(after).filter((key) => after[key] !== before[key]);
  // When both dates move, the new start may be past the old end, so that is cleared first.
  const both = keys.includes("start") && keys.includes("end");
  return [...(both ? [set("end", "")] : []), ...keys.map((key) => set(key, after[key]))];
}

function evidenceChanges(base, draft, claims) {
  const before = byId(base.claims);
  // Evidence is known by its location, so a corrected one is removed and attached anew.
  const isKept = (id) => draft.evidence[id]?.location === base.evidence[id]?.location;
  const isNew = (id) => !isKept(id);

  // A new row may name a location that the record has, so its empty parts erase nothing.
  function link(id, claim) {
    if (!isNew(id)) return [{ do: "link", evidence: id, claim }];
    const { location, description, private: hidden } = draft.evidence[id];
    if (!location.trim() && !description.trim()) return [];
    return [
      {
        do: "link",
        evidence: location,
        claim,
        description: description || null,
        private: hidden || null,
      },
    ];
  }

  const removed = Object.keys(base.evidence).filter((id) => !isKept(id));
  const described = Object.entries(draft.evidence).flatMap(
    ([id, { description, private: hidden, general }]) => {
      if (isNew(id)) return general ? link(id) : [];
      const same =
        description === base.evidence[id].description && hidden === base.evidence[id].private;
      return same ? [] : [{ do: "link", evidence: id, description, private: hidden }];
    },
  );
  const cited = claims.flatMap(({ id: claim, evidence }) => {
    const earlier = (before.get(claim)?.evidence ?? []).filter(isKept);
    return [
      ...without(earlier, evidence).map((id) => ({ do: "unlink", evidence: id, claim })),
      ...without(evidence, earlier).flatMap((id) => link(id, claim)),
    ];
  });
  return [...removed.map((id) => ({ do: "unlink", evidence: id })), ...described, ...cited];
}

/** Play the moves through on a copy, and send those that it took. */
function moves(current, wanted) {
  const fieldOf = new Map(wanted.map(({ id, field }) => [id, field]));
  const leaving = current.filter(({ id, field }) => fieldOf.get(id) !== field);
  const changes = leaving.map(({ id }) => ({ do: "move", claim: id, field: fieldOf.get(id) }));
  const arranged = [...without(current, leaving), ...leaving].map(({ id }) => id);

  for (const [field, claims] of Map.groupBy(wanted, (claim) => claim.field)) {
    const order = arranged.filter((id) => fieldOf.get(id) === field);
    claims.forEach(({ id }, at) => {
      if (order[at] === id) return;
      order.splice(at, 0, ...order.splice(order.indexOf(id), 1));
      changes.push({ do: "move", claim: id, field, position: at + 1 });
    });
  }
  return changes;
}
