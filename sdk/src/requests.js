// Sends an operation with a profile's token, and passes its reply on to be stored.

import { sleep } from "./backoff.js";
import { documentFor, mayWrite } from "./documents.js";
import { offlineError } from "./errors.js";
import { checkPosition, POSITION } from "./position.js";

/** @import { OhNoError } from "./errors.js" */
/** @import { RequestOptions, RequestsContext, Send } from "./internal-types.js" */
/** @import { CallOptions, Unsent } from "./types.js" */

// The server keeps idempotency keys for a day, except those of moves. Any other write that is older could run twice.
const KEY_LIFETIME_MS = 23 * 3600 * 1000;
const MOST_FAULTS = 5;

export class Requests {
  /** The id of the guest who is being merged. The service revokes their token before it returns the new one. */
  mergingId = "";
  #context;

  /** @param {RequestsContext} context */
  constructor(context) {
    this.#context = context;
  }

  /**
   * Run an operation by its name in GraphQL. A mutation gets an idempotency key.
   * @param {string} name
   * @param {Record<string, unknown>} [args]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  async call(name, args = {}, options = {}) {
    const { profiles, onReply } = this.#context;
    const { as = profiles.current()?.id ?? null } = options;
    const { isWrite, result } = documentFor(name, args);
    const reply = await this.#send(name, args, this.#requestOptions({ ...options, as }, isWrite));
    onReply({ type: result, reply, profileId: as, isWrite });
    return reply;
  }

  /**
   * Run any GraphQL document. Its reply is not stored.
   * @param {string} document
   * @param {object} variables
   * @param {CallOptions} options
   */
  query(document, variables, options) {
    return this.#context.transport.send(document, variables, this.#requestOptions(options, mayWrite(document)));
  }

  /**
   * Send a queued write until it is answered. If a sign-in replaces its owner's token meanwhile, use the new token.
   * @param {Unsent} entry
   * @param {() => string} owner Returns the id of the write's profile, which a merge can change.
   * @param {Parameters<Send>[2]} options A move that is not fresh, or is sent again, is first checked against the game.
   */
  async sendQueued({ key, operation, args, position, at }, owner, { isFresh, signal, onRetry }) {
    const { settings, transport, profiles, headersOfMove, onReply } = this.#context;
    const { result } = documentFor(operation, args);
    const token = () => profiles.find(owner())?.token;
    let [mustCheck, isUnheard] = [!isFresh, false];
    const attempt = async () => {
      if (operation !== "makeMove" && Date.now() - at > KEY_LIFETIME_MS)
        throw offlineError("The write waited too long to be sent.", settings.language, { code: "EXPIRED" });
      if (position && mustCheck) {
        const { game } = await transport.send(POSITION, { id: args.gameId }, { token, effort: "once" });
        checkPosition(game, Number(args.expectedVersion), position, settings.language);
      }
      mustCheck = true;
      const headers = operation === "makeMove" ? headersOfMove(owner(), args.gameId) : {};
      isUnheard ||= Object.keys(headers).length > 0;
      return this.#send(operation, args, { token, key, headers, effort: "once" });
    };
    for (;;) {
      const sent = token();
      try {
        const reply = await transport.retry(attempt, {
          token,
          effort: "always",
          mostFaults: MOST_FAULTS,
          signal,
          onRetry,
        });
        onReply({ type: result, reply, profileId: owner(), isWrite: true, isUnheard });
        return reply;
      } catch (error) {
        const isRenewed = owner() === this.mergingId || (token() && token() !== sent);
        if (/** @type {OhNoError} */ (error).code !== "UNAUTHENTICATED" || !isRenewed || signal.aborted) throw error;
        await sleep(1000, signal);
      }
    }
  }

  /**
   * @param {string} name
   * @param {Record<string, any>} args
   * @param {RequestOptions} request
   */
  async #send(name, args, request) {
    const { transport } = this.#context;
    if (name === "makeMove") {
      const { type, targetSeat, card } = args.move ?? {};
      const body = { type, target_seat: targetSeat, card, expected_version: args.expectedVersion };
      return transport.rest(`/games/${encodeURIComponent(args.gameId)}/moves`, body, request);
    }
    const { query, resultIn } = documentFor(name, args);
    return resultIn(await transport.send(query, args, request));
  }

  /**
   * @param {CallOptions} options
   * @param {boolean} isWrite
   * @returns {RequestOptions}
   */
  #requestOptions({ as, effort = "briefly", signal, timeoutMs }, isWrite) {
    const { profiles, newKey } = this.#context;
    // A retry must carry the same token as the first try, even if the first try revoked it.
    const token = (as === undefined ? profiles.current() : profiles.find(as))?.token;
    return { token: () => token, key: isWrite ? newKey() : undefined, effort, signal, timeoutMs };
  }
}
