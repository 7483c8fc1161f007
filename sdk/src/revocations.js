// Revokes the tokens of profiles that have left the device, however long the network is away.

import { documentFor } from "./documents.js";
import { whyRevoked } from "./errors.js";
import { PersistedStore } from "./storage.js";

/** @import { JsonStorage } from "./storage.js" */
/** @import { Transport } from "./transport.js" */

/** It holds bare tokens, with no id or name, and sends them with nothing but `signOut`. */
export class Revocations {
  /** @type {Map<string, Promise<void>>} */
  #firstTries = new Map();
  #transport;
  #newKey;

  /**
   * @param {JsonStorage} secrets
   * @param {Transport} transport
   * @param {() => string} newKey
   */
  constructor(secrets, transport, newKey) {
    this.stored = new PersistedStore(secrets, "revoking", { tokens: /** @type {string[]} */ ([]) });
    this.#transport = transport;
    this.#newKey = newKey;
  }

  /**
   * Store a token, and revoke it. The promise resolves after the first try, whatever its outcome.
   * @param {string} token
   */
  async add(token) {
    await this.stored.change({ tokens: [...this.#without(token), token] });
    await this.#start(token);
  }

  /** Send whatever is stored and not yet on its way. */
  resume() {
    for (const token of this.stored.get().tokens) this.#start(token);
  }

  /** @param {string} token */
  #start(token) {
    if (!this.#firstTries.has(token))
      this.#firstTries.set(token, new Promise((tried) => this.#revoke(token, () => tried()).then(tried)));
    return this.#firstTries.get(token);
  }

  /**
   * @param {string} token
   * @param {() => void} onRetry
   */
  async #revoke(token, onRetry) {
    const { query } = documentFor("signOut", {});
    const sent = this.#transport.send(
      query,
      {},
      { token: () => token, key: this.#newKey(), effort: "patiently", onRetry },
    );
    if (await sent.then(() => true, whyRevoked)) await this.stored.change({ tokens: this.#without(token) });
    this.#firstTries.delete(token);
  }

  /** @param {string} token */
  #without(token) {
    return this.stored.get().tokens.filter((each) => each !== token);
  }
}
