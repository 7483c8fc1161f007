// Signs profiles in to this device, and out of it.

import { documentFor } from "./documents.js";

/** @import { Operations, SignedIn } from "./generated/schema.js" */
/** @import { AccountsContext } from "./internal-types.js" */
/** @import { Profile } from "./types.js" */

const FOR_A_CHILD = ["addChild", "signInChild"];

/** client-interface.d.ts documents the methods that apps call. */
export class Accounts {
  #context;

  /** @param {AccountsContext} context */
  constructor(context) {
    this.#context = context;
  }

  /**
   * @param {Partial<Operations["createGuest"]["args"]>} about
   * @param {{ select?: boolean }} options
   */
  async playAsGuest(about, options) {
    const { settings, requests } = this.#context;
    const displayName =
      about.displayName?.trim() || (await requests.call("nameSuggestions", {}, { as: null })).names[0];
    const guest = (/** @type {object} */ device) =>
      this.signIn("createGuest", { ...device, ...about, displayName }, options);
    return guest({ language: settings.language, timeZone: settings.timeZone }).catch((error) => {
      // If the service refuses the device's language or time zone, make the guest without them.
      if (!/^(language|time_?zone)$/i.test(error.field)) throw error;
      return guest({});
    });
  }

  /**
   * @param {string} operation
   * @param {Record<string, unknown>} args
   * @param {{ merge?: boolean, select?: boolean }} options
   */
  async signIn(operation, args, { merge = false, select = true }) {
    const { requests, profiles, queue, onSignIn } = this.#context;
    const current = profiles.current();
    const forAChild = FOR_A_CHILD.includes(operation);
    const guestId = (merge && !forAChild && current?.id) || "";
    requests.mergingId = guestId;
    try {
      /** @type {SignedIn} */
      const signedIn = await requests.call(operation, args, { as: forAChild || guestId ? current?.id : null });
      const { isChild, isPupil } =
        operation === "pairDevice" ? await this.#fetchRole(signedIn.token) : { isChild: forAChild, isPupil: false };
      const before = profiles.get().all;
      if (guestId) queue.handOver(guestId, signedIn.player.id);
      const added = profiles.add(signedIn, { isChild, isPupil, select, replacing: guestId });
      if (isPupil) this.signOutPupils(before, signedIn.token);
      if (operation !== "createGuest") profiles.change({ childLeft: false });
      await added;
      if (operation === "createGuest" && signedIn.player.birthYear) await this.refreshAge(signedIn.player.id);
      onSignIn();
      return profiles.find(signedIn.player.id) ?? added;
    } finally {
      if (requests.mergingId === guestId) requests.mergingId = "";
    }
  }

  async signOut() {
    const { requests, profiles } = this.#context;
    const current = profiles.current();
    if (current?.isPupil) return this.signOutPupils([current]);
    await requests.call("signOut");
    if (current) profiles.forget(current.id);
  }

  /**
   * @param {string} childId
   * @param {{ select?: boolean }} options
   */
  async playAsChild(childId, { select = true }) {
    const { profiles } = this.#context;
    await this.refreshAge(childId);
    const known = profiles.find(childId);
    if (known && select) profiles.switchTo(childId);
    return known ?? this.signIn("signInChild", { childId }, { select });
  }

  async deleteAccount() {
    const { requests, profiles } = this.#context;
    const as = profiles.current()?.id ?? null;
    /** @type {Operations["children"]["result"]} */
    const children = await requests.call("children", {}, { as }).catch(() => []);
    await requests.call("deleteMe", {}, { as });
    if (as) profiles.forget(as);
    // A child's profile stays only if another guardian signed it in.
    await Promise.all(children.map(({ player }) => this.refreshAge(player.id)));
  }

  /**
   * Remove the profile whose token the service has revoked, unless a merge is about to replace it.
   * @param {string} token
   */
  forgetRevoked(token) {
    const { requests, profiles } = this.#context;
    const revoked = profiles.get().all.find((each) => each.token === token);
    if (revoked && revoked.id !== requests.mergingId) profiles.forget(revoked.id);
  }

  /**
   * Remove the pupils among these profiles from the device at once, even with no network. Then revoke their tokens.
   * @param {Profile[]} candidates
   * @param {string} [exceptToken]
   */
  async signOutPupils(candidates, exceptToken) {
    const { settings, transport, profiles } = this.#context;
    const leaving = candidates.filter(({ isPupil, token }) => isPupil && token !== exceptToken);
    const revoking = leaving.map(({ id, token }) => {
      // A pupil who has scanned their own card again stays, with the new token.
      if (profiles.find(id)?.token === token) profiles.forget(id);
      const { query } = documentFor("signOut", {});
      return transport.send(query, {}, { token: () => token, key: settings.newKey(), effort: "briefly" });
    });
    await Promise.allSettled(revoking);
  }

  /**
   * Fetch whether a profile on this device is a minor's. If its token has been revoked, the profile is removed.
   * @param {string} id
   */
  async refreshAge(id) {
    const { requests, profiles } = this.#context;
    if (!profiles.find(id)) return;
    const account = await requests.call("account", {}, { as: id }).catch(() => null);
    if (account) profiles.update(id, { isChild: account.isChild, isMinor: account.isMinor });
  }

  /**
   * Fetch whether a token is a child's or a pupil's. With no answer, assume a child's, which is the safer guess.
   * @param {string} token
   */
  #fetchRole(token) {
    return this.#context.transport
      .send("{ account { isChild } me { pupilOf } }", {}, { token: () => token, effort: "briefly" })
      .then(({ account, me }) => ({ isChild: account.isChild, isPupil: Boolean(me.pupilOf) }))
      .catch(() => ({ isChild: true, isPupil: false }));
  }
}
