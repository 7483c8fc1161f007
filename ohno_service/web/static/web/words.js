// The names of things.

import { locale, t } from "./language.js";

/** For each card: one, many, "a fox" as the object of a verb, and a counted number. */
export const CARDS = {
  BEAR: [t`bear`, t`bears`, t`a bear`, (n) => t`${n} bear|${n} bears`],
  ELEPHANT: [t`elephant`, t`elephants`, t`an elephant`, (n) => t`${n} elephant|${n} elephants`],
  FOX: [t`fox`, t`foxes`, t`a fox`, (n) => t`${n} fox|${n} foxes`],
  FROG: [t`frog`, t`frogs`, t`a frog`, (n) => t`${n} frog|${n} frogs`],
  GIRAFFE: [t`giraffe`, t`giraffes`, t`a giraffe`, (n) => t`${n} giraffe|${n} giraffes`],
  LION: [t`lion`, t`lions`, t`a lion`, (n) => t`${n} lion|${n} lions`],
  MONKEY: [t`monkey`, t`monkeys`, t`a monkey`, (n) => t`${n} monkey|${n} monkeys`],
  OWL: [t`owl`, t`owls`, t`an owl`, (n) => t`${n} owl|${n} owls`],
  PANDA: [t`panda`, t`pandas`, t`a panda`, (n) => t`${n} panda|${n} pandas`],
  PENGUIN: [t`penguin`, t`penguins`, t`a penguin`, (n) => t`${n} penguin|${n} penguins`],
  TIGER: [t`tiger`, t`tigers`, t`a tiger`, (n) => t`${n} tiger|${n} tigers`],
  ZEBRA: [t`zebra`, t`zebras`, t`a zebra`, (n) => t`${n} zebra|${n} zebras`],
  OH_NO: [t`Oh NO! card`, t`Oh NO! cards`, t`an Oh NO! card`, (n) => t`${n} Oh NO! card|${n} Oh NO! cards`],
};

export const AVATAR_NAMES = {
  CAT: t`cat`,
  DOG: t`dog`,
  RABBIT: t`rabbit`,
  KOALA: t`koala`,
  TURTLE: t`turtle`,
  WHALE: t`whale`,
  UNICORN: t`unicorn`,
  DINOSAUR: t`dinosaur`,
  BUTTERFLY: t`butterfly`,
  ROCKET: t`rocket`,
  RAINBOW: t`rainbow`,
  STAR: t`star`,
};

export const EMOTES = {
  HELLO: t`Hello!`,
  WELL_PLAYED: t`Well played!`,
  OH_NO: t`Oh no!`,
  LAUGH: t`Ha ha!`,
  WOW: t`Wow!`,
  THANKS: t`Thanks!`,
  LOVE: t`Love it!`,
  GOOD_GAME: t`Good game!`,
};

export const LEVELS = [
  ["EASY", t`Easy`, "CHICK"],
  ["NORMAL", t`Clever`, "BOT"],
  ["EXPERT", t`Expert`, "EXPERT"],
];

const BOT_NAMES = ["Bleep", "Bloop", "Gizmo", "Widget"];

export const one = (card) => CARDS[card][0];
export const many = (card) => CARDS[card][1];
export const cardCount = (count, card) => CARDS[card][3](count);
export const points = (count) => t`${count} point|${count} points`;
export const cards = (count) => t`${count} card|${count} cards`;
const hours = (count) => t`${count} hour|${count} hours`;
export const days = (count) => t`${count} day|${count} days`;
export const date = (time, options) => new Date(time).toLocaleString(locale, options);
export const aCard = (card) => CARDS[card][2];
export const spacedCode = (code) => `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;

/** Cards as [kind, count] pairs, in the order of a sorted hand. */
export function grouped(cards) {
  const pairs = Object.keys(CARDS).map((kind) => [kind, cards.filter((card) => card === kind).length]);
  return pairs.filter(([, count]) => count);
}

/** The marks keep a right-to-left name from reordering the sentence around it. */
export function playerName(player) {
  const name = player?.displayName || t`Someone`;
  return /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;
}

export function seatName(game, number) {
  const seat = game.seats[number];
  if (number === game.mySeat) return t`You`;
  return seat.bot ? BOT_NAMES[game.seats.filter((each) => each.bot).indexOf(seat)] : playerName(seat.player);
}

export function duration(seconds) {
  if (seconds >= 47.5 * 3600) return days(Math.round(seconds / 86400));
  if (seconds >= 90 * 60) return hours(Math.round(seconds / 3600));
  return seconds >= 90 ? t`${Math.round(seconds / 60)} min` : t`${Math.max(0, Math.round(seconds))} sec`;
}

export const nudgeWords = ({ actor }) => t`${playerName(actor)} is waiting for your move.`;

/** The time alone if it is within the day, by the device's own clock face. */
export function moment(time, now) {
  const day = time - now > 20 * 3600 * 1000 && { weekday: "short", day: "numeric", month: "short" };
  return date(time, { ...day, hour: "numeric", minute: "2-digit" });
}

export function whoseTurn(game) {
  if (game.callerSeat !== game.mySeat) return t`${seatName(game, game.callerSeat)}’s turn`;
  if (game.seats[game.mySeat].status === "RESIGNED") return t`You resigned`;
  return game.seats[game.mySeat].status === "PLAYING" ? t`Your turn` : t`Your stand-in’s turn`;
}
