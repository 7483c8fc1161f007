// The pictures and names of things.

export const CARDS = {
  BEAR: ["🐻", "bear", "bears"],
  ELEPHANT: ["🐘", "elephant", "elephants"],
  FOX: ["🦊", "fox", "foxes"],
  FROG: ["🐸", "frog", "frogs"],
  GIRAFFE: ["🦒", "giraffe", "giraffes"],
  LION: ["🦁", "lion", "lions"],
  MONKEY: ["🐵", "monkey", "monkeys"],
  OWL: ["🦉", "owl", "owls"],
  PANDA: ["🐼", "panda", "pandas"],
  PENGUIN: ["🐧", "penguin", "penguins"],
  TIGER: ["🐯", "tiger", "tigers"],
  ZEBRA: ["🦓", "zebra", "zebras"],
  OH_NO: ["🙀", "Oh NO! card", "Oh NO! cards"],
};

export const AVATARS = {
  CAT: "🐱",
  DOG: "🐶",
  RABBIT: "🐰",
  KOALA: "🐨",
  TURTLE: "🐢",
  WHALE: "🐳",
  UNICORN: "🦄",
  DINOSAUR: "🦖",
  BUTTERFLY: "🦋",
  ROCKET: "🚀",
  RAINBOW: "🌈",
  STAR: "⭐",
};

export const EMOTES = {
  HELLO: ["👋", "Hello!"],
  WELL_PLAYED: ["👏", "Well played!"],
  OH_NO: ["🙀", "Oh no!"],
  LAUGH: ["😂", "Ha ha!"],
  WOW: ["🤩", "Wow!"],
  THANKS: ["🙏", "Thanks!"],
  LOVE: ["💖", "Love it!"],
  GOOD_GAME: ["🤝", "Good game!"],
};

export const LEVELS = [
  ["EASY", "Easy", "🐣"],
  ["NORMAL", "Clever", "🤖"],
  ["EXPERT", "Expert", "🧠"],
];

const BOT_NAMES = ["Bleep", "Bloop", "Gizmo", "Widget"];

export const many = (card) => CARDS[card][2];
export const counted = (count, one, more = `${one}s`) => `${count} ${count === 1 ? one : more}`;
export const cardCount = (count, card) => counted(count, CARDS[card][1], many(card));
export const aCard = (card) => `${/^[aeiou]/i.test(CARDS[card][1]) ? "an" : "a"} ${CARDS[card][1]}`;
export const spacedCode = (code) => `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;

/** Cards as [kind, count] pairs, in the order of a sorted hand. */
export function grouped(cards) {
  const pairs = Object.keys(CARDS).map((kind) => [kind, cards.filter((card) => card === kind).length]);
  return pairs.filter(([, count]) => count);
}

/** The marks keep a right-to-left name from reordering the sentence around it. */
export function playerName(player) {
  const name = player?.displayName || "Someone";
  return /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;
}

export function seatName(game, number) {
  const seat = game.seats[number];
  if (number === game.mySeat) return "You";
  return seat.bot ? BOT_NAMES[game.seats.filter((each) => each.bot).indexOf(seat)] : playerName(seat.player);
}

export function duration(seconds) {
  if (seconds >= 47.5 * 3600) return counted(Math.round(seconds / 86400), "day");
  if (seconds >= 90 * 60) return counted(Math.round(seconds / 3600), "hour");
  return seconds >= 90 ? `${Math.round(seconds / 60)} min` : `${Math.max(0, Math.round(seconds))} sec`;
}

export const nudgeWords = ({ actor }) => `${playerName(actor)} is waiting for your move.`;

/** The time alone if it is within the day, by the device's own clock face. */
export function moment(time, now) {
  const day = time - now > 20 * 3600 * 1000 && { weekday: "short", day: "numeric", month: "short" };
  return new Date(time).toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
}

export function whoseTurn(game) {
  if (game.callerSeat !== game.mySeat) return `${seatName(game, game.callerSeat)}’s turn`;
  return game.seats[game.mySeat].status === "PLAYING" ? "Your turn" : "Your stand-in’s turn";
}
