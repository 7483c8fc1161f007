// Who is signed in on this device. A family's tablet keeps one token for each profile.

import { stayOf } from "./merging.js";
import { createStore } from "./store.js";

/** @import { AppFields } from "./app-types.js" */
/** @import { Avatar } from "./generated/schema.js" */
/** @import { PersistedStore } from "./storage.js" */
/** @import { LeavingReason, Loan, Profile, ProfilesState, StoredProfiles } from "./types.js" */

/** @type {(profile: Profile) => boolean} */
const mayBeMinor = ({ isChild, isMinor }) => isChild || isMinor !== false;

/** A store of the device's profiles. Fields of your own, on it or on a profile, are kept too. */
export class Profiles {
  /** A loan is never stored, so another tab or the next launch has only the lender. @type {Loan | null} */
  #loan = null;
  #stored;
  #shown;
  #onReplace;

  /**
   * @param {PersistedStore<StoredProfiles>} stored
   * @param {(old: Profile, next: Profile) => void} onReplace Called just before a sign-in takes a profile's place.
   */
  constructor(stored, onReplace) {
    this.#stored = stored;
    this.#onReplace = onReplace;
    this.#shown = createStore(/** @type {ProfilesState} */ ({ ...stored.get(), loan: null }));
    this.get = this.#shown.get;
    this.subscribe = this.#shown.subscribe;
    stored.subscribe(() => this.#show());
  }

  /**
   * Give the profile with this id, if it is on the device.
   * @param {string | null | undefined} id
   */
  find(id) {
    return this.get().all.find((profile) => profile.id === id) ?? null;
  }

  /**
   * Give the profile that has this token, if it is on the device.
   * @param {string} token
   */
  withToken(token) {
    return this.get().all.find((profile) => profile.token === token);
  }

  /** Give the profile in use. During a loan, that is the borrowed one. */
  current() {
    return this.find(this.get().currentId);
  }

  /** Give the profile that the device was last switched to. It differs from `current` only during a loan. */
  owner() {
    return this.find(this.#stored.get().currentId);
  }

  /** Give those whom `signOut({ family: true })` signs out: the current profile and, if that is no child, every child here. */
  family() {
    const current = this.current();
    if (!current) return [];
    return current.isChild ? [current] : [current, ...this.get().all.filter(({ isChild }) => isChild)];
  }

  /**
   * Say whether a grown-up must agree before a switch to this profile, because a minor may be holding the device.
   * While an age is unknown, the holder counts as a minor and the wanted profile as an adult.
   * @param {string} id
   */
  needsGrownUp(id) {
    const [owner, wanted] = [this.owner(), this.find(id)];
    if (!wanted || wanted === owner || wanted.isChild || wanted.isMinor) return false;
    if (owner) return mayBeMinor(owner);
    const { all, childLeft, minorLeft } = this.get();
    return childLeft || minorLeft || all.some((each) => each !== wanted && mayBeMinor(each));
  }

  /**
   * Use another profile. Ask for a grown-up first, if `needsGrownUp` says so.
   * @param {string} id
   */
  switchTo(id) {
    this.#require(id);
    this.#loan = null;
    this.change({ currentId: id, left: null, minorLeft: false });
  }

  /**
   * Use a profile for one game round this device. Until `handBack`, it can play that game and do nothing else.
   * @param {string} id
   * @param {string} gameId
   */
  lend(id, gameId) {
    this.#require(id);
    const lenderId = this.#stored.get().currentId;
    this.#loan = id === lenderId ? null : { profileId: id, gameId, lenderId };
    this.#show();
  }

  /** End the loan, if there is one. */
  handBack() {
    if (!this.#loan) return;
    this.#loan = null;
    this.#show();
  }

  /**
   * Keep a token that came from elsewhere, such as your own server. `signIn` does this for the service's own tokens.
   * A token that this one replaces is revoked.
   * @param {{ token: string, player: { id: string, displayName?: string, display_name?: string, avatar: Avatar } }} signedIn
   * @param {{ isChild?: boolean, isPupil?: boolean, select?: boolean, replacing?: string }} [options]
   *   `replacing` is the id of a guest who has been merged into this player. Their unsent moves and values carry over.
   * @returns {Promise<Profile>}
   */
  async add({ token, player }, { isChild = false, isPupil = false, select = true, replacing } = {}) {
    const { all, childLeft, currentId, gone } = this.#stored.get();
    const { id, avatar, displayName = player.display_name ?? "" } = player;
    const replaced = all.filter((each) => each.id === id || each.id === replacing);
    const pushes = replaced.some((each) => each.pushes);
    /** @type {Profile} */
    const profile = { id, token, displayName, avatar, isChild, ...(isPupil && { isPupil }), ...(pushes && { pushes }) };
    const same = replaced.find((each) => each.token === token);
    if (same?.serviceId) profile.serviceId = same.serviceId;
    while (gone.includes(stayOf(profile))) profile.returns = (profile.returns ?? 0) + 1;
    for (const old of replaced) this.#onReplace(old, profile);
    if (select) this.#loan = null;
    await this.#stored.change({
      all: [...all.filter((each) => !replaced.includes(each)), profile],
      gone: [...gone, ...replaced.filter((each) => each !== same).map(stayOf)],
      childLeft: childLeft && !isChild,
      ...(currentId === replacing && { currentId: null }),
      ...(select && { currentId: id, left: null, minorLeft: false }),
    });
    return profile;
  }

  /**
   * Change what this device holds about a profile.
   * @param {string} id
   * @param {Partial<Profile>} changes
   */
  update(id, changes) {
    /** @type {Record<string, unknown> | null} */
    const old = this.find(id);
    if (!old || Object.entries(changes).every(([name, value]) => value === old[name])) return;
    this.change({ all: this.get().all.map((each) => (each.id === id ? { ...each, ...changes } : each)) });
  }

  /**
   * Take a profile off this device, with all that is stored for it. Its token is not revoked.
   * No other profile takes its place, or a child who signs out would land in a parent's.
   * @param {string} id
   * @param {LeavingReason | null} [reason]
   */
  forget(id, reason = null) {
    const leaving = this.find(id);
    const { all, childLeft, currentId, gone } = this.#stored.get();
    if (!leaving) return;
    this.change({
      all: all.filter((each) => each !== leaving),
      gone: [...gone, stayOf(leaving)],
      childLeft: childLeft || leaving.isChild,
      left: { reason, isChild: leaving.isChild },
      ...(currentId === id && { currentId: null, minorLeft: mayBeMinor(leaving) }),
    });
  }

  /**
   * Change fields of the store itself.
   * @param {Partial<StoredProfiles> & AppFields<"profiles">} changes
   */
  change(changes) {
    this.#stored.change(changes);
  }

  /** @param {string} id */
  #require(id) {
    if (!this.find(id)) throw new TypeError(`The profile ${id} is not on this device.`);
  }

  #show() {
    const stored = this.#stored.get();
    const isHere = stored.all.some(({ id }) => id === this.#loan?.profileId);
    if (!isHere || this.#loan?.lenderId !== stored.currentId) this.#loan = null;
    this.#shown.set({ ...stored, currentId: this.#loan?.profileId ?? stored.currentId, loan: this.#loan });
  }
}
