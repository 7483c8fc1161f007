// The one error that the library throws.

/** @import { RefusalReason } from "./generated/schema.js" */
/** @import { ErrorCode, LeavingReason } from "./types.js" */

/** @typedef {{ offline: string, wrongService: string, gameChanged: string }} Messages */

/** The words of the errors that the library makes itself. @type {Record<string, Messages>} */
const MESSAGES = {
  en: {
    offline: "We can’t reach the game just now. Try again.",
    wrongService: "We can’t reach the right service just now. Try again later.",
    gameChanged: "The game has changed. Choose again.",
  },
  es: {
    offline: "Ahora no podemos conectar. Inténtalo de nuevo.",
    wrongService: "Ahora no podemos conectar con el servicio correcto. Inténtalo más tarde.",
    gameChanged: "La partida ha cambiado. Elige otra vez.",
  },
  fr: {
    offline: "Le jeu est injoignable. Réessaie.",
    wrongService: "Le bon service est injoignable. Réessaie plus tard.",
    gameChanged: "La partie a changé. Choisis de nouveau.",
  },
  de: {
    offline: "Das Spiel ist gerade nicht erreichbar. Versuche es noch einmal.",
    wrongService: "Der richtige Dienst ist gerade nicht erreichbar. Versuche es später noch einmal.",
    gameChanged: "Das Spiel hat sich geändert. Wähle noch einmal.",
  },
};

/**
 * Give the library the words of its own errors in a further language, or replace those of one that it has.
 * @param {string} language A tag such as "it" or "pt-BR".
 * @param {Messages} messages
 */
export function addMessages(language, messages) {
  MESSAGES[language.toLowerCase()] = messages;
}

/** @param {string} [language] */
function inLanguage(language = "en") {
  const tag = language.toLowerCase();
  return MESSAGES[tag] ?? MESSAGES[tag.split(/[-_]/)[0]] ?? MESSAGES.en;
}

/** @type {LeavingReason[]} */
const LEAVING_REASONS = ["SIGNED_OUT", "PLAYER_DELETED", "PLAYER_MERGED"];

/** A refusal from the service, or the lack of an answer. `message` is the cause in English, for the app's maker. */
export class OhNoError extends Error {
  /**
   * @param {string} message
   * @param {{ code?: ErrorCode, reason?: RefusalReason | null, userMessage?: string, params?: Record<string, string>, field?: string, retryAfter?: number, serviceId?: string | null }} [about]
   */
  constructor(message, about = {}) {
    super(message);
    this.name = "OhNoError";
    /**
     * The kind of refusal, such as `STALE_VERSION`. It is `OFFLINE` when no answer came, `BORROWED` when a loan forbids the call,
     * `EXPIRED` when a queued write was too old to send, and `WRONG_SERVICE` when a token was refused that has not been revoked.
     * @type {ErrorCode}
     */
    this.code = about.code ?? "MALFORMED";
    /**
     * The exact cause. If you do not know this reason, use `code`.
     * @type {RefusalReason | null}
     */
    this.reason = about.reason ?? null;
    /** Words to show the player, in their language. */
    this.userMessage = about.userMessage ?? message;
    /** The values that were filled into `userMessage`. */
    this.params = about.params ?? {};
    /** The name of the input that was refused. */
    this.field = about.field ?? null;
    /** How many seconds the service asks for before the next try. */
    this.retryAfter = about.retryAfter ?? 0;
    /** For a refused token, the id of the service that refused it. */
    this.serviceId = about.serviceId ?? null;
  }
}

/**
 * Return why the service has revoked a request's token, or null if this error does not show that it has.
 * It is the only test by which the library gives up a token.
 * @param {OhNoError} error
 * @param {string | null | undefined} givenBy The id of the service that gave the token. Release 1.3.0 stored none.
 */
export function whyRevoked({ code, reason, serviceId }, givenBy) {
  if (code !== "UNAUTHENTICATED" || (givenBy && serviceId !== givenBy)) return null;
  return LEAVING_REASONS.find((each) => each === reason) ?? null;
}

/**
 * Make the error for a 401 that is no revocation.
 * @param {OhNoError} refusal
 * @param {string | undefined} language
 */
export function wrongServiceError({ message, reason, serviceId, retryAfter }, language) {
  const userMessage = inLanguage(language).wrongService;
  return new OhNoError(message, { code: "WRONG_SERVICE", reason, serviceId, retryAfter, userMessage });
}

/**
 * Make the refusal of a move whose position the service no longer has.
 * @param {string | undefined} language
 */
export function positionGoneError(language) {
  const userMessage = inLanguage(language).gameChanged;
  return new OhNoError("The move's position has gone.", { code: "STALE_VERSION", reason: "FETCH_AGAIN", userMessage });
}

/**
 * Make the error for a request that the service did not answer.
 * @param {string} why
 * @param {string | undefined} language
 * @param {{ code?: ErrorCode, retryAfter?: number }} [about]
 */
export function offlineError(why, language, about) {
  return new OhNoError(why, { code: "OFFLINE", userMessage: inLanguage(language).offline, ...about });
}
