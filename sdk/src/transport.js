// GraphQL over HTTP: a timeout for each request, and repeats of whatever may pass.

import { OhNoError, outOfReach } from "./errors.js";
import { createStore } from "./store.js";
import { sleepAfter } from "./waiting.js";

/** @import { Settings } from "./options.js" */

/**
 * How hard to try: `once`; `briefly`, three times; `patiently`, until the service answers; or `always`, through its faults too.
 * @typedef {"once" | "briefly" | "patiently" | "always"} Effort
 */

/**
 * @typedef {object} Sending
 * @property {() => string | null | undefined} token It is asked for at each try.
 * @property {Effort} effort
 * @property {string} [key]
 * @property {AbortSignal} [signal]
 * @property {number} [timeoutMs]
 * @property {(error: OhNoError) => void} [onRetry]
 */

const PASSING = ["OFFLINE", "UNAVAILABLE", "RATE_LIMITED"];
// These are rules of the game, and their waits can be days.
const FINAL = ["ALREADY_NUDGED", "INVITED_TOO_OFTEN"];
// In a rolling upgrade, a process of the release before does not know our newest fields.
const OLDER_SERVER = /^(Cannot query field|Unknown (argument|type))/;

/**
 * @param {OhNoError} error
 * @param {Effort} effort
 * @param {number} tries
 */
function isWorthAnotherTry({ code, reason, message, retryAfter }, effort, tries) {
  if (effort === "once" || FINAL.includes(reason ?? "")) return false;
  const isFault = code === "INTERNAL" || OLDER_SERVER.test(message);
  if (effort === "always") return isFault || PASSING.includes(code) || code === "APP_TOO_OLD";
  if (isFault) return tries < 3;
  return PASSING.includes(code) && (effort === "patiently" ? retryAfter <= 60 : tries < 3 && retryAfter <= 5);
}

export class Transport {
  /** How many requests are waiting for another try. */
  retrying = createStore(0);
  /** Setting it ends all backing off, as when the network is back. */
  alarm = createStore({});
  /** The latest token that the service has said is gone. */
  revoked = createStore("");
  #closed = new AbortController();
  #settings;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  close() {
    this.#closed.abort();
    this.alarm.set({});
  }

  /** @param {string | null | undefined} token */
  headers(token) {
    const { language, platform, appVersion } = this.#settings;
    return {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(language && { "Accept-Language": language }),
      ...(platform && { "X-App-Platform": platform }),
      ...(appVersion && { "X-App-Version": appVersion }),
    };
  }

  /**
   * Give a document's data, or throw an OhNoError.
   * @param {string} query
   * @param {object} variables
   * @param {Sending} sending
   * @returns {Promise<any>}
   */
  async send(query, variables, sending) {
    const { effort, signal = this.#closed.signal } = sending;
    const isStopped = () => signal.aborted || this.#closed.signal.aborted;
    let counted = false;
    try {
      for (let tries = 1; ; tries++) {
        const token = sending.token();
        const { data, error } = await this.#post(JSON.stringify({ query, variables }), token, sending);
        if (!error) return data;
        if (token && error.code === "UNAUTHENTICATED" && error.reason === "SIGNED_OUT") this.revoked.set(token);
        if (isStopped() || !isWorthAnotherTry(error, effort, tries)) throw error;
        if (!counted) this.retrying.set(this.retrying.get() + 1);
        counted = true;
        sending.onRetry?.(error);
        await sleepAfter(error, tries - 1, signal, this.alarm);
        if (isStopped()) throw error;
      }
    } finally {
      if (counted) this.retrying.set(this.retrying.get() - 1);
    }
  }

  /**
   * @param {string} body
   * @param {string | null | undefined} token
   * @param {Sending} sending
   * @returns {Promise<{ data?: any, error?: OhNoError }>}
   */
  async #post(body, token, { key, timeoutMs = this.#settings.timeoutMs }) {
    const { url, fetch, language } = this.#settings;
    const headers = {
      "Content-Type": "application/json",
      ...this.headers(token),
      ...(key && { "Idempotency-Key": key }),
    };
    const request = new AbortController();
    const abort = () => request.abort();
    const timer = setTimeout(abort, timeoutMs);
    this.#closed.signal.addEventListener("abort", abort);
    try {
      const response = await fetch(`${url}/graphql`, { method: "POST", headers, body, signal: request.signal });
      const retryAfter = Number(response.headers.get("Retry-After")) || 0;
      const { data, errors } = (await response.json().catch(() => null)) ?? {};
      if (errors?.[0]) return { error: new OhNoError(errors[0].message, { retryAfter, ...errors[0].extensions }) };
      if (data) return { data };
      // A proxy's error page, a hotel's sign-in page, or half a reply.
      return { error: outOfReach(`The reply (${response.status}) is not the service's.`, language, { retryAfter }) };
    } catch (cause) {
      const why = request.signal.aborted
        ? `No answer from ${url} in ${timeoutMs} ms.`
        : `${url} is out of reach: ${cause}`;
      return { error: outOfReach(why, language) };
    } finally {
      clearTimeout(timer);
      this.#closed.signal.removeEventListener("abort", abort);
    }
  }
}
