// Which of this device's profiles sit round it for a game, and who is holding it.

import { keepForGame } from "../kept.js";
import { profiles, values } from "../net/client.js";
import { route } from "../routes.js";
import { hush } from "../speech.js";
import { cell, toast } from "../store.js";

/** @typedef {{ id: string, token: string, displayName: string, avatar: string, isChild: boolean }} Profile */

/** The id of the player whose hand is shown. It is never kept, so a reload brings the curtain down. */
export const holder = cell(/** @type {string | null} */ (null));

/** Whether other players can hear what this device says. */
export const overheard = () => holder.get() !== null;

/** By game, a profile's place round this device. @type {(profile: { id: string }) => Record<string, number>} */
const placesOf = ({ id }) => /** @type {Record<string, number>} */ (values.get(id).tables ?? {});

/** Give the ids of the games that have been dealt round this device. */
export const tabletGameIds = () => [...new Set(profiles.get().all.flatMap((each) => Object.keys(placesOf(each))))];

/**
 * @param {string} gameId
 * @param {string[]} ids The players, oldest first.
 */
export function seatCompany(gameId, ids) {
  for (const [place, id] of ids.entries()) keepForGame(id, "tables", gameId, place);
}

/**
 * Give those who sit round this device for a game, oldest first.
 * @param {string} gameId
 * @returns {Profile[]}
 */
export function companyOf(gameId) {
  const here = profiles.get().all.filter((each) => Object.hasOwn(placesOf(each), gameId));
  return here.sort((a, b) => placesOf(a)[gameId] - placesOf(b)[gameId]);
}

/**
 * Give the id of a profile that can read a game round this device, if the current profile has no seat in it.
 * @param {string} gameId
 */
export function readerOf(gameId) {
  const ids = companyOf(gameId).map(({ id }) => id);
  return ids.includes(profiles.get().currentId ?? "") ? undefined : ids[0];
}

/**
 * Those round the device in their order, and then anyone far away. Null for any other game.
 * @param {{ id: string, seats: { player?: Profile }[] }} game
 */
export function seatingOrder(game) {
  const seated = game.seats.flatMap(({ player }) => player?.id ?? []);
  const here = companyOf(game.id).filter(({ id }) => seated.includes(id));
  return here.length ? [...new Set([...here.map(({ id }) => id), ...seated])] : null;
}

/**
 * Show a player their hand. Their profile is only lent, or a child could get into a grown-up's by tapping their picture.
 * @param {string} id
 * @param {string} gameId
 */
export function lendTo(id, gameId) {
  holder.set(id);
  profiles.lend(id, gameId);
}

export function handBack() {
  holder.set(null);
  profiles.handBack();
}

route.subscribe(handBack);

// What is shown or said is for whoever held the device when it came.
let lastHolder = holder.get();
holder.subscribe((id) => {
  if (id === lastHolder) return;
  lastHolder = id;
  hush();
  toast.set(null);
});
