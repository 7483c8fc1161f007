// An app's own values for each profile, such as preferences. They leave the device with the profile.

import { isRecord } from "./merging.js";

/** @import { AppType } from "./app-types.js" */
/** @import { ProfileParts } from "./profile-storage.js" */
/** @import { Profiles } from "./profiles.js" */

/** @typedef {Partial<AppType<"values">>} Named */

const NONE = Object.freeze({});

/** An app's own JSON values for each profile on this device. They are never sent to the service. */
export class Values {
  #parts;
  #profiles;

  /**
   * @param {ProfileParts<Named>} parts
   * @param {Profiles} profiles
   */
  constructor(parts, profiles) {
    this.#parts = parts;
    this.#profiles = profiles;
    /** @type {(listener: () => void) => () => void} */
    this.subscribe = parts.subscribe;
  }

  /**
   * Return a profile's values. It is the same object until they change.
   * @param {string | null | undefined} profileId
   * @returns {Readonly<Named>}
   */
  get(profileId) {
    return this.#parts.get()[profileId ?? ""] ?? NONE;
  }

  /**
   * Change some of a profile's values. `undefined` removes one. Nothing is kept for a profile that is not on the device.
   * @param {string} profileId
   * @param {Named} changes
   * @returns {Promise<boolean>} Whether the values were written to storage.
   */
  async change(profileId, changes) {
    if (!this.#profiles.find(profileId)) return false;
    return this.#parts.set(profileId, JSON.parse(JSON.stringify({ ...this.get(profileId), ...changes })));
  }
}

/**
 * Return an account's values after a guest has been merged into it. Two objects of one name are joined, and the account wins.
 * @param {Named} guests
 * @param {Named} own
 * @returns {Named}
 */
export function mergedValues(guests, own) {
  const joined = Object.entries(own).map(([name, value]) => {
    const other = guests[name];
    return [name, isRecord(value) && isRecord(other) ? { ...other, ...value } : value];
  });
  return { ...guests, ...Object.fromEntries(joined) };
}
