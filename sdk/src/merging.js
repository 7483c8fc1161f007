// Joins what this client has changed in a stored value with what another client has stored meanwhile.

/** @import { Profile, StoredProfiles } from "./types.js" */

const MOST_GONE = 40;

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);
/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isRecord = (value) => value?.constructor === Object;

/** Return a short checksum of a value. It tells values apart, and does not give them away. */
export const checksumOf = (/** @type {unknown} */ value) =>
  ([...JSON.stringify(value)].reduce((sum, each) => Math.imul(sum ^ each.charCodeAt(0), 16777619), 7) >>> 0).toString(
    36,
  );

/** Name a profile's stay on the device, for the list of those that have ended. */
export const stayOf = (/** @type {Pick<Profile, "token" | "returns">} */ { token, returns = 0 }) =>
  checksumOf([token, returns]);

/** The rows of a queue have keys, and all others have tokens. */
const idOf = (/** @type {any} */ row) => row?.token ?? row?.key;
const isTable = (/** @type {unknown} */ rows) => Array.isArray(rows) && rows.every(idOf);
const byId = (/** @type {unknown} */ rows) =>
  Object.fromEntries(Array.isArray(rows) ? rows.map((row) => [`#${idOf(row)}`, row]) : []);

/**
 * Merge two values that both come from `base`. Where both changed one thing, ours wins.
 * @type {(base: any, ours: any, theirs: any) => any}
 */
export function merge(base, ours, theirs) {
  if (isSame(base, ours)) return theirs;
  if (isSame(base, theirs)) return ours;
  if (isTable(ours) && isTable(theirs)) return Object.values(merge(byId(base), byId(ours), byId(theirs)));
  if (!isRecord(ours) || !isRecord(theirs)) return ours;
  const fields = Object.keys({ ...theirs, ...ours }).map((name) => [
    name,
    merge(base?.[name], ours[name], theirs[name]),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/**
 * Merge the profiles. Two processes can write at the same moment, so a profile that is merely missing is put back.
 * Only one that is listed as gone leaves.
 * @type {(base: StoredProfiles, ours: StoredProfiles, theirs: StoredProfiles) => StoredProfiles}
 */
export function mergeProfiles(base, ours, theirs) {
  const isUnheard = (/** @type {string} */ stay) =>
    !theirs.gone.includes(stay) && (!base.gone.includes(stay) || theirs.all.some((each) => stayOf(each) === stay));
  const gone = [...theirs.gone, ...ours.gone.filter(isUnheard)];
  const missing = ours.all.filter(({ token }) => !theirs.all.some((each) => each.token === token));
  /** @type {StoredProfiles} */
  const merged = merge(base, ours, { ...theirs, all: [...theirs.all, ...missing] });
  const here = merged.all.filter((each) => !gone.includes(stayOf(each)));
  const all = [...new Map(here.map((each) => [each.id, each])).values()];
  const isIn = (/** @type {Profile[]} */ some, /** @type {string | null} */ id) => some.some((each) => each.id === id);
  const result = { ...merged, all, gone: gone.slice(-MOST_GONE) };
  if (isIn(all, merged.currentId)) return result;
  // A sign-in in one tab outweighs the other tab's finding that the last profile has left.
  // So does a switch, if that finding was written late and tells of nobody else who has left.
  const isOldNews = gone.every((stay) => base.gone.includes(stay));
  const isChosen = (/** @type {string | null} */ id) =>
    isIn(all, id) && (id !== base.currentId || isIn(missing, id) || (isOldNews && id === ours.currentId));
  const chosen = [ours.currentId, theirs.currentId].find(isChosen);
  if (chosen) return { ...result, currentId: chosen, left: null, minorLeft: false };
  return isIn(merged.all, merged.currentId) ? { ...result, currentId: null, minorLeft: true } : result;
}
