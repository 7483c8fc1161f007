// Where a push or a link leads, and which profile opens it. It does not use `URL`, which is incomplete in React Native.

/** @import { Profiles } from "./profiles.js" */
/** @import { Destination } from "./types.js" */

/** @type {Record<string, Destination["screen"]>} */
const SCREENS = {
  games: "game",
  watch: "watch",
  invitations: "invitation",
  join: "join",
  friends: "friends",
  family: "family",
  inbox: "inbox",
  account: "account",
  groups: "group",
  "join-group": "joinGroup",
  card: "card",
};
const PLACE =
  /\/(?:(games|watch|invitations|join|family|groups|join-group|card)\/([\w-]+)|(friends|inbox|account))(?![\w-]|\/\w)/;

/**
 * Write the link by which people ask to join a group. Its code is after the #, so it is sent to no server and reaches no log.
 * @param {string} url The service's address.
 * @param {string} joinCode
 */
export const groupLink = (url, joinCode) => `${url.replace(/\/+$/, "")}/#/join-group/${joinCode}`;

/**
 * Write the link for the QR code on a pupil's login card. Its code is after the #, so it reaches no log.
 * `?card` has the service mark the page so that the browser does not suggest its address later.
 * @param {string} url The service's address.
 * @param {string} loginCode
 */
export const cardLink = (url, loginCode) => `${url.replace(/\/+$/, "")}/?card#/card/${loginCode}`;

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
 * Say where a push leads, given its `data`. A push for an unknown screen leads to the inbox.
 * @param {Record<string, unknown>} data
 * @returns {Destination}
 */
export function routePush(data) {
  const text = (/** @type {string} */ name) => (typeof data[name] === "string" && data[name]) || null;
  const { screen, id, playerId } = routeLink(text("url") ?? "") ?? { screen: "inbox", id: null, playerId: null };
  // A guardian's alert about a waiting child opens as the child, whom only the link names.
  return { screen, id, playerId: playerId ?? text("player_id"), notificationId: text("notification_id") };
}

/**
 * Switch to the profile that a destination is for. If that is not allowed, return what is needed first.
 * @param {Profiles} profiles
 * @param {string | null} playerId Null means the current profile.
 * @param {boolean} grownUp Whether an adult has shown that they hold the device.
 * @returns {"signIn" | "grownUp" | null}
 */
export function switchProfileFor(profiles, playerId, grownUp) {
  profiles.handBack();
  const current = profiles.current();
  const wanted = playerId ? profiles.find(playerId) : current;
  if (!wanted) return "signIn";
  if (profiles.needsGrownUp(wanted.id) && !grownUp) return "grownUp";
  if (wanted !== current) profiles.switchTo(wanted.id);
  return null;
}
