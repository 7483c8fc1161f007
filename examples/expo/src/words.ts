// Sentences. Each has a fallback, for the values that a later server adds.

import type { Event, Game } from "ohno-client";

export const cardName = (card: string) => (card === "OH_NO" ? "Oh NO!" : card.toLowerCase());

export function seatName({ seats, mySeat }: Game, seat: number): string {
  if (seat === mySeat) return "You";
  return seats[seat]?.bot ? "The bot" : seats[seat]?.player?.displayName || "Someone";
}

export function standing(game: Game): string {
  if (game.status === "WAITING") return `${game.seats.length} of ${game.seatCount} seats taken`;
  if (game.result) return `${seatName(game, game.result.winnerSeat)} won!`;
  if (game.callerSeat === null) return "Cancelled";
  return game.myTurn ? "Your turn" : `${seatName(game, game.callerSeat)} to play`;
}

/** Null for an event that is not told. */
export function sentence(game: Game, event: Event): string | null {
  const who = (seat: number) => seatName(game, seat);
  switch (event.kind) {
    case "ASKED":
      return `${who(event.seat)} asked ${who(event.targetSeat)} for ${cardName(event.card)} cards`;
    case "HANDED_OVER":
      return `${who(event.fromSeat)} handed over ${event.count} × ${cardName(event.card)}`;
    case "WENT_WILD":
    case "DREW":
      return `${who(event.seat)} drew ${event.drawn ? `one ${cardName(event.drawn)} card` : "a card"}`;
    case "SET_LAID":
      return `${who(event.seat)} got all four ${cardName(event.card)} cards`;
    case "SET_COVERED":
      return `Oh NO! ${who(event.seat)} covered the ${cardName(event.card)} set`;
    default:
      return null;
  }
}

export function timeLeft(deadline: string, now: number): string {
  const minutes = Math.max(0, Math.round((Date.parse(deadline) - now) / 60000));
  return minutes > 90 ? `${Math.round(minutes / 60)} hours left` : `${minutes} min left`;
}
