// Where a tap on a push leads.
import type { NotificationKind } from "../generated/graphql.js";

/** A push's `data`. Every value is text. */
export type PushData = Partial<Record<string, string>>;

export interface Destination {
  screen: "game" | "invitation" | "friends" | "family" | "inbox";
  /** Of the game, the invitation or the child. */
  id?: string;
  /** The profile to switch to first, on a shared tablet. */
  playerId?: string;
  /** The inbox entry to mark read. */
  notificationId?: string;
}

// A kind that is added to the schema fails the build until it has a line here.
const SCREENS: Record<NotificationKind, Destination["screen"]> = {
  GAME_STARTED: "game",
  YOUR_TURN: "game",
  TURN_REMINDER: "game",
  TURN_MISSED: "game",
  GAME_OVER: "game",
  SEAT_AWAY: "game",
  GAME_EXPIRING: "game",
  OPPONENT_LEFT: "game",
  NUDGED: "game",
  INVITATION_DECLINED: "game",
  INVITED: "invitation",
  FRIEND_REQUEST: "friends",
  FRIEND_ACCEPTED: "friends",
  APPROVAL_NEEDED: "family",
  REMOVED_FROM_LOBBY: "inbox",
};
const ID_KEYS: PushData = { game: "game_id", invitation: "invitation_id", family: "child_id" };

/** A kind from a later server opens the inbox, whose entries bring their own words. */
export function routePush(data: PushData): Destination {
  const whose = { playerId: data.player_id, notificationId: data.notification_id };
  const screen = Object.entries(SCREENS).find(([kind]) => kind === data.kind)?.[1] ?? "inbox";
  const idKey = ID_KEYS[screen];
  if (!idKey) return { screen, ...whose };
  return data[idKey] ? { screen, id: data[idKey], ...whose } : { screen: "inbox", ...whose };
}
