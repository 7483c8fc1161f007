// Tells whether a move that has waited still meets the position that it was made on.

import { positionGoneError } from "./errors.js";
import { checksumOf } from "./merging.js";

/** @import { Game } from "./generated/schema.js" */

export const POSITION = `query position($id: ID!) {
  game(id: $id) { version commitment callerSeat midTurn pileCount hand seats { handCount sets { card covered } } }
}`;

/** @param {Game} game */
export function positionOf({ commitment, callerSeat, midTurn, pileCount, hand, seats }) {
  const held = seats.map(({ handCount, sets }) => [handCount, sets.map(({ card, covered }) => [card, covered])]);
  return checksumOf([commitment, callerSeat, midTurn, pileCount, hand, held]);
}

/**
 * Throw if the position has gone. After a restore, other moves can lead to the same version number.
 * A game that is further on passes: the service then knows the move's key, or refuses it.
 * @param {Game} game
 * @param {number} version
 * @param {string} position
 * @param {string | undefined} language
 */
export function checkPosition(game, version, position, language) {
  if (game.version < version || (game.version === version && positionOf(game) !== position))
    throw positionGoneError(language);
}
