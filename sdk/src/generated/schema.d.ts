// biome-ignore-all format: `make schemas` writes this file from docs/schema.graphql.

import type { AppType } from "../app-types.js";

/** The kinds of refusal that the service gives. */
export type RefusalCode = "APP_TOO_OLD" | "CONFLICT" | "FORBIDDEN" | "GAME_FULL" | "GAME_NOT_ACTIVE" | "GAME_NOT_OVER" | "IDEMPOTENCY_KEY_REUSED" | "ILLEGAL_MOVE" | "INTERNAL" | "INVALID_INPUT" | "MALFORMED" | "METHOD_NOT_ALLOWED" | "NOT_FOUND" | "NOT_YOUR_TURN" | "RATE_LIMITED" | "STALE_VERSION" | "TOO_LARGE" | "TOO_MANY_GAMES" | "UNAUTHENTICATED" | "UNAVAILABLE";
/** How I sign in, and what I may do. */
export interface Account {
  /** The confirmed address. Null if there is none, and always for a child. */
  email: string | null;
  /** The providers that I can sign in with. */
  providers: Array<Provider>;
  /** Whether this device's token is the only way in, so that losing it loses my games. */
  isGuest: boolean;
  /** Whether a parent runs this profile. */
  isChild: boolean;
  /** Whether I can be matched with people who have no invite code. */
  mayMeetStrangers: boolean;
  /** Whether I can appear in public lists. */
  mayBeListed: boolean;
  /** Whether I am a child, or a guest whose birth year says under 13. */
  isMinor: boolean;
  /** Whether I have confirmed an address, or the studio has vouched for me. Adding a child needs one of them. */
  isConfirmed: boolean;
  /** Whether nothing shows that I am an adult. If so, ask my birth year before my first game with strangers. */
  needsBirthYear: boolean;
  /** The moves to a new address that support has begun in my family, and that I can stop. Usually there are none. */
  addressMoves: Array<AddressMove>;
}
/** One change at the table. */
export interface Action {
  /** Counts from 1, without gaps. */
  number: number;
  /** The seat that acted. Null before the deal, and for what no seat did. */
  seat: number | null;
  /** Who made it happen. */
  by: PlayedBy;
  /** Null when it is no move. */
  move: Move | null;
  /** What happened, in order, cut down to what my seat may know. Skip kinds that you do not know. */
  events: Array<Event>;
  /** When it happened. */
  createdAt: string;
}
/** A request to support to move an account to a new email address. Warn of it, and offer to stop it. */
export interface AddressMove {
  /** Whose account it is: mine, my guardian's, or that of another guardian of my child. */
  player: Player;
  /** The new address. Null unless the account is mine. */
  newEmail: string | null;
  /** From when the new address can take the account. Null until the old address has been told. */
  readyAt: string | null;
}
/** Whether one kind of notification is sent on one channel. The inbox gets every kind. */
export interface AlertPreference {
  /** The kind of notification. */
  kind: NotificationKind;
  /** The channel. */
  channel: Channel;
  /** Whether it is sent. */
  enabled: boolean;
}
/** One change to my preferences. */
export interface AlertPreferenceInput {
  /** Left out, every kind. */
  kind?: NotificationKind | null;
  /** Left out, every channel. */
  channel?: Channel | null;
  /** Whether to send it. Null restores the default. */
  enabled?: boolean | null;
}
/** The Caller asked a seat for a kind. */
export interface Asked {
  /** Which kind this is. */
  kind: "ASKED";
  /** The Caller. */
  seat: number;
  /** Who was asked. */
  targetSeat: number;
  /** The kind asked for. */
  card: Card;
}
/** A preset picture. Apps choose the artwork. */
export type Avatar = "CAT" | "DOG" | "RABBIT" | "KOALA" | "TURTLE" | "WHALE" | "UNICORN" | "DINOSAUR" | "BUTTERFLY" | "ROCKET" | "RAINBOW" | "STAR";
/** How well a bot plays. */
export type BotLevel = "EASY" | "NORMAL" | "EXPERT";
/** Why a game was cancelled. */
export type CancelReason = "HOST_LEFT" | "NOBODY_LEFT" | "EXPIRED" | "BY_STAFF" | "CALLED_OFF";
/** The game ended with no result. */
export interface Cancelled {
  /** Which kind this is. */
  kind: "CANCELLED";
  /** Why. */
  reason: CancelReason;
}
/** One of the twelve kinds, or an Oh NO! card. */
export type Card = "BEAR" | "ELEPHANT" | "FOX" | "FROG" | "GIRAFFE" | "LION" | "MONKEY" | "OWL" | "PANDA" | "PENGUIN" | "TIGER" | "ZEBRA" | "OH_NO";
/** Four of a kind, face up on the table. */
export interface CardSet {
  /** Its kind. */
  card: Card;
  /** Whether an Oh NO! card lies on it, which takes its point away. */
  covered: boolean;
}
/** A way of reaching a player: one of four push services, or mail. */
export type Channel = "FCM" | "APNS" | "EXPO" | "WEB_PUSH" | "EMAIL";
/** Something that a watcher said to a table. It is no action, so it never changes the game's version. */
export interface Cheer {
  /** The cheer's id. */
  id: string;
  /** The game. */
  gameId: string;
  /** The watcher. */
  player: Player;
  /** What they said. */
  emote: Emote;
  /** When. */
  createdAt: string;
}
/** A child, as a guardian sees them. */
export interface Child {
  /** Their profile and settings. */
  player: Me;
  /** Whether they can be signed in at all. */
  mayPlay: boolean;
  /** Whether they can be matched with people who have no invite code. */
  mayMeetStrangers: boolean;
  /** Whether they can appear in public lists. */
  mayBeListed: boolean;
  /** Whether their reminders are mailed to me. */
  mailReminders: boolean;
  /** Their guardians, the first one first. */
  guardians: Array<Guardian>;
  /** Who has said no to which consent. */
  vetoes: Array<Veto>;
  /** Whether I am told when a game of theirs ends. */
  tellMeOfGameEnds: boolean;
  /** How many of their friendships wait for a guardian. */
  approvalsWaiting: number;
  /** Whether I am told when a game waits for them, and no push or mail can reach them. */
  tellMeOfTurns: boolean;
}
/** What a guardian has done for a child. One that ends in ON or OFF is their yes or no to that kind of consent. */
export type ChildChange = "PLAY_ON" | "PLAY_OFF" | "STRANGERS_ON" | "STRANGERS_OFF" | "PUBLIC_LISTS_ON" | "PUBLIC_LISTS_OFF" | "PUSHES_ON" | "PUSHES_OFF" | "MAIL_ON" | "MAIL_OFF" | "WATCHERS_ON" | "WATCHERS_OFF" | "BLOCKED" | "UNBLOCKED" | "FRIEND_APPROVED" | "FRIEND_REMOVED" | "PROFILE" | "BIRTH_YEAR" | "QUIET_HOURS" | "SETTINGS" | "DEVICE_PAIRED" | "DEVICE_SIGNED_OUT" | "GAME_RESIGNED" | "LEFT_GROUP";
/** A child's game, without their cards: the parent may be sitting at the same table. */
export interface ChildGame {
  /** The game's id. */
  id: string;
  /** Where the game stands. */
  status: GameStatus;
  /** The child's seat. */
  childSeat: number;
  /** Whose turn it is. Null unless ACTIVE. */
  callerSeat: number | null;
  /** When the Caller's time runs out. Null when no clock runs. */
  deadline: string | null;
  /** The child and their opponents. */
  seats: Array<Seat>;
  /** Null unless FINISHED. */
  result: Result | null;
  /** When the game was made. */
  createdAt: string;
}
/** One page of a list. */
export interface ChildGameConnection {
  /** The items. */
  nodes: Array<ChildGame>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** All that a parent looks after. Each list holds the newest 200. */
export interface ChildOverview {
  /** The child, with their settings and consents. */
  child: Child;
  /** Friend requests, from the child or to them, that I can approve or remove. */
  waitingForApproval: Array<Friend>;
  /** Their friends, and requests that wait for the other side. */
  friends: Array<Friend>;
  /** Whom they have blocked, or I for them. */
  blocks: Array<Player>;
  /** Of their running games, and those of the last 90 days. */
  recentOpponents: Array<Opponent>;
  /** Where they are signed in. */
  devices: Array<Device>;
  /** Whoever else they know through an invite code, share a lobby with or are invited by, and have not blocked. */
  othersMet: Array<Player>;
  /** Which guardian made which of `blocks`. A block that is not here is the child's own. */
  guardiansBlocks: Array<GuardiansBlock>;
  /** The running games that they still share with someone whom they have blocked. I can end each for them. */
  gamesWithTheBlocked: Array<ChildGame>;
}
/** The same answer for any address, known or not. */
export interface CodeSent {
  /** How long the code is. */
  digits: number;
  /** How long it lasts. Asking again in that time mails the same code, and starts the time afresh. */
  expiresInSeconds: number;
}
/** One thing that a guardian agreed to. */
export interface Consent {
  /** What was agreed to. */
  kind: ConsentKind;
  /** For PUSHES: the device. */
  deviceId: string | null;
  /** When it was given. */
  givenAt: string;
  /** When it was withdrawn. Null while it stands. */
  withdrawnAt: string | null;
  /** The guardian who gave it. Null in a record from before release 1.3.0. */
  givenById: string | null;
  /** The guardian who withdrew it. Null while it stands, and in a record from before release 1.3.0. */
  withdrawnById: string | null;
}
/** One page of a list. */
export interface ConsentConnection {
  /** The items. */
  nodes: Array<Consent>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** What a parent can agree to: that the child may PLAY at all, meet STRANGERS, appear in PUBLIC_LISTS, get PUSHES on one device, have their reminders sent by MAIL to their guardians, and have friends as WATCHERS. */
export type ConsentKind = "PLAY" | "STRANGERS" | "PUBLIC_LISTS" | "PUSHES" | "MAIL" | "WATCHERS";
/** One thing that an action would do, if it were done now. */
export interface Consequence {
  /** What happens. */
  effect: Effect;
  /** The same as a sentence, in the request's language. It holds names, so show it as text. */
  text: string;
  /** To whom it happens. */
  players: Array<Player>;
  /** Their opponents, friend or guardians, where the effect has any. */
  others: Array<Player>;
  /** The group that it happens to or in, if any. */
  groupName: string | null;
  /** For SIGNED_OUT, on how many devices. Otherwise 0. */
  deviceCount: number;
  /** For CONSENT_WITHDRAWN, which one. */
  consent: ConsentKind | null;
}
/** The seats got their final numbers, and the cards were dealt. */
export interface Dealt {
  /** Which kind this is. */
  kind: "DEALT";
  /** For each seat, the provisional number that it had before the deal. */
  order: Array<number>;
  /** Cards left in the pile. */
  pileCount: number;
  /** The hash that binds the service to this shuffle. */
  commitment: string;
}
/** Each is the write of the same name. WITHDRAW_PLAY is a guardian's no to the consent PLAY. */
export type DestructiveAction = "DELETE_ME" | "DELETE_CHILD" | "REMOVE_GUARDIAN" | "WITHDRAW_PLAY" | "REMOVE_MEMBER" | "DELETE_GROUP" | "NEW_LOGIN_CODE" | "END_ROUND" | "CANCEL_SEASON" | "REMOVE_FRIEND" | "BLOCK_PLAYER";
/** One sign-in of one player. */
export interface Device {
  /** The device's id. */
  id: string;
  /** Who is signed in: I, a child of mine, or a visitor. */
  playerId: string;
  /** Whether this request came from it. */
  current: boolean;
  /** Its last `X-App-Version` header. Empty if it has sent none. */
  appVersion: string;
  /** Whether it may get pushes. A child's device needs the parent's approval. */
  pushesAllowed: boolean;
  /** When it signed in. */
  createdAt: string;
  /** When it was last used, to the hour. */
  lastSeenAt: string;
  /** What the app calls it. Show it as text. Null for a child on a grown-up's device, whose own sign-in has it. */
  name: string | null;
  /** As the app gave it. */
  platform: Platform | null;
  /** The same for all the sign-ins on one device. Null if the app has sent no `installation_id`. */
  installation: string | null;
  /** Set for a guest who was made on this device and has played with my family. Signing it out whole ends this too. */
  visitor: Player | null;
}
/** One page of a list. */
export interface DeviceConnection {
  /** The items. */
  nodes: Array<Device>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** A Caller with no other move drew a card. */
export interface Drew {
  /** Which kind this is. */
  kind: "DREW";
  /** The Caller. */
  seat: number;
  /** The card. Null unless it is yours. */
  drawn: Card | null;
}
/** What happens. More kinds may be added, so show a consequence's `text` for one that you do not know. */
export type Effect = "DELETED" | "GUARDIANS_LOSE_CHILD" | "CHILD_STAYS" | "SIGNED_OUT" | "TOLD_TO_PAIR" | "CONSENT_WITHDRAWN" | "FRIENDSHIP_ENDED" | "GROUP_DELETED" | "GROUP_LEFT" | "NEW_ORGANISER" | "SEASON_CANCELLED" | "SEASON_FINISHED" | "GAME_RESIGNED" | "GAME_CALLED_OFF" | "GAME_PLAYED_OUT" | "LOBBY_CANCELLED" | "LOBBY_LEFT" | "NEW_INVITE_CODE";
/** All that players can say to each other. */
export type Emote = "HELLO" | "WELL_PLAYED" | "OH_NO" | "LAUGH" | "WOW" | "THANKS" | "LOVE" | "GOOD_GAME";
/** Why a game finished. */
export type EndReason = "HAND_EMPTY" | "PILE_EMPTY" | "RESIGNED";
/** Entries of my inbox that have been read, on any device, or dealt with. */
export interface EntriesRead {
  /** Null for all that came before this update. */
  ids: Array<string> | null;
  /** How many are unread now. */
  unread: number;
}
/** Something that happened. Skip types that you do not know. */
export type Event = Joined | Left | Dealt | HandDealt | TurnStarted | Asked | HandedOver | WentWild | Drew | SetLaid | SetCovered | SeatChanged | Finished | Cancelled;
/** The game finished. */
export interface Finished {
  /** Which kind this is. */
  kind: "FINISHED";
  /** The scores, the winner and any tie-break. */
  result: Result;
}
/** A friend, or someone who may become one. */
export interface Friend {
  /** The other player. */
  player: Player;
  /** Where it stands. WAITING_FOR_THEM covers their parent too, so that it gives no age away. */
  status: FriendStatus;
  /** When it was asked for. */
  createdAt: string;
  /** Whether the name is the one that strangers see, and not the one that was typed. */
  nameIsMadeUp: boolean;
  /** For a request: how the two met. Null once they are friends. */
  met: Meeting | null;
}
/** What to give someone so that they can ask to be my friend. */
export interface FriendCode {
  /** Ten characters. Letter case, spaces and dashes do not matter. */
  code: string;
}
/** One page of a list. */
export interface FriendConnection {
  /** The items. */
  nodes: Array<Friend>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** FRIENDS, or whom the friendship is waiting for. */
export type FriendStatus = "FRIENDS" | "WAITING_FOR_ME" | "WAITING_FOR_MY_PARENT" | "WAITING_FOR_THEM";
/** A game, as my seat sees it. */
export interface Game {
  /** The game's id. */
  id: string;
  /** Where the game stands. */
  status: GameStatus;
  /** The number of the last action. Send it with a move. */
  version: number;
  /** Lets others join. Null once dealt or over, in a rematch, and in a game that the service fills. */
  inviteCode: string | null;
  /** A link to share that holds the invite code. */
  inviteUrl: string | null;
  /** The player who made the game. Null in a game that the service fills. */
  hostId: string | null;
  /** How many seats there are, filled or not. */
  seatCount: number;
  /** Whether it is dealt as soon as it is full. */
  autoStart: boolean;
  /** The house rules. */
  rules: Rules;
  /** The version of the rules that it was dealt under. Null before the deal. */
  rulesVersion: number | null;
  /** The time for each move. Null for no clock. */
  turnSeconds: number | null;
  /** My seat. Null only in the answer to leaving. */
  mySeat: number | null;
  /** Whether the game is waiting for my move. */
  myTurn: boolean;
  /** Whose turn it is. Null unless ACTIVE. */
  callerSeat: number | null;
  /** Whether the Caller is going on after a move, and so may no longer play an Oh NO! card. */
  midTurn: boolean;
  /** When the Caller's time runs out, with every known pause counted in. Null when no clock runs. */
  deadline: string | null;
  /** When the Caller's clock starts again, if it stands still now. */
  pausedUntil: string | null;
  /** When a lobby, or a game with no clock, is cancelled if nothing happens. */
  expiresAt: string | null;
  /** Cards left in the pile. 0 before the deal. */
  pileCount: number;
  /** My cards, sorted. */
  hand: Array<Card>;
  /** Empty unless it is my turn. */
  legalMoves: Array<Move>;
  /** What is left of my plan. Nobody else sees it. */
  plan: Array<Move>;
  /** The last action that I have seen, where the recap starts. */
  seenVersion: number;
  /** The filled seats, in order. */
  seats: Array<Seat>;
  /** The hash that binds the service to its shuffle. Null before the deal. */
  commitment: string | null;
  /** Null unless FINISHED. */
  result: Result | null;
  /** Null unless CANCELLED. */
  cancelReason: CancelReason | null;
  /** Whether the service brought these players together. */
  amongStrangers: boolean;
  /** Whether it counts towards ratings. */
  rated: boolean;
  /** Whether I have turned off its reactions and nudges. */
  muted: boolean;
  /** The rematch that someone has asked for, if anyone has. */
  rematchId: string | null;
  /** When the game was made. */
  createdAt: string;
  /** Whether quiet hours and vacations stop its clock. Not among strangers with turns under an hour. */
  pausesAllowed: boolean;
  /** The next time before the deadline that the Caller's clock will stop. No update is sent when it does. */
  nextPause: Pause | null;
  /** Whether sure moves are played ahead of my plan. */
  sureMovesFirst: boolean;
  /** Rises with a move, a name, a clock or my plan, but not as a pause starts or ends. Keep a stored copy only if its revision is higher: an equal one must be replaced. */
  revision: number;
  /** When it last changed in a way that everyone at the table can see. */
  updatedAt: string;
  /** When it finished or was cancelled. Null until then. */
  endedAt: string | null;
  /** The season whose round it is part of, if any. */
  seasonId: string | null;
}
/** One page of a list. */
export interface GameConnection {
  /** The items. */
  nodes: Array<Game>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** What every event has, also one of a type that you do not know. */
export type GameEvent = Asked | Cancelled | Dealt | Drew | Finished | HandDealt | HandedOver | Joined | Left | SeatChanged | SetCovered | SetLaid | TurnStarted | WentWild;
/** URGENT puts my turn first, so a game can change places between two pages. CREATED is newest first, and stays. */
export type GameOrder = "URGENT" | "CREATED";
/** WAITING for the deal, ACTIVE, FINISHED with a result, or CANCELLED without one. */
export type GameStatus = "WAITING" | "ACTIVE" | "FINISHED" | "CANCELLED";
/** A family across households, a class or a club. Its members know each other for as long as both are members. */
export interface Group {
  /** The group's id. */
  id: string;
  /** Show it as text. It is a made-up one if I have blocked whoever typed it. */
  name: string;
  /** Lets others ask to join. Null unless I am an organiser. */
  joinCode: string | null;
  /** Mine. Null if only a child of mine is in it. */
  role: GroupRole | null;
  /** JOINED once I, or a child of mine, have been let in. */
  status: MemberStatus;
  /** My children who are in it, or whom I have asked to enter. */
  childIds: Array<string>;
  /** How many have joined, pupils included. */
  memberCount: number;
  /** How many of those are pupils. */
  pupilCount: number;
  /** How many wait to be let in. 0 unless I am an organiser. */
  askedCount: number;
  /** When it was made. */
  createdAt: string;
}
/** One page of a list. */
export interface GroupConnection {
  /** The items. */
  nodes: Array<Group>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** Whom a join code would bring me, or my child, together with. */
export interface GroupPreview {
  /** The group's name. Show it as text. */
  name: string;
  /** Its adults, the organisers first. */
  adults: Array<Player>;
  /** How many children are in it. */
  childCount: number;
}
/** An ORGANISER runs the group. A PUPIL is a child's profile that belongs to it. Anyone else is a MEMBER. */
export type GroupRole = "ORGANISER" | "MEMBER" | "PUPIL";
/** One of a child's guardians. Nothing more is shown of another. */
export interface Guardian {
  /** Their name and picture. */
  player: Player;
  /** Whether they are the first guardian, who alone removes another or deletes the child. */
  first: boolean;
}
/** What to give the adult who is to become a guardian. */
export interface GuardianCode {
  /** Ten characters. It works once, and only for the adult whom it was made for. */
  code: string;
  /** When it stops working. */
  expiresAt: string;
}
/** A block that a guardian made for a child. Only that guardian can undo it. */
export interface GuardiansBlock {
  /** Who is blocked. */
  playerId: string;
  /** Who made the block. It may be me. */
  guardianId: string;
}
/** A seat got its opening hand. */
export interface HandDealt {
  /** Which kind this is. */
  kind: "HAND_DEALT";
  /** Whose hand. */
  seat: number;
  /** How many cards. */
  count: number;
  /** The cards. Null unless the hand is yours. */
  cards: Array<Card> | null;
}
/** The seat that was asked gave all its cards of that kind to the Caller. */
export interface HandedOver {
  /** Which kind this is. */
  kind: "HANDED_OVER";
  /** The giver. */
  fromSeat: number;
  /** The Caller. */
  toSeat: number;
  /** The kind. */
  card: Card;
  /** How many changed hands. */
  count: number;
}
/** My results in the finished games that I shared with one player. */
export interface HeadToHead {
  /** The other player. */
  player: Player;
  /** Games that we finished together. */
  games: number;
  /** How many of them I won. */
  myWins: number;
  /** How many of them they won. */
  theirWins: number;
  /** When the last one ended. */
  lastPlayedAt: string;
}
/** One page of a list. */
export interface HeadToHeadConnection {
  /** The items. */
  nodes: Array<HeadToHead>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** A good move, worked out from your own cards and what you saw happen. */
export interface Hint {
  /** The move. */
  move: Move;
  /** Why. */
  reason: HintReason;
}
/** What to say about a hinted move. COMPLETES_SET: `seat` certainly holds the last `count` of `card`. KNOWN_TO_HOLD: `seat` certainly holds at least `count` of `card`. NEARLY_A_SET: you hold `count` (three) of `card`, and `seat` may have the last. WORTH_A_TRY: you hold `count` of `card`, and `seat` may have some. GO_WILD: `seat` has no `card`, so you will draw; you hold `count` of it. KEEPS_SECRETS: as GO_WILD, and you have asked for `card` before, so asking names no new kind in your hand. SHED_OH_NO: covering the `card` set of `seat` takes its point, and sheds one of your `count` Oh NO! cards. ONLY_MOVE: you can only draw. */
export type HintCode = "COMPLETES_SET" | "KNOWN_TO_HOLD" | "NEARLY_A_SET" | "WORTH_A_TRY" | "GO_WILD" | "KEEPS_SECRETS" | "SHED_OH_NO" | "ONLY_MOVE";
/** Why a move is good, as a code and its parameters for an app to put into words. */
export interface HintReason {
  /** What to say. */
  code: HintCode;
  /** The other seat that it is about. Null for ONLY_MOVE. */
  seat: number | null;
  /** The kind that it is about. Null for ONLY_MOVE. */
  card: Card | null;
  /** A number of cards; the code says which. Null for ONLY_MOVE. */
  count: number | null;
}
/** What an app shows when it opens. */
export interface Home {
  /** Changes whenever anything here does. */
  etag: string;
  /** How many games are waiting for my move. */
  badge: number;
  /** How many entries of the inbox are unread. */
  unreadNotifications: number;
  /** How many unfinished games I have. */
  unfinishedGames: number;
  /** The 50 most urgent of them, my turn first. */
  games: Array<Game>;
  /** The newest 50 that have come since I last marked their game seen. */
  unseenReactions: Array<Reaction>;
  /** The newest 50 cheers from watchers that have come since I last marked their game seen. */
  unseenCheers: Array<Cheer>;
}
/** An invitation to a game. It holds no seat: the first to come get them. */
export interface Invitation {
  /** The invitation's id. */
  id: string;
  /** The game. */
  gameId: string;
  /** Who sent it. */
  inviter: Player;
  /** Who it is for. */
  invitee: Player;
  /** Where it stands. */
  status: InvitationStatus;
  /** Whether the game is a rematch. */
  isRematch: boolean;
  /** The size of the table. */
  seatCount: number;
  /** The time for each move. Null for no clock. */
  turnSeconds: number | null;
  /** It stays until then, unless the game is dealt or cancelled first. Null once that has happened. */
  expiresAt: string | null;
}
/** One page of a list. */
export interface InvitationConnection {
  /** The items. */
  nodes: Array<Invitation>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** Where an invitation stands. REMOVED: the host has taken the player out of the lobby. */
export type InvitationStatus = "OPEN" | "ACCEPTED" | "DECLINED" | "WITHDRAWN" | "REMOVED";
/** A person or a bot took the next free seat, before the deal. */
export interface Joined {
  /** Which kind this is. */
  kind: "JOINED";
  /** The person. Null for a bot. */
  playerId: string | null;
  /** The bot's level. Null for a person. */
  bot: BotLevel | null;
}
/** What you can know for certain about another hand, from your own cards and what you saw happen. */
export interface KnownHand {
  /** Whose hand. */
  seat: number;
  /** Cards that it certainly holds, once for each copy. It may hold more of the same. */
  holds: Array<Card>;
  /** Cards of which it certainly holds none. Kinds that are laid as sets, or are not in the pack, are left out. */
  lacks: Array<Card>;
  /** How many of its cards are not in `holds`. */
  unknownCount: number;
}
/** A person gave up their seat before the deal. Later seats move up by one. */
export interface Left {
  /** Which kind this is. */
  kind: "LEFT";
  /** The person. For a bot that the host took out, its seat's id. */
  playerId: string | null;
}
/** Input past any of these is refused. */
export interface Limits {
  /** The smallest table. */
  minSeats: number;
  /** The largest table. */
  maxSeats: number;
  /** The shortest clock. */
  minTurnSeconds: number;
  /** The longest clock. */
  maxTurnSeconds: number;
  /** For each player. */
  maxUnfinishedGames: number;
  /** In one plan. */
  maxPlanMoves: number;
  /** In characters as people count them. */
  maxNameLength: number;
  /** In each day. */
  maxQuietHours: number;
  /** For each player. */
  vacationDaysPerYear: number;
  /** Items in one page of a list. */
  maxPageSize: number;
  /** In one request or WebSocket message. */
  maxBodyBytes: number;
  /** Subscriptions and event streams that one player may have open. */
  maxStreams: number;
  /** Nested fields in a GraphQL document. */
  maxQueryDepth: number;
  /** Aliases in a GraphQL document. */
  maxQueryAliases: number;
  /** Tokens in a GraphQL document. */
  maxQueryTokens: number;
  /** Fields in a GraphQL operation, each counted once for every item of the lists around it. */
  maxQueryCost: number;
  /** In one group, pupils included. */
  maxGroupMembers: number;
  /** That one player is in, or has asked to join. */
  maxGroups: number;
  /** In one season. */
  maxSeasonRounds: number;
}
/** The addresses of the operator's pages. Each is null until it is set. */
export interface Links {
  /** The privacy policy. */
  privacy: string | null;
  /** The terms of use. */
  terms: string | null;
  /** Where to get help. */
  support: string | null;
}
/** What a pupil signs in with. */
export interface LoginCard {
  /** The pupil. */
  player: Player;
  /** Twenty characters, for pairing a device any number of times. Keep it out of URLs, except in the fragment. */
  loginCode: string;
}
/** The house rules that a matched game can have. */
export interface MatchRulesInput {
  /** Whether to play the quick game, with others who asked for that. It cannot be rated. */
  quick?: boolean;
}
/** A player with their private settings. */
export interface Me {
  /** The player's id. */
  id: string;
  /** Their name. Show it as text, never as markup. A stranger may get a made-up one. Empty once deleted. */
  displayName: string;
  /** Their picture. */
  avatar: Avatar;
  /** Decides who goes first. Never shown to another player. */
  birthYear: number | null;
  /** The language of alerts, as a tag such as `en` or `pt-br`. */
  language: string;
  /** The IANA zone in which quiet hours are read. */
  timeZone: string;
  /** Null for none. */
  quietHours: QuietHours | null;
  /** The end of the vacation that is under way, if one is. */
  vacationUntil: string | null;
  /** What is left of this calendar year's allowance. */
  vacationSecondsLeft: number;
  /** Whether the service plays my move when only one is legal. */
  playForcedMoves: boolean;
  /** Quote this to the operator, who can find the player by it. It opens nothing. */
  supportCode: string;
  /** The name that I have for those who may not see the typed one. It stays in the language that I started with. */
  madeUpName: string;
  /** Whether those who know me may watch my games, if everyone else at the table lets them too. */
  friendsMayWatch: boolean;
  /** For a pupil: the group that this profile belongs to. A pupil plays only there, and against bots. */
  pupilOf: string | null;
  /** A JSON object that only the studio's own server writes, such as what I have bought. */
  appData: AppType<"appData">;
  /** Whether `display_name` is one of the suggested names. An account that a sign-in made starts with such a name. */
  nameIsMadeUp: boolean;
  /** What the studio's server has written for a whole family: mine, or for a child each guardian's, without saying whose. A guardian who reads about their child gets only their own. */
  familyData: Array<AppType<"familyData">>;
  /** Me as a `Player`, so that a cache has one name. */
  player: Player;
}
/** How two players met: as FAMILY, at a table through an INVITE_CODE, in a GROUP, only by a FRIEND_CODE, or AS_STRANGERS in a game. */
export type Meeting = "FAMILY" | "INVITE_CODE" | "GROUP" | "FRIEND_CODE" | "AS_STRANGERS";
/** Someone who is in a group, or has asked to be. */
export interface Member {
  /** Who it is. */
  player: Player;
  /** What they are there. */
  role: GroupRole;
  /** Whether they have been let in. */
  status: MemberStatus;
  /** Whether it is a child's profile, or a pupil's. */
  isChild: boolean;
  /** When they were let in, or else when they asked. */
  since: string;
  /** How many players a pupil has blocked. 0 unless I am an organiser, who can list and undo those blocks. */
  blockCount: number;
  /** False for a pupil who has never used their card. It is always true unless I am an organiser. */
  signedIn: boolean;
  /** Whether they could be an organiser: an adult member with a confirmed address. False unless I am one. */
  mayOrganise: boolean;
}
/** One page of a list. */
export interface MemberConnection {
  /** The items. */
  nodes: Array<Member>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** ASKED until an organiser approves, and then JOINED. */
export type MemberStatus = "ASKED" | "JOINED";
/** Facts about this server. */
export interface Meta {
  /** Count down to a deadline from this, not from the phone's clock. */
  serverTime: string;
  /** The server's version. */
  version: string;
  /** The oldest app version still served. An older app should ask to be updated. Null for any. */
  minAppVersion: string | null;
  /** A message from the operator, to be shown as text. */
  maintenanceNotice: string | null;
  /** Whether this server is a sandbox for tests, where decks can be chosen. */
  sandbox: boolean;
  /** The limits. */
  limits: Limits;
  /** A random id that is made with the database. Store it with each token: a 401 carries it too. */
  serviceId: string;
  /** Each platform's oldest version and store link. */
  platforms: Array<PlatformApp>;
  /** The operator's pages, which an app should link to. */
  links: Links;
  /** A JSON object that the operator sets, such as which features are on. */
  appConfig: AppType<"appConfig">;
  /** False on a server where nobody meets a stranger. An app should then hide matchmaking and the leaderboard. */
  strangers: boolean;
}
/** One move. */
export interface Move {
  /** What to do. */
  type: MoveType;
  /** The seat to ask, or the owner of the set to cover. Null for DRAW. */
  targetSeat: number | null;
  /** The kind to ask for, or the kind of the set to cover. Null for DRAW. */
  card: Card | null;
}
/** One move. */
export interface MoveInput {
  /** What to do. */
  type: MoveType;
  /** The seat to ask, or the set's owner. */
  targetSeat?: number | null;
  /** The kind to ask for, or the set's kind. */
  card?: Card | null;
}
/** ASK a seat for a kind, put an OH_NO card on a set, or DRAW when nothing else is legal. */
export type MoveType = "ASK" | "OH_NO" | "DRAW";
/** Names that tell nothing about anyone. */
export interface NameSuggestions {
  /** Different ones each time. A child may take any of them without a parent. */
  names: Array<string>;
}
/** Changes to things that are no part of the copy. */
export interface News {
  /** Groups whose name, members, season or round has changed. Read again what you show of them: they may be gone. */
  groupIds: Array<string>;
  /** I, or children of mine, who have lost a friend or a friend request. Read their friends again. */
  friendsOfIds: Array<string>;
  /** Stickers that I have just earned. */
  stickers: Array<Sticker>;
  /** How I sign in. It comes whenever `me` does, which covers `is_guest`, `is_child` and `is_minor`. */
  account: Account | null;
  /** Children of mine whose devices, consents or contacts have changed. Read again what you show of them. */
  childIds: Array<string>;
  /** Whether a game has come into or left the list of those that I may watch, or has ended. Read it again. */
  watchable: boolean;
}
/** What `node` can find. */
export type Node = Game | Player;
/** The operator's notice, which has changed. */
export interface Notice {
  /** Show it as text. Null when it has been taken down. */
  text: string | null;
}
/** One entry of the inbox. */
export interface Notification {
  /** The entry's id. */
  id: string;
  /** What it is about. */
  kind: NotificationKind;
  /** The game that it is about, if any. */
  gameId: string | null;
  /** When it was written. */
  createdAt: string;
  /** Whether it has been marked read, or has been dealt with. */
  read: boolean;
  /** The player who caused it, if one did. */
  actor: Player | null;
  /** The invitation that it is about, if any. */
  invitationId: string | null;
  /** For a parent: the child whom it is about. */
  childId: string | null;
  /** Where it leads. The web app serves it, and an installed app can claim it. */
  url: string;
  /** A few words, in my language. */
  title: string;
  /** A sentence in my language, with pictures and no names. */
  body: string;
  /** The group that it is about, if any. */
  groupId: string | null;
  /** For CHILD_CHANGED: what the actor, who is another guardian, has done. */
  change: ChildChange | null;
}
/** One page of a list. */
export interface NotificationConnection {
  /** The items. */
  nodes: Array<Notification>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** What a notification is about. */
export type NotificationKind = "GAME_STARTED" | "YOUR_TURN" | "TURN_REMINDER" | "TURN_MISSED" | "GAME_OVER" | "SEAT_AWAY" | "GAME_EXPIRING" | "OPPONENT_LEFT" | "INVITED" | "NUDGED" | "FRIEND_REQUEST" | "FRIEND_ACCEPTED" | "INVITATION_DECLINED" | "REMOVED_FROM_LOBBY" | "APPROVAL_NEEDED" | "GUARDIANS_CHANGED" | "NO_LONGER_GUARDIAN" | "CHILD_GAME_OVER" | "CHILD_WAITED_FOR" | "CHILD_CHANGED" | "BLOCKED_IN_GAME" | "ASKED_TO_JOIN" | "JOINED_GROUP" | "ADULT_JOINED" | "NOW_ORGANISER" | "SEASON_OVER" | "CHILD_SIGNED_OUT" | "ADDRESS_MOVING" | "ADDRESS_MOVED";
/** The game that an app is showing. */
export interface OpenGame {
  /** The game, as it stands now. */
  game: Game;
  /** What has happened in it since I last looked. */
  recap: Recap;
}
/** Someone with whom a child has played. */
export interface Opponent {
  /** Who. */
  player: Player;
  /** True if the child does not know them, or if there is a block between the two. */
  isStranger: boolean;
  /** When their last game ended, or began if it is still running. */
  lastPlayedAt: string;
}
/** Information to aid in pagination. */
export interface PageInfo {
  /** When paginating forwards, are there more items? */
  hasNextPage: boolean;
  /** When paginating backwards, are there more items? */
  hasPreviousPage: boolean;
  /** When paginating backwards, the cursor to continue. */
  startCursor: string | null;
  /** When paginating forwards, the cursor to continue. */
  endCursor: string | null;
}
/** What to type on the other device. */
export interface PairingCode {
  /** It works once, and replaces any earlier one. It is read like an invite code. */
  code: string;
  /** When it stops working. */
  expiresAt: string;
}
/** A stretch in which a clock stands still. */
export interface Pause {
  /** When it stops. */
  start: string;
  /** When it runs again. */
  end: string;
}
/** What an app runs on. */
export type Platform = "IOS" | "ANDROID" | "WEB";
/** The app of one platform. */
export interface PlatformApp {
  /** As sent in `X-App-Platform`. */
  platform: Platform;
  /** The oldest version still served. Null for any. */
  minAppVersion: string | null;
  /** Where to get a newer one. */
  storeUrl: string | null;
}
/** An action, with the game as it stands now, which may be ahead of it. */
export interface Played {
  /** The game. */
  game: Game;
  /** The action. */
  action: Action;
}
/** Who made an action happen. PLAN also covers a forced move that the player asked to have played. */
export type PlayedBy = "PLAYER" | "BOT" | "TIMEOUT" | "PLAN" | "SYSTEM";
/** A player, as anyone at their table sees them. */
export interface Player {
  /** The player's id. */
  id: string;
  /** Their name. Show it as text, never as markup. A stranger may get a made-up one. Empty once deleted. */
  displayName: string;
  /** Their picture. */
  avatar: Avatar;
}
/** One page of a list. */
export interface PlayerConnection {
  /** The items. */
  nodes: Array<Player>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** Who vouches for an identity token. */
export type Provider = "APPLE" | "GOOGLE";
/** Where this device gets its pushes. The token is never shown again. */
export interface PushAddress {
  /** The push service. Null when this device has no address. */
  channel: Channel | null;
  /** When it was last registered. */
  registeredAt: string | null;
  /** Whether a push would be sent to it now. */
  deliverable: boolean;
  /** Why not. Null when it is deliverable. */
  reason: Undeliverable | null;
}
/** The hours of each day in which a player's clocks stand still and no alert is sent. */
export interface QuietHours {
  /** Local time, as HH:MM. */
  start: string;
  /** Local time, as HH:MM. At most 14 hours after the start. */
  end: string;
}
/** The hours of each day in which my clocks stand still and no alert is sent. */
export interface QuietHoursInput {
  /** Local time, as HH:MM. */
  start: string;
  /** Local time, as HH:MM. At most 14 hours after the start. */
  end: string;
}
/** A player's standing in rated games. */
export interface Rating {
  /** Whose it is. */
  player: Player;
  /** A cautious estimate of skill. It starts at 1000. */
  points: number;
  /** Rated games finished. */
  games: number;
  /** Whether the player wants to be on the leaderboard. A child also needs a parent's consent. */
  listed: boolean;
}
/** One page of a list. */
export interface RatingConnection {
  /** The items. */
  nodes: Array<Rating>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** Something that a seat said. It is no action, so it never changes the game's version. */
export interface Reaction {
  /** The reaction's id. */
  id: string;
  /** The game. */
  gameId: string;
  /** Who said it. */
  seat: number;
  /** What they said. */
  emote: Emote;
  /** When. */
  createdAt: string;
  /** False until I next mark the game seen. */
  seen: boolean;
}
/** One page of a list. */
export interface ReactionConnection {
  /** The items. */
  nodes: Array<Reaction>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** What happened since I last moved or marked the game seen. Reading it marks nothing. */
export interface Recap {
  /** The last action that I had seen. */
  after: number;
  /** The actions since then. */
  actions: Array<Action>;
  /** Cards that I was handed or drew. */
  cardsGained: Array<Card>;
  /** Cards that I had to hand over. */
  cardsLost: Array<Card>;
  /** The kinds of the sets that my seat laid. */
  setsLaid: Array<Card>;
  /** The kinds of my sets that got an Oh NO! card. */
  setsCovered: Array<Card>;
  /** Moves of my seat that a plan, the clock or a stand-in made. */
  movesPlayedForMe: number;
}
/** All that it takes to replay a game and check its commitment. */
export interface Record {
  /** The number of seats. */
  seats: number;
  /** The house rules. */
  rules: Rules;
  /** The version of the rules that the game was dealt under. */
  rulesVersion: number;
  /** The random text that went into the commitment. */
  salt: string;
  /** The pack, in the order that it was dealt and drawn. It has 52 cards, or fewer in a quick game. */
  deck: Array<Card>;
  /** The 52 cards, in the order that a tie-break draws them. */
  tieBreakDeck: Array<Card>;
  /** Every move, in order. */
  moves: Array<Move>;
  /** Every resignation, in order. */
  resignations: Array<Resignation>;
}
/** Why a request was refused, more finely than its code. For one that you do not know, go by the code. */
export type RefusalReason = "MALFORMED" | "SIGNED_OUT" | "NO_TOKEN" | "UNKNOWN_TOKEN" | "PLAYER_DELETED" | "PLAYER_MERGED" | "NOT_ALLOWED" | "NOT_FOUND" | "INVALID_INPUT" | "TOO_LARGE" | "TOO_FAST" | "KEY_REUSED" | "SERVER_FAULT" | "BUSY" | "NO_MAIL" | "APP_TOO_OLD" | "FETCH_AGAIN" | "SANDBOX_ONLY" | "GAME_NOT_FOUND" | "GAME_NOT_ACTIVE" | "GAME_NOT_OVER" | "GAME_OVER" | "GAME_MOVED_ON" | "GAME_FULL" | "ALREADY_DEALT" | "NEVER_DEALT" | "TOO_MANY_GAMES" | "NOT_YOUR_TURN" | "ILLEGAL_MOVE" | "BOT_HAS_YOUR_SEAT" | "RESIGNED" | "HINTS_OFF" | "PLAN_TOO_LONG" | "NO_CLOCK" | "CLOCK_FULL" | "NOT_WAITING_FOR_THEM" | "ALREADY_NUDGED" | "HOST_ONLY" | "NEEDS_TWO_PLAYERS" | "SEATS_WRONG" | "TABLE_IS_FIXED" | "NOT_AT_TABLE" | "ALREADY_AT_TABLE" | "WRONG_INVITE_CODE" | "INVITATION_CLOSED" | "CANNOT_INVITE" | "INVITED_TOO_OFTEN" | "CANNOT_JOIN" | "NO_REMATCH" | "ON_VACATION" | "RATED_TERMS" | "QUICK_IS_NOT_RATED" | "NEEDS_CONSENT" | "PLAY_IS_OFF" | "PARENT_ONLY" | "NEEDS_A_PARENT" | "NEEDS_A_BIRTH_YEAR" | "STRANGERS_OFF" | "NEEDS_EMAIL" | "SUSPENDED" | "TOO_MANY_CHILDREN" | "PICK_A_NAME" | "NAME_TOO_LONG" | "NAME_UNREADABLE" | "BIRTH_YEAR_WRONG" | "QUIET_HOURS_WRONG" | "VACATION_IN_THE_PAST" | "VACATION_USED_UP" | "EMAIL_WRONG" | "EMAIL_TAKEN" | "ADDRESS_MOVE_WAITS" | "WRONG_CODE" | "SIGN_IN_FAILED" | "SIGN_IN_NOT_OFFERED" | "WRONG_FRIEND_CODE" | "NEEDS_FRIEND_CODE" | "CANNOT_BEFRIEND" | "THAT_IS_YOU" | "THAT_IS_YOUR_PARENT" | "THAT_IS_YOUR_CHILD" | "NOT_YOUR_BLOCK" | "WRONG_GUARDIAN_CODE" | "TOO_MANY_GUARDIANS" | "FIRST_GUARDIAN_ONLY" | "LAST_GUARDIAN" | "WRONG_JOIN_CODE" | "GROUP_FULL" | "TOO_MANY_GROUPS" | "LIST_TOO_LONG" | "TOO_MANY_ASKING" | "NOT_LET_IN_YET" | "CANNOT_LET_IN" | "ORGANISER_ONLY" | "CANNOT_ORGANISE" | "LAST_ORGANISER" | "NOT_FOR_PUPILS" | "SEASON_IS_RUNNING" | "SEASON_OVER" | "ROUNDS_WRONG";
/** What was understood of a class list. */
export interface Register {
  /** The children, in the order given. No two of the names are the same. */
  names: Array<RegisterName>;
  /** The lines that were left out. */
  skipped: Array<SkippedLine>;
  /** The cells of each row that is not blank. A cell is cut at 200 characters. */
  rows: Array<Array<string>>;
  /** The columns that the names were taken from, counting from 0, in the order in which they are joined. */
  nameColumns: Array<number>;
  /** Whether the list was taken to have the last name first, so that the names were turned round. */
  surnameFirst: boolean;
  /** Null when the names are sure. Otherwise they are only a guess: show `rows`, and ask. */
  doubt: RegisterDoubt | null;
}
/** What to ask the teacher. Answer WHICH_COLUMNS with `name_columns`, WHICH_ORDER with `surname_first`, and WHICH_ROWS with `skip_rows`. */
export type RegisterDoubt = "WHICH_COLUMNS" | "WHICH_ORDER" | "WHICH_ROWS";
/** One child in a class list. */
export interface RegisterName {
  /** The line that it is on, counting from 1. */
  line: number;
  /** The name that the pupil would have. */
  name: string;
  /** Whether the list has this name more than once. Each after the first has a number added. */
  repeated: boolean;
  /** Its place in `rows`, counting from 0. */
  row: number;
}
/** What a report is about. There is no free text. */
export type ReportReason = "BAD_NAME" | "HARASSMENT" | "CHEATING" | "CHILD_SAFETY" | "OTHER";
/** When a seat resigned. */
export interface Resignation {
  /** Who resigned. */
  seat: number;
  /** How many moves had been played by then. */
  afterMove: number;
}
/** How a game finished. */
export interface Result {
  /** The winner. A seat that resigned never wins. */
  winnerSeat: number;
  /** By seat: uncovered sets, less 2 for each Oh NO! card in hand. */
  scores: Array<number>;
  /** Why the game finished. */
  endReason: EndReason;
  /** The draws that settled a tie, in order. Empty if there was none. */
  tieBreak: Array<TieBreakDraw>;
}
/** The house rules of one game. */
export interface Rules {
  /** Whether a set completed by a drawn card that was not asked for keeps the turn. */
  anySetPlaysAgain: boolean;
  /** Whether players may ask for hints and the memory aid. */
  hints: boolean;
  /** Whether it is a quick game, which is never rated. Each hand starts with 5 cards. The pack has 2 Oh NO! cards, and only the first kinds of `Card`: 4 more than there are seats at the deal. */
  quick: boolean;
}
/** House rules. */
export interface RulesInput {
  /** Whether a set completed by a drawn card that was not asked for keeps the turn. */
  anySetPlaysAgain?: boolean;
  /** Whether players may ask for hints and the memory aid. */
  hints?: boolean;
  /** Whether to deal the quick game, which has a smaller pack and 5 cards in each hand. */
  quick?: boolean;
}
/** A code that is on its way to a test address. */
export interface SandboxCode {
  /** The code. */
  code: string;
}
/** A push or a mail that the sandbox kept in place of sending it. */
export interface SandboxMessage {
  /** The message's id. */
  id: string;
  /** How it would have gone. */
  channel: Channel;
  /** Its title, in its reader's language. */
  title: string;
  /** Its text. For a mail, the whole plain-text part. */
  body: string;
  /** The inbox entry that it tells of. */
  notificationId: string;
  /** What it is about. */
  kind: NotificationKind;
  /** The game that it is about, if any. */
  gameId: string | null;
  /** The link that it carries. */
  url: string;
  /** When it would have been sent. */
  createdAt: string;
  /** Exactly what the real push would carry, with the same keys in both APIs. For a mail, `badge` is 0. */
  data: { [name: string]: unknown };
}
/** One page of a list. */
export interface SandboxMessageConnection {
  /** The items. */
  nodes: Array<SandboxMessage>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** A number of rounds that a group plays. Nobody is knocked out. */
export interface Season {
  /** The season's id. */
  id: string;
  /** The group. */
  groupId: string;
  /** Where it stands. */
  status: SeasonStatus;
  /** The present round, from 1, or the last one played. */
  round: number;
  /** How many there are. */
  rounds: number;
  /** The size that its tables come as near to as they can. */
  tableSize: number;
  /** How its tables are made up. */
  pairing: SeasonPairing;
  /** The time for each move. Null for no clock. */
  turnSeconds: number | null;
  /** The time for each round. Null for no limit. */
  roundSeconds: number | null;
  /** From when bots play out what is left of this round. Null if it runs until its games are over. */
  roundEndsAt: string | null;
  /** Best first. Someone who has left keeps their line, if they have played. */
  standings: Array<SeasonStanding>;
  /** When it started. */
  createdAt: string;
  /** When it finished or was cancelled. */
  endedAt: string | null;
  /** How many tables of that round have been dealt, those that I may not watch too. */
  tableCount: number;
  /** How many of those have ended and been counted. */
  tablesOver: number;
  /** The house rules of its games. */
  rules: Rules;
}
/** One page of a list. */
export interface SeasonConnection {
  /** The items. */
  nodes: Array<Season>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** ROUND_ROBIN makes each meet as many others as can be. SWISS seats those with like stars together. */
export type SeasonPairing = "ROUND_ROBIN" | "SWISS";
/** One player's line in the table of stars. */
export interface SeasonStanding {
  /** Who it is. */
  player: Player;
  /** From 1. Equal stars are ranked by the sum of their games' scores, and then share a rank. */
  rank: number;
  /** 3 for a win, and 1 for any other game in which they still played their own seat at the end. */
  stars: number;
  /** How many of their games have been counted. One in which they never moved is not, and earns nothing. */
  games: number;
  /** How many of those they won. */
  wins: number;
  /** Whether they are in the next round. */
  playing: boolean;
  /** The sum of their games' scores, which ranks those with equal stars. */
  score: number;
}
/** RUNNING, FINISHED with a podium, or CANCELLED without one. */
export type SeasonStatus = "RUNNING" | "FINISHED" | "CANCELLED";
/** What has changed in a season. The first update of a stream holds everything. */
export interface SeasonUpdate {
  /** The season, with its standings. Null unless it has changed. */
  season: Season | null;
  /** The present round's games that are new or have changed, of those that I may watch or sit in. */
  tables: Array<WatchedGame>;
  /** The ids of all those games, by table. Drop any other. Null unless changed. */
  tableIds: Array<string> | null;
}
/** One place at the table. */
export interface Seat {
  /** Its number, from 0. Provisional until the deal. Play passes to the next number. */
  seat: number;
  /** The person. Null for a bot. */
  player: Player | null;
  /** The bot's level. Null for a person, even while a bot stands in. */
  bot: BotLevel | null;
  /** Who plays it. */
  status: SeatStatus;
  /** How many cards it holds. */
  handCount: number;
  /** Its sets, in the order that they were laid. */
  sets: Array<CardSet>;
  /** How many of its sets are uncovered. */
  points: number;
  /** The seat's id. It stays when the deal gives the seat another number. */
  id: string;
  /** The player's avatar, or else another, so that no two seats at a table are alike. A bot's also differs from the avatars that the players' families had when they sat down, if one was left. */
  picture: Avatar;
}
/** A person went away, came back or resigned. */
export interface SeatChanged {
  /** Which kind this is. */
  kind: "SEAT_CHANGED";
  /** Their seat. */
  seat: number;
  /** Its new status. */
  status: SeatStatus;
}
/** Who plays a seat. A bot stands in while it is AWAY, and for good once it has RESIGNED. */
export type SeatStatus = "PLAYING" | "AWAY" | "RESIGNED";
/** The Caller put an Oh NO! card on a set. */
export interface SetCovered {
  /** Which kind this is. */
  kind: "SET_COVERED";
  /** The Caller. */
  seat: number;
  /** The set's owner. */
  targetSeat: number;
  /** The set's kind. */
  card: Card;
}
/** Four of a kind went from a hand to the table. */
export interface SetLaid {
  /** Which kind this is. */
  kind: "SET_LAID";
  /** The set's owner. */
  seat: number;
  /** Its kind. */
  card: Card;
}
/** Ties one identity token to one sign-in. */
export interface SignInNonce {
  /** Give it, or its SHA-256 in hexadecimal, to the provider. It works once, for 15 minutes. */
  nonce: string;
  /** The providers that this server is set up for. */
  providers: Array<Provider>;
}
/** A new token, and whose it is. */
export interface SignedIn {
  /** Send it as `Authorization: Bearer TOKEN`. It is shown only now, and lasts until it is revoked. */
  token: string;
  /** The player that it acts as. */
  player: Me;
}
/** Why a line of a class list gave no name. */
export type SkipReason = "HEADING" | "NO_NAME" | "TOO_LONG" | "LEFT_OUT";
/** A line of a class list that is not blank, and gave no name. */
export interface SkippedLine {
  /** Which line it is, counting from 1. */
  line: number;
  /** How it begins. */
  text: string;
  /** Why it gave no name. */
  reason: SkipReason;
  /** Its place in `rows`, counting from 0. */
  row: number;
}
/** One line of the table of my family and friends. */
export interface Standing {
  /** Me, one of my family, or a friend. */
  player: Player;
  /** Games that they have finished, with anyone. */
  games: number;
  /** Games that they have won. */
  wins: number;
}
/** One page of a list. */
export interface StandingConnection {
  /** The items. */
  nodes: Array<Standing>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** My results in finished games, those against bots too. */
export interface Stats {
  /** Games finished. */
  games: number;
  /** Games won. */
  wins: number;
  /** Sets laid. */
  sets: number;
  /** Oh NO! cards put on other players' sets. */
  ohNosPlayed: number;
  /** Wins in a row, up to my last game. */
  streak: number;
  /** The most wins in a row. */
  bestStreak: number;
}
/** One place in my album. */
export interface Sticker {
  /** Which it is. */
  sticker: StickerKind;
  /** When I earned it. Null if that is still to come. */
  earnedAt: string | null;
  /** The game that earned it, if one did. */
  gameId: string | null;
}
/** A first set of each animal, a first finished game, win and Oh NO! card played, and a season played to its end. */
export type StickerKind = "BEAR" | "ELEPHANT" | "FOX" | "FROG" | "GIRAFFE" | "LION" | "MONKEY" | "OWL" | "PANDA" | "PENGUIN" | "TIGER" | "ZEBRA" | "FIRST_GAME" | "FIRST_WIN" | "FIRST_OH_NO" | "FINISHED_SEASON";
/** What stopping did. */
export interface StoppedMoves {
  /** How many moves were stopped. It is 0 if they had been stopped or completed already. */
  count: number;
}
/** A plan to set as it is, or to change. */
export interface SuggestedPlan {
  /** In the order to play them. */
  moves: Array<Move>;
}
/** What has changed. Drop the copy on `reset`, replace objects by id, drop `removed_ids`, and store `token`. */
export interface Sync {
  /** Send it as `since` next time. */
  token: string;
  /** Whether this reply starts a whole new copy. */
  reset: boolean;
  /** Whether there is more to fetch at once. */
  more: boolean;
  /** New or changed games. The copy holds my unfinished games, and the 20 that ended last. */
  games: Array<Game>;
  /** New or changed invitations, to me or from me. The copy holds the open ones. */
  invitations: Array<Invitation>;
  /** New or changed entries of my inbox. The copy holds the newest 100. */
  notifications: Array<Notification>;
  /** New reactions. The copy holds the newest 50 that I have not seen. */
  reactions: Array<Reaction>;
  /** New or changed cheers. The copy holds the newest 50 that I have not seen. */
  cheers: Array<Cheer>;
  /** Objects of any kind to drop. Some may not be in the copy. */
  removedIds: Array<string>;
  /** My profile. Null unless it has changed, or the way that I sign in has. */
  me: Me | null;
  /** Facts about this server. Null unless they have changed. */
  meta: Meta | null;
  /** My unfinished games, the most urgent first. Null unless changed. Skip an id that the copy lacks. */
  order: Array<string> | null;
  /** How many games are waiting for my move. */
  badge: number;
  /** How many entries of my inbox are unread, those past the end of the copy too. */
  unread: number;
  /** Count down to a deadline from this, not from the phone's clock. */
  serverTime: string;
  /** When time alone will next change something, as when a pause starts. A sync that waits ends by itself then. */
  refreshAt: string | null;
  /** The game that `open` names, if it is mine. A sync that waits leaves it out if the last one had it unchanged. */
  table: OpenGame | null;
  /** Null when there is none. */
  news: News | null;
}
/** One draw of a tie-break. */
export interface TieBreakDraw {
  /** Who drew. */
  seat: number;
  /** What they drew. An Oh NO! card puts them out. */
  card: Card;
}
/** A seat became the Caller. */
export interface TurnStarted {
  /** Which kind this is. */
  kind: "TURN_STARTED";
  /** The new Caller. */
  seat: number;
}
/** Why a device gets no pushes: it has NO_ADDRESS, this server is NOT_SET_UP for its service, or it NEEDS_CONSENT from a parent. */
export type Undeliverable = "NO_ADDRESS" | "NOT_SET_UP" | "NEEDS_CONSENT";
/** The state of the inbox. */
export interface Unread {
  /** How many entries are still unread. */
  unread: number;
}
/** One new thing: besides the cursor, one field is set. Skip an update in which you find none. */
export interface Update {
  /** Reconnect with this to get exactly what came after. */
  cursor: string;
  /** A game of mine whose `revision` has risen, as it stands now. */
  game: Game | null;
  /** A new entry in my inbox. */
  notification: Notification | null;
  /** A reaction in one of my games. */
  reaction: Reaction | null;
  /** A game that has left my lists. */
  goneGameId: string | null;
  /** An invitation, to me or from me, that has opened or changed. */
  invitation: Invitation | null;
  /** An invitation that is no longer open, whether answered, withdrawn or overtaken by the deal. */
  goneInvitationId: string | null;
  /** Entries that are no longer unread. */
  read: EntriesRead | null;
  /** A change of the operator's notice. */
  notice: Notice | null;
  /** On a stream: true once, when the backlog has been sent. */
  caughtUp: boolean;
  /** An entry that reads differently now, as when a name or my language has changed. It is not new. */
  revisedNotification: Notification | null;
  /** An entry that has left my inbox. */
  goneNotificationId: string | null;
  /** A reaction that no longer waits on Home: it has been seen on some device, or its sender blocked. */
  goneReactionId: string | null;
  /** A watcher's cheer in one of my games. It comes again, with the same id, if the watcher's name changes. */
  cheer: Cheer | null;
  /** A cheer that no longer waits on Home: it has been seen on some device, or its sender may not reach me. */
  goneCheerId: string | null;
  /** A group whose name, members, season or round has changed. Read again what you show of it: it may be gone. */
  groupId: string | null;
  /** A sticker that I have just earned. */
  sticker: Sticker | null;
  /** My profile as it stands now, when I, a guardian, staff or the studio's server has changed it. */
  me: Me | null;
  /** I, or a child of mine, have lost a friend or a friend request. Read that player's friends again. */
  friendsOfId: string | null;
  /** A child of mine whose devices, consents or contacts have changed. Read again what you show of them. */
  childId: string | null;
  /** True when a game has come into or left the list of those that I may watch, or has ended. Read it again. */
  watchable: boolean;
}
/** One page of updates. */
export interface Updates {
  /** In order. */
  items: Array<Update>;
  /** Send it as `after` for the next page. Null once I have caught up. */
  next: string | null;
  /** Where to resume, here or on a stream. */
  cursor: string;
}
/** A guardian's no. The consent stays off until they give it, or until they have gone and another gives it. */
export interface Veto {
  /** What they said no to. */
  kind: ConsentKind;
  /** For PUSHES: the device. */
  deviceId: string | null;
  /** Who said it. It may be me. */
  guardian: Player;
}
/** An action, with the game as it stands now, which may be ahead of it. */
export interface WatchedAction {
  /** The game. */
  game: WatchedGame;
  /** The action, cut down to what lies open on the table. */
  action: Action;
}
/** A game, as someone who stands beside the table sees it. */
export interface WatchedGame {
  /** The game's id. */
  id: string;
  /** Where the game stands. */
  status: GameStatus;
  /** The number of the last action. */
  version: number;
  /** The filled seats, in order. */
  seats: Array<Seat>;
  /** Whose turn it is. Null unless ACTIVE. */
  callerSeat: number | null;
  /** When the Caller's time runs out. Null when no clock runs. */
  deadline: string | null;
  /** Cards left in the pile. 0 before the deal. */
  pileCount: number;
  /** Null unless FINISHED. */
  result: Result | null;
  /** When it last changed. In a running game, the Caller has been awaited about this long. */
  updatedAt: string;
  /** The season whose round it is part of, if any. */
  seasonId: string | null;
  /** The house rules. */
  rules: Rules;
}
/** One page of a list. */
export interface WatchedGameConnection {
  /** The items. */
  nodes: Array<WatchedGame>;
  /** Whether there is more, and where it starts. */
  pageInfo: PageInfo;
}
/** What a browser needs in order to subscribe. */
export interface WebPushKey {
  /** The `applicationServerKey` for `pushManager.subscribe`, in base64url. Null while Web Push is off. */
  publicKey: string | null;
}
/** The seat that was asked had none, so the Caller drew a card. */
export interface WentWild {
  /** Which kind this is. */
  kind: "WENT_WILD";
  /** The Caller. */
  seat: number;
  /** The card. Null unless it is yours or it was the kind asked for. */
  drawn: Card | null;
  /** Whether it was the kind asked for. */
  lucky: boolean;
}
/** What each operation takes and gives. */
export interface Operations {
  /** Everything that has changed in my games, invitations and inbox. To wait, use `syncUpdates`. */
  sync: {
    args: {
      /** The `token` of the last reply. Without a good one, the reply is a reset. */
      since?: string | null;
      /** The id of the game that I am showing. */
      open?: string | null;
    };
    result: Sync;
  };
  /** What a write would do now, gravest first, or the refusal that it would get. Nothing is changed. */
  consequences: {
    args: {
      /** The write to ask about. */
      action: DestructiveAction;
      /** Give it if the write takes it. */
      childId?: string | null;
      /** Give it if the write takes it. */
      playerId?: string | null;
      /** Give it if the write takes it. */
      groupId?: string | null;
      /** Give it if the write takes it. */
      seasonId?: string | null;
    };
    result: Array<Consequence>;
  };
  /** A group's seasons, newest first. A page holds 10 at most. */
  groupSeasons: {
    args: {
      /** The group's id. */
      groupId: string;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: SeasonConnection;
  };
  /** A season, with its standings. */
  season: {
    args: {
      /** The season's id. */
      seasonId: string;
    };
    result: Season;
  };
  /** Those of a round's games that I may watch or sit in, by table. */
  seasonTables: {
    args: {
      /** The season's id. */
      seasonId: string;
      /** The round, from 1. The default is the present one. */
      round?: number | null;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: WatchedGameConnection;
  };
  /** My album: every sticker, earned or not. */
  stickers: {
    args: { [name: string]: never };
    result: Array<Sticker>;
  };
  /** The groups that I or my children are in, or have asked to join, newest first. */
  groups: {
    args: {
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: GroupConnection;
  };
  /** One of my groups. */
  group: {
    args: {
      /** The group's id. */
      groupId: string;
    };
    result: Group;
  };
  /** A group's adults, and how many children it has, to see before asking to join. */
  groupPreview: {
    args: {
      /** The join code, as typed or pasted. */
      code: string;
    };
    result: GroupPreview;
  };
  /** A group's members, in the order that they came. Only an organiser sees those who have asked. */
  groupMembers: {
    args: {
      /** The group's id. */
      groupId: string;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: MemberConnection;
  };
  /** The names in a pasted class list, to show before pupils are made. */
  readRegister: {
    args: {
      /** As it was pasted. It may have 1,000 lines and 200 columns. */
      text: string;
      /** The columns of `rows` to join, counting from 0. */
      nameColumns?: Array<number> | null;
      /** Whether the list has the last name first. */
      surnameFirst?: boolean | null;
      /** The rows to leave out, in place of the guess. */
      skipRows?: Array<number> | null;
    };
    result: Register;
  };
  /** For an organiser: every pupil's card, to print again. */
  loginCards: {
    args: {
      /** The group's id. */
      groupId: string;
    };
    result: Array<LoginCard>;
  };
  /** The running games that I may watch and have no seat in, newest first. */
  watchable: {
    args: {
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
      /** True gives those that ended in the last 7 days instead. */
      ended?: boolean | null;
    };
    result: WatchedGameConnection;
  };
  /** A game as a bystander sees it, with no hand. For anyone who may not watch it, NOT_FOUND. */
  watchedGame: {
    args: {
      /** The game's id. */
      gameId: string;
    };
    result: WatchedGame;
  };
  /** A watched game's actions, in order, cut down to what lies open on the table. */
  watchedActions: {
    args: {
      /** The game's id. */
      gameId: string;
      /** Only actions numbered above this. */
      after?: number | null;
    };
    result: Array<Action>;
  };
  /** A child's guardians, the first one first. */
  guardians: {
    args: {
      /** The child's player id. */
      childId: string;
    };
    result: Array<Guardian>;
  };
  /** My results. */
  stats: {
    args: { [name: string]: never };
    result: Stats;
  };
  /** My score against each opponent, the most recent first. */
  headToHead: {
    args: {
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: HeadToHeadConnection;
  };
  /** The table of my family and friends, the most wins first. */
  standings: {
    args: {
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: StandingConnection;
  };
  /** My rating, which only rated games change. */
  rating: {
    args: { [name: string]: never };
    result: Rating;
  };
  /** Rated players, the best first. */
  leaderboard: {
    args: {
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: RatingConnection;
  };
  /** My friend code. */
  friendCode: {
    args: { [name: string]: never };
    result: FriendCode;
  };
  /** Friends, and requests both ways, newest first. */
  friends: {
    args: {
      /** Act for this child of mine. */
      childId?: string | null;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: FriendConnection;
  };
  /** The game's reactions that reached me, my own too, newest first. */
  reactions: {
    args: {
      /** The game's id. */
      gameId: string;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: ReactionConnection;
  };
  /** Whom I have blocked, newest first. */
  blocks: {
    args: {
      /** Act for this child of mine, or this pupil of a group that I organise. */
      childId?: string | null;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: PlayerConnection;
  };
  /** The open invitations to me and from me, newest first. */
  invitations: {
    args: {
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: InvitationConnection;
  };
  /** Whether this device gets pushes. */
  pushAddress: {
    args: { [name: string]: never };
    result: PushAddress;
  };
  /** The key that a browser subscribes with. Needs no token. */
  webPushKey: {
    args: { [name: string]: never };
    result: WebPushKey;
  };
  /** Whether each kind of notification is sent on each channel. */
  alertPreferences: {
    args: { [name: string]: never };
    result: Array<AlertPreference>;
  };
  /** In a sandbox: the pushes and mail that would have gone to me, newest first. Otherwise FORBIDDEN. */
  sandboxOutbox: {
    args: {
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: SandboxMessageConnection;
  };
  /** My inbox, newest first. */
  notifications: {
    args: {
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: NotificationConnection;
  };
  /** A game or a player that I may see. Else null, with no error. */
  node: {
    args: {
      /** Its id. */
      id: string;
    };
    result: Node | null;
  };
  /** A game, as my seat sees it. */
  game: {
    args: {
      /** The game's id. */
      id: string;
    };
    result: Game;
  };
  /** The game's actions, in order. */
  gameActions: {
    args: {
      /** The game's id. */
      id: string;
      /** Only actions numbered above this. */
      after?: number | null;
    };
    result: Array<Action>;
  };
  /** What happened since I last looked. */
  gameRecap: {
    args: {
      /** The game's id. */
      id: string;
    };
    result: Recap;
  };
  /** Once a dealt game is over: the shuffle and the moves. Until then, null with GAME_NOT_OVER. */
  gameRecord: {
    args: {
      /** The game's id. */
      id: string;
    };
    result: Record | null;
  };
  /** For the Caller: a good move, and why. Else null with an error. */
  gameHint: {
    args: {
      /** The game's id. */
      id: string;
    };
    result: Hint | null;
  };
  /** Moves for my next turns, from what my seat knows. Null with an error where hints are off. */
  gameSuggestedPlan: {
    args: {
      /** The game's id. */
      id: string;
      /** How many moves, from 1 to 20. */
      length?: number | null;
    };
    result: SuggestedPlan | null;
  };
  /** The memory aid: what my seat can know for certain about each other hand. */
  gameKnownHands: {
    args: {
      /** The game's id. */
      id: string;
    };
    result: Array<KnownHand> | null;
  };
  /** My games: my turn by nearest deadline, other active games, lobbies, then the most recently ended. */
  games: {
    args: {
      /** Only games in this status. */
      status?: GameStatus | null;
      /** Only games that are, or are not, waiting for my move. */
      myTurn?: boolean | null;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
      /** With CREATED, paging neither skips nor repeats. */
      order?: GameOrder | null;
      /** Only games that are, or are not, finished or cancelled. */
      ended?: boolean | null;
    };
    result: GameConnection;
  };
  /** My unfinished games, my turn first, with the badge count. Null when nothing has changed. */
  home: {
    args: {
      /** The `etag` of the copy that I have. */
      ifNoneMatch?: string | null;
    };
    result: Home | null;
  };
  /** What `myUpdates` would send, as a page that ends. It never waits. */
  updates: {
    args: {
      /** My cursor. Left out: no items, and a cursor for now. */
      after?: string | null;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
    };
    result: Updates;
  };
  /** My children, in the order that they were added. */
  children: {
    args: { [name: string]: never };
    result: Array<Child>;
  };
  /** All that is held on one child, less the hands of their running games. */
  childExport: {
    args: {
      /** The child's player id. */
      childId: string;
    };
    result: { [name: string]: unknown };
  };
  /** Everyone whom a child is in touch with, what waits for my approval, and the child's devices. */
  childOverview: {
    args: {
      /** The child's player id. */
      childId: string;
    };
    result: ChildOverview;
  };
  /** A child's games and opponents, the most urgent first. */
  childGames: {
    args: {
      /** The child's player id. */
      childId: string;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: ChildGameConnection;
  };
  /** Each consent that has been given for a child, newest first. */
  childConsents: {
    args: {
      /** The child's player id. */
      childId: string;
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: ConsentConnection;
  };
  /** How I sign in, and what I may do. */
  account: {
    args: { [name: string]: never };
    result: Account;
  };
  /** My devices and my children's, newest first. */
  devices: {
    args: {
      /** Items per page, up to 200. The default is 50. */
      first?: number | null;
      /** The cursor of the last item that I have. */
      after?: string | null;
    };
    result: DeviceConnection;
  };
  /** Made-up names to pick from, in the language of `Accept-Language`, or else in mine. */
  nameSuggestions: {
    args: { [name: string]: never };
    result: NameSuggestions;
  };
  /** In a sandbox: the newest code for an address at a reserved domain. Otherwise FORBIDDEN. */
  sandboxEmailCode: {
    args: {
      /** The address. Letter case and outer spaces do not matter. */
      email: string;
    };
    result: SandboxCode;
  };
  /** The server's time, version and limits. */
  meta: {
    args: { [name: string]: never };
    result: Meta;
  };
  /** My profile and private settings. */
  me: {
    args: { [name: string]: never };
    result: Me;
  };
  /** All that is held on my account and my children. On a child of mine, on that child alone. */
  meExport: {
    args: { [name: string]: never };
    result: { [name: string]: unknown };
  };
  /** As an organiser, start a season and deal its first round. A group runs one at a time. */
  startSeason: {
    args: {
      /** The group's id. */
      groupId: string;
      /** 1 to 50. */
      rounds: number;
      /** 2 to 5. The default is 2. */
      tableSize?: number | null;
      /** The default is ROUND_ROBIN. */
      pairing?: SeasonPairing | null;
      /** The members who play. The default is every member, the organisers too. */
      playerIds?: Array<string> | null;
      /** The time for each move. 0 or null for no clock. Left out: one day. */
      turnSeconds?: number | null;
      /** The time for each round, up to 90 days, after which bots play out what is left. */
      roundSeconds?: number | null;
      /** The house rules of its games. */
      rules?: RulesInput | null;
    };
    result: Season;
  };
  /** As an organiser, end a round now. Bots then play out what is left, and the results count. */
  endRound: {
    args: {
      /** The season's id. */
      seasonId: string;
      /** Its number, so that a second click does not end the next one. */
      round: number;
    };
    result: Season;
  };
  /** As an organiser, call a season off. Its running games are cancelled. */
  cancelSeason: {
    args: {
      /** The season's id. */
      seasonId: string;
    };
    result: Season;
  };
  /** As an organiser, put a member in a season, from the next round on. */
  addSeasonPlayer: {
    args: {
      /** The season's id. */
      seasonId: string;
      /** The player's id. */
      playerId: string;
    };
    result: Season;
  };
  /** Take myself, my child, or as an organiser anyone out of a season, from the next round on. */
  removeSeasonPlayer: {
    args: {
      /** The season's id. */
      seasonId: string;
      /** The player's id. */
      playerId: string;
    };
    result: Season;
  };
  /** Make a group, with me as its organiser. It needs a confirmed address. */
  createGroup: {
    args: {
      /** Up to 40 characters. */
      name: string;
    };
    result: Group;
  };
  /** As an organiser, rename a group or replace its join code. */
  updateGroup: {
    args: {
      /** The group's id. */
      groupId: string;
      /** Up to 40 characters. */
      name?: string | null;
      /** Whether to replace the join code. */
      newJoinCode?: boolean | null;
    };
    result: Group;
  };
  /** As an organiser, delete a group with its pupils and its seasons. Always true. */
  deleteGroup: {
    args: {
      /** The group's id. */
      groupId: string;
    };
    result: boolean;
  };
  /** Ask to join a group, or to enter a child. Nobody is in until an organiser approves. */
  joinGroup: {
    args: {
      /** The join code, as typed or pasted. */
      code: string;
      /** A child of mine, to enter them and not me. */
      childId?: string | null;
    };
    result: Group;
  };
  /** As an organiser, let in someone who has asked. Of an adult, the children's guardians hear. */
  approveMember: {
    args: {
      /** The group's id. */
      groupId: string;
      /** The player's id. */
      playerId: string;
    };
    result: Member;
  };
  /** As an organiser, name another adult as one, or make an organiser an ordinary member. */
  setMemberRole: {
    args: {
      /** The group's id. */
      groupId: string;
      /** The player's id. */
      playerId: string;
      /** ORGANISER or MEMBER. */
      role: GroupRole;
    };
    result: Member;
  };
  /** Leave, take my child out, or as an organiser remove anyone. A pupil is then deleted. Always true. */
  removeMember: {
    args: {
      /** The group's id. */
      groupId: string;
      /** The player's id. */
      playerId: string;
    };
    result: boolean;
  };
  /** As an organiser, make a pupil for each name, and get their cards in the same order. */
  addPupils: {
    args: {
      /** The group's id. */
      groupId: string;
      /** One name for each. If one is refused, no pupil is made. */
      names: Array<string>;
    };
    result: Array<LoginCard>;
  };
  /** As an organiser, rename a pupil. Their code stays. */
  renamePupil: {
    args: {
      /** The group's id. */
      groupId: string;
      /** The player's id. */
      playerId: string;
      /** Up to 40 characters. */
      name: string;
    };
    result: LoginCard;
  };
  /** As an organiser, give a pupil a new code. The old one stops working, with its devices. */
  newLoginCode: {
    args: {
      /** The group's id. */
      groupId: string;
      /** The player's id. */
      playerId: string;
    };
    result: LoginCard;
  };
  /** Say something to a table that I watch. It comes through `myUpdates` to those there who know me. */
  cheer: {
    args: {
      /** The game's id. */
      gameId: string;
      /** What to say. */
      emote: Emote;
    };
    result: Cheer;
  };
  /** Get a code that makes another adult a guardian. It never tells whether the address is known. */
  createGuardianCode: {
    args: {
      /** The child's player id. */
      childId: string;
      /** The address that they sign in with. Nothing is mailed to it, and it is not stored. */
      email?: string | null;
      /** Their `Me.supportCode`, in place of `email`, for an adult whom the studio has vouched for. */
      supportCode?: string | null;
    };
    result: GuardianCode;
  };
  /** Become a child's guardian, by a code that was made for me. */
  acceptGuardianship: {
    args: {
      /** The code. */
      code: string;
    };
    result: Child;
  };
  /** Leave or, as the first guardian, remove another. Their tokens for the child end. Always true. */
  removeGuardian: {
    args: {
      /** The child's player id. */
      childId: string;
      /** The player's id. */
      playerId: string;
    };
    result: boolean;
  };
  /** Choose what I am told about a child. Each guardian chooses for themselves. */
  setChildAlerts: {
    args: {
      /** The child's player id. */
      childId: string;
      /** Whether I am told when a game of theirs ends. */
      gameEnds?: boolean | null;
      /** Whether I am told when a game waits for them, and no push or mail can reach them. */
      turns?: boolean | null;
    };
    result: Child;
  };
  /** Leave or rejoin the leaderboard. */
  setListed: {
    args: {
      /** False keeps my rating to myself. */
      listed: boolean;
    };
    result: Rating;
  };
  /** Get a new friend code in place of the old. */
  renewFriendCode: {
    args: { [name: string]: never };
    result: FriendCode;
  };
  /** Ask to be friends, or accept if they have asked. */
  addFriend: {
    args: {
      /** The code that they gave me. */
      friendCode?: string | null;
      /** Or someone I have played with, or who has asked me. */
      playerId?: string | null;
    };
    result: Friend;
  };
  /** Decline, withdraw or end a friendship. Nobody is told. Gives true. */
  removeFriend: {
    args: {
      /** The player's id. */
      playerId: string;
      /** Act for this child of mine. */
      childId?: string | null;
    };
    result: boolean;
  };
  /** As a parent, approve a friendship of my child. */
  approveFriend: {
    args: {
      /** My child's id. */
      childId: string;
      /** The player's id. */
      playerId: string;
    };
    result: Friend;
  };
  /** Say something to the table. It arrives through `myUpdates`. */
  react: {
    args: {
      /** The game's id. */
      gameId: string;
      /** What to say. */
      emote: Emote;
    };
    result: Reaction;
  };
  /** Turn a game's reactions and nudges off or on, for me. */
  setMuted: {
    args: {
      /** The game's id. */
      gameId: string;
      /** True for silence. */
      muted: boolean;
    };
    result: Game;
  };
  /** Remind the Caller politely. A turn takes one nudge. Gives true. */
  nudge: {
    args: {
      /** The game's id. */
      gameId: string;
    };
    result: boolean;
  };
  /** Make us strangers, and keep us apart in new games and reactions, unannounced. Gives true. */
  blockPlayer: {
    args: {
      /** The player's id. */
      playerId: string;
      /** Act for this child of mine. */
      childId?: string | null;
    };
    result: boolean;
  };
  /** Undo a block. One made for a child is undone only by its guardian. Gives true. */
  unblockPlayer: {
    args: {
      /** The player's id. */
      playerId: string;
      /** Act for this child of mine, or this pupil of a group that I organise. */
      childId?: string | null;
    };
    result: boolean;
  };
  /** Tell the operator about a player, who is not told. Gives true. */
  reportPlayer: {
    args: {
      /** The player's id. */
      playerId: string;
      /** What it is about. */
      reason: ReportReason;
      /** The game of ours in which it happened. */
      gameId?: string | null;
    };
    result: boolean;
  };
  /** Invite family, a friend or an opponent of the last 90 days to a lobby that I am in. */
  invitePlayer: {
    args: {
      /** The game's id. */
      gameId: string;
      /** The player's id. */
      playerId: string;
    };
    result: Invitation;
  };
  /** Take a seat. */
  acceptInvitation: {
    args: {
      /** The invitation's id. */
      invitationId: string;
    };
    result: Game;
  };
  /** Say no. A rematch then goes ahead without me. Gives true. */
  declineInvitation: {
    args: {
      /** The invitation's id. */
      invitationId: string;
    };
    result: boolean;
  };
  /** Take back an invitation that I sent. Gives true. */
  withdrawInvitation: {
    args: {
      /** The invitation's id. */
      invitationId: string;
    };
    result: boolean;
  };
  /** As the host, get a new invite code. The old one stops working. */
  renewInviteCode: {
    args: {
      /** The game's id. */
      gameId: string;
    };
    result: Game;
  };
  /** As the host, take someone out before the deal. They cannot come back unless I invite them. */
  removePlayer: {
    args: {
      /** The game's id. */
      gameId: string;
      /** The player's id. */
      playerId: string;
    };
    result: Game;
  };
  /** As the host, fill a free seat with a bot. */
  addBot: {
    args: {
      /** The game's id. */
      gameId: string;
      /** How well it plays. */
      level: BotLevel;
    };
    result: Game;
  };
  /** Sit down with strangers. It is WAITING until they fill it, and asking again gives the same game. */
  findGame: {
    args: {
      /** 2 to 5. */
      seats: number;
      /** 0 or null for no clock. Left out: one day. */
      turnSeconds?: number | null;
      /** Whether to play for rating points. Hints are off. */
      rated?: boolean | null;
      /** Fill the empty seats with bots after this wait. */
      botsAfterSeconds?: number | null;
      /** House rules. */
      rules?: MatchRulesInput | null;
    };
    result: Game;
  };
  /** Play again. Everyone who asks gets the same new game, and the others are invited. */
  rematch: {
    args: {
      /** The game's id. */
      gameId: string;
    };
    result: Game;
  };
  /** Send my pushes to this device. Call it at every launch. Any other account loses the token, unless it sent the same `installationId`. */
  registerPushAddress: {
    args: {
      /** The push service: any channel but EMAIL. */
      channel: Channel;
      /** The service's token. For APNS in hexadecimal; for WEB_PUSH the endpoint. */
      token: string;
      /** For WEB_PUSH: the subscription's public key. */
      p256dh?: string | null;
      /** For WEB_PUSH: the subscription's secret. */
      auth?: string | null;
      /** For APNS: true for the token of a development build. */
      development?: boolean | null;
      /** A random text that the app makes once. Profiles that send the same one share the token. */
      installationId?: string | null;
    };
    result: PushAddress;
  };
  /** Stop pushes to this device, also those already queued. */
  removePushAddress: {
    args: { [name: string]: never };
    result: PushAddress;
  };
  /** Turn alerts on or off. Gives all my preferences. */
  setAlertPreferences: {
    args: {
      /** Up to 200. A later one wins over an earlier one. */
      changes: Array<AlertPreferenceInput>;
    };
    result: Array<AlertPreference>;
  };
  /** Mark notifications read. */
  markNotificationsRead: {
    args: {
      /** Up to 200. Left out, all of them. */
      ids?: Array<string> | null;
    };
    result: Unread;
  };
  /** Play one move. Sent again with the same key, it is played once and gives the same action. */
  makeMove: {
    args: {
      /** The game's id. */
      gameId: string;
      /** The move. */
      move: MoveInput;
      /** The game's `version`. If it has moved on: STALE_VERSION. */
      expectedVersion: number;
    };
    result: Played;
  };
  /** Give up. A bot plays my seat on, and it cannot win. */
  resign: {
    args: {
      /** The game's id. */
      gameId: string;
    };
    result: Game;
  };
  /** Replace my secret plan. On my turns its legal moves are played at once, and the others dropped. */
  setPlan: {
    args: {
      /** The game's id. */
      gameId: string;
      /** Up to 20. An empty list clears the plan. */
      moves: Array<MoveInput>;
      /** While the plan has moves left, first play any OH_NO, and any ask that the memory aid proves. */
      sureMovesFirst?: boolean | null;
    };
    result: Game;
  };
  /** Take my AWAY seat back from the stand-in. */
  returnToGame: {
    args: {
      /** The game's id. */
      gameId: string;
    };
    result: Game;
  };
  /** As an opponent, give the Caller more time. */
  giveTime: {
    args: {
      /** The game's id. */
      gameId: string;
      /** How much. The default is one more full clock. */
      seconds?: number | null;
    };
    result: Game;
  };
  /** Start my next recap from here. */
  markSeen: {
    args: {
      /** The game's id. */
      gameId: string;
      /** The last action that I have seen. The default is the latest. */
      version?: number | null;
    };
    result: Game;
  };
  /** On a sandbox server only: run the Caller's clock out, and have the turn played. */
  expireTurn: {
    args: {
      /** The game's id. */
      gameId: string;
    };
    result: Game;
  };
  /** Make a game, with me as its host. */
  createGame: {
    args: {
      /** 2 to 5, counting bots. */
      seats: number;
      /** The time for each move. 0 or null for no clock. Left out: one day, or no clock for one person against bots. */
      turnSeconds?: number | null;
      /** One level for each bot. */
      bots?: Array<BotLevel> | null;
      /** House rules. */
      rules?: RulesInput | null;
      /** Whether to deal as soon as the seats are full. */
      autoStart?: boolean | null;
      /** On a sandbox server only: the game's pack, in order. */
      deck?: Array<Card> | null;
      /** On a sandbox server only: the tie-break's cards. */
      tieBreakDeck?: Array<Card> | null;
      /** Family, friends or recent opponents to invite. */
      invite?: Array<string> | null;
    };
    result: Game;
  };
  /** Take a seat. Joining twice changes nothing. */
  joinGame: {
    args: {
      /** As typed: letter case, spaces and dashes do not matter. */
      inviteCode: string;
    };
    result: Game;
  };
  /** As the host, deal to those present. */
  startGame: {
    args: {
      /** The game's id. */
      gameId: string;
      /** Each person's id, oldest first. Else ages decide. */
      order?: Array<string> | null;
    };
    result: Game;
  };
  /** Give up my seat before the deal. When the host leaves, the game is cancelled. */
  leaveGame: {
    args: {
      /** The game's id. */
      gameId: string;
    };
    result: Game;
  };
  /** Add a child, and get a token for their device. Needs a confirmed email address. */
  addChild: {
    args: {
      /** Up to 40 characters, in any script. */
      displayName: string;
      /** Decides who goes first. Never shown to another player. */
      birthYear?: number | null;
      /** True approves the device for pushes. */
      allowPushes?: boolean | null;
    };
    result: SignedIn;
  };
  /** Change a child's settings. What is left out stays. */
  updateChild: {
    args: {
      /** The child's player id. */
      childId: string;
      /** Up to 40 characters, in any script. */
      displayName?: string | null;
      /** A preset picture. */
      avatar?: Avatar | null;
      /** Decides who goes first. Never shown to another player. */
      birthYear?: number | null;
      /** A tag such as `en` or `pt-BR`. */
      language?: string | null;
      /** An IANA name such as `Europe/Paris`. */
      timeZone?: string | null;
      /** Null, or an empty start and end, for none. */
      quietHours?: QuietHoursInput | null;
      /** Whether to play my move when only one is legal. */
      playForcedMoves?: boolean | null;
      /** Whether those who know me may watch. For a child it is the consent WATCHERS. */
      friendsMayWatch?: boolean | null;
    };
    result: Child;
  };
  /** As first guardian, delete one child for good, resigning their games. Always true. */
  deleteChild: {
    args: {
      /** The child's player id. */
      childId: string;
    };
    result: boolean;
  };
  /** Say yes or no to one consent. Any guardian's no keeps it off. No to PLAY signs the child out. */
  setChildConsent: {
    args: {
      /** The child's player id. */
      childId: string;
      /** What it is for. */
      kind: ConsentKind;
      /** False withdraws it. */
      agreed: boolean;
      /** For PUSHES: the device. */
      deviceId?: string | null;
    };
    result: Child;
  };
  /** End a running game for a child, as if they had resigned. */
  resignForChild: {
    args: {
      /** The child's player id. */
      childId: string;
      /** The game's id. */
      gameId: string;
    };
    result: ChildGame;
  };
  /** Get a token for a child, to add their profile to the device in hand. */
  signInChild: {
    args: {
      /** The child's player id. */
      childId: string;
      /** True approves the device for pushes. */
      allowPushes?: boolean | null;
    };
    result: SignedIn;
  };
  /** Get a short code that signs a child in on another device. */
  createPairingCode: {
    args: {
      /** The child's player id. */
      childId: string;
      /** True approves the device for pushes. */
      allowPushes?: boolean | null;
    };
    result: PairingCode;
  };
  /** Sign in by a pairing code, a child's or my own. Sent with a guest's token, its games come along. */
  pairDevice: {
    args: {
      /** The pairing code. */
      code: string;
    };
    result: SignedIn;
  };
  /** Mail a one-time code. The answer never tells whether the address is known. */
  startEmailLogin: {
    args: {
      /** The address. Letter case and outer spaces do not matter. */
      email: string;
    };
    result: CodeSent;
  };
  /** Sign in, or sign up. Sent with a guest's token, the guest's games come along. */
  confirmEmailLogin: {
    args: {
      /** The address. Letter case and outer spaces do not matter. */
      email: string;
      /** The code that was mailed to it. */
      code: string;
    };
    result: SignedIn;
  };
  /** The first step of signing in with Apple or Google. */
  createSignInNonce: {
    args: { [name: string]: never };
    result: SignInNonce;
  };
  /** Sign in with Apple or Google. Sent with a token, a new identity joins that account. */
  signInWithProvider: {
    args: {
      /** The provider. */
      provider: Provider;
      /** Its identity token. */
      idToken: string;
      /** The nonce as we gave it out. */
      nonce: string;
      /** Needed for APPLE, so that a deletion can revoke it. */
      authorizationCode?: string | null;
      /** For APPLE, if the authorization had one. */
      redirectUri?: string | null;
    };
    result: SignedIn;
  };
  /** Revoke this token. A guest has no way back in. Always true. */
  signOut: {
    args: { [name: string]: never };
    result: boolean;
  };
  /** Mail a code to the address that I want to move to. */
  startEmailChange: {
    args: {
      /** The address. Letter case and outer spaces do not matter. */
      email: string;
    };
    result: CodeSent;
  };
  /** Move to the new address. The old one is told. */
  confirmEmailChange: {
    args: {
      /** The address. Letter case and outer spaces do not matter. */
      email: string;
      /** The code that was mailed to it. */
      code: string;
    };
    result: Account;
  };
  /** Stop the moves that my account lists in `addressMoves`. A child may too. */
  stopAddressMoves: {
    args: { [name: string]: never };
    result: StoppedMoves;
  };
  /** Name this device, for the list of my family's devices. Always true. */
  describeDevice: {
    args: {
      /** Up to 40 characters, such as the model. */
      name: string;
      /** Left out, it stays. `X-App-Platform` sets it too. */
      platform?: Platform | null;
      /** A random text that the app makes once. Send it with every profile on the device. */
      installationId?: string | null;
      /** The device's language. It becomes the player's, if nobody has chosen one for them. */
      language?: string | null;
      /** The device's IANA zone. It becomes the player's, if nobody has chosen one for them. */
      timeZone?: string | null;
    };
    result: boolean;
  };
  /** Get a short code that signs me in on another device. A guest may too, and a child may not. */
  createMyPairingCode: {
    args: { [name: string]: never };
    result: PairingCode;
  };
  /** Sign out a device of my family. Its streams and pushes stop. Always true. */
  revokeDevice: {
    args: {
      /** The device's id. */
      deviceId: string;
      /** True also ends my and my children's other sign-ins on it. */
      whole?: boolean | null;
    };
    result: boolean;
  };
  /** Delete my account for good, with each child who has no other guardian. Always true. */
  deleteMe: {
    args: { [name: string]: never };
    result: boolean;
  };
  /** Make a player, and get a token for this device. */
  createGuest: {
    args: {
      /** Up to 40 characters, in any script. */
      displayName: string;
      /** Decides who goes first. Never shown to another player. */
      birthYear?: number | null;
      /** An IANA name such as `Europe/Paris`. Left out, UTC. */
      timeZone?: string | null;
      /** A tag such as `en` or `pt-BR`. Left out, it is taken from `Accept-Language`. */
      language?: string | null;
    };
    result: SignedIn;
  };
  /** Change my settings. What is left out stays. Running clocks keep the time that they have left. */
  updateMe: {
    args: {
      /** Up to 40 characters, in any script. */
      displayName?: string | null;
      /** A preset picture. */
      avatar?: Avatar | null;
      /** Decides who goes first. Never shown to another player. */
      birthYear?: number | null;
      /** A tag such as `en` or `pt-BR`. */
      language?: string | null;
      /** An IANA name such as `Europe/Paris`. */
      timeZone?: string | null;
      /** Null, or an empty start and end, for none. */
      quietHours?: QuietHoursInput | null;
      /** Whether to play my move when only one is legal. */
      playForcedMoves?: boolean | null;
      /** Whether those who know me may watch. For a child it is the consent WATCHERS. */
      friendsMayWatch?: boolean | null;
    };
    result: Me;
  };
  /** Stop all my clocks, or move the end of the vacation that is under way. */
  startVacation: {
    args: {
      /** When it ends. */
      until: string;
    };
    result: Me;
  };
  /** Start my clocks again. What is left goes back to my allowance. */
  endVacation: {
    args: { [name: string]: never };
    result: Me;
  };
}
