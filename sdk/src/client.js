// The client: it joins the profiles, the copy, the queue and the transport.

import { Clock } from "./clock.js";
import { Copy, NO_HOME } from "./copy.js";
import { documentFor } from "./documents.js";
import { Follower } from "./follower.js";
import { OPERATIONS } from "./generated/operations.js";
import { inOrder, Kept } from "./kept.js";
import { routePush } from "./links.js";
import { settle } from "./options.js";
import { Profiles } from "./profiles.js";
import { Queue } from "./queue.js";
import { SeasonWatch } from "./season.js";
import { openSocket } from "./socket.js";
import { createStore, patch } from "./store.js";
import { Table } from "./table.js";
import { Transport } from "./transport.js";
import { sleep } from "./waiting.js";
import { Watch } from "./watch.js";

/** @import { HomeState } from "./copy.js" */
/** @import { OhNoError } from "./errors.js" */
/** @import { Connection } from "./follower.js" */
/** @import { Meta, Operations, SignedIn, Update } from "./generated/schema.js" */
/** @import { Destination } from "./links.js" */
/** @import { ClientOptions, Settings } from "./options.js" */
/** @import { Profile, ProfilesState } from "./profiles.js" */
/** @import { Refused, Unsent } from "./queue.js" */
/** @import { Listener } from "./socket.js" */
/** @import { Store, WritableStore } from "./store.js" */
/** @import { TableOptions } from "./table.js" */
/** @import { Effort, Sending } from "./transport.js" */
/** @import { WatchOptions } from "./watch.js" */

/**
 * @typedef {object} CallOptions
 * @property {string | null} [as] The id of the profile to call as, or null for none. It is the current one by default.
 * @property {Effort} [effort] It is `briefly` by default.
 * @property {AbortSignal} [signal] Stops further tries.
 * @property {number} [timeoutMs]
 */

/**
 * @typedef {object} Status
 * @property {Connection} connection How the current profile's copy is being kept true.
 * @property {boolean} retrying Whether a request is waiting for another try.
 * @property {string | null} notice The operator's notice. Show it as text.
 * @property {Meta | null} meta The service's limits, and the oldest app that it serves.
 * @property {number} badge The number for the app's icon: the games that wait for this device's profiles.
 */

/**
 * @template {keyof Operations} Name
 * @typedef {{} extends Operations[Name]["args"] ? [args?: Operations[Name]["args"], options?: CallOptions] : [args: Operations[Name]["args"], options?: CallOptions]} Arguments
 */
/** @typedef {{ [Name in keyof Operations]: (...given: Arguments<Name>) => Promise<Operations[Name]["result"]> }} Api */
/** @typedef {{ [Name in keyof Operations]: Operations[Name]["result"] extends SignedIn ? Name : never }[keyof Operations]} WayIn */
/** @typedef {{ [Name in keyof Operations]: Required<Operations[Name]["args"]> extends { gameId: unknown } ? Name : never }[keyof Operations]} GameWrite */

/**
 * What follows the current profile, and all that an open table needs.
 * @typedef {object} Session
 * @property {string} profileId
 * @property {string} token
 * @property {Copy} copy
 * @property {Follower} follower
 * @property {Queue} queue
 * @property {Store<boolean>} active
 * @property {WritableStore<boolean>} ended
 * @property {Set<string>} opened Entries that are read only because their alert was tapped, and that no recap has shown.
 * @property {(name: string, args: Record<string, unknown>, effort?: Effort) => Promise<any>} call
 * @property {(name: string, args: Unsent["args"]) => Promise<unknown>} enqueue
 * @property {(query: string, variables: object, how: Partial<Sending>) => Promise<any>} read
 * @property {(query: string, on: Listener) => (() => void) | null} listen
 */

const FOR_A_CHILD = ["addChild", "signInChild"];

/**
 * Make the app's one client. It is ready once it has read the device's storage, and waits for no network.
 * @param {ClientOptions} options
 * @returns {Promise<Client>}
 */
export async function createClient(options) {
  const settings = settle(options);
  return new Promise((ready, failed) => new Client(settings, ready, failed));
}

