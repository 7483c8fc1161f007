// Stores JSON values on the device.

/** @import { Storage } from "./types.js" */

import { createStore } from "./store.js";

/**
 * Make a storage that lasts as long as the program.
 * @returns {Storage}
 */
export function memoryStorage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/**
 * Wrap a storage so that it holds JSON under a prefix. Calls run in order, so the last write wins.
 * @param {Storage} storage
 * @param {string} prefix
 */
export function jsonStorage(storage, prefix) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<T>(work: () => T | Promise<T>) => Promise<T>} */
  const next = (work) => {
    const done = last.then(work);
    last = done.catch(() => {});
    return done;
  };
  const warn = (/** @type {unknown} */ error) => {
    console.warn("ohno-client could not write to its storage.", error);
    return false;
  };
  const allKeys = () =>
    storage.getAllKeys?.() ?? Array.from({ length: storage.length ?? 0 }, (_, index) => storage.key?.(index) ?? "");
  return {
    /** @type {(name: string) => Promise<object | null>} */
    async read(name) {
      const text = await next(() => storage.getItem(prefix + name));
      try {
        return JSON.parse(text ?? "null");
      } catch {
        return null;
      }
    },
    /** Resolves to whether the value was written. @type {(name: string, value: object) => Promise<boolean>} */
    write: (name, value) => next(() => storage.setItem(prefix + name, JSON.stringify(value))).then(() => true, warn),
    /** List the names that are stored. A storage that cannot list its keys gives none. */
    async keys() {
      const keys = await next(allKeys).catch(() => []);
      return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    },
    /** @type {(name: string) => Promise<unknown>} */
    remove: (name) => next(() => storage.removeItem(prefix + name)).catch(warn),
  };
}

/** @typedef {ReturnType<typeof jsonStorage>} JsonStorage */

/**
 * A store that writes each change to the device. If a write fails, the value is still held in memory.
 * @template {object} T
 */
export class PersistedStore {
  #storage;
  #name;
  #initial;
  #store;

  /**
   * @param {JsonStorage} storage
   * @param {string} name
   * @param {T} initial
   */
  constructor(storage, name, initial) {
    this.#storage = storage;
    this.#name = name;
    this.#initial = initial;
    this.#store = createStore(initial);
    this.get = this.#store.get;
    this.subscribe = this.#store.subscribe;
  }

  /** Load the stored value, which another tab may have written. A change made here during the read wins. */
  async load() {
    const before = this.get();
    const stored = await this.#storage.read(this.#name);
    const value = { ...this.#initial, ...stored };
    if (stored && before === this.get() && JSON.stringify(value) !== JSON.stringify(before)) this.#store.set(value);
  }

  /** @param {Partial<T>} changes */
  change(changes) {
    const value = { ...this.get(), ...changes };
    const written = this.#storage.write(this.#name, value);
    this.#store.set(value);
    return written;
  }
}
