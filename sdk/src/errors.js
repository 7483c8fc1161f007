// The one error that the library throws.

/** @import { RefusalReason } from "./generated/schema.js" */
/** @import { LeavingReason } from "./types.js" */

/** @type {Record<string, string>} */
const OFFLINE_MESSAGES = {
  en: "We can’t reach the game just now. Try again.",
  es: "Ahora no podemos conectar. Inténtalo de nuevo.",
  fr: "Le jeu est injoignable. Réessaie.",
  de: "Das Spiel ist gerade nicht erreichbar. Versuche es noch einmal.",
};

/** @type {LeavingReason[]} */
const LEAVING_REASONS = ["SIGNED_OUT", "PLAYER_DELETED", "PLAYER_MERGED"];

/** A refusal from the service, or the lack of an answer. `message` is the cause in English, for the app's maker. */
export class OhNoError extends Error {
  /**
   * @param {string} message
   * @param {{ code?: string, reason?: RefusalReason, userMessage?: string, params?: Record<string, string>, field?: string, retryAfter?: number }} [about]
   */
  constructor(message, about = {}) {
    super(message);
    this.name = "OhNoError";
    /** The kind of refusal, such as `STALE_VERSION`. It is `OFFLINE` when no answer came, and `BORROWED` when a loan forbids the call. */
    this.code = about.code ?? "MALFORMED";
    /** The exact cause. If you do not know this reason, use `code`. */
    this.reason = about.reason ?? null;
    /** Words to show the player, in their language. */
    this.userMessage = about.userMessage ?? message;
    /** The values that were filled into `userMessage`. */
    this.params = about.params ?? {};
    /** The name of the input that was refused. */
    this.field = about.field ?? null;
    /** How many seconds the service asks for before the next try. */
    this.retryAfter = about.retryAfter ?? 0;
  }
}

/**
 * Return why the service has revoked a request's token, or null if this error does not show that it has.
 * It is the only test by which the library gives up a token.
 * @param {OhNoError} error
 */
export const whyRevoked = ({ code, reason }) =>
  (code === "UNAUTHENTICATED" && LEAVING_REASONS.find((each) => each === reason)) || null;

/**
 * Make the error for a request that the service did not answer.
 * @param {string} why
 * @param {string | undefined} language
 * @param {{ code?: string, retryAfter?: number }} [about]
 */
export function offlineError(why, language, about) {
  const userMessage = OFFLINE_MESSAGES[language?.slice(0, 2).toLowerCase() ?? "en"] ?? OFFLINE_MESSAGES.en;
  return new OhNoError(why, { code: "OFFLINE", userMessage, ...about });
}
