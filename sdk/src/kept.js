// Values that are kept on the device.

import { createStore } from "./store.js";

/**
 * `localStorage` and React Native's AsyncStorage both fit.
 * @typedef {object} Storage
 * @property {(key: string) => string | null | Promise<string | null>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 * @property {(key: string) => unknown} removeItem
 */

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
 * Make each call to a storage wait for the one before, so that the last write wins.
 * @param {Storage} storage
 * @param {string} prefix
 */
export function inOrder(storage, prefix) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<T>(work: () => T | Promise<T>) => Promise<T>} */
  const next = (work) => {
    const done = last.then(work);
    last = done.catch(() => {});
    return done;
  };
  const warn = (/** @type {unknown} */ error) => console.warn("ohno-client could not write to its storage.", error);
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
    /** @type {(name: string, value: object) => Promise<unknown>} */
    write: (name, value) => next(() => storage.setItem(prefix + name, JSON.stringify(value))).catch(warn),
    /** @type {(name: string) => Promise<unknown>} */
    remove: (name) => next(() => storage.removeItem(prefix + name)).catch(warn),
  };
}

/** @typedef {ReturnType<typeof inOrder>} Shelf */

/**
 * A store whose every change is written. If a write fails, the value lasts as long as the program.
 * @template {object} T
 */
export class Kept {
  #shelf;
  #name;
  #initial;
  #store;

  /**
   * @param {Shelf} shelf
   * @param {string} name
   * @param {T} initial
   */
  constructor(shelf, name, initial) {
    this.#shelf = shelf;
    this.#name = name;
    this.#initial = initial;
    this.#store = createStore(initial);
    this.get = this.#store.get;
    this.subscribe = this.#store.subscribe;
  }

  /** Take what is stored, which another tab may have written, unless there is a change here meanwhile. */
  async load() {
    const before = this.get();
    const stored = await this.#shelf.read(this.#name);
    const value = { ...this.#initial, ...stored };
    if (stored && before === this.get() && JSON.stringify(value) !== JSON.stringify(before)) this.#store.set(value);
  }

  /** @param {Partial<T>} changes */
  change(changes) {
    const value = { ...this.get(), ...changes };
    const written = this.#shelf.write(this.#name, value);
    this.#store.set(value);
    return written;
  }
}
