// Builds the library's parts, connects them to each other, and starts and stops them.

import { Accounts } from "./accounts.js";
import { Badge } from "./badge.js";
import { Clock } from "./clock.js";
import { Device } from "./device.js";
import { documentFor } from "./documents.js";
import { Profiles } from "./profiles.js";
import { Queue } from "./queue.js";
import { applyReply } from "./replies.js";
import { Requests } from "./requests.js";
import { Sessions } from "./sessions.js";
import { jsonStorage, PersistedStore } from "./storage.js";
import { createStore, patch } from "./store.js";
import { Transport } from "./transport.js";

/** @import { Account, Me, Meta, Update } from "./generated/schema.js" */
/** @import { Settings } from "./options.js" */
/** @import { ProfilesState, Status, Unsent } from "./types.js" */

export class Runtime {
  status = createStore(
    /** @type {Status} */ ({ connection: "connecting", retrying: false, notice: null, meta: null, badge: 0 }),
  );
  updates = createStore({ update: /** @type {Partial<Update>} */ ({}), live: false });
  active = createStore(true);
  clock = new Clock(() => this.#fetchServerTime());
  #closed = new AbortController();
  #storedProfiles;

  /** @param {Settings} settings */
  constructor(settings) {
    const { secureStorage, storagePrefix, newKey } = settings;
    const storage = jsonStorage(settings.storage, storagePrefix);
    const secrets = secureStorage ? jsonStorage(secureStorage, storagePrefix) : storage;
    const nobody = /** @type {ProfilesState} */ ({ all: [], currentId: null, childLeft: false });
    this.#storedProfiles = new PersistedStore(secrets, "profiles", nobody);
    const profiles = new Profiles(this.#storedProfiles);
    const transport = new Transport(settings);
    /** @type {Requests} */
    const requests = new Requests({
      transport,
      profiles,
      newKey,
      onReply: ({ type, reply, profileId, isWrite }) => this.#apply(type, reply, profileId, isWrite),
    });
    const queue = new Queue(storage, (entry, owner, options) => requests.sendQueued(entry, owner, options));
    const shared = { settings, storage, profiles, transport, requests, queue, closed: this.#closed.signal };

    this.settings = settings;
    this.profiles = profiles;
    this.transport = transport;
    this.requests = requests;
    this.queue = queue;
    /** @type {Accounts} */
    this.accounts = new Accounts({ ...shared, onSignIn: () => this.device.describe() });
    /** @type {Device} */
    this.device = new Device({ ...shared, accounts: this.accounts });
    /** @type {Badge} */
    this.badge = new Badge({
      ...shared,
      currentId: () => this.sessions.current?.profileId,
      onTotal: (badge) => patch(this.status, { badge }),
    });
    /** @type {Sessions} */
    this.sessions = new Sessions({
      ...shared,
      badge: this.badge,
      active: this.active,
      now: () => this.clock.now(),
      enqueue: (profileId, name, args) => this.enqueue(name, args, profileId),
      onConnection: (connection) => patch(this.status, { connection }),
      onAccount: (profileId, token, read) => this.#onAccount(profileId, token, read),
      onUpdate: (profileId, update, live) => this.#onUpdate(profileId, update, live),
    });
  }

  /** Read the device's storage and start following the current profile. It does not wait for the network. */
  async start() {
    await this.#load();
    this.transport.retrying.subscribe((count) => patch(this.status, { retrying: count > 0 }));
    this.transport.revoked.subscribe((token) => this.accounts.forgetRevoked(token));
    this.profiles.subscribe(() => this.#closed.signal.aborted || this.sessions.followProfiles());
    this.sessions.followProfiles();
    this.queue.resume();
    this.badge.fetchOthers();
    if (!this.sessions.current) this.#fetchServerTime();
    await this.sessions.current?.copy.loaded;
  }

  /**
   * Check a write to a game, and add it to the queue.
   * @param {string} operation
   * @param {Unsent["args"]} args
   * @param {string | undefined} profileId
   * @param {string} [key]
   */
  enqueue(operation, args, profileId, key = this.settings.newKey()) {
    if (!documentFor(operation, args).isWrite || !args.gameId)
      throw new TypeError(`${operation} is no write to a game.`);
    if (!profileId || !this.profiles.find(profileId)) throw nobodySignedIn();
    return this.queue.add({ key, profileId, operation, args, at: Date.now() });
  }

  /** Return the current session, or throw if nobody is signed in. */
  requireSession() {
    if (!this.sessions.current) throw nobodySignedIn();
    return this.sessions.current;
  }

  /** @param {boolean} active */
  setActive(active) {
    if (active === this.active.get()) return;
    if (active) {
      this.clock.resume();
      this.refresh();
    } else this.sessions.current?.copy.save();
    this.active.set(active);
  }

  async refresh() {
    if (this.#closed.signal.aborted) return;
    const session = this.sessions.current;
    this.transport.wakeUp.set({});
    if (!session) this.#fetchServerTime();
    await Promise.all([session?.follower.start(), this.reload().then(() => this.badge.fetchOthers())]);
    await session?.copy.save();
  }

  async reload() {
    await this.#load().catch(() => {});
    if (!this.#closed.signal.aborted) this.queue.resume();
  }

  async close() {
    this.#closed.abort();
    this.queue.close();
    const saved = this.sessions.end();
    this.transport.close();
    await saved;
  }

  #load() {
    return Promise.all([this.#storedProfiles.load(), this.device.stored.load(), this.queue.stored.load()]);
  }

  #fetchServerTime() {
    if (!this.#closed.signal.aborted) this.requests.call("meta", {}, { as: null, effort: "once" }).catch(() => {});
  }

  /**
   * @param {string} type
   * @param {unknown} reply
   * @param {string | null} profileId
   */
  #apply(type, reply, profileId, isWrite = false) {
    const { clock, status, profiles, sessions } = this;
    applyReply({ type, reply, profileId, isWrite }, { clock, status, profiles, session: sessions.current });
  }

  /**
   * @param {string} profileId
   * @param {string} token
   * @param {{ me: Me, account: Account, meta: Meta }} read
   */
  #onAccount(profileId, token, { me, account, meta }) {
    this.#apply("Meta", meta, profileId);
    this.#apply("Me", me, profileId);
    this.profiles.update(profileId, { isChild: account.isChild, isMinor: account.isMinor });
    if (me.pupilOf) {
      this.profiles.update(profileId, { isPupil: true });
      this.accounts.signOutPupils(this.profiles.get().all, token);
    }
    this.device.describe();
  }

  /**
   * @param {string} profileId
   * @param {Partial<Update>} update
   * @param {boolean} live
   */
  #onUpdate(profileId, update, live) {
    if (update.notice) patch(this.status, { notice: update.notice.text });
    if (update.me) this.#apply("Me", update.me, profileId);
    this.updates.set({ update, live });
  }
}

const nobodySignedIn = () => new TypeError("Nobody is signed in. Call playAsGuest or signIn first.");
