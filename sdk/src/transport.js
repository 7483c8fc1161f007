// GraphQL over HTTP: each request has a timeout, and is retried after a temporary failure.

import { sleepAfter } from "./backoff.js";
import { OhNoError, offlineError, whyRevoked } from "./errors.js";
import { createStore } from "./store.js";

/** @import { RequestOptions } from "./internal-types.js" */
/** @import { Settings } from "./options.js" */
/** @import { Effort, LeavingReason } from "./types.js" */

const TEMPORARY = ["OFFLINE", "UNAVAILABLE", "RATE_LIMITED"];
// These rate limits are rules of the game. They can last for days, so they are never retried.
const FINAL = ["ALREADY_NUDGED", "INVITED_TOO_OFTEN"];

/**
 * @param {OhNoError} error
 * @param {Effort} effort
 * @param {number} tries
 */
function shouldRetry({ code, reason, retryAfter }, effort, tries) {
  if (effort === "once" || FINAL.includes(reason ?? "")) return false;
  const isFault = code === "INTERNAL";
  if (effort === "always") return isFault || TEMPORARY.includes(code) || code === "APP_TOO_OLD";
  if (isFault) return tries < 3;
  return TEMPORARY.includes(code) && (effort === "patiently" ? retryAfter <= 60 : tries < 3 && retryAfter <= 5);
}

export class Transport {
  /** How many requests are waiting for another try. */
  retrying = createStore(0);
  /** Setting this store makes every waiting request retry now, for example when the network is back. */
  wakeUp = createStore({});
  /** The latest token that the service reported as revoked, and why. */
  revoked = createStore({ token: "", reason: /** @type {LeavingReason} */ ("SIGNED_OUT") });
  #closed = new AbortController();
  #settings;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  close() {
    this.#closed.abort();
    this.wakeUp.set({});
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
   * @param {RequestOptions} request
   * @returns {Promise<any>}
   */
  async send(query, variables, request) {
    const { effort, signal = this.#closed.signal } = request;
    const isStopped = () => signal.aborted || this.#closed.signal.aborted;
    let counted = false;
    try {
      for (let tries = 1; ; tries++) {
        const token = request.token();
        const { data, error } = await this.#post(JSON.stringify({ query, variables }), token, request);
        if (!error) return data;
        const reason = whyRevoked(error);
        if (token && reason) this.revoked.set({ token, reason });
        if (isStopped() || !shouldRetry(error, effort, tries)) throw error;
        if (!counted) this.retrying.set(this.retrying.get() + 1);
        counted = true;
        request.onRetry?.(error);
        await sleepAfter(error, tries - 1, signal, this.wakeUp);
        if (isStopped()) throw error;
      }
    } finally {
      if (counted) this.retrying.set(this.retrying.get() - 1);
    }
  }

  /**
   * @param {string} body
   * @param {string | null | undefined} token
   * @param {RequestOptions} request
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
      return { error: offlineError(`The reply (${response.status}) is not the service's.`, language, { retryAfter }) };
    } catch (cause) {
      const why = request.signal.aborted
        ? `No answer from ${url} in ${timeoutMs} ms.`
        : `${url} is out of reach: ${cause}`;
      return { error: offlineError(why, language) };
    } finally {
      clearTimeout(timer);
      this.#closed.signal.removeEventListener("abort", abort);
    }
  }
}
