// The client that an app holds. Its methods are the library's documented ones, and each hands its work to one module.

import { OPERATIONS } from "./generated/operations.js";
import { routePush, switchProfileFor } from "./links.js";
import { resolveOptions } from "./options.js";
import { Runtime } from "./runtime.js";
import { SeasonWatch } from "./season.js";
import { Table } from "./table.js";
import { Watch } from "./watch.js";

/** @import { Operations, Update } from "./generated/schema.js" */
/** @import { Store } from "./store.js" */
/** @import { Api, CallOptions, ClientOptions, Destination, GameWrite, HomeState, Refused, SignInOperation, Status, TableOptions, Unsent, WatchOptions } from "./types.js" */

/**
 * Make the app's one client. It is ready once it has read the device's storage, and does not wait for the network.
 * @param {ClientOptions} options
 * @returns {Promise<Client>}
 */
export async function createClient(options) {
  const runtime = new Runtime(resolveOptions(options));
  await runtime.start();
  return new Client(runtime);
}

export class Client {
  #runtime;

  /**
   * Call `createClient` instead.
   * @param {Runtime} runtime
   */
  constructor(runtime) {
    this.#runtime = runtime;
    const { profiles, sessions, status, requests } = runtime;
    /** Who is signed in on this device. */
    this.profiles = profiles;
    /**
     * The current profile's games, invitations and inbox.
     * @type {Store<HomeState>}
     */
    this.home = sessions.home;
    /**
     * The connection, the operator's notice and the icon's badge.
     * @type {Store<Status>}
     */
    this.status = status;
    /** @type {any} */
    const api = Object.fromEntries(Object.keys(OPERATIONS).map((name) => [name, requests.call.bind(requests, name)]));
    /**
     * Every query and mutation, by its name in GraphQL. Each write gets an idempotency key. A game in a reply updates `home`.
     * @type {Api}
     */
    this.api = api;
  }

  /**
   * Run a GraphQL document of your own. A mutation gets an idempotency key.
   * @param {string} document
   * @param {object} [variables]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  query(document, variables = {}, options = {}) {
    return this.#runtime.requests.query(document, variables, options);
  }

  /**
   * Make a guest, with a suggested name unless one is given, and use their profile.
   * @param {Partial<Operations["createGuest"]["args"]>} [about]
   * @param {{ select?: boolean }} [options]
   */
  playAsGuest(about = {}, options = {}) {
    return this.#runtime.accounts.playAsGuest(about, options);
  }

  /**
   * Run an operation that returns a token, and keep its profile. With `merge`, the current guest's games move to it for good.
   * Pass a pupil's login code to `pairDevice`. That signs out any other pupil on the device.
   * @template {SignInOperation} Name
   * @param {Name} operation
   * @param {Operations[Name]["args"]} args
   * @param {{ merge?: boolean, select?: boolean }} [options] With `select: false`, the current profile stays in use.
   */
  signIn(operation, args, options = {}) {
    return this.#runtime.accounts.signIn(operation, args, options);
  }

  /** Revoke the current profile's token, and take the profile off this device. A guest cannot sign in again. */
  signOut() {
    return this.#runtime.accounts.signOut();
  }

  /**
   * Use a child's profile on this device, as their guardian. It is signed in again if its token has been revoked.
   * @param {string} childId
   * @param {{ select?: boolean }} [options]
   */
  playAsChild(childId, options = {}) {
    return this.#runtime.accounts.playAsChild(childId, options);
  }

  /** Delete the current player for good, with each child who has no other guardian, and take their profiles off this device. */
  deleteAccount() {
    return this.#runtime.accounts.deleteAccount();
  }

