// Runs one session for the current profile, and replaces it when the profile changes.

import { Copy, NO_HOME } from "./copy.js";
import { Follower } from "./follower.js";
import { keyOf } from "./profile-storage.js";
import { openSocket } from "./socket.js";
import { createStore } from "./store.js";

/** @import { FollowerContext, Session, SessionsContext } from "./internal-types.js" */

export class Sessions {
  /** @type {Session | null} */
  current = null;
  home = createStore(NO_HOME);
  #context;

  /** @param {SessionsContext & Omit<FollowerContext, "onAccount" | "onSync">} context */
  constructor(context) {
    this.#context = context;
  }

  /** Switch to the current profile's session. */
  followProfiles() {
    const { profiles, badge } = this.#context;
    const profile = profiles.current();
    const changed = profile?.token !== this.current?.token;
    if (changed) this.end();
    if (changed && profile) this.#begin(profile.id, profile.token);
    if (changed) this.home.set(NO_HOME);
    badge.publish();
  }

  /**
   * Drop the games and hands of a profile whose token the service does not know, unless its service's id is stored.
   * Such a token may have been revoked before the service kept a record of that.
   * @param {string} token
   */
  dropUnprovenCopy(token) {
    const { profiles, storage } = this.#context;
    const profile = profiles.withToken(token);
    if (!profile || profile.serviceId) return;
    if (this.current?.token === token) this.current.copy.clear();
    else storage.remove(keyOf(profile.id, "copy"));
  }

  /** Stop the current session. The promise resolves once its copy is stored. */
  end() {
    const session = this.current;
    session?.ended.set(true);
    this.current = null;
    session?.follower.stop();
    this.#context.onConnection("connecting");
    return session?.copy.close();
  }

  /**
   * @param {string} profileId
   * @param {string} token
   */
  #begin(profileId, token) {
    const { badge, onConnection } = this.#context;
    const session = this.#create(profileId, token);
    this.current = session;
    session.follower.connection.subscribe((connection) => this.current === session && onConnection(connection));
    session.copy.home.subscribe((home) => {
      if (this.current !== session) return;
      if (home.ready) badge.set(profileId, home.badge);
      this.home.set(home);
      badge.publish();
    });
    session.follower.start();
  }

  /**
   * @param {string} profileId
   * @param {string} token
   * @returns {Session}
   */
  #create(profileId, token) {
    const { settings, storage, transport, requests, queue, active, enqueue, onAccount, onSync } = this.#context;
    const copy = new Copy(storage, profileId);
    const follower = new Follower(copy, token, {
      ...this.#context,
      onAccount: (read) => onAccount(profileId, read),
      onSync: (reply, meta, isFirst) => onSync(profileId, reply, meta, isFirst),
    });
    return {
      profileId,
      token,
      copy,
      follower,
      queue,
      active,
      ended: createStore(false),
      opened: new Set(),
      call: (name, args, effort) => requests.call(name, args, { as: profileId, effort }),
      enqueue: (name, args, game) => enqueue(profileId, name, args, game),
      read: (query, variables, options) =>
        transport.send(query, variables, { token: () => token, effort: "patiently", ...options }),
      listen: (query, on) => openSocket(settings, transport.headers(token), query, on),
    };
  }
}
