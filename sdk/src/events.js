// What an event does to the table.

/** @import { Card, Event, Game, WatchedGame } from "./generated/schema.js" */

/**
 * Return a dealt game as it is after one event. Use it only to animate: it does not change `version` or `legalMoves`.
 * @template {Game | WatchedGame} T
 * @param {T} before
 * @param {Event} event
 * @returns {T}
 */
export function applyEvent(before, event) {
  const game = /** @type {T & Game} */ ({ ...before, seats: before.seats.map((seat) => ({ ...seat })) });
  /** @type {(seat: number, card: Card | null, count: number) => void} */
  const change = (seat, card, count) => {
    game.seats[seat].handCount += count;
    if (seat !== game.mySeat || !card) return;
    let toTake = -count;
    game.hand = [
      ...game.hand.filter((each) => each !== card || toTake-- <= 0),
      ...Array(Math.max(0, count)).fill(card),
    ];
  };
  switch (event.kind) {
    case "TURN_STARTED":
      game.callerSeat = event.seat;
      break;
    case "SEAT_CHANGED":
      game.seats[event.seat].status = event.status;
      break;
    case "HANDED_OVER":
      change(event.fromSeat, event.card, -event.count);
      change(event.toSeat, event.card, event.count);
      break;
    case "WENT_WILD":
    case "DREW":
      change(event.seat, event.drawn, 1);
      game.pileCount -= 1;
      break;
    case "SET_LAID": {
      const owner = game.seats[event.seat];
      change(event.seat, event.card, -4);
      owner.sets = [...owner.sets, { card: event.card, covered: false }];
      owner.points += 1;
      break;
    }
    case "SET_COVERED": {
      const owner = game.seats[event.targetSeat];
      change(event.seat, "OH_NO", -1);
      owner.sets = owner.sets.map((set) => (set.card === event.card ? { ...set, covered: true } : set));
      owner.points -= 1;
      break;
    }
  }
  return game;
}
