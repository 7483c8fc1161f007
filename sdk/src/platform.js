// What the library does by itself on each platform: its default storage, and following a browser's tabs and network.

/** @import { Runtime } from "./runtime.js" */
/** @import { Storage } from "./types.js" */

/** @type {Storage} */
const NO_STORAGE = {
  getItem: () => null,
  setItem: () => Promise.reject(new Error("This device has no storage.")),
  removeItem() {},
};

const isBrowser = () => Boolean(globalThis.document && globalThis.addEventListener);

/**
 * Without TLS a browser has no HTTP/2, and all its tabs share six connections to a server. Each waiting sync takes one.
 * @param {string} url
 */
export const hasFewConnections = (url) => isBrowser() && url.startsWith("http:");

/**
 * Return `localStorage` in a browser, and memory in a script. A phone app that gives no storage is told that nothing is kept.
 * @returns {Storage}
 */
export function defaultStorage() {
  if (globalThis.navigator?.product === "ReactNative") return NO_STORAGE;
  try {
    if (isBrowser()) return localStorage ?? NO_STORAGE;
  } catch {
    return NO_STORAGE; // A browser that blocks cookies throws at the very name.
  }
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/**
 * In a browser, follow other tabs, the page's visibility and the network, until the signal is aborted.
 * @param {Runtime} runtime
 * @param {AbortSignal} signal
 */
export function followBrowser(runtime, signal) {
  if (!isBrowser()) return;
  const isShared = (/** @type {string | null} */ key) =>
    key?.startsWith(runtime.settings.storagePrefix) && !key.endsWith(".copy");
  runtime.active.set(!document.hidden);
  document.addEventListener("visibilitychange", () => runtime.setActive(!document.hidden), { signal });
  for (const change of ["online", "offline"]) addEventListener(change, () => runtime.refresh(), { signal });
  addEventListener("storage", ({ key }) => isShared(key) && runtime.reload(), { signal });
}
