// Builds the library's parts, connects them to each other, and starts and stops them.

import { Accounts } from "./accounts.js";
import { Badge } from "./badge.js";
import { Clock } from "./clock.js";
import { Device } from "./device.js";
import { documentFor } from "./documents.js";
import { isSame, mergeProfiles } from "./merging.js";
import { followBrowser } from "./platform.js";
import { positionOf } from "./position.js";
import { ProfileParts, removeProfile } from "./profile-storage.js";
import { Profiles } from "./profiles.js";
import { Queue } from "./queue.js";
import { applyReply } from "./replies.js";
import { Requests } from "./requests.js";
import { Revocations } from "./revocations.js";
import { Sessions } from "./sessions.js";
import { jsonStorage, PersistedStore } from "./storage.js";
import { createStore, patch } from "./store.js";
import { Transport } from "./transport.js";
import { upgradeStorage } from "./upgrade.js";
import { mergedValues, Values } from "./values.js";

/** @import { Account, Game, Me, Meta, Sync, Update } from "./generated/schema.js" */
/** @import { Reply } from "./internal-types.js" */
/** @import { Settings } from "./options.js" */
/** @import { Profile, Status, StoredProfiles, Unsent } from "./types.js" */

export class Runtime {
  status = createStore(
    /** @type {Status} */ ({
      connection: "connecting",
      retrying: false,
      unsaved: null,
      notice: null,
      meta: null,
      badge: 0,
    }),
  );
  updates = createStore({ update: /** @type {Partial<Update>} */ ({}), live: false });
  active = createStore(true);
  clock = new Clock(() => this.#fetchServerTime());
  #closed = new AbortController();
  /** The profiles that were on the device at the last change. @type {Profile[]} */
  #known = [];
  #storage;
  #storedProfiles;
  /** @type {ProfileParts<Record<string, unknown>>} */
  #storedValues;

  /** @param {Settings} settings */
  constructor(settings) {
    const { secureStorage, storagePrefix, newKey } = settings;
    const storage = jsonStorage(settings.storage, storagePrefix);
    const secrets = secureStorage ? jsonStorage(secureStorage, storagePrefix) : storage;
    /** @type {StoredProfiles} */
    const nobody = { all: [], gone: [], currentId: null, childLeft: false, minorLeft: false, left: null };
    this.#storage = storage;
    this.#storedProfiles = new PersistedStore(secrets, "profiles", nobody, mergeProfiles);
    for (const { unsaved } of new Set([storage, secrets]))
      unsaved.subscribe(() => this.#reportUnsaved([...storage.unsaved.get(), ...secrets.unsaved.get()]));
    this.#storedValues = new ProfileParts(storage, "values");
    const profiles = new Profiles(this.#storedProfiles, (old, next) => this.#onReplace(old, next));
    const transport = new Transport(settings, (token) => profiles.withToken(token));
    const revocations = new Revocations(secrets, transport, newKey);
    /** @type {Requests} */
    const requests = new Requests({
      settings,
      transport,
      profiles,
      newKey,
      headersOfMove: (profileId, gameId) => {
        const session = this.sessions.current;
        return session?.profileId === profileId ? session.follower.headersOfMove(gameId) : {};
      },
      onReply: (reply) => this.#apply(reply),
    });
    const queue = new Queue(storage, (entry, owner, options) => requests.sendQueued(entry, owner, options));
    const shared = { settings, storage, profiles, transport, requests, queue, closed: this.#closed.signal };

    this.settings = settings;
    this.profiles = profiles;
    this.transport = transport;
    this.requests = requests;
    this.queue = queue;
    this.revocations = revocations;
    this.values = new Values(this.#storedValues, profiles);
    /** @type {Accounts} */
    this.accounts = new Accounts({ ...shared, revocations, onSignIn: () => this.device.describe() });
    /** @type {Device} */
    this.device = new Device(shared);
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
      enqueue: (profileId, name, args, game) => this.enqueue(name, args, profileId, { game }),
      onConnection: (connection) => patch(this.status, { connection }),
      onAccount: (profileId, read) => this.#onAccount(profileId, read),
      onSync: (profileId, reply, meta, isFirst) => this.#onSync(profileId, reply, meta, isFirst),
      onUpdate: (update, live) => this.updates.set({ update, live }),
    });
  }

  /** Read the device's storage and start following the current profile. It does not wait for the network. */
  async start() {
    await upgradeStorage(this.#storage, this.#storedProfiles);
    this.#known = this.profiles.get().all;
    await this.#load();
    this.transport.retrying.subscribe((count) => patch(this.status, { retrying: count > 0 }));
    this.transport.revoked.subscribe((revocation) => this.accounts.forgetRevoked(revocation));
    this.transport.unknown.subscribe((token) => this.sessions.dropUnprovenCopy(token));
    this.profiles.subscribe(() => this.#closed.signal.aborted || this.#followProfiles());
    followBrowser(this, this.#closed.signal);
    this.#followProfiles();
    this.queue.resume();
    this.#checkDevice();
    this.badge.fetchOthers();
    if (!this.sessions.current) this.#fetchServerTime();
    await this.sessions.current?.copy.loaded;
  }

  /**
   * Check a write to a game, and add it to the queue.
   * @param {Unsent["operation"]} operation
   * @param {Unsent["args"]} args
   * @param {string | undefined} profileId
   * @param {{ key?: string, game?: Game }} options `game` is the table that a move was made on. The default is the copy's.
   */
  enqueue(operation, args, profileId, { key = this.settings.newKey(), game }) {
    if (!documentFor(operation, args).isWrite || !args.gameId)
      throw new TypeError(`${operation} is no write to a game.`);
    if (!profileId || !this.profiles.find(profileId)) throw nobodySignedIn();
    const own = this.sessions.current?.profileId === profileId ? this.sessions.current : null;
    const seen = game ?? own?.copy.game(args.gameId);
    const position = seen?.version && seen.version === args.expectedVersion ? positionOf(seen) : undefined;
    const isFresh = Boolean(own) && ["live", "polling"].includes(this.status.get().connection);
    return this.queue.add({ key, profileId, operation, args, position, at: Date.now() }, isFresh);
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
    const others = this.reload().then(() => {
      this.#checkDevice();
      return this.badge.fetchOthers();
    });
    await Promise.all([session?.follower.start(), others]);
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

  async #load() {
    await Promise.all([this.#storedProfiles.load(), this.revocations.stored.load(), this.device.stored.load()]);
    // A profile is still listed with such a token if the app stopped while it was signing out.
    for (const { id, token } of this.profiles.get().all)
      if (this.revocations.has(token)) this.profiles.forget(id, "SIGNED_OUT");
    const ids = () => this.profiles.get().all.map(({ id }) => id);
    await Promise.all([this.queue.stored.load(ids), this.#storedValues.load(ids)]);
  }

  /** Find out which profiles have been signed out from elsewhere, and revoke the tokens of those signed out here. */
  #checkDevice() {
    if (this.#closed.signal.aborted) return;
    this.revocations.resume();
    // The current profile is checked by its session.
    const { all, currentId } = this.profiles.get();
    this.accounts.checkSoon(all.filter(({ id }) => id !== currentId));
  }

  /** Switch to the current profile's session, remove all that is stored for those who have left, and check newcomers. */
  #followProfiles() {
    const [before, { all }] = [this.#known, this.profiles.get()];
    this.#known = all;
    // This comes first, because a session that ends stores its copy.
    this.sessions.followProfiles();
    for (const { id } of before.filter((each) => !this.profiles.find(each.id))) {
      this.queue.drop(id);
      this.#storedValues.drop(id);
      removeProfile(this.#storage, id);
    }
    // The current profile's first sync says whether it is a minor's.
    this.accounts.checkSoon(
      all.filter(({ id, isMinor }) => isMinor === undefined && id !== this.profiles.current()?.id),
    );
  }

  /**
   * @param {Profile} old
   * @param {Profile} next The same player with a new token, or the account that `old` has been merged into.
   */
  #onReplace(old, next) {
    if (old.token !== next.token) this.revocations.add(old);
    if (old.id === next.id) return;
    this.queue.handOver(old.id, next.id);
    this.#storedValues.set(next.id, mergedValues(this.values.get(old.id), this.values.get(next.id)));
  }

  /** @param {string[]} names What the storage has refused to write. */
  #reportUnsaved(names) {
    const saved = this.#storedProfiles.saved.all.map(({ token }) => token);
    const lost = names.includes("profiles")
      ? this.profiles.get().all.filter(({ token }) => !saved.includes(token))
      : [];
    const unsaved = names.length ? { profileIds: lost.map(({ id }) => id) } : null;
    if (!isSame(unsaved, this.status.get().unsaved)) patch(this.status, { unsaved });
  }

  #fetchServerTime() {
    if (!this.#closed.signal.aborted) this.requests.call("meta", {}, { as: null, effort: "once" }).catch(() => {});
  }

  /** @param {Reply} reply */
  #apply(reply) {
    const { clock, status, profiles, sessions } = this;
    applyReply(reply, { clock, status, profiles, session: sessions.current });
    // Only the service can say whether a player whose settings have changed is a minor.
    if (reply.type === "Me" && reply.isWrite && reply.reply.birthYear) this.accounts.check(reply.reply.id, "patiently");
  }

  /**
   * @param {string} profileId
   * @param {{ me: Me, account: Account, meta: Meta }} read
   */
  #onAccount(profileId, { me, account, meta }) {
    this.#apply({ type: "Meta", reply: meta, profileId, isWrite: false });
    this.#apply({ type: "Me", reply: me, profileId, isWrite: false });
    this.accounts.noteAccount(profileId, account, meta);
    if (me.pupilOf) {
      this.profiles.update(profileId, { isPupil: true });
      this.accounts.signOutOtherPupils(profileId);
    }
  }

  /**
   * @param {string} profileId
   * @param {Sync} reply
   * @param {Meta | null} stored
   * @param {boolean} isFirst
   */
  #onSync(profileId, { me, news, meta: changed, serverTime }, stored, isFirst) {
    const meta = stored && { ...stored, serverTime };
    this.clock.set(Date.parse(serverTime));
    if (meta && me && news?.account) this.#onAccount(profileId, { me, account: news.account, meta });
    else if (meta && (changed || isFirst)) this.#apply({ type: "Meta", reply: meta, profileId, isWrite: false });
    if (!isFirst) return;
    this.accounts.checkSoon(
      this.profiles.get().all.filter(({ id, isMinor }) => id === profileId && isMinor === undefined),
    );
    this.device.describe();
  }
}

const nobodySignedIn = () => new TypeError("Nobody is signed in. Call playAsGuest or signIn first.");
