// Stores writes until they are answered. Each game's writes go in order, and a stuck game delays no other.

import { OhNoError } from "./errors.js";
import { ProfileParts } from "./profile-storage.js";
import { createStore, rethrowLater } from "./store.js";

/** @import { Send } from "./internal-types.js" */
/** @import { JsonStorage } from "./storage.js" */
/** @import { Refused, Unsent } from "./types.js" */

export class Queue {
  /** The latest write that the service refused. */
  refused = createStore(/** @type {Refused | null} */ (null));
  /** By key, why each write has not got through yet. */
  delays = createStore(/** @type {Record<string, OhNoError | undefined>} */ ({}));
  /** @type {Map<string, { done: Promise<unknown>, stop: AbortController }>} */
  #started = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #lastByGame = new Map();
  #send;

  /**
   * @param {JsonStorage} storage
   * @param {Send} send
   */
  constructor(storage, send) {
    /** @type {ProfileParts<{ entries: Unsent[] }>} */
    this.stored = new ProfileParts(storage, "queue");
    this.#send = send;
  }

  get entries() {
    return Object.values(this.stored.get()).flatMap((part) => part?.entries ?? []);
  }

  /** @param {string} profileId */
  entriesOf(profileId) {
    return this.stored.get()[profileId]?.entries ?? [];
  }

  /**
   * Store a write, and then send it. Gives its result, or null if it is refused.
   * @param {Unsent} entry
   * @param {boolean} isFresh Whether the app is in touch with the service.
   */
  add(entry, isFresh) {
    const others = this.entriesOf(entry.profileId).filter(({ key }) => key !== entry.key);
    const isFirst = !this.entries.some(({ args }) => args.gameId === entry.args.gameId);
    return this.#start(entry, this.stored.set(entry.profileId, { entries: [...others, entry] }), isFresh && isFirst);
  }

  /** Send whatever is stored and not yet on its way. */
  resume() {
    for (const entry of this.entries) this.#start(entry);
  }

  /**
   * Stop and drop the writes of a profile that has left.
   * @param {string} profileId
   */
  drop(profileId) {
    for (const { key } of this.entriesOf(profileId)) this.#started.get(key)?.stop.abort();
    this.stored.drop(profileId);
  }

  /**
   * Give a guest's writes to the account that the guest has been merged into.
   * @param {string} guestId
   * @param {string} profileId
   */
  handOver(guestId, profileId) {
    const moved = this.entriesOf(guestId).map((each) => ({ ...each, profileId }));
    if (moved.length) this.stored.set(profileId, { entries: [...this.entriesOf(profileId), ...moved] });
    this.stored.drop(guestId);
  }

  close() {
    for (const { stop } of this.#started.values()) stop.abort();
  }

  /**
   * @param {Unsent} entry
   * @param {Promise<unknown>} [stored]
   */
  #start(entry, stored, isFresh = false) {
    const known = this.#started.get(entry.key);
    if (known) return known.done;
    const { gameId } = entry.args;
    const stop = new AbortController();
    const ahead = this.#lastByGame.get(gameId);
    const done = Promise.all([stored, ahead]).then(() => this.#deliver(entry, stop.signal, isFresh));
    this.#started.set(entry.key, { done, stop });
    this.#lastByGame.set(gameId, done);
    done.then(() => {
      this.#started.delete(entry.key);
      if (this.#lastByGame.get(gameId) === done) this.#lastByGame.delete(gameId);
    });
    return done;
  }

  /**
   * @param {Unsent} entry
   * @param {AbortSignal} signal
   * @param {boolean} isFresh
   */
  async #deliver(entry, signal, isFresh) {
    const owner = () => this.entries.find(({ key }) => key === entry.key)?.profileId ?? entry.profileId;
    const onRetry = (/** @type {OhNoError} */ error) => this.delays.set({ ...this.delays.get(), [entry.key]: error });
    let result = null;
    try {
      if (!signal.aborted) result = await this.#send(entry, owner, { isFresh, signal, onRetry });
    } catch (error) {
      if (!(error instanceof OhNoError)) rethrowLater(error);
      else if (!signal.aborted) this.refused.set({ ...entry, error });
    }
    if (!signal.aborted) this.#remove(entry.key);
    return result;
  }

  /** @param {string} key */
  #remove(key) {
    const { [key]: _, ...delays } = this.delays.get();
    const owner = this.entries.find((each) => each.key === key)?.profileId;
    if (owner) this.stored.set(owner, { entries: this.entriesOf(owner).filter((each) => each.key !== key) });
    this.delays.set(delays);
  }
}