export class Client {
  #home = createStore(NO_HOME);
  #status = createStore(
    /** @type {Status} */ ({ connection: "connecting", retrying: false, notice: null, meta: null, badge: 0 }),
  );
  #updates = createStore({ update: /** @type {Partial<Update>} */ ({}), live: false });
  #active = createStore(true);
  #clock = new Clock(() => this.#askTheTime());
  /** @type {Session | null} */
  #session = null;
  /** @type {string[]} */
  #profileIds = [];
  /** The badges of the profiles that are not in use. */
  #badges = new Map();
  /** The guest who is being merged, whose token the service revokes before it gives us the new one. */
  #mergingId = "";
  #isClosed = false;
  /** @type {Promise<unknown>} */
  #describing = Promise.resolve();
  #settings;
  #transport;
  #shelf;
  #keptProfiles;
  #device;
  #queue;

  /**
   * Call `createClient` instead.
   * @param {Settings} settings
   * @param {(client: Client) => void} ready
   * @param {(error: unknown) => void} failed
   */
  constructor(settings, ready, failed) {
    const { storage, secureStorage, storagePrefix } = settings;
    this.#settings = settings;
    this.#transport = new Transport(settings);
    this.#shelf = inOrder(storage, storagePrefix);
    const nobody = /** @type {ProfilesState} */ ({ all: [], currentId: null, childLeft: false });
    this.#keptProfiles = new Kept(
      secureStorage ? inOrder(secureStorage, storagePrefix) : this.#shelf,
      "profiles",
      nobody,
    );
    this.#device = new Kept(this.#shelf, "device", { installationId: "" });
    this.#queue = new Queue(this.#shelf, (...queued) => this.#sendQueued(...queued));

    /** Who is signed in on this device. */
    this.profiles = new Profiles(this.#keptProfiles);
    /**
     * The current profile's games, invitations and inbox.
     * @type {Store<HomeState>}
     */
    this.home = this.#home;
    /**
     * The connection, the operator's notice and the icon's badge.
     * @type {Store<Status>}
     */
    this.status = this.#status;
    /** @type {any} */
    const api = Object.fromEntries(Object.keys(OPERATIONS).map((name) => [name, this.#call.bind(this, name)]));
    /**
     * Every query and mutation, by its name in GraphQL. Each write has a key, and a game in a reply goes into the copy.
     * @type {Api}
     */
    this.api = api;
    this.#start().then(() => ready(this), failed);
  }

  /**
   * Run a GraphQL document of your own. A mutation gets a key.
   * @param {string} document
   * @param {object} [variables]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  query(document, variables = {}, options = {}) {
    const key = /^\s*mutation\b/m.test(document) ? this.#settings.newKey() : undefined;
    return this.#transport.send(document, variables, this.#sending(options, key));
  }

  /**
   * Make a guest, with a suggested name unless one is given, and use their profile.
   * @param {Partial<Operations["createGuest"]["args"]>} [about]
   * @param {{ select?: boolean }} [options]
   */
  async playAsGuest(about = {}, options = {}) {
    const { language, timeZone } = this.#settings;
    const displayName = about.displayName?.trim() || (await this.api.nameSuggestions({}, { as: null })).names[0];
    // A device may give a zone or a language that the service refuses, and that is no reason to keep anyone out.
    const guest = (/** @type {object} */ device) =>
      this.signIn("createGuest", { ...device, ...about, displayName }, options);
    return guest({ language, timeZone }).catch((error) => {
      if (!/^(language|time_?zone)$/i.test(error.field)) throw error;
      return guest({});
    });
  }

  /**
   * Run an operation that gives a token, and keep its profile. With `merge`, the current guest's games move to it for good.
   * A pupil's login code goes to `pairDevice`, and signs out any pupil who was on the device before.
   * @template {WayIn} Name
   * @param {Name} operation
   * @param {Operations[Name]["args"]} args
   * @param {{ merge?: boolean, select?: boolean }} [options] With `select: false`, the current profile stays in use.
   */
  async signIn(operation, args, { merge = false, select = true } = {}) {
    const current = this.profiles.current();
    const forAChild = FOR_A_CHILD.includes(operation);
    const guestId = (merge && !forAChild && current?.id) || "";
    this.#mergingId = guestId;
    try {
      /** @type {SignedIn} */
      const signedIn = await this.#call(operation, args, { as: forAChild || guestId ? current?.id : null });
      const { isChild, isPupil } =
        operation === "pairDevice" ? await this.#whoHas(signedIn.token) : { isChild: forAChild, isPupil: false };
      const before = this.profiles.get().all;
      if (guestId) this.#queue.handOver(guestId, signedIn.player.id);
      const added = this.profiles.add(signedIn, { isChild, isPupil, select, replacing: guestId });
      if (isPupil) this.#dismissPupils(before, signedIn.token);
      if (operation !== "createGuest") this.profiles.change({ childLeft: false });
      await added;
      if (operation === "createGuest" && signedIn.player.birthYear) await this.#learnAge(signedIn.player.id);
      this.#describeDevice();
      return this.profiles.find(signedIn.player.id) ?? added;
    } finally {
      if (this.#mergingId === guestId) this.#mergingId = "";
    }
  }

  /** Revoke the current profile's token, and take the profile off this device. A guest has no way back in. */
  async signOut() {
    const current = this.profiles.current();
    if (current?.isPupil) return this.#dismissPupils([current]);
    const id = current?.id ?? null;
    await this.api.signOut({}, { as: id });
    if (id) this.profiles.forget(id);
  }

  /**
   * Use a child's profile on this device, as their guardian. It is signed in afresh if its token has been revoked.
   * @param {string} childId
   * @param {{ select?: boolean }} [options]
   */
  async playAsChild(childId, { select = true } = {}) {
    await this.#learnAge(childId);
    const kept = this.profiles.find(childId);
    if (kept && select) this.profiles.switchTo(childId);
    return kept ?? this.signIn("signInChild", { childId }, { select });
  }

  /** Delete the current player for good, with each child who has no other guardian, and take their profiles off this device. */
  async deleteAccount() {
    const as = this.profiles.current()?.id ?? null;
    const children = await this.api.children({}, { as }).catch(() => []);
    await this.api.deleteMe({}, { as });
    if (as) this.profiles.forget(as);
    // A child's profile stays only if another guardian signed it in.
    await Promise.all(children.map(({ player }) => this.#learnAge(player.id)));
  }

  /**
   * Follow one game as the current profile, until the table is closed or the profile changes.
   * @param {string} id
   * @param {TableOptions} [options]
   */
  openGame(id, options = {}) {
    if (!this.#session) throw new TypeError("Nobody is signed in. Call playAsGuest or signIn first.");
    return new Table(id, this.#session, options);
  }

  /**
   * Watch a game in which the current profile has no seat, until it is closed or the profile changes. `api.watchable` lists them.
   * @param {string} id
   * @param {WatchOptions} [options]
   */
  watchGame(id, options = {}) {
    if (!this.#session) throw new TypeError("Nobody is signed in. Call playAsGuest or signIn first.");
    return new Watch(id, this.#session, options);
  }

  /**
   * Follow a season's standings and tables as the current profile, until it is closed or the profile changes.
   * @param {string} id
   */
  watchSeason(id) {
    if (!this.#session) throw new TypeError("Nobody is signed in. Call playAsGuest or signIn first.");
    return new SeasonWatch(id, this.#session);
  }

  /**
   * Store a write to a game, and send it in its turn until it is answered, even after a restart.
   * Gives its result, or null if it is refused: `onRefusal` says why.
   * @template {GameWrite} Name
   * @param {Name} operation
   * @param {Operations[Name]["args"]} args
   * @param {{ as?: string, key?: string }} [options] Give `key` only for a write that has been sent before.
   * @returns {Promise<Operations[Name]["result"] | null>}
   */
  enqueue(operation, args, { as = this.profiles.current()?.id, key = this.#settings.newKey() } = {}) {
    const given = /** @type {Unsent["args"]} */ (args);
    if (!documentFor(operation, given).isWrite || !given.gameId)
      throw new TypeError(`${operation} is no write to a game.`);
    if (!as || !this.profiles.find(as)) throw new TypeError("Nobody is signed in. Call playAsGuest or signIn first.");
    return /** @type {any} */ (this.#queue.add({ key, profileId: as, operation, args: given, at: Date.now() }));
  }

  /**
   * Hear of each queued write that the service refuses. Gives a function that stops that.
   * @param {(refused: Refused) => void} listener
   */
  onRefusal(listener) {
    return this.#queue.refused.subscribe((refused) => refused && listener(refused));
  }

  /**
   * Hear each of the current profile's updates, once the copy has it. `live` is false for those that were missed.
   * One with `caughtUp` means that anything may have changed. Gives a function that stops that.
   * @param {(update: Partial<Update>, live: boolean) => void} listener
   */
  onUpdate(listener) {
    return this.#updates.subscribe(({ update, live }) => listener(update, live));
  }

  /** Give the server's time in milliseconds, to compare with a deadline. */
  serverNow() {
    return this.#clock.now();
  }

  /**
   * Say whether the app is on the screen. Nothing is marked as seen while it is not, and coming back brings the recap.
   * @param {boolean} active
   */
  setActive(active) {
    if (active === this.#active.get()) return;
    if (active) {
      this.#clock.resume();
      this.refresh();
    } else this.#session?.copy.save();
    this.#active.set(active);
  }

  /** Catch up now on new connections: when the network is back, for a push, or in a background task. It never throws. */
  async refresh() {
    if (this.#isClosed) return;
    const session = this.#session;
    this.#transport.alarm.set({});
    if (!session) this.#askTheTime();
    await Promise.all([session?.follower.start(), this.reload().then(() => this.#countOthers())]);
    await session?.copy.save();
  }

  /** Read the profiles and the queue from storage again, after another tab has written them. */
  async reload() {
    await this.#load().catch(() => {});
    if (!this.#isClosed) this.#queue.resume();
  }

  /**
   * Have a profile's pushes sent to this device. Call it at each launch, since push services renew their tokens.
   * @param {Omit<Operations["registerPushAddress"]["args"], "installationId">} address
   * @param {CallOptions} [options]
   */
  async registerPush(address, { as = this.profiles.current()?.id ?? null, ...options } = {}) {
    const installationId = await this.#installationId();
    const registered = await this.api.registerPushAddress({ ...address, installationId }, { as, ...options });
    if (as) this.profiles.update(as, { pushes: true });
    return registered;
  }

  /** Stop the current profile's pushes to this device. */
  async unregisterPush() {
    const as = this.profiles.current()?.id ?? null;
    await this.api.removePushAddress({}, { as });
    if (as) this.profiles.update(as, { pushes: false });
  }

  /**
   * Switch to the profile that a push or a link is for, mark its entry read, and say where it leads.
   * It does neither if `needs` is set: `signIn` for a profile that is not on the device, or `grownUp` to leave a minor's.
   * @param {Destination} destination From `routePush` or `routeLink`.
   * @param {{ grownUp?: boolean }} [options] Pass `grownUp` once a grown-up has shown that they hold the device.
   * @returns {Destination & { needs: "signIn" | "grownUp" | null }}
   */
  open(destination, { grownUp = false } = {}) {
    const { playerId, notificationId } = destination;
    const [current, wanted] = [
      this.profiles.current(),
      playerId ? this.profiles.find(playerId) : this.profiles.current(),
    ];
    if (!wanted) return { ...destination, needs: "signIn" };
    const childHoldsIt = current ? current.isChild || current.isMinor : this.profiles.get().childLeft;
    if (childHoldsIt && !(wanted.isChild || wanted.isMinor) && !grownUp) return { ...destination, needs: "grownUp" };
    if (wanted !== current) this.profiles.switchTo(wanted.id);
    if (notificationId) {
      this.#session?.opened.add(notificationId);
      this.api.markNotificationsRead({ ids: [notificationId] }).catch(() => {});
    }
    return { ...destination, needs: null };
  }

  /**
   * Say whether an alert that is on show has been dealt with, given its `data`. Take such alerts down whenever `home` changes.
   * @param {Record<string, unknown>} data
   */
  isDealtWith(data) {
    const { playerId, notificationId } = routePush(data);
    if (playerId && !this.profiles.find(playerId)) return true;
    return this.#home.get().inbox.some(({ id, read }) => id === notificationId && read);
  }

  /** Stop every request, socket and timer, once the copy is stored. Unsent moves go at the next start. */
  async close() {
    this.#isClosed = true;
    this.#queue.close();
    const saved = this.#endSession();
    this.#transport.close();
    await saved;
  }

  async #start() {
    await this.#load();
    const { retrying, revoked } = this.#transport;
    retrying.subscribe((count) => patch(this.#status, { retrying: count > 0 }));
    revoked.subscribe((token) => {
      const gone = this.profiles.get().all.find((each) => each.token === token);
      if (gone && gone.id !== this.#mergingId) this.profiles.forget(gone.id);
    });
    this.profiles.subscribe(() => this.#followProfiles());
    this.#followProfiles();
    this.#queue.resume();
    this.#countOthers();
    if (!this.#session) this.#askTheTime();
    await this.#session?.copy.loaded;
  }

  async #load() {
    await Promise.all([this.#keptProfiles.load(), this.#device.load(), this.#queue.kept.load()]);
  }

  #followProfiles() {
    if (this.#isClosed) return;
    const current = this.profiles.current();
    const ids = this.profiles.get().all.map(({ id }) => id);
    const changed = current?.token !== this.#session?.token;
    if (changed) this.#endSession();
    for (const id of this.#profileIds) if (!ids.includes(id)) this.#shelf.remove(`copy.${id}`);
    this.#profileIds = ids;
    this.#queue.keepOnly(ids);
    if (changed && current) this.#beginSession(current.id, current.token);
    else if (changed) this.#home.set(NO_HOME);
    this.#showBadge();
  }

  #endSession() {
    const session = this.#session;
    session?.ended.set(true);
    this.#session = null;
    session?.follower.stop();
    patch(this.#status, { connection: "connecting" });
    return session?.copy.close();
  }

  /**
   * @param {string} profileId
   * @param {string} token
   */
  #beginSession(profileId, token) {
    const copy = new Copy(this.#shelf, profileId);
    const follower = new Follower(copy, token, {
      settings: this.#settings,
      transport: this.#transport,
      active: this.#active,
      now: () => this.serverNow(),
      learn: ({ me, account, meta }) => {
        this.#absorb("Meta", meta, profileId);
        this.#absorb("Me", me, profileId);
        this.profiles.update(profileId, { isChild: account.isChild, isMinor: account.isMinor });
        if (me.pupilOf) {
          this.profiles.update(profileId, { isPupil: true });
          this.#dismissPupils(this.profiles.get().all, token);
        }
        this.#describeDevice();
      },
      tell: (update, live) => {
        if (update.notice) patch(this.#status, { notice: update.notice.text });
        if (update.me) this.#absorb("Me", update.me, profileId);
        this.#updates.set({ update, live });
      },
    });
    this.#session = {
      profileId,
      token,
      copy,
      follower,
      queue: this.#queue,
      active: this.#active,
      ended: createStore(false),
      opened: new Set(),
      call: (name, args, effort) => this.#call(name, args, { as: profileId, effort }),
      enqueue: (name, args) => this.enqueue(/** @type {"resign"} */ (name), args, { as: profileId }),
      read: (query, variables, how) =>
        this.#transport.send(query, variables, { token: () => token, effort: "patiently", ...how }),
      listen: (query, on) => openSocket(this.#settings, this.#transport.headers(token), query, on),
    };
    const isCurrent = () => this.#session?.copy === copy;
    follower.connection.subscribe((connection) => isCurrent() && patch(this.#status, { connection }));
    copy.home.subscribe((home) => {
      if (!isCurrent()) return;
      if (home.ready) this.#badges.set(profileId, home.badge);
      this.#home.set(home);
      this.#showBadge();
    });
    follower.start();
    this.#home.set(NO_HOME);
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} [args]
   * @param {CallOptions} [options]
   */
  async #call(name, args = {}, options = {}) {
    const { as = this.profiles.current()?.id ?? null } = options;
    const { query, isWrite, result, resultIn } = documentFor(name, args);
    const sending = this.#sending({ ...options, as }, isWrite ? this.#settings.newKey() : undefined);
    return this.#absorb(result, resultIn(await this.#transport.send(query, args, sending)), as, isWrite);
  }

  /**
   * @param {Unsent} entry
   * @param {AbortSignal} signal
   * @param {(error: OhNoError) => void} onRetry
   */
  async #sendQueued({ key, operation, args, profileId }, signal, onRetry) {
    const { query, result, resultIn } = documentFor(operation, args);
    const owner = () => this.#queue.entries.find((each) => each.key === key)?.profileId ?? profileId;
    const token = () => this.profiles.find(owner())?.token;
    for (;;) {
      const sent = token();
      try {
        const data = await this.#transport.send(query, args, { token, key, effort: "always", signal, onRetry });
        return this.#absorb(result, resultIn(data), owner(), true);
      } catch (error) {
        // A sign-in is giving this write's owner a new token.
        const isRenewed = owner() === this.#mergingId || (token() && token() !== sent);
        if (/** @type {OhNoError} */ (error).code !== "UNAUTHENTICATED" || !isRenewed || signal.aborted) throw error;
        await sleep(1000, signal);
      }
    }
  }

  /**
   * @param {CallOptions} options
   * @param {string} [key]
   * @returns {Sending}
   */
  #sending({ as = this.profiles.current()?.id ?? null, effort = "briefly", signal, timeoutMs }, key) {
    // A repeat must carry the token that the first try did, even if that has been revoked by it.
    const token = this.profiles.find(as)?.token;
    return { token: () => token, key, effort, signal, timeoutMs };
  }

  /**
   * Keep what a reply says about the service, the player or a game, and give the reply back.
   * @param {string} type
   * @param {any} reply
   * @param {string | null} profileId
   */
  #absorb(type, reply, profileId, isWrite = false) {
    const session = this.#session?.profileId === profileId ? this.#session : null;
    if (type === "Meta") {
      this.#clock.set(Date.parse(reply.serverTime));
      patch(this.#status, { meta: reply, notice: reply.maintenanceNotice });
    }
    if (type === "Me") session?.copy.set({ me: reply });
    const player = type === "Me" ? reply : type === "Child" && reply.player;
    if (player) this.profiles.update(player.id, { displayName: player.displayName, avatar: player.avatar });
    if (type === "Game") session?.copy.offer(reply);
    if (type === "Played") session?.copy.offer(reply.game, reply.action);
    if (isWrite) session?.follower.hurry();
    return reply;
  }

  #askTheTime() {
    if (!this.#isClosed) this.api.meta({}, { as: null, effort: "once" }).catch(() => {});
  }

  /** @param {string} token */
  #whoHas(token) {
    return this.#transport
      .send("{ account { isChild } me { pupilOf } }", {}, { token: () => token, effort: "briefly" })
      .then(({ account, me }) => ({ isChild: account.isChild, isPupil: Boolean(me.pupilOf) }))
      .catch(() => ({ isChild: true, isPupil: false }));
  }

  /**
   * Take the pupils among these profiles off the device at once, even with no network, and then revoke their tokens.
   * @param {Profile[]} profiles
   * @param {string} [keptToken]
   */
  async #dismissPupils(profiles, keptToken) {
    const leaving = profiles.filter(({ isPupil, token }) => isPupil && token !== keptToken);
    const revoking = leaving.map(({ id, token }) => {
      // One who has scanned their own card again stays, with the new token.
      if (this.profiles.find(id)?.token === token) this.profiles.forget(id);
      const how = { token: () => token, key: this.#settings.newKey(), effort: /** @type {Effort} */ ("briefly") };
      return this.#transport.send(documentFor("signOut", {}).query, {}, how);
    });
    await Promise.allSettled(revoking);
  }

  /**
   * Ask whether a profile on this device is a minor's. If its token has been revoked, that takes it off the device.
   * @param {string} id
   */
  async #learnAge(id) {
    if (!this.profiles.find(id)) return;
    const account = await this.api.account({}, { as: id }).catch(() => null);
    if (account) this.profiles.update(id, { isChild: account.isChild, isMinor: account.isMinor });
  }

  async #installationId() {
    if (!this.#device.get().installationId) await this.#device.change({ installationId: this.#settings.newKey() });
    return this.#device.get().installationId;
  }

  /** Tell the service, as each profile here, which device this is, so that a guardian can sign it out whole. */
  #describeDevice() {
    const [platform, name] = [this.#settings.platform, this.#settings.deviceName || "App"];
    const describeAll = async () => {
      const installationId = await this.#installationId();
      const described = `${installationId} ${name}`;
      for (const { id } of this.profiles.get().all) {
        if (this.#isClosed || !this.profiles.find(id) || this.profiles.find(id)?.described === described) continue;
        const told = this.api.describeDevice({ name, platform, installationId }, { as: id });
        if (await told.catch(() => false)) this.profiles.update(id, { described });
        if (this.profiles.find(id)?.isMinor === undefined) await this.#learnAge(id);
      }
    };
    this.#describing = this.#describing.then(describeAll);
  }

  /** Ask how many games wait for the other profiles that get pushes here, since a push's badge counts those too. */
  async #countOthers() {
    for (const { id, pushes } of this.profiles.get().all) {
      if (!pushes || id === this.#session?.profileId || this.#isClosed) continue;
      const read = await this.query("query badge { home { badge } }", {}, { as: id, effort: "once" }).catch(() => null);
      if (read && id !== this.#session?.profileId) this.#badges.set(id, read.home.badge);
    }
    this.#showBadge();
  }

  #showBadge() {
    const counted = this.profiles.get().all.filter(({ id, pushes }) => pushes || id === this.#session?.profileId);
    patch(this.#status, { badge: counted.reduce((sum, { id }) => sum + (this.#badges.get(id) ?? 0), 0) });
  }
}
