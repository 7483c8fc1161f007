// Who is signed in on this device. A family's tablet keeps one token for each profile.

/** @import { Avatar } from "./generated/schema.js" */
/** @import { PersistedStore } from "./storage.js" */
/** @import { Profile, ProfilesState } from "./types.js" */

/** A store of the device's profiles. Fields of your own, on it or on a profile, are kept too. */
export class Profiles {
  #stored;

  /** @param {PersistedStore<ProfilesState>} stored */
  constructor(stored) {
    this.#stored = stored;
    /** @type {() => ProfilesState & Record<string, any>} */
    this.get = stored.get;
    this.subscribe = stored.subscribe;
  }

  /**
   * Give the profile with this id, if it is on the device.
   * @param {string | null | undefined} id
   */
  find(id) {
    return this.get().all.find((profile) => profile.id === id) ?? null;
  }

  /** Give the profile in use. */
  current() {
    return this.find(this.get().currentId);
  }

  /**
   * Use another profile. Ask for a grown-up first, if a child holds the device.
   * @param {string} id
   */
  switchTo(id) {
    if (!this.find(id)) throw new TypeError(`The profile ${id} is not on this device.`);
    this.change({ currentId: id });
  }

  /**
   * Keep a token that came from elsewhere, such as your own server. `signIn` does this for the service's own tokens.
   * @param {{ token: string, player: { id: string, displayName?: string, display_name?: string, avatar: Avatar } }} signedIn
   * @param {{ isChild?: boolean, isPupil?: boolean, select?: boolean, replacing?: string }} [options]
   * @returns {Promise<Profile>}
   */
  async add({ token, player }, { isChild = false, isPupil = false, select = true, replacing } = {}) {
    const { all, childLeft } = this.get();
    const { id, avatar, displayName = player.display_name ?? "" } = player;
    const profile = { id, token, displayName, avatar, isChild, ...(isPupil && { isPupil }) };
    await this.#stored.change({
      all: [...all.filter((each) => each.id !== id && each.id !== replacing), profile],
      childLeft: childLeft && !isChild,
      ...(select && { currentId: id }),
    });
    return profile;
  }

  /**
   * Change what this device holds about a profile.
   * @param {string} id
   * @param {Partial<Profile> & Record<string, unknown>} changes
   */
  update(id, changes) {
    /** @type {Record<string, unknown> | null} */
    const old = this.find(id);
    if (!old || Object.keys(changes).every((name) => changes[name] === old[name])) return;
    this.change({ all: this.get().all.map((each) => (each.id === id ? { ...each, ...changes } : each)) });
  }

  /**
   * Take a profile off this device, with its copy and its unsent moves. No other profile takes its place, or a
   * child who signs out would land in a parent's.
   * @param {string} id
   */
  forget(id) {
    const gone = this.find(id);
    const { all, childLeft, currentId } = this.get();
    if (!gone) return;
    this.change({
      all: all.filter((each) => each !== gone),
      childLeft: childLeft || gone.isChild,
      ...(gone.isPupil && currentId === id && { currentId: null }),
    });
  }

  /**
   * Change fields of the store itself.
   * @param {Partial<ProfilesState> & Record<string, unknown>} changes
   */
  change(changes) {
    this.#stored.change(changes);
  }
}
