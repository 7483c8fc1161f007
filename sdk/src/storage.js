// Stores JSON values on the device.

/** @import { Storage } from "./types.js" */

import { isSame, merge } from "./merging.js";
import { createStore } from "./store.js";

/** Each storage's latest call. Clients that share a storage take turns. @type {WeakMap<Storage, Promise<unknown>>} */
const lastCalls = new WeakMap();

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * Wrap a storage so that it holds JSON under a prefix. Calls run in order.
 * @param {Storage} storage
 * @param {string} prefix
 */
export function jsonStorage(storage, prefix) {
  /** The names whose last write was refused. */
  const unsaved = createStore(/** @type {string[]} */ ([]));
  /** @type {<T>(work: () => T | Promise<T>) => Promise<T>} */
  const next = (work) => {
    const done = (lastCalls.get(storage) ?? Promise.resolve()).then(work);
    lastCalls.set(
      storage,
      done.catch(() => {}),
    );
    return done;
  };
  /** @type {(name: string, isSaved: boolean) => boolean} */
  const note = (name, isSaved) => {
    const others = unsaved.get().filter((each) => each !== name);
    if (!isSaved || unsaved.get().includes(name)) unsaved.set(isSaved ? others : [...others, name]);
    return isSaved;
  };
  /** @type {(name: string, work: () => unknown) => Promise<boolean>} */
  const change = (name, work) =>
    next(work).then(
      () => note(name, true),
      () => note(name, false),
    );
  /** @type {(name: string) => Promise<object | null>} */
  const read = async (name) => parsed(await storage.getItem(prefix + name));
  /** @type {(name: string, value: object) => unknown} */
  const write = (name, value) => storage.setItem(prefix + name, JSON.stringify(value));
  const allKeys = () =>
    storage.getAllKeys?.() ?? Array.from({ length: storage.length ?? 0 }, (_, index) => storage.key?.(index) ?? "");
  return {
    unsaved,
    /** @type {(name: string) => Promise<object | null>} */
    read: (name) => next(() => read(name)),
    /** Resolves to whether the value was written. @type {(name: string, value: object) => Promise<boolean>} */
    write: (name, value) => change(name, () => write(name, value)),
    /**
     * Read and write one name with no other call in between. Resolves to whether the work succeeded.
     * @type {(name: string, work: (read: () => Promise<object | null>, write: (value: object) => unknown) => unknown) => Promise<boolean>}
     */
    edit: (name, work) =>
      change(name, () =>
        work(
          () => read(name),
          (value) => write(name, value),
        ),
      ),
    /** List the names that are stored. A storage that cannot list its keys gives none. */
    async keys() {
      const keys = await next(allKeys).catch(() => []);
      return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    },
    /** @type {(name: string) => Promise<unknown>} */
    remove: (name) => change(name, () => storage.removeItem(prefix + name)),
  };
}

/** @typedef {ReturnType<typeof jsonStorage>} JsonStorage */

/**
 * A store that merges each change into what the device holds. A change that is refused is held in memory, and written later.
 * @template {object} T
 */
export class PersistedStore {
  #isClosed = false;
  #storage;
  #name;
  #initial;
  #merge;
  #store;

  /**
   * @param {JsonStorage} storage
   * @param {string} name
   * @param {T} initial
   * @param {(base: T, ours: T, theirs: T) => T} [join]
   */
  constructor(storage, name, initial, join = merge) {
    this.#storage = storage;
    this.#name = name;
    this.#initial = initial;
    this.#merge = join;
    this.#store = createStore(initial);
    /** What the device held when it was last read or written. */
    this.saved = initial;
    this.get = this.#store.get;
    this.subscribe = this.#store.subscribe;
  }

  /** Take in what another client has stored. It throws if the storage cannot be read. */
  async load() {
    /** @type {unknown[]} */
    const failures = [];
    await this.#sync(failures);
    if (failures.length) throw failures[0];
  }

  /** @param {Partial<T>} changes */
  change(changes) {
    return this.set({ ...this.get(), ...changes });
  }

  /**
   * Replace the value. Resolves to whether it was written.
   * @param {T} value
   */
  set(value) {
    const written = this.#sync();
    this.#store.set(value);
    return written;
  }

  /** Stop reading and writing, because what is stored is about to be removed. */
  close() {
    this.#isClosed = true;
  }

  /** @param {unknown[]} [readFailures] */
  #sync(readFailures) {
    return this.#storage.edit(this.#name, async (read, write) => {
      const stored = await read().catch((error) => {
        readFailures?.push(error);
        throw error;
      });
      if (this.#isClosed) return;
      const theirs = stored ? { ...this.#initial, ...stored } : this.saved;
      const merged = this.#merge(this.saved, this.get(), theirs);
      const isNews = !isSame(merged, this.get());
      this.saved = theirs;
      if (isNews) this.#store.set(merged);
      if (!isSame(merged, theirs)) await write(merged);
      this.saved = merged;
    });
  }
}
