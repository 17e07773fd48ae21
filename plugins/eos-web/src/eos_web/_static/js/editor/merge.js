// When a record changed elsewhere while its form was open: lay the user's changes over the new
// version. Whatever only one side touched is kept, and where both did, the typed text stays.

import { broughtBack, byId, newId, without } from "./draft.js";

/** The keys of `theirs`, each with my value if I changed it. */
function overlay(base, mine, theirs) {
  const pick = (key) => (mine[key] === base[key] ? theirs[key] : mine[key]);
  return Object.fromEntries(Object.keys(theirs).map((key) => [key, pick(key)]));
}

export function mergeDrafts(base, mine, theirs) {
  const claims = mergeClaims(base.claims, mine.claims, theirs.claims);
  const evidence = mergeEvidence(base.evidence, mine.evidence, theirs.evidence);
  const known = new Set(theirs.claims.map(({ id }) => id));
  for (const claim of claims) {
    // A claim that comes back brings its evidence, which may have gone with it.
    for (const id of known.has(claim.id) ? [] : claim.evidence) {
      evidence[id] ??= broughtBack(mine.evidence[id]);
    }
    claim.evidence = claim.evidence.filter((id) => evidence[id]);
  }
  return { fields: overlay(base.fields, mine.fields, theirs.fields), claims, evidence };
}

function mergeEvidence(base, mine, theirs) {
  const merged = {};
  for (const id of new Set([...Object.keys(theirs), ...Object.keys(mine)])) {
    if (!base[id]) merged[id] = { ...(theirs[id] ?? mine[id]) };
    else if (mine[id] && theirs[id]) merged[id] = overlay(base[id], mine[id], theirs[id]);
  }
  return merged;
}

function mergeClaims(baseList, myList, theirList) {
  const [base, mine, theirs] = [baseList, myList, theirList].map(byId);

  const shared = theirList.flatMap((their) => {
    const [was, my] = [base.get(their.id), mine.get(their.id)];
    if (!was) return [structuredClone(their)];
    if (!my) return [];
    const kept = without(their.evidence, without(was.evidence, my.evidence));
    const evidence = [...new Set([...kept, ...without(my.evidence, was.evidence)])];
    return [{ ...overlay(was, my, their), evidence }];
  });
  const onlyMine = myList
    .filter((my) => !theirs.has(my.id) && JSON.stringify(my) !== JSON.stringify(base.get(my.id)))
    .map((my) => ({ ...my, id: base.has(my.id) ? newId() : my.id }));

  const merged = [...shared, ...onlyMine];
  const order = (list) =>
    list.flatMap(({ id }) => (base.has(id) && mine.has(id) ? [id] : [])).join();
  if (order(myList) === order(baseList)) return merged;
  const place = new Map(myList.map(({ id }, at) => [id, at]));
  return merged.sort(
    (a, b) => (place.get(a.id) ?? myList.length) - (place.get(b.id) ?? myList.length),
  );
}
