// Where a push or a link leads. React Native's `URL` is not whole, so this does without.

/**
 * @typedef {object} Destination
 * @property {"game" | "watch" | "invitation" | "join" | "friends" | "family" | "inbox" | "group" | "joinGroup" | "card"} screen
 * @property {string | null} id The game's, the invitation's, the child's or the group's id, or the invite, join or login code.
 * @property {string | null} playerId The profile that it is for.
 * @property {string | null} notificationId The inbox entry that it tells of.
 */

/** @type {Record<string, Destination["screen"]>} */
const SCREENS = {
  games: "game",
  watch: "watch",
  invitations: "invitation",
  join: "join",
  friends: "friends",
  family: "family",
  inbox: "inbox",
  groups: "group",
  "join-group": "joinGroup",
  card: "card",
};
const PLACE =
  /\/(?:(games|watch|invitations|join|family|groups|join-group|card)\/([\w-]+)|(friends|inbox))(?![\w-]|\/\w)/;

/**
 * Write the link by which people ask to join a group. Its code is after the #, so it is sent to no server and reaches no log.
 * @param {string} url The service's address.
 * @param {string} joinCode
 */
export const groupLink = (url, joinCode) => `${url.replace(/\/+$/, "")}/#/join-group/${joinCode}`;

/**
 * Write the link for the QR code on a pupil's login card. Its code is after the #, so it reaches no log.
 * @param {string} url The service's address.
 * @param {string} loginCode
 */
export const cardLink = (url, loginCode) => `${url.replace(/\/+$/, "")}/#/card/${loginCode}`;

/**
 * Say where an invite link, a group's link, a login card or the link of an alert leads. Gives null for any other address.
 * @param {string} url
 * @returns {Destination | null}
 */
export function routeLink(url) {
  const [, withId, id = null, alone] = PLACE.exec(url.trim()) ?? [];
  const asked = (/** @type {string} */ name) => new RegExp(`[?&]${name}=([\\w-]+)`).exec(url)?.[1] ?? null;
  const screen = SCREENS[withId ?? alone];
  return screen ? { screen, id, playerId: asked("as"), notificationId: asked("n") } : null;
}

/**
 * Say where a push leads, given its `data`. One for a screen of a later release leads to the inbox.
 * @param {Record<string, unknown>} data
 * @returns {Destination}
 */
export function routePush(data) {
  const text = (/** @type {string} */ name) => (typeof data[name] === "string" && data[name]) || null;
  const { screen, id } = routeLink(text("url") ?? "") ?? { screen: "inbox", id: null };
  return { screen, id, playerId: text("player_id"), notificationId: text("notification_id") };
}
