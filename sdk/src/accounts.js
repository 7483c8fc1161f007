// Signs profiles in to this device, and out of it.

import * as selections from "./generated/selections.js";
import { withLocale } from "./locale.js";

/** @import { OhNoError } from "./errors.js" */
/** @import { Account, Operations, SignedIn } from "./generated/schema.js" */
/** @import { AccountsContext } from "./internal-types.js" */
/** @import { Effort, LeavingReason, Profile } from "./types.js" */

const FOR_A_CHILD = ["addChild", "signInChild"];
const ACCOUNT = `query account { account ${selections.Account} me { displayName avatar } meta { serviceId } }`;

/** client-interface.d.ts documents the methods that apps call. */
export class Accounts {
  /** The tokens whose check is on its way. @type {Set<string>} */
  #checking = new Set();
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
    return withLocale(settings, (locale) => this.signIn("createGuest", { ...locale, ...about, displayName }, options));
  }

  /**
   * @param {string} operation
   * @param {Record<string, unknown>} args
   * @param {{ merge?: boolean, select?: boolean }} options
   */
  async signIn(operation, args, { merge = false, select = true }) {
    const { requests, profiles, onSignIn } = this.#context;
    const current = profiles.current();
    const forAChild = FOR_A_CHILD.includes(operation);
    const guestId = (merge && !forAChild && current?.id) || "";
    requests.mergingId = guestId;
    try {
      /** @type {SignedIn} */
      const signedIn = await requests.call(operation, args, { as: forAChild || guestId ? current?.id : null });
      const { isChild, isPupil } =
        operation === "pairDevice" ? await this.#fetchRole(signedIn.token) : { isChild: forAChild, isPupil: false };
      const isMerged = guestId && (guestId === signedIn.player.id || (await this.#isRevoked(guestId)));
      const added = profiles.add(signedIn, { isChild, isPupil, select, replacing: isMerged ? guestId : undefined });
      if (isPupil) this.signOutOtherPupils(signedIn.player.id);
      if (operation !== "createGuest") profiles.change({ childLeft: false });
      await added;
      if (operation === "createGuest" && signedIn.player.birthYear) await this.check(signedIn.player.id);
      onSignIn();
      return profiles.find(signedIn.player.id) ?? added;
    } finally {
      if (requests.mergingId === guestId) requests.mergingId = "";
    }
  }

  /** @param {{ family?: boolean }} options */
  signOut({ family = false }) {
    const everyone = this.#context.profiles.family();
    return this.#signOutAll(family ? everyone : everyone.slice(0, 1));
  }

  /**
   * @param {string} childId
   * @param {{ select?: boolean }} options
   */
  async playAsChild(childId, { select = true }) {
    const { profiles } = this.#context;
    // A service that has been restored does not know a token that it gave after the backup.
    const known = (await this.check(childId))?.reason === "UNKNOWN_TOKEN" ? null : profiles.find(childId);
    if (known && select) profiles.switchTo(childId);
    return known ?? this.signIn("signInChild", { childId }, { select });
  }

  async deleteAccount() {
    const { requests, profiles } = this.#context;
    const as = profiles.current()?.id ?? null;
    /** @type {Operations["children"]["result"]} */
    const children = await requests.call("children", {}, { as }).catch(() => []);
    await requests.call("deleteMe", {}, { as });
    if (as) profiles.forget(as, "PLAYER_DELETED");
    // A child's profile stays only if another guardian signed it in.
    await Promise.all(children.map(({ player }) => this.check(player.id)));
  }

  /**
   * Remove the profile whose token the service has revoked, unless a merge is about to replace it.
   * @param {{ token: string, reason: LeavingReason }} revocation
   */
  forgetRevoked({ token, reason }) {
    const { requests, profiles } = this.#context;
    const revoked = profiles.withToken(token);
    if (revoked && revoked.id !== requests.mergingId) profiles.forget(revoked.id, reason);
  }

  /**
   * A device holds one pupil.
   * @param {string} pupilId The one who stays.
   */
  signOutOtherPupils(pupilId) {
    return this.#signOutAll(this.#context.profiles.get().all.filter(({ id, isPupil }) => isPupil && id !== pupilId));
  }

  /**
   * Fetch what kind of account a profile has. If its token has been revoked, the profile is removed.
   * @param {string} id
   * @param {Effort} [effort]
   * @returns {Promise<OhNoError | undefined>} The error, if the check failed.
   */
  async check(id, effort) {
    const { requests, profiles } = this.#context;
    if (!profiles.find(id)) return;
    return requests.query(ACCOUNT, {}, { as: id, effort }).then(
      ({ account, me, meta }) => {
        profiles.update(id, { ...me });
        return void this.noteAccount(id, account, meta);
      },
      (error) => error,
    );
  }

  /**
   * Check these profiles as soon as the service can be reached.
   * @param {Profile[]} some
   */
  checkSoon(some) {
    for (const { id, token } of some) {
      if (this.#checking.has(token)) continue;
      this.#checking.add(token);
      this.check(id, "patiently").then(() => this.#checking.delete(token));
    }
  }

  /**
   * @param {string} id
   * @param {Account} account
   * @param {{ serviceId: string }} meta From the same reply, and so from a service at which the token works.
   */
  noteAccount(id, { isChild, isMinor, isGuest }, { serviceId }) {
    this.#context.profiles.update(id, { isChild, isMinor, isGuest, serviceId });
  }

  /**
   * Remove these profiles from the device at once, even with no network. Their tokens are revoked when that is possible.
   * @param {Profile[]} leaving
   */
  async #signOutAll(leaving) {
    const { profiles, revocations } = this.#context;
    const revoking = leaving.map((profile) => revocations.add(profile));
    for (const { id } of leaving) profiles.forget(id, "SIGNED_OUT");
    await Promise.all(revoking);
  }

  /**
   * Fetch whether a guest's token has been revoked. The service merges nobody into a pupil or a suspended player.
   * @param {string} id
   */
  async #isRevoked(id) {
    return (await this.check(id))?.code === "UNAUTHENTICATED";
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
