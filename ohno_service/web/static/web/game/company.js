// Which of this device's profiles sit round it for a game, and who is holding it.

import { profiles } from "../net/client.js";
import { cell, keptCell } from "../store.js";

/** @typedef {{ id: string, token: string, displayName: string, avatar: string, isChild: boolean }} Profile */

/** For each such game, its players' ids, oldest first. */
export const companies = keptCell("companies", {});
/** The id of the player whose hand is shown. It is never kept, so a reload brings the curtain down. */
export const holder = cell(/** @type {string | null} */ (null));

/** Whether other players can hear what this device says. */
export const overheard = () => holder.get() !== null;

/**
 * @param {string} gameId
 * @returns {Profile[]}
 */
export function companyOf(gameId) {
  /** @type {string[]} */
  const ids = companies.get()[gameId] ?? [];
  return ids.flatMap((id) => profiles.get().all.filter((/** @type {Profile} */ each) => each.id === id));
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
 * A profile is only lent for a turn. Otherwise a child could get into a grown-up's by tapping their picture.
 * @param {string} id
 */
export function lendTo(id) {
  const { lenderId, currentId } = profiles.get();
  holder.set(id);
  profiles.change({ lenderId: lenderId ?? currentId, currentId: id });
}

export function handBack() {
  const { lenderId } = profiles.get();
  holder.set(null);
  if (lenderId) profiles.change({ lenderId: null, currentId: lenderId });
}
