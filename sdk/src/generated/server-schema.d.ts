// biome-ignore-all format: `make schemas` writes this file from docs/openapi-server.json.

/** A preset picture. Apps choose the artwork. */
export type Avatar = "CAT" | "DOG" | "RABBIT" | "KOALA" | "TURTLE" | "WHALE" | "UNICORN" | "DINOSAUR" | "BUTTERFLY" | "ROCKET" | "RAINBOW" | "STAR";
/** One thing that happened. It is also the body that a webhook is sent. */
export interface Event {
  /** The same in the feed, and in `webhook-id` at every try. */
  id: string;
  /** Such as `game.finished`. Skip types that you do not know. */
  type: string;
  /** When it happened. An event whose commit came late follows some with later times. */
  timestamp: string;
  /** Ids, seats and scores, as docs/studio.md lists them for each type. */
  data: { [name: string]: unknown };
}
/** What an event tells of. */
export type EventType = "player.created" | "player.deleted" | "player.merged" | "game.started" | "game.finished" | "game.cancelled" | "season.finished" | "report.filed";
/** One page of events. */
export interface Events {
  /** Oldest first. */
  items: Array<Event>;
  /** Send it as `cursor` for the next page. Null once you have caught up. */
  next: string | null;
  /** Where to resume. Store it once you have dealt with the items. */
  cursor: string;
}
/** A player with their private settings. */
export interface Me {
  /** The player's id. */
  id: string;
  /** Their name. Show it as text, never as markup. A stranger may get a made-up one. Empty once deleted. */
  display_name: string;
  /** Their picture. */
  avatar: Avatar;
  /** Decides who goes first. Never shown to another player. */
  birth_year: number | null;
  /** The language of alerts, as a tag such as `en` or `pt-br`. */
  language: string;
  /** The IANA zone in which quiet hours are read. */
  time_zone: string;
  /** Null for none. */
  quiet_hours: QuietHours | null;
  /** The end of the vacation that is under way, if one is. */
  vacation_until: string | null;
  /** What is left of this calendar year's allowance. */
  vacation_seconds_left: number;
  /** Whether the service plays my move when only one is legal. */
  play_forced_moves: boolean;
  /** Quote this to the operator, who can find the player by it. It opens nothing. */
  support_code: string;
  /** The name that I have for those who may not see the typed one. It stays in the language that I started with. */
  made_up_name: string;
  /** Whether those who know me may watch my games, if everyone else at the table lets them too. */
  friends_may_watch: boolean;
  /** For a pupil: the group that this profile belongs to. A pupil plays only there, and against bots. */
  pupil_of: string | null;
  /** A JSON object that only the studio's own server writes, such as what I have bought. */
  app_data: { [name: string]: unknown };
  /** Whether `display_name` is one of the suggested names. An account that a sign-in made starts with such a name. */
  name_is_made_up: boolean;
  /** What the studio's server has written for a whole family: mine, or for a child each guardian's, without saying whose. A guardian who reads about their child gets only their own. */
  family_data: Array<{ [name: string]: unknown }>;
}
/** What to set. Whatever is left out stays as it is. */
export interface PlayerInput {
  /** Up to 40 characters. A new player without one gets a made-up name. The same name again changes nothing. */
  display_name?: string | null;
  /** A child's year gives the player a young guest's protections. Null for none. */
  birth_year?: number | null;
  /** A tag such as `en` or `pt-br`. */
  language?: string | null;
  /** True vouches for an adult, who may then do what a confirmed address allows. */
  is_parent?: boolean | null;
  /** `Me.app_data`. PUT replaces it whole, and PATCH merges. At most 4,096 bytes of JSON. Null empties it. */
  app_data?: { [name: string]: unknown } | null;
  /** Like `app_data`, but the player's children get it too, in `Me.family_data`. */
  family_data?: { [name: string]: unknown } | null;
  /** An address that you have verified. It gets mail, and signs in as this player. Null removes their address. */
  email?: string | null;
  /** An IANA name such as `Europe/Paris`. */
  time_zone?: string | null;
}
/** A refusal, as RFC 9457 lays down. */
export interface Problem {
  /** Always about:blank. Use `code`. */
  type: string;
  /** The name of the HTTP status. */
  title: string;
  /** The HTTP status. */
  status: number;
  /** What went wrong, such as STALE_VERSION. Stable. */
  code: string;
  /** The cause, in English, for an app's maker. */
  detail: string;
  /** Why a request was refused, more finely than its code. For one that you do not know, go by the code. */
  reason: string;
  /** The reason's figures. */
  params: { [name: string]: unknown };
  /** The input at fault, if one is. */
  field?: string | null;
  /** Words for the player, in their language. */
  user_message: string;
  /** In a 401: `meta.service_id` of the service that refused. */
  service_id?: string;
}
/** The hours of each day in which a player's clocks stand still and no alert is sent. */
export interface QuietHours {
  /** Local time, as HH:MM. */
  start: string;
  /** Local time, as HH:MM. At most 14 hours after the start. */
  end: string;
}
/** A new token, and whose it is. */
export interface SignedIn {
  /** Send it as `Authorization: Bearer TOKEN`. It is shown only now, and lasts until it is revoked. */
  token: string;
  /** The player that it acts as. */
  player: Me;
}
/** A child whose guardian the player is. */
export interface StudioChild {
  /** The child's id, as events give it. */
  player_id: string;
  /** Their name. */
  display_name: string;
  /** Their picture. */
  avatar: Avatar;
}
/** A game, as its newest event tells of it. */
export interface StudioGame {
  /** The game's id. */
  game_id: string;
  /** `game.started` while it is being played, and then `game.finished` or `game.cancelled`. */
  type: string;
  /** When it was dealt, or when it ended. */
  timestamp: string;
  /** The same as in an event of that type. */
  data: { [name: string]: unknown };
}
/** One page of games. */
export interface StudioGames {
  /** The most recently dealt first. */
  items: Array<StudioGame>;
  /** Send it as `cursor` for the next page. Null on the last. */
  next: string | null;
}
/** A player whom the studio knows by an id of its own. */
export interface StudioPlayer {
  /** The player, as they see themselves. */
  player: Me;
  /** The studio's id. */
  external_id: string;
  /** Whether the studio has vouched for them. */
  is_parent: boolean;
  /** Their confirmed address, whether the studio gave it or they did. */
  email: string | null;
  /** Their children, the oldest profile first. */
  children: Array<StudioChild>;
}
/** Who is on the device now. */
export interface TokenInput {
  /** If it is a guest's, their games come along, and it stops working. */
  guest_token?: string | null;
}
/** An address that events are posted to. */
export interface Webhook {
  /** The webhook's id. */
  id: string;
  /** Where they go. */
  url: string;
  /** The types that it gets. Null for all. */
  types: Array<string> | null;
  /** When it was made. */
  created_at: string;
  /** The first failure since its last success. Null while all is well. */
  failing_since: string | null;
  /** Whether it gets nothing, because it answered 410 or failed for a week. Posting it again turns it on. */
  disabled: boolean;
}
/** Where to post events. */
export interface WebhookInput {
  /** HTTPS and public, unless its host is in OHNO_WEBHOOK_PRIVATE_HOSTS. */
  url: string;
  /** Leave it out for all, those of later releases too. */
  types?: Array<EventType> | null;
}
/** A webhook, with what its receiver needs. */
export interface WebhookWithSecret {
  /** The webhook's id. */
  id: string;
  /** Where they go. */
  url: string;
  /** The types that it gets. Null for all. */
  types: Array<string> | null;
  /** When it was made. */
  created_at: string;
  /** The first failure since its last success. Null while all is well. */
  failing_since: string | null;
  /** Whether it gets nothing, because it answered 410 or failed for a week. Posting it again turns it on. */
  disabled: boolean;
  /** Give it to a Standard Webhooks library, which checks each post with it. */
  secret: string;
}
/** All the webhooks. */
export interface Webhooks {
  /** Oldest first. */
  items: Array<Webhook>;
  /** Always null. */
  next: string | null;
}
