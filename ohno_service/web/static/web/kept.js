// What the app keeps on this device. It is all among the library's values for one profile, and so leaves with that profile.

import { profiles, storage, values } from "./net/client.js";
import { createStore } from "./sdk/index.js";

/** @typedef {Record<string, any>} Named */

/** What was chosen while nobody was signed in. It moves to the next profile that is used. */
const NEWCOMER = "ohno.newcomer";
const MOST_NOTES = 200;
/** The keys under which releases up to 1.3.0 kept every profile's values together. */
const OLD_KEYS = ["preferences", "plans", "commitments", "companies", "guided", "together", "awaitedCode", "unsent"];

/**
 * Read a key of the browser's storage. Gives null if it is missing or damaged.
 * @param {string} key
 * @returns {Named | null}
 */
export function readStored(key) {
  try {
    return JSON.parse(storage?.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

const newcomer = createStore(readStored(NEWCOMER) ?? {});

/** @param {Named} all */
function setNewcomer(all) {
  newcomer.set(all);
  try {
    if (Object.keys(all).length) storage?.setItem(NEWCOMER, JSON.stringify(all));
    else storage?.removeItem(NEWCOMER);
    return Boolean(storage);
  } catch (error) {
    console.warn("This device keeps nothing.", error);
    return false;
  }
}

/**
 * Return a profile's values, or with no id the newcomer's.
 * @param {string | undefined} profileId
 * @returns {Named}
 */
export const keptFor = (profileId) => (profileId ? values.get(profileId) : newcomer.get());

/**
 * Change a profile's values, or with no id the newcomer's. Resolves to whether they will outlast the page.
 * @param {string | undefined} profileId
 * @param {Named} changes
 */
export async function keep(profileId, changes) {
  if (!profileId) return setNewcomer(JSON.parse(JSON.stringify({ ...newcomer.get(), ...changes })));
  return values.change(profileId, changes);
}

/**
 * Make a cell for one value of whoever the device is switched to. A borrowed seat uses the lender's.
 * @param {string} name
 * @param {Named} initial
 */
export function ownCell(name, initial) {
  const read = () => ({ ...initial, ...keptFor(profiles.owner()?.id)[name] });
  const inner = createStore(read());
  const follow = () => void (JSON.stringify(read()) === JSON.stringify(inner.get()) || inner.set(read()));
  for (const source of [profiles, values, newcomer]) source.subscribe(follow);
  const change = (/** @type {Named} */ changes) =>
    void keep(profiles.owner()?.id, { [name]: { ...keptFor(profiles.owner()?.id)[name], ...changes } });
  return { get: inner.get, subscribe: inner.subscribe, change };
}

/**
 * Keep one profile's note about a game, among its newest notes of that kind. `undefined` removes the note.
 * @param {string} profileId
 * @param {string} kind
 * @param {string} gameId
 * @param {unknown} note
 */
export function keepForGame(profileId, kind, gameId, note) {
  const notes = /** @type {Record<string, unknown>} */ (values.get(profileId)[kind] ?? {});
  if (JSON.stringify(notes[gameId]) === JSON.stringify(note)) return;
  const newest = Object.entries({ ...notes, [gameId]: note }).slice(-MOST_NOTES);
  values.change(profileId, { [kind]: Object.fromEntries(newest) });
}

addEventListener("storage", ({ key }) => key === NEWCOMER && newcomer.set(readStored(NEWCOMER) ?? {}));
profiles.subscribe(() => {
  const [owner, chosen] = [profiles.owner(), newcomer.get()];
  if (!owner || !Object.keys(chosen).length) return;
  // An address that is waiting for its code may be someone else's.
  values.change(owner.id, { ...chosen, awaitedCode: undefined, ...values.get(owner.id) });
  setNewcomer({});
});

if (OLD_KEYS.some((name) => storage?.getItem(`ohno.${name}`))) {
  await import("./net/upgrade.js")
    .then(({ upgrade }) => upgrade({ readStored, keep, keptFor }, OLD_KEYS))
    .catch((error) => console.warn("Old values were not read.", error));
}
