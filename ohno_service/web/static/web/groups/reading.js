// Reading a group, and keeping it true as it changes.

import { ohno } from "../net/client.js";
import { selections } from "../sdk/index.js";
import { useEffect, useQuery, useState } from "../ui.js";

/** @import { Group, Member, Player, Update } from "../sdk/index.js" */

/** @typedef {ReturnType<typeof import("../ui.js").useAct>} Act */

/**
 * @typedef {object} Whole
 * @property {Group} group
 * @property {Member[]} members Those who are in.
 * @property {Member[]} asking
 * @property {Player[]} children My own.
 * @property {boolean} organising
 */

const GROUP = `query Group($id: ID!) { group(groupId: $id) ${selections.Group} children { player { id displayName avatar } } }`;
const MEMBERS = `query Members($id: ID!) { groupMembers(groupId: $id, first: 200) { nodes ${selections.Member} } }`;

/**
 * Run a query again whenever this group changes, or any group if none is given.
 * @param {string | null} query
 * @param {object} variables
 * @param {string} [id]
 * @returns {{ data?: any, error?: import("../sdk/index.js").OhNoError, reload: () => Promise<void> }}
 */
export function useGroupQuery(query, variables, id) {
  const live = (/** @type {Partial<Update>} */ { groupId, caughtUp }) =>
    caughtUp || (groupId && groupId === (id ?? groupId));
  return useQuery(query, variables, /** @type {any} */ ({ live }));
}

/**
 * Read a group with its members. Someone who has only asked to join sees none.
 * @param {string | undefined} id
 */
export function useGroup(id) {
  const about = useGroupQuery(id ? GROUP : null, { id }, id);
  const isIn = about.data && about.data.group.status !== "ASKED";
  const listed = useGroupQuery(isIn ? MEMBERS : null, { id }, id);
  /** @type {Member[] | undefined} */
  const all = isIn ? listed.data?.groupMembers.nodes : about.data && [];
  /** @type {Whole | undefined} */
  const whole = all && {
    group: about.data.group,
    members: all.filter(({ status }) => status === "JOINED"),
    asking: all.filter(({ status }) => status === "ASKED"),
    children: about.data.children.map((/** @type {{ player: Player }} */ { player }) => player),
    organising: about.data.group.role === "ORGANISER",
  };
  return { whole, error: about.error ?? listed.error, reload: () => Promise.all([about.reload(), listed.reload()]) };
}

/** Give the server's time, and draw again each second. */
export function useNow() {
  const [, redraw] = useState();
  useEffect(() => {
    const timer = setInterval(() => redraw({}), 1000);
    return () => clearInterval(timer);
  }, []);
  return ohno.serverNow();
}
