// Stores what belongs to one profile under that profile's own keys, `profile.ID.PART`, so that one call removes it all.

import { PersistedStore } from "./storage.js";
import { createStore } from "./store.js";

/** @import { JsonStorage } from "./storage.js" */

// A storage need not be able to list its keys, so the parts are a closed list.
const PARTS = /** @type {const} */ (["copy", "queue", "values"]);

/** @typedef {typeof PARTS[number]} Part */

/** @type {(profileId: string, part: Part) => string} */
export const keyOf = (profileId, part) => `profile.${profileId}.${part}`;

/** @type {(key: string) => string | undefined} */
export const ownerOfKey = (key) => /^profile\.(.+)\.\w+$/.exec(key)?.[1];

/** @type {(storage: JsonStorage, profileId: string) => Promise<unknown>} */
export const removeProfile = (storage, profileId) =>
  Promise.all(PARTS.map((part) => storage.remove(keyOf(profileId, part))));

/**
 * A store of one part for every profile on the device, by profile id.
 * @template {object} T
 */
export class ProfileParts {
  #store = createStore(/** @type {Record<string, T | undefined>} */ ({}));
  /** @type {Map<string, PersistedStore<T>>} */
  #parts = new Map();
  #storage;
  #part;

  /**
   * @param {JsonStorage} storage
   * @param {Part} part
   */
  constructor(storage, part) {
    this.#storage = storage;
    this.#part = part;
    this.get = this.#store.get;
    this.subscribe = this.#store.subscribe;
  }

  /**
   * Take in what another client has stored.
   * @param {() => string[]} profileIds Returns the profiles that are on the device now.
   */
  async load(profileIds) {
    for (const id of profileIds()) if (profileIds().includes(id)) await this.#partOf(id).load();
  }

  /**
   * Replace a profile's part. Resolves to whether it was written. If it was not, it is still held in memory.
   * @param {string} profileId
   * @param {T} value
   */
  set(profileId, value) {
    return this.#partOf(profileId).set(value);
  }

  /**
   * Drop a profile's part from memory. `removeProfile` removes what is stored.
   * @param {string} profileId
   */
  drop(profileId) {
    const { [profileId]: dropped, ...others } = this.get();
    this.#parts.get(profileId)?.close();
    this.#parts.delete(profileId);
    if (dropped) this.#store.set(others);
  }

  /** @param {string} id */
  #partOf(id) {
    const known = this.#parts.get(id);
    if (known) return known;
    const part = new PersistedStore(this.#storage, keyOf(id, this.#part), /** @type {T} */ ({}));
    part.subscribe((value) => this.#store.set({ ...this.get(), [id]: value }));
    this.#parts.set(id, part);
    return part;
  }
}
