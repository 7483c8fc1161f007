// Revokes the tokens of profiles that have left the device, however long the network is away.

import { documentFor } from "./documents.js";
import { whyRevoked } from "./errors.js";
import { PersistedStore } from "./storage.js";

/** @import { JsonStorage } from "./storage.js" */
/** @import { Transport } from "./transport.js" */

/** @typedef {{ token: string, serviceId?: string }} HeldToken */

/** It holds bare tokens and their services' ids, with no player's id or name, and sends them with nothing but `signOut`. */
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
    this.stored = new PersistedStore(secrets, "revoking", { tokens: /** @type {HeldToken[]} */ ([]) });
    this.#transport = transport;
    this.#newKey = newKey;
  }

  /**
   * Store a token, and revoke it. The promise resolves after the first try, whatever its outcome.
   * @param {HeldToken} held
   */
  async add({ token, serviceId }) {
    await this.stored.change({ tokens: [...this.#without(token), { token, serviceId }] });
    await this.#start({ token, serviceId });
  }

  /** @param {string} token */
  has(token) {
    return this.stored.get().tokens.some((each) => each.token === token);
  }

  /** Send whatever is stored and not yet on its way. */
  resume() {
    for (const held of this.stored.get().tokens) this.#start(held);
  }

  /** @param {HeldToken} held */
  #start(held) {
    if (!this.#firstTries.has(held.token))
      this.#firstTries.set(held.token, new Promise((tried) => this.#revoke(held, () => tried()).then(tried)));
    return this.#firstTries.get(held.token);
  }

  /**
   * @param {HeldToken} held
   * @param {() => void} onRetry
   */
  async #revoke({ token, serviceId }, onRetry) {
    const { query } = documentFor("signOut", {});
    const request = { token: () => token, serviceId, outlivesProfile: true, key: this.#newKey(), onRetry };
    const isRevoked = await this.#transport.send(query, {}, { ...request, effort: "patiently" }).then(
      () => true,
      (error) => whyRevoked(error, serviceId),
    );
    if (isRevoked) await this.stored.change({ tokens: this.#without(token) });
    this.#firstTries.delete(token);
  }

  /** @param {string} token */
  #without(token) {
    return this.stored.get().tokens.filter((each) => each.token !== token);
  }
}
