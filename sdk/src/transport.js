// Requests to the service, in GraphQL or REST: each has a timeout, and is retried after a temporary failure.

import { sleepAfter } from "./backoff.js";
import { OhNoError, offlineError, whyRevoked, wrongServiceError } from "./errors.js";
import { fromGraphql, fromRest } from "./formats.js";
import { createStore } from "./store.js";

/** @import { ReadReply, RequestOptions } from "./internal-types.js" */
/** @import { Settings } from "./options.js" */
/** @import { LeavingReason } from "./types.js" */

const TEMPORARY = ["OFFLINE", "UNAVAILABLE", "RATE_LIMITED"];
// These are rules of the game, or need an operator. They can last for days, so they are never retried.
const FINAL = ["ALREADY_NUDGED", "INVITED_TOO_OFTEN", "NO_MAIL"];

/**
 * @param {OhNoError} error
 * @param {RequestOptions} request
 * @param {number} tries
 * @param {number} faults How many of the tries met an internal error.
 */
function shouldRetry({ code, reason, retryAfter }, { effort, key, outlivesProfile, mostFaults }, tries, faults) {
  if (effort === "once" || FINAL.includes(reason ?? "")) return false;
  // A write that someone waits for must not happen days later.
  if (code === "WRONG_SERVICE") return effort === "always" || (effort === "patiently" && (!key || outlivesProfile));
  if (code === "INTERNAL") return effort === "always" ? faults < (mostFaults ?? Infinity) : tries < 3;
  if (effort === "always") return TEMPORARY.includes(code) || code === "APP_TOO_OLD";
  return TEMPORARY.includes(code) && (effort === "patiently" ? retryAfter <= 60 : tries < 3 && retryAfter <= 5);
}

export class Transport {
  /** How many requests are waiting for another try. */
  retrying = createStore(0);
  /** Setting this store makes every waiting request retry now, for example when the network is back. */
  wakeUp = createStore({});
  /** The latest token that the service reported as revoked, and why. */
  revoked = createStore({ token: "", reason: /** @type {LeavingReason} */ ("SIGNED_OUT") });
  /** The latest token that a service did not know. */
  unknown = createStore("");
  #closed = new AbortController();
  #settings;
  #holderOf;

  /**
   * @param {Settings} settings
   * @param {(token: string) => { serviceId?: string } | undefined} holderOf Returns the profile that has this token.
   */
  constructor(settings, holderOf) {
    this.#settings = settings;
    this.#holderOf = holderOf;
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
  send(query, variables, request) {
    return this.#request("/graphql", { query, variables }, fromGraphql, request);
  }

  /**
   * Call a REST route, and give its reply in GraphQL's shape, or throw an OhNoError.
   * Only a move and `sync` go this way. They are most of an app's requests, and REST costs the service less.
   * @param {string} path
   * @param {object | null} body
   * @param {RequestOptions} request
   * @returns {Promise<any>}
   */
  rest(path, body, request) {
    return this.#request(`/api/v1${path}`, body, fromRest, request);
  }

  /**
   * @param {string} path
   * @param {object | null} body
   * @param {ReadReply} read
   * @param {RequestOptions} request
   */
  #request(path, body, read, request) {
    return this.retry(async () => {
      const token = request.token();
      const givenBy = request.serviceId ?? this.#holderOf(token ?? "")?.serviceId;
      const { data, error } = await this.#fetch(path, body, read, token, request);
      if (error) throw token ? this.#judge(error, token, givenBy) : error;
      return data;
    }, request);
  }

  /**
   * Repeat an attempt after each temporary failure, as far as the request's effort goes.
   * @param {() => Promise<any>} attempt
   * @param {RequestOptions} request
   */
  async retry(attempt, request) {
    const { signal = this.#closed.signal } = request;
    let counted = false;
    const count = (/** @type {boolean} */ isCounted) => {
      if (isCounted !== counted) this.retrying.set(this.retrying.get() + (isCounted ? 1 : -1));
      counted = isCounted;
    };
    try {
      for (let tries = 1, faults = 0; ; tries++) {
        const { data, error } = await attempt().then(
          (data) => ({ data, error: null }),
          (error) => ({ data: null, error }),
        );
        if (!error) return data;
        if (error.code === "INTERNAL") faults++;
        const isWrongService = error.code === "WRONG_SERVICE";
        // A wrong service may stay for good, so the request ends when its profile leaves.
        const hasLeft = () => isWrongService && !request.outlivesProfile && !this.#holderOf(request.token() ?? "");
        const isStopped = () => signal.aborted || this.#closed.signal.aborted || hasLeft();
        if (isStopped() || !shouldRetry(error, request, tries, faults)) throw error;
        count(!isWrongService);
        request.onRetry?.(error);
        await sleepAfter(error, tries - 1, signal, this.wakeUp);
        if (isStopped()) throw error;
      }
    } finally {
      count(false);
    }
  }

  /**
   * Report a token that has been revoked or is unknown. Return the error to throw: any other 401 is `WRONG_SERVICE`.
   * @param {OhNoError} error
   * @param {string} token
   * @param {string | undefined} givenBy
   */
  #judge(error, token, givenBy) {
    if (error.code !== "UNAUTHENTICATED") return error;
    const reason = whyRevoked(error, givenBy);
    if (reason) this.revoked.set({ token, reason });
    if (error.reason === "UNKNOWN_TOKEN") this.unknown.set(token);
    return reason ? error : wrongServiceError(error, this.#settings.language);
  }

  /**
   * @param {string} path
   * @param {object | null} body Without one, the request is a GET.
   * @param {ReadReply} read
   * @param {string | null | undefined} token
   * @param {RequestOptions} request
   * @returns {Promise<{ data?: any, error?: OhNoError }>}
   */
  async #fetch(path, body, read, token, { key, cancel, onHeaders, timeoutMs = this.#settings.timeoutMs, ...more }) {
    const { url, fetch, language } = this.#settings;
    const headers = {
      ...(body && { "Content-Type": "application/json" }),
      ...this.headers(token),
      ...(key && { "Idempotency-Key": key }),
      ...more.headers,
    };
    const request = new AbortController();
    const abort = () => request.abort();
    const timer = setTimeout(abort, timeoutMs);
    for (const signal of [this.#closed.signal, cancel]) signal?.addEventListener("abort", abort);
    // Some platforms' `fetch` ignores its signal, or never ends a body that was cut off.
    /** @type {Promise<never>} */
    const aborted = new Promise((_, reject) => request.signal.addEventListener("abort", reject));
    aborted.catch(() => {});
    try {
      const sent = body ? { method: "POST", body: JSON.stringify(body) } : {};
      const response = await Promise.race([fetch(url + path, { ...sent, headers, signal: request.signal }), aborted]);
      const retryAfter = Number(response.headers.get("Retry-After")) || 0;
      const { data, message, about } = read(await Promise.race([response.json().catch(() => null), aborted]));
      const code = token && response.status === 401 ? "UNAUTHENTICATED" : about?.code;
      if (code) return { error: new OhNoError(message ?? "The token was refused.", { retryAfter, ...about, code }) };
      if (data) onHeaders?.(response.headers);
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
      for (const signal of [this.#closed.signal, cancel]) signal?.removeEventListener("abort", abort);
    }
  }
}
