// Limits a borrowed profile to playing the one game that it was lent for.

import { mayWrite } from "./documents.js";
import { OhNoError } from "./errors.js";

/** @import { Client } from "./client-interface.js" */
/** @import { CallOptions } from "./types.js" */

const READS = ["game", "gameActions", "gameRecap", "gameRecord", "gameHint", "gameSuggestedPlan", "gameKnownHands"];
const AT_THE_TABLE = ["makeMove", "setPlan", "returnToGame", "markSeen", "react"];
const IN_THE_LOBBY = ["addBot", "removePlayer", "startGame", "leaveGame"];

/** @type {(name: string, args: any) => unknown} */
function gamePlayedBy(name, args) {
  if (READS.includes(name)) return args?.id;
  return [...AT_THE_TABLE, ...IN_THE_LOBBY].includes(name) ? args?.gameId : null;
}

/**
 * Return the client that an app gets. Each member that acts as a profile is refused for a borrowed one, unless it plays.
 * The library's own upkeep, such as following updates, does not pass through here.
 * @param {Client} client
 * @returns {Client}
 */
export function limitLoans(client) {
  /** @type {(gameId?: unknown, options?: CallOptions) => void} */
  function allow(gameId, { as } = {}) {
    const { loan } = client.profiles.get();
    if (!loan || (as !== undefined && as !== loan.profileId) || gameId === loan.gameId) return;
    throw new OhNoError("A borrowed profile can only play its game.", { code: "BORROWED" });
  }
  /** @type {(work: any, check?: (...given: any[]) => void) => any} */
  const checked =
    (work, check = () => allow()) =>
    async (/** @type {unknown[]} */ ...given) => {
      check(...given);
      return work(...given);
    };
  const calls = Object.entries(client.api).map(([name, call]) => [
    name,
    checked(call, (args, options) => allow(gamePlayedBy(name, args), options)),
  ]);
  return {
    ...client,
    api: Object.fromEntries(calls),
    query: checked(client.query, (document, variables, options) =>
      allow(mayWrite(document) ? null : variables?.id, options),
    ),
    signIn: checked(client.signIn),
    signOut: checked(client.signOut),
    playAsChild: checked(client.playAsChild),
    deleteAccount: checked(client.deleteAccount),
    registerPush: checked(client.registerPush, (_address, options) => allow(null, options)),
    unregisterPush: checked(client.unregisterPush),
    enqueue(name, args, options) {
      allow(gamePlayedBy(name, args), options);
      return client.enqueue(name, args, options);
    },
    openGame(id, options) {
      allow(id);
      return client.openGame(id, options);
    },
    watchGame(id, options) {
      allow();
      return client.watchGame(id, options);
    },
    watchSeason(id, options) {
      allow();
      return client.watchSeason(id, options);
    },
  };
}
