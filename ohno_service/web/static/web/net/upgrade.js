// Shares out among the profiles what releases up to 1.3.0 kept for the whole device, and drops what is nobody's.

import { ohno, profiles, storage } from "./client.js";

/** @import { Profile } from "../sdk/index.js" */

/** @typedef {Record<string, any>} Named */

/**
 * Return what the old keys hold for one profile, or with no profile for a newcomer.
 * @param {Named} old By the key's name.
 * @param {(Profile & { language?: string }) | null} profile
 */
function shareOf(old, profile) {
  const id = profile?.id;
  const { language, ...preferences } = old.preferences ?? {};
  const plans = Object.entries(old.plans ?? {}).map(([slot, plan]) => [...slot.split(" "), plan]);
  /** @type {string[][]} */
  const commitments = old.commitments?.games ?? [];
  const tables = Object.entries(old.companies ?? {}).map(([gameId, ids]) => [gameId, ids.indexOf(id)]);
  const isOwner = id === profiles.owner()?.id;
  const copy = storage?.getItem(`ohno.profile.${id}.copy`) ?? "";
  // Some notes do not say whose they are. They go to those who have the game.
  const hasGame = (/** @type {string} */ gameId) => copy.includes(`"${gameId}"`);
  const isOwn = (/** @type {string[]} */ [gameId, , by]) => by === id || hasGame(gameId);
  const shared = { preferences, language: profile?.language ?? language };
  const awaitedCode = old.awaitedCode?.email && old.awaitedCode.by === id ? old.awaitedCode : undefined;
  const people = old.together?.people?.filter((/** @type {Named} */ each) => !each.id || profiles.find(each.id));
  const together = isOwner && people?.length ? { ...old.together, people } : undefined;
  if (!profile) return { ...shared, awaitedCode, together };
  return {
    ...shared,
    awaitedCode,
    together,
    plans: Object.fromEntries(plans.filter(([by]) => by === id).map(([, ...entry]) => entry)),
    commitments: Object.fromEntries(commitments.filter(isOwn)),
    tables: Object.fromEntries(tables.filter(([, place]) => place >= 0)),
    guided: old.guided?.gameId && hasGame(old.guided.gameId) ? old.guided : undefined,
  };
}

/**
 * Give the queue the moves that a page of release 1.2.0 or earlier left unsent, with the keys that they had.
 * @param {Named} unsent
 */
async function adoptUnsentMoves(unsent) {
  for (const [slot, { move, version, key }] of Object.entries(unsent)) {
    const [as, gameId] = slot.split(" ");
    if (profiles.find(as)) ohno.enqueue("makeMove", { gameId, move, expectedVersion: version }, { as, key });
  }
  await ohno.reload();
}

/**
 * Move the old keys' values, and remove the keys once all has been written.
 * @param {Pick<typeof import("../kept.js"), "readStored" | "keep" | "keptFor">} kept It is passed in, because it is still loading.
 * @param {string[]} names
 */
export async function upgrade({ readStored, keep, keptFor }, names) {
  const old = Object.fromEntries(names.map((name) => [name, readStored(`ohno.${name}`)]));
  const { all } = profiles.get();
  // On a device that everyone has left, the preferences were theirs, and only a sign-in that is under way is kept.
  const isUnused = !storage?.getItem("ohno.profiles");
  const shares = all.map((profile) => /** @type {[string | undefined, Named]} */ ([profile.id, shareOf(old, profile)]));
  if (!profiles.owner())
    shares.push([undefined, isUnused ? shareOf(old, null) : { awaitedCode: shareOf(old, null).awaitedCode }]);
  const written = await Promise.all(shares.map(([id, share]) => keep(id, { ...share, ...keptFor(id) })));
  await adoptUnsentMoves(old.unsent ?? {});
  if (written.every(Boolean)) for (const name of names) storage?.removeItem(`ohno.${name}`);
}
