// Writes that are kept until they are answered. Each game has a line of its own, so that one that is stuck holds up no other.

import { OhNoError } from "./errors.js";
import { Kept } from "./kept.js";
import { createStore, report } from "./store.js";

/** @import { Shelf } from "./kept.js" */

/**
 * @typedef {object} Unsent
 * @property {string} key
 * @property {string} profileId
 * @property {string} operation
 * @property {{ gameId: string } & Record<string, unknown>} args
 * @property {number} at When it was queued, by the device's clock.
 */

/** @typedef {Unsent & { error: OhNoError }} Refused */
/** @typedef {(entry: Unsent, signal: AbortSignal, onRetry: (error: OhNoError) => void) => Promise<unknown>} Send */

// Only a move's key outlasts a day on the server, so an older write of another kind could be done twice.
const KEY_LIFE_MS = 23 * 3600 * 1000;

export class Queue {
  /** The latest write that the service refused. */
  refused = createStore(/** @type {Refused | null} */ (null));
  /** By key, why each write has not got through yet. */
  delays = createStore(/** @type {Record<string, OhNoError | undefined>} */ ({}));
  /** @type {Map<string, { done: Promise<unknown>, stop: AbortController }>} */
  #started = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #lines = new Map();
  #send;

  /**
   * @param {Shelf} shelf
   * @param {Send} send
   */
  constructor(shelf, send) {
    this.kept = new Kept(shelf, "queue", { entries: /** @type {Unsent[]} */ ([]) });
    this.#send = send;
  }

  get entries() {
    return this.kept.get().entries;
  }

  /**
   * Store a write, and then send it. Gives its result, or null if it is refused.
   * @param {Unsent} entry
   */
  add(entry) {
    const others = this.entries.filter(({ key }) => key !== entry.key);
    return this.#start(entry, this.kept.change({ entries: [...others, entry] }));
  }

  /** Send whatever is stored and not yet on its way. */
  resume() {
    for (const entry of this.entries) this.#start(entry);
  }

  /**
   * Drop the writes of everyone but these profiles.
   * @param {string[]} profileIds
   */
  keepOnly(profileIds) {
    for (const { key, profileId } of this.entries) {
      if (profileIds.includes(profileId)) continue;
      this.#started.get(key)?.stop.abort();
      this.#remove(key);
    }
  }

  /**
   * Give a guest's writes to the account that the guest has been merged into.
   * @param {string} guestId
   * @param {string} profileId
   */
  handOver(guestId, profileId) {
    const entries = this.entries.map((each) => (each.profileId === guestId ? { ...each, profileId } : each));
    return this.kept.change({ entries });
  }

  close() {
    for (const { stop } of this.#started.values()) stop.abort();
  }

  /**
   * @param {Unsent} entry
   * @param {Promise<unknown>} [stored]
   */
  #start(entry, stored) {
    const known = this.#started.get(entry.key);
    if (known) return known.done;
    const { gameId } = entry.args;
    const stop = new AbortController();
    const done = Promise.all([stored, this.#lines.get(gameId)]).then(() => this.#deliver(entry, stop.signal));
    this.#started.set(entry.key, { done, stop });
    this.#lines.set(gameId, done);
    done.then(() => {
      this.#started.delete(entry.key);
      if (this.#lines.get(gameId) === done) this.#lines.delete(gameId);
    });
    return done;
  }

  /**
   * @param {Unsent} entry
   * @param {AbortSignal} signal
   */
  async #deliver(entry, signal) {
    const isTooOld = entry.operation !== "makeMove" && Date.now() - entry.at > KEY_LIFE_MS;
    const delayed = (/** @type {OhNoError} */ error) => this.delays.set({ ...this.delays.get(), [entry.key]: error });
    let result = null;
    try {
      if (!isTooOld && !signal.aborted) result = await this.#send(entry, signal, delayed);
    } catch (error) {
      if (!(error instanceof OhNoError)) report(error);
      else if (!signal.aborted) this.refused.set({ ...entry, error });
    }
    if (!signal.aborted) this.#remove(entry.key);
    return result;
  }

  /** @param {string} key */
  #remove(key) {
    const { [key]: _, ...delays } = this.delays.get();
    this.kept.change({ entries: this.entries.filter((each) => each.key !== key) });
    this.delays.set(delays);
  }
}
