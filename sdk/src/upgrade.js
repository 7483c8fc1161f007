// Brings a device's storage up to date at launch, and removes what belongs to no profile on it.

import { keyOf, ownerOfKey } from "./profile-storage.js";

/** @import { JsonStorage, PersistedStore } from "./storage.js" */
/** @import { StoredProfiles, Unsent } from "./types.js" */

/**
 * @param {JsonStorage} storage
 * @param {PersistedStore<StoredProfiles>} profiles They are loaded here.
 */
export async function upgradeStorage(storage, profiles) {
  // The keys are listed first, so that those of a profile that another tab is adding are not taken for leftovers.
  const keys = await storage.keys();
  await profiles.load();
  const ids = profiles.get().all.map(({ id }) => id);
  upgradeProfiles(profiles, ids);
  for (const id of ids) await moveCopy(storage, id);
  await splitQueue(storage, ids);
  for (const key of keys) {
    const owner = ownerOfKey(key) ?? /^copy\.(.+)/.exec(key)?.[1];
    if (owner && !ids.includes(owner)) await storage.remove(key);
  }
}

/**
 * Release 1.3.0 kept the id of a current profile that had left. Its web app stored a borrowed profile as the current one.
 * @param {PersistedStore<StoredProfiles & { lenderId?: string }>} profiles
 * @param {string[]} ids
 */
function upgradeProfiles(profiles, ids) {
  const { lenderId, currentId } = profiles.get();
  const ownerId = lenderId ?? currentId;
  if (ownerId && !ids.includes(ownerId)) profiles.change({ lenderId: undefined, currentId: null, minorLeft: true });
  else if (lenderId) profiles.change({ lenderId: undefined, currentId: lenderId });
}

/**
 * Release 1.3.0 kept a copy under `copy.ID`.
 * @param {JsonStorage} storage
 * @param {string} id
 */
async function moveCopy(storage, id) {
  const copy = await storage.read(`copy.${id}`).catch(() => null);
  if (copy && (await storage.write(keyOf(id, "copy"), copy))) await storage.remove(`copy.${id}`);
}

/**
 * Release 1.3.0 stored a cursor in place of a token, and counted only the unread entries that it did not hold.
 * @param {any} stored
 */
export function upgradeCopy(stored) {
  if (stored?.olderUnread === undefined) return stored;
  const { readAt, me, games, invitations, inbox, reactions, cheers, watched, olderUnread } = stored;
  const unread = olderUnread + inbox.filter((/** @type {{ read: boolean }} */ { read }) => !read).length;
  return { readAt, me, games, invitations, inbox, reactions, cheers, watched, unread };
}

/**
 * Release 1.3.0 kept one queue for all profiles. It is removed only once each profile's share has been written.
 * @param {JsonStorage} storage
 * @param {string[]} ids
 */
async function splitQueue(storage, ids) {
  const read = async (/** @type {string} */ key) =>
    /** @type {{ entries?: Unsent[] } | null} */ (await storage.read(key))?.entries;
  const shared = await read("queue");
  if (!shared) return;
  for (const id of ids) {
    const own = (await read(keyOf(id, "queue"))) ?? [];
    const older = shared.filter(({ profileId, key }) => profileId === id && !own.some((each) => each.key === key));
    if (older.length && !(await storage.write(keyOf(id, "queue"), { entries: [...older, ...own] }))) return;
  }
  await storage.remove("queue");
}
