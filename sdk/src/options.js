// What an app tells the library about itself and its device.

import { memoryStorage } from "./kept.js";

/** @import { Platform } from "./generated/schema.js" */
/** @import { Storage } from "./kept.js" */

/**
 * @typedef {object} ClientOptions
 * @property {string} url The service's address, such as `https://play.example.com`.
 * @property {Storage} [storage] Where everything is kept. Without it, nothing outlives the program.
 * @property {Storage} [secureStorage] Where the profiles and their tokens are kept, if not in `storage`.
 * @property {string} [storagePrefix] Begins every key. It is `ohno.` by default. Give each service its own.
 * @property {(count: number) => Uint8Array} [randomBytes] Unguessable bytes, for keys. React Native needs it.
 * @property {string} [language] The app's language, for errors and for a new guest.
 * @property {string} [timeZone] The device's time zone, for a new guest.
 * @property {Platform} [platform]
 * @property {string} [appVersion]
 * @property {string} [deviceName] How a parent tells this device from the others.
 * @property {number} [timeoutMs] How long a request or a socket may be silent. It is 10 seconds by default.
 * @property {typeof fetch} [fetch]
 * @property {(new (url: string, protocol: string) => any) | null} [WebSocket] Without one, as in Node 20, the library polls.
 */

/** @typedef {ReturnType<typeof settle>} Settings */

/**
 * Check the options, and fill in their defaults.
 * @param {ClientOptions} options
 */
export function settle(options) {
  const url = String(options?.url).trim().replace(/\/+$/, "");
  if (!/^https?:\/\/./i.test(url)) throw new TypeError(`url must start with http:// or https://, and is ${url}.`);
  if (/\/(graphql|api\/v1)$/.test(url)) throw new TypeError(`url is the service's root, with no path, and is ${url}.`);
  if (!options.randomBytes && !globalThis.crypto?.getRandomValues)
    throw new TypeError("This platform has no crypto. Pass randomBytes, such as getRandomBytes from expo-crypto.");
  const { storage = memoryStorage(), storagePrefix = "ohno.", timeoutMs = 10000 } = options;
  const { randomBytes = (count) => crypto.getRandomValues(new Uint8Array(count)) } = options;
  const { fetch = (...asked) => globalThis.fetch(...asked), WebSocket = globalThis.WebSocket } = options;
  const newKey = () => Array.from(randomBytes(16), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return { ...options, url, storage, storagePrefix, timeoutMs, fetch, WebSocket, newKey };
}
