// Tells a reply of `sync` as the single updates that `onUpdate` gives to an app.

/** @import { Sync, Update } from "./generated/schema.js" */
/** @import { Contents } from "./internal-types.js" */

const ENTRIES = 100;

/**
 * @param {Contents} before The copy as it was before the reply.
 * @param {Sync} reply
 * @returns {Partial<Update>[]}
 */
export function updatesIn(before, { games, invitations, notifications, reactions, cheers, me, meta, news, ...reply }) {
  const gone = (/** @type {{ id: string }[]} */ rows) => reply.removedIds.filter((id) => find(rows, id));
  const notice = meta?.maintenanceNotice ?? null;
  return [
    ...(meta && notice !== (before.meta?.maintenanceNotice ?? null) ? [{ notice: { text: notice } }] : []),
    ...(me ? [{ me }] : []),
    ...games.map((game) => ({ game })),
    ...gone(before.games).map((goneGameId) => ({ goneGameId })),
    ...invitations.map((invitation) => ({ invitation })),
    ...gone(before.invitations).map((goneInvitationId) => ({ goneInvitationId })),
    ...ofTheInbox(before, notifications, reply.unread),
    ...gone(before.inbox).map((goneNotificationId) => ({ goneNotificationId })),
    ...reactions.filter(({ id }) => !find(before.reactions, id)).map((reaction) => ({ reaction })),
    ...gone(before.reactions).map((goneReactionId) => ({ goneReactionId })),
    ...cheers.map((cheer) => ({ cheer })),
    ...gone(before.cheers).map((goneCheerId) => ({ goneCheerId })),
    ...(news?.groupIds ?? []).map((groupId) => ({ groupId })),
    ...(news?.friendsOfIds ?? []).map((friendsOfId) => ({ friendsOfId })),
    ...(news?.childIds ?? []).map((childId) => ({ childId })),
    ...(news?.watchable ? [{ watchable: true }] : []),
    ...(news?.stickers ?? []).map((sticker) => ({ sticker })),
  ];
}

/** @type {<T extends { id: string }>(rows: T[], id: string) => T | undefined} */
const find = (rows, id) => rows.find((row) => row.id === id);

/**
 * @param {Contents} before
 * @param {Sync["notifications"]} entries
 * @param {number} unread
 * @returns {Partial<Update>[]}
 */
function ofTheInbox({ inbox }, entries, unread) {
  // An old entry that comes back into a full inbox is not new.
  const floor = inbox[ENTRIES - 1]?.createdAt ?? "";
  const added = entries.filter(({ id, createdAt }) => !find(inbox, id) && createdAt > floor);
  const revised = entries.filter(({ id, read }) => find(inbox, id)?.read === read);
  const ids = entries.filter(({ id, read }) => read && !find(inbox, id)?.read).map(({ id }) => id);
  return [
    ...added.sort((a, b) => (a.createdAt < b.createdAt ? -1 : 1)).map((notification) => ({ notification })),
    ...revised.map((revisedNotification) => ({ revisedNotification })),
    ...(ids.length ? [{ read: { ids, unread } }] : []),
  ];
}