  /**
   * Follow one game as the current profile, until the table is closed or the profile changes.
   * @param {string} id
   * @param {TableOptions} [options]
   */
  openGame(id, options = {}) {
    return new Table(id, this.#runtime.requireSession(), options);
  }

  /**
   * Watch a game in which the current profile has no seat, until it is closed or the profile changes. `api.watchable` lists them.
   * @param {string} id
   * @param {WatchOptions} [options]
   */
  watchGame(id, options = {}) {
    return new Watch(id, this.#runtime.requireSession(), options);
  }

  /**
   * Follow a season's standings and tables as the current profile, until it is closed or the profile changes.
   * @param {string} id
   */
  watchSeason(id) {
    return new SeasonWatch(id, this.#runtime.requireSession());
  }

  /**
   * Store a write to a game, and send it in order until it is answered, even after a restart.
   * Returns its result, or null if it is refused. `onRefusal` gives the reason.
   * @template {GameWrite} Name
   * @param {Name} operation
   * @param {Operations[Name]["args"]} args
   * @param {{ as?: string, key?: string }} [options] Give `key` only for a write that has been sent before.
   * @returns {Promise<Operations[Name]["result"] | null>}
   */
  enqueue(operation, args, { as = this.profiles.current()?.id, key } = {}) {
    return /** @type {any} */ (this.#runtime.enqueue(operation, /** @type {Unsent["args"]} */ (args), as, key));
  }

  /**
   * Call the listener for each queued write that the service refuses. Returns a function that unsubscribes.
   * @param {(refused: Refused) => void} listener
   */
  onRefusal(listener) {
    return this.#runtime.queue.refused.subscribe((refused) => refused && listener(refused));
  }

  /**
   * Call the listener for each of the current profile's updates, once `home` has it. Returns a function that unsubscribes.
   * `live` is false for an update that was missed. An update with `caughtUp` means that anything may have changed.
   * @param {(update: Partial<Update>, live: boolean) => void} listener
   */
  onUpdate(listener) {
    return this.#runtime.updates.subscribe(({ update, live }) => listener(update, live));
  }

  /** Return the server's time in milliseconds, to compare with a deadline. */
  serverNow() {
    return this.#runtime.clock.now();
  }

  /**
   * Say whether the app is on the screen. While it is not, nothing is marked as seen. On its return, an open game gets a recap.
   * @param {boolean} active
   */
  setActive(active) {
    this.#runtime.setActive(active);
  }

  /** Reconnect and catch up now. Call it when the network is back, for a push, or in a background task. It never throws. */
  refresh() {
    return this.#runtime.refresh();
  }

  /** Read the profiles and the queue from storage again, after another tab has written them. */
  reload() {
    return this.#runtime.reload();
  }

  /**
   * Have a profile's pushes sent to this device. Call it at each launch, since push services renew their tokens.
   * @param {Omit<Operations["registerPushAddress"]["args"], "installationId">} address
   * @param {CallOptions} [options]
   */
  registerPush(address, options = {}) {
    return this.#runtime.device.registerPush(address, options);
  }

  /** Stop the current profile's pushes to this device. */
  unregisterPush() {
    return this.#runtime.device.unregisterPush();
  }

  /**
   * Switch to the profile that a push or a link is for, mark its inbox entry read, and return where it leads.
   * If the result has `needs`, nothing was done: `signIn` means that the profile is not on the device,
   * and `grownUp` means that an adult must agree to leave a minor's profile.
   * @param {Destination} destination From `routePush` or `routeLink`.
   * @param {{ grownUp?: boolean }} [options] Pass `grownUp` once a grown-up has shown that they hold the device.
   * @returns {Destination & { needs: "signIn" | "grownUp" | null }}
   */
  open(destination, { grownUp = false } = {}) {
    const { playerId, notificationId } = destination;
    const needs = switchProfileFor(this.profiles, playerId, grownUp);
    if (!needs && notificationId) {
      this.#runtime.sessions.current?.opened.add(notificationId);
      this.api.markNotificationsRead({ ids: [notificationId] }).catch(() => {});
    }
    return { ...destination, needs };
  }

  /**
   * Say whether a displayed alert has been dealt with, given its `data`. Take such alerts down whenever `home` changes.
   * @param {Record<string, unknown>} data
   */
  isDealtWith(data) {
    const { playerId, notificationId } = routePush(data);
    if (playerId && !this.profiles.find(playerId)) return true;
    return this.home.get().inbox.some(({ id, read }) => id === notificationId && read);
  }

  /** Store the copy, and stop every request, socket and timer. Unsent moves are sent at the next start. */
  close() {
    return this.#runtime.close();
  }
}
