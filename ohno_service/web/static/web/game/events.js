// How an event is told.

import { t } from "../language.js";
import { aCard, cardCount, many, seatName } from "../words.js";
import { overheard } from "./company.js";

export function without(cards, card, count) {
  let left = count;
  return cards.filter((each) => each !== card || left-- <= 0);
}

/** A sentence, and the same in pictures: `from` and `to` are seats or "pile". Null for an event that is not told. */
export function scene(game, event, action) {
  const told = words(game, event, action);
  return told && { ...told, events: action.events.slice(0, action.events.indexOf(event) + 1) };
}

/** Each sentence is whole, since other languages have other verbs for "you". */
function words(game, event, action) {
  const { seat, card, drawn, targetSeat, fromSeat, toSeat, count } = event;
  const stoodIn = action.seat === game.mySeat && ["BOT", "TIMEOUT"].includes(action.by) && event.kind !== "SEAT_CHANGED";
  const [me, mine] = [(place) => place === game.mySeat, seat === game.mySeat && !stoodIn];
  const name = (place) => (me(place) ? t`Your stand-in` : seatName(game, place));
  const kind = card && many(card);
  switch (event.kind) {
    case "ASKED": {
      const [who, whom] = [name(seat), name(targetSeat)];
      const told = me(targetSeat) ? t`${who} asked you for ${kind}.` : t`${who} asked ${whom} for ${kind}.`;
      return { text: mine ? t`You asked ${whom} for ${kind}.` : told, from: seat, to: targetSeat, cards: [card], moment: "ask" };
    }
    case "HANDED_OVER": {
      const [who, whom, what] = [name(fromSeat), name(toSeat), cardCount(count, card)];
      const told = me(toSeat) ? t`${who} gave you ${what}.` : t`${who} gave ${whom} ${what}.`;
      const text = me(fromSeat) ? t`You gave ${whom} ${what}.` : told;
      return { text, from: fromSeat, to: toSeat, cards: Array(count).fill(card), moment: "handOver" };
    }
    case "WENT_WILD":
    case "DREW": {
      const shout = event.kind === "WENT_WILD" ? (event.lucky ? t`Lucky draw!` : t`Go Wild!`) : undefined;
      const drew = (what) => (mine ? t`You drew ${what}.` : t`${name(seat)} drew ${what}.`);
      const text = drew(drawn ? aCard(drawn) : t`a card`);
      const moment = event.kind === "DREW" ? "draw" : event.lucky ? "lucky" : "goWild";
      return { shout, text, openly: event.lucky ? text : drew(t`a card`), from: "pile", to: seat, cards: [drawn], moment };
    }
    case "SET_LAID": {
      const text = mine ? t`You got all four ${kind}.` : t`${name(seat)} got all four ${kind}.`;
      return { shout: t`A set!`, text, from: seat, cards: Array(4).fill(card), moment: "set" };
    }
    case "SET_COVERED": {
      const [who, whose] = [name(seat), name(targetSeat)];
      const told = me(targetSeat) ? t`${who} covered your ${kind}.` : t`${who} covered ${whose}’s ${kind}.`;
      const text = mine ? t`You covered ${whose}’s ${kind}.` : told;
      return { shout: t`Oh NO!`, text, from: seat, to: targetSeat, cards: ["OH_NO"], set: card, moment: "ohNo" };
    }
    case "SEAT_CHANGED": {
      const who = name(seat);
      const texts = {
        AWAY: mine ? t`You went away, so a bot stands in.` : t`${who} went away, so a bot stands in.`,
        PLAYING: mine ? t`You came back.` : t`${who} came back.`,
        RESIGNED: mine ? t`You resigned.` : t`${who} resigned.`,
      };
      return { text: texts[event.status] ?? "", from: seat, cards: [] };
    }
    default:
      return null;
  }
}

export const sentence = ({ shout, text }) => (shout ? `${shout} ${text}` : text);
/** The sentence as it may be said aloud. */
export const spoken = (told) => sentence({ ...told, text: (overheard() && told.openly) || told.text });
export const scenes = (game, action) => action.events.map((event) => scene(game, event, action)).filter(Boolean);
