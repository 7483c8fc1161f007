// The one error that the library throws.

/** @import { RefusalReason } from "./generated/schema.js" */

/** @type {Record<string, string>} */
const OUT_OF_REACH = {
  en: "We can’t reach the game just now. Try again.",
  es: "Ahora no podemos conectar. Inténtalo de nuevo.",
  fr: "Le jeu est injoignable. Réessaie.",
  de: "Das Spiel ist gerade nicht erreichbar. Versuche es noch einmal.",
};

/** A refusal from the service, or the lack of an answer. `message` is the cause in English, for the app's maker. */
export class OhNoError extends Error {
  /**
   * @param {string} message
   * @param {{ code?: string, reason?: RefusalReason, userMessage?: string, params?: Record<string, string>, field?: string, retryAfter?: number }} [about]
   */
  constructor(message, about = {}) {
    super(message);
    this.name = "OhNoError";
    /** The kind of refusal, such as `STALE_VERSION`. It is `OFFLINE` when no answer came. */
    this.code = about.code ?? "MALFORMED";
    /** The exact cause. For one that you do not know, go by `code`. */
    this.reason = about.reason ?? null;
    /** Words to show the player, in their language. */
    this.userMessage = about.userMessage ?? message;
    /** The figures in those words. */
    this.params = about.params ?? {};
    /** The input at fault. */
    this.field = about.field ?? null;
    /** How many seconds the service asks for before the next try. */
    this.retryAfter = about.retryAfter ?? 0;
  }
}

/**
 * Make the error for a request that got no answer from the service itself.
 * @param {string} why
 * @param {string | undefined} language
 * @param {{ code?: string, retryAfter?: number }} [about]
 */
export function outOfReach(why, language, about) {
  const userMessage = OUT_OF_REACH[language?.slice(0, 2).toLowerCase() ?? "en"] ?? OUT_OF_REACH.en;
  return new OhNoError(why, { code: "OFFLINE", userMessage, ...about });
}
