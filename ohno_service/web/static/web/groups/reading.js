// Reading a group, and keeping it true as it changes.

import { ohno } from "../net/client.js";
import { noteSize, useGroupNews } from "../parts/group-news.js";
import { selections } from "../sdk/index.js";
import { cell } from "../store.js";
import { useCell, useEffect, useLayoutEffect, useMemo, useQuery, useState } from "../ui.js";

/** @import { Group, Member, Player, SeasonOptions, SeasonState } from "../sdk/index.js" */

/** @typedef {ReturnType<typeof import("../ui.js").useAct>} Act */

/**
 * @typedef {object} Whole
 * @property {Group} group
 * @property {Member[]} members Those who are in.
 * @property {Member[]} asking
 * @property {Player[]} children My own.
 * @property {boolean} organising
 */

const GROUP = `query Group($id: ID!) { group(groupId: $id) ${selections.Group} }`;
// A child may not ask for `children`.
const WITH_CHILDREN = `query Group($id: ID!) { group(groupId: $id) ${selections.Group} children { player { id displayName avatar } } }`;
const MEMBERS = `query Members($id: ID!, $groupMembersAfter: String) { groupMembers(groupId: $id, first: 200, after: $groupMembersAfter) { pageInfo { hasNextPage endCursor } nodes ${selections.Member} } }`;
const NO_WATCH = { ...cell({ season: null, tables: [], error: null }), refresh() {}, close() {} };

/**
 * Run a query again whenever this group changes, or any group if none is given.
 * @param {string | null} query
 * @param {object} variables
 * @param {string} [id]
 * @returns {{ data?: any, error?: import("../sdk/index.js").OhNoError, reload: () => Promise<void> }}
 */
export function useGroupQuery(query, variables, id) {
  const read = useQuery(query, variables);
  useGroupNews(read.reload, id);
  return read;
}

/**
 * Follow a season as it changes.
 * @param {string | null} id
 * @param {SeasonOptions} [options]
 * @returns {SeasonState & { refresh: () => void }}
 */
export function useSeason(id, options) {
  const watch = useMemo(() => (id ? ohno.watchSeason(id, options) : NO_WATCH), [id]);
  useLayoutEffect(() => () => watch.close(), [watch]);
  return { ...useCell(watch), refresh: () => watch.refresh() };
}

/**
 * Read a group with its members. Someone who has only asked to join sees none.
 * @param {string | undefined} id
 * @param {boolean} [withMembers] If false, only an organiser reads the members, so that a class does not all read them at once.
 */
export function useGroup(id, withMembers = true) {
  const query = ohno.profiles.current()?.isChild ? GROUP : WITH_CHILDREN;
  const about = useGroupQuery(id ? query : null, { id }, id);
  const group = about.data?.group;
  if (group) noteSize(group);
  const lists = group && group.status !== "ASKED" && (withMembers || group.role === "ORGANISER");
  const listed = useGroupQuery(lists ? MEMBERS : null, { id }, id);
  /** @type {Member[] | undefined} */
  const all = lists ? listed.data?.groupMembers.nodes : about.data && [];
  /** @type {Whole | undefined} */
  const whole = all && {
    group,
    members: all.filter(({ status }) => status === "JOINED"),
    asking: all.filter(({ status }) => status === "ASKED"),
    children: (about.data.children ?? []).map((/** @type {{ player: Player }} */ { player }) => player),
    organising: group.role === "ORGANISER",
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
