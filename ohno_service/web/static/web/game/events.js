// What an event does to the table, and how it is told.

import { aCard, cardCount, many, seatName } from "../words.js";

export function without(cards, card, count) {
  let left = count;
  return cards.filter((each) => each !== card || left-- <= 0);
}

/** The table one event later. It only paces the animation: the server's own view always has the last word. */
export function advance(before, event) {
  const game = { ...before, seats: before.seats.map((seat) => ({ ...seat })) };
  const change = (seat, card, count) => {
    game.seats[seat].handCount += count;
    if (seat !== game.mySeat) return;
    game.hand = count > 0 ? [...game.hand, ...Array(count).fill(card)] : without(game.hand, card, -count);
  };
  const { type, seat, card } = event;
  if (type === "TurnStarted") game.callerSeat = seat;
  if (type === "HandedOver") {
    change(event.fromSeat, card, -event.count);
    change(event.toSeat, card, event.count);
  }
  if (type === "WentWild" || type === "Drew") {
    change(seat, event.drawn, 1);
    game.pileCount -= 1;
  }
  if (type === "SetLaid") {
    change(seat, card, -4);
    game.seats[seat].sets = [...game.seats[seat].sets, { card, covered: false }];
    game.seats[seat].points += 1;
  }
  if (type === "SetCovered") {
    const owner = game.seats[event.targetSeat];
    change(seat, "OH_NO", -1);
    owner.sets = owner.sets.map((set) => (set.card === card ? { card, covered: true } : set));
    owner.points -= 1;
  }
  return game;
}

const SEAT_CHANGES = { AWAY: "went away, so a bot stands in", PLAYING: "came back", RESIGNED: "resigned" };

/** A sentence, and the same in pictures: `from` and `to` are seats or "pile". Null for an event that is not told. */
export function scene(game, event, action) {
  const told = words(game, event, action);
  return told && { ...told, events: action.events.slice(0, action.events.indexOf(event) + 1) };
}

function words(game, event, action) {
  const stoodIn = action.seat === game.mySeat && ["BOT", "TIMEOUT"].includes(action.by) && event.type !== "SeatChanged";
  const who = (seat) => (stoodIn && seat === game.mySeat ? "Your stand-in" : seatName(game, seat));
  const whom = (seat) => (seat === game.mySeat ? (stoodIn ? "your stand-in" : "you") : who(seat));
  const { seat, card, drawn, targetSeat, fromSeat, toSeat, count } = event;
  const draw = { from: "pile", to: seat, cards: [drawn], flies: true };
  switch (event.type) {
    case "Asked":
      return {
        text: `${who(seat)} asked ${whom(targetSeat)} for ${many(card)}.`,
        from: seat,
        to: targetSeat,
        cards: [card],
      };
    case "HandedOver":
      return {
        text: `${who(fromSeat)} gave ${whom(toSeat)} ${cardCount(count, card)}.`,
        from: fromSeat,
        to: toSeat,
        cards: Array(count).fill(card),
        flies: true,
      };
    case "WentWild":
      return {
        ...draw,
        shout: event.lucky ? "Lucky draw!" : "Go Wild!",
        text: `${who(seat)} drew ${drawn ? aCard(drawn) : "a card"}.`,
      };
    case "Drew":
      return { ...draw, text: `${who(seat)} drew ${drawn ? aCard(drawn) : "a card"}.` };
    case "SetLaid":
      return {
        shout: "A set!",
        text: `${who(seat)} got all four ${many(card)}.`,
        from: seat,
        cards: Array(4).fill(card),
      };
    case "SetCovered": {
      const whose = targetSeat === game.mySeat ? "your" : `${who(targetSeat)}’s`;
      return {
        shout: "Oh NO!",
        text: `${who(seat)} covered ${whose} ${many(card)}.`,
        from: seat,
        to: targetSeat,
        cards: ["OH_NO"],
        flies: true,
      };
    }
    case "SeatChanged":
      return { text: `${who(seat)} ${SEAT_CHANGES[event.status]}.`, from: seat, cards: [] };
    default:
      return null;
  }
}

export const sentence = ({ shout, text }) => (shout ? `${shout} ${text}` : text);
export const scenes = (game, action) => action.events.map((event) => scene(game, event, action)).filter(Boolean);

export function hintWords(game, { code, seat, card, count }) {
  if (code === "ONLY_MOVE") return "Draw a card. It is all that you can do.";
  const name = seatName(game, seat);
  const ask = `Ask ${name} for ${many(card)}.`;
  const reasons = {
    COMPLETES_SET: `${ask} That will finish your set!`,
    KNOWN_TO_HOLD: `${ask} They have at least ${count}.`,
    NEARLY_A_SET: `${ask} You need just one more.`,
    WORTH_A_TRY: `${ask} They may have some.`,
    GO_WILD: `${ask} They have none, so you will draw.`,
    KEEPS_SECRETS: `${ask} You will draw, and give no secret away.`,
    SHED_OH_NO: `Put an Oh NO! card on ${name}’s ${many(card)}.`,
  };
  return reasons[code] ?? ask;
}
