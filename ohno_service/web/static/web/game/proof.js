// Checking a finished game: the decks must give the commitment, and the deck must give every card that was seen.

import { keepForGame } from "../kept.js";
import { profiles, values } from "../net/client.js";
import { applyEvent } from "../sdk/index.js";
import { CARDS } from "../words.js";
import { without } from "./events.js";
import { sha256 } from "./sha256.js";

const noteOf = (game) => profiles.get().all.map(({ id }) => values.get(id).commitments?.[game.id]).find(Boolean);

/** A commitment proves most when it is written down before the end. */
export function noteCommitment(game, profileId) {
  // A restored service can deal a game again.
  if (game.status === "WAITING") keepForGame(profileId, "commitments", game.id, undefined);
  if (game.status === "ACTIVE") keepForGame(profileId, "commitments", game.id, noteOf(game) ?? game.commitment);
}

const copies = (cards, card) => cards.filter((each) => each === card).length;
const same = (some, others) => `${[...some].sort()}` === `${[...others].sort()}`;

/** The cards that a game must be dealt from. */
function packOf(seats, quick) {
  const kinds = Object.keys(CARDS).slice(0, quick ? seats + 4 : 12);
  return [...kinds.flatMap((kind) => Array(4).fill(kind)), ...Array(quick ? 2 : 4).fill("OH_NO")];
}

/** Moves the true cards as one event says, and tells whether they allow it. */
function follow({ hands, pile }, event, move) {
  const { kind: type, seat, card } = event;
  const take = (from, kind, count) => {
    const had = copies(hands[from], kind);
    hands[from] = without(hands[from], kind, count);
    return had;
  };
  if (type === "HAND_DEALT") return !event.cards || same(event.cards, hands[seat]);
  if (type === "ASKED") return hands[seat].includes(card);
  if (type === "SET_LAID") return take(seat, card, 4) === 4;
  if (type === "SET_COVERED") return take(seat, "OH_NO", 1) > 0;
  if (type === "HANDED_OVER") {
    hands[event.toSeat] = [...hands[event.toSeat], ...Array(event.count).fill(card)];
    return take(event.fromSeat, card, event.count) === event.count;
  }
  if (type !== "WENT_WILD" && type !== "DREW") return true;
  const drawn = pile.shift();
  hands[seat] = [...hands[seat], drawn];
  const honest =
    type === "DREW" || (!hands[move.targetSeat].includes(move.card) && event.lucky === (drawn === move.card));
  return honest && (event.drawn ?? drawn) === drawn;
}

function endsAsTold({ result, record }, { table, hands }) {
  if (!result) return true;
  const scored = table.seats.every(
    ({ seat, points }) => result.scores[seat] === points - 2 * copies(hands[seat], "OH_NO"),
  );
  return scored && result.tieBreak.every(({ card }, index) => card === record.tieBreakDeck[index]);
}

/** Deals the recorded deck and plays the game through. Gives a frame for the deal and one for each move. */
function playThrough(game) {
  const { deck, seats } = game.record;
  const each = seats === 2 && !game.rules.quick ? 7 : 5;
  const hands = game.seats.map(({ seat }) => deck.slice(0, each * seats).filter((_, index) => index % seats === seat));
  const cards = { hands, pile: deck.slice(each * seats) };
  const bare = game.seats.map((seat) => ({ ...seat, sets: [], points: 0 }));
  let table = { ...game, hand: [], seats: bare, pileCount: cards.pile.length };
  let agrees = same(deck, packOf(seats, game.rules.quick));
  const frames = [];
  for (const action of game.actions) {
    for (const event of action.events) {
      agrees = follow(cards, event, action.move) && agrees;
      table = applyEvent(table, event);
    }
    if (action.move || action.events.some(({ kind }) => kind === "DEALT"))
      frames.push({ action, table, hands: [...hands] });
  }
  return { frames, agrees: agrees && endsAsTold(game, frames.at(-1)) };
}

export async function check(game) {
  const { salt, deck, tieBreakDeck } = game.record;
  const hash = await sha256([salt, deck.join(","), tieBreakDeck.join(",")].join(":"));
  const promised = noteOf(game) ?? game.commitment;
  const { frames, agrees } = playThrough(game);
  return { frames, hash, promised, notedEarlier: Boolean(noteOf(game)), passed: agrees && hash === promised };
}
