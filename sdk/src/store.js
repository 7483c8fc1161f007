// A value that any framework can subscribe to.

/**
 * @template T
 * @typedef {object} Store
 * @property {() => T} get Gives the same object until the value changes.
 * @property {(listener: (value: T) => void) => () => void} subscribe Calls the listener after each change, and gives a function that stops that.
 */

/**
 * @template T
 * @typedef {Store<T> & { set: (value: T) => void }} WritableStore
 */

/**
 * Make a store that holds this value.
 * @template T
 * @param {T} value
 * @returns {WritableStore<T>}
 */
export function createStore(value) {
  /** @type {Set<(value: T) => void>} */
  const listeners = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of [...listeners]) {
        try {
          if (listeners.has(listener)) listener(next);
        } catch (error) {
          rethrowLater(error);
        }
      }
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/**
 * Change some fields of a store's value, and call its listeners only if a field is different.
 * @template {object} T
 * @param {WritableStore<T>} store
 * @param {Partial<T>} changes
 */
export function patch(store, changes) {
  const old = store.get();
  const names = /** @type {(keyof T)[]} */ (Object.keys(changes));
  if (names.some((name) => changes[name] !== old[name])) store.set({ ...old, ...changes });
}

/**
 * Throw an error from a timer, so that the platform reports it and it cannot stop a queue or a stream.
 * @param {unknown} error
 */
export function rethrowLater(error) {
  setTimeout(() => {
    throw error;
  });
}
