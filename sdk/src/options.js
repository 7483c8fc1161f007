// What an app tells the library about itself and its device.

import { defaultStorage } from "./platform.js";

/** @import { ClientOptions } from "./types.js" */

const TABLE_EXPECTED_MS = 2000;

/** @typedef {ReturnType<typeof resolveOptions>} Settings */

/**
 * Check the options, and fill in their defaults.
 * @param {ClientOptions} options
 */
export function resolveOptions(options) {
  const url = String(options?.url).trim().replace(/\/+$/, "");
  if (!/^https?:\/\/./i.test(url)) throw new TypeError(`url must start with http:// or https://, and is ${url}.`);
  if (/\/(graphql|api\/v1)$/.test(url)) throw new TypeError(`url is the service's root, with no path, and is ${url}.`);
  if (!options.randomBytes && !globalThis.crypto?.getRandomValues)
    throw new TypeError("This platform has no crypto. Pass randomBytes, such as getRandomBytes from expo-crypto.");
  const { storage = defaultStorage(), storagePrefix = "ohno.", timeoutMs = 10000 } = options;
  const { randomBytes = (count) => crypto.getRandomValues(new Uint8Array(count)) } = options;
  const { fetch = (...asked) => globalThis.fetch(...asked), WebSocket = globalThis.WebSocket } = options;
  const newKey = () => Array.from(randomBytes(16), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const tableExpectedUntil = options.opensAGame ? performance.now() + TABLE_EXPECTED_MS : 0;
  return { ...options, tableExpectedUntil, url, storage, storagePrefix, timeoutMs, fetch, WebSocket, newKey };
}
