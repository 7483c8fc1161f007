// The device's copy of one profile's games, invitations and inbox, and how each update changes it.

import * as selections from "./generated/selections.js";
import { keyOf } from "./profile-storage.js";
import { createStore } from "./store.js";

/** @import { OhNoError } from "./errors.js" */
/** @import { Action, Game, Notification, Update } from "./generated/schema.js" */
/** @import { Contents, GameChange } from "./internal-types.js" */
/** @import { JsonStorage } from "./storage.js" */
/** @import { HomeState } from "./types.js" */

export const ENDED_GAMES = 20;
export const ENTRIES = 100;
const REACTIONS = 50;
const WATCHED_GAMES = 100;
const SAVE_MS = 500;
const FRESH_MS = 7 * 86400 * 1000;

/** @type {Contents} */
const EMPTY = {
  cursor: null,
  shape: "",
  readAt: 0,
  serviceId: "",
  isDoubted: false,
  me: null,
  games: [],
  invitations: [],
  inbox: [],
  reactions: [],
  cheers: [],
  watched: {},
  olderUnread: 0,
};

const compare = (/** @type {string} */ a, /** @type {string} */ b) => (a < b ? -1 : a > b ? 1 : 0);
/** @type {<T>(rows: T[], keyOf: (row: T) => string) => T[]} */
const sorted = (rows, keyOf) => [...rows].sort((a, b) => compare(keyOf(a), keyOf(b)));
/** @type {<T extends { id: string, createdAt: string }>(rows: T[]) => T[]} */
const newestFirst = (rows) => sorted(rows, (row) => row.createdAt + row.id).reverse();
/** @type {<T extends { id: string }>(rows: T[], id: string) => T[]} */
const without = (rows, id) => rows.filter((row) => row.id !== id);
/** @type {<T extends { id: string }>(rows: T[], row: T) => T[]} */
const withRow = (rows, row) =>
  rows.some(({ id }) => id === row.id) ? rows.map((each) => (each.id === row.id ? row : each)) : [row, ...rows];
const unreadAmong = (/** @type {Notification[]} */ entries) => entries.filter(({ read }) => !read).length;
const urgency = (/** @type {Game} */ game) =>
  `${game.status === "WAITING" ? 2 : game.myTurn ? 0 : 1} ${game.deadline ?? game.expiresAt ?? "never"} ${game.id}`;

/**
 * Put games in Home's order, and drop those that ended too long ago.
 * @param {Game[]} games
 */
function arranged(games) {
  const [ended, unfinished] = [games.filter((game) => game.endedAt), games.filter((game) => !game.endedAt)];
  const lately = sorted(ended, (game) => game.endedAt + game.id).reverse();
  return [...sorted(unfinished, urgency), ...lately.slice(0, ENDED_GAMES)];
}

/**
 * @param {Contents} contents
 * @param {OhNoError | null} error
 * @returns {HomeState}
 */
function homeOf({ readAt, me, games, invitations, inbox, reactions, cheers, olderUnread }, error) {
  return {
    ready: readAt > 0,
    me,
    games: games.filter((game) => !game.endedAt),
    endedGames: games.filter((game) => game.endedAt),
    invitations,
    inbox,
    unseenReactions: reactions,
    unseenCheers: cheers,
    badge: games.filter((game) => game.myTurn).length,
    unreadNotifications: unreadAmong(inbox) + olderUnread,
    error,
  };
}

export const NO_HOME = homeOf(EMPTY, null);

/**
 * Give the inbox after an update.
 * @param {Contents} contents
 * @param {Update} update
 */
function inboxAfter({ inbox, olderUnread }, { notification, revisedNotification: revised, goneNotificationId, read }) {
  if (notification) {
    const all = newestFirst(withRow(inbox, notification));
    return { inbox: all.slice(0, ENTRIES), olderUnread: olderUnread + unreadAmong(all.slice(ENTRIES)) };
  }
  if (revised) return { inbox: inbox.map((entry) => (entry.id === revised.id ? revised : entry)) };
  if (goneNotificationId) return { inbox: without(inbox, goneNotificationId) };
  if (!read) return {};
  const marked = inbox.map((entry) => (!read.ids || read.ids.includes(entry.id) ? { ...entry, read: true } : entry));
  // The service's count is current, so it may include entries whose updates have not arrived yet.
  const older = olderUnread - (read.ids?.filter((id) => !inbox.some((entry) => entry.id === id)).length ?? olderUnread);
  return { inbox: marked, olderUnread: Math.max(0, Math.min(older, read.unread)) };
}

export class Copy {
  home = createStore(NO_HOME);
  /** Announces each change to a game, even to a game that ended too long ago to be in the copy. */
  gameChanges = createStore(/** @type {GameChange} */ ({}));
  #contents = EMPTY;
  /** A late reply must not bring back a game that an update has dropped. */
  #gone = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #saving;
  #closed = false;
  #storage;
  #name;

  /**
   * @param {JsonStorage} storage
   * @param {string} profileId
   */
  constructor(storage, profileId) {
    this.#storage = storage;
    this.#name = keyOf(profileId, "copy");
    this.loaded = storage.read(this.#name).then(
      (stored) => this.#show({ ...EMPTY, ...stored }),
      () => {}, // A copy that cannot be read is fetched again.
    );
  }

  get cursor() {
    return this.#contents.cursor;
  }

  get watched() {
    return this.#contents.watched;
  }

  /**
   * @param {string} id
   * @param {number} version
   */
  noteWatched(id, version) {
    const others = Object.entries(this.watched).filter(([each]) => each !== id);
    this.#change({ watched: Object.fromEntries([...others, [id, version]].slice(-WATCHED_GAMES)) });
  }

  /** @param {number} now */
  needsReading(now) {
    const { cursor, shape, readAt } = this.#contents;
    return !cursor || shape !== selections.Update || Math.abs(now - readAt) > FRESH_MS;
  }

  /** @param {string} id */
  game(id) {
    return this.#contents.games.find((game) => game.id === id) ?? null;
  }

  /**
   * Replace the copy with a full read from the service.
   * @param {Pick<Contents, "cursor" | "readAt" | "games" | "invitations" | "inbox" | "reactions" | "cheers"> & { unread: number }} read
   */
  replace({ unread, games, ...read }) {
    const olderUnread = read.inbox.length < ENTRIES ? 0 : Math.max(0, unread - unreadAmong(read.inbox));
    // A game that ends between two requests is in both lists.
    const once = [
      ...new Map([...games].sort((a, b) => a.revision - b.revision).map((game) => [game.id, game])).values(),
    ];
    const rewound = this.#contents.isDoubted;
    if (rewound) this.#gone.clear();
    const fresh = { games: arranged(once), olderUnread, shape: selections.Update, isDoubted: false };
    this.#change({ ...read, ...fresh, ...(rewound && { watched: {} }) });
    this.gameChanges.set({ replaced: true, rewound });
  }

  /** Have the copy and every open game read again, because the service may have gone back in time. */
  doubt() {
    if (this.cursor) this.#change({ cursor: null, isDoubted: true });
  }

  /**
   * Record which service answers. Returns true if the copy came from another.
   * @param {string} serviceId
   */
  noteService(serviceId) {
    const before = this.#contents.serviceId;
    if (before !== serviceId) this.#change({ serviceId });
    return Boolean(before) && before !== serviceId;
  }

  /** Empty the copy, on the device too. */
  async clear() {
    await this.loaded;
    const { games, me, readAt } = this.#contents;
    if (!games.length && !me && !readAt) return;
    this.#change(EMPTY);
    this.gameChanges.set({ cleared: true });
    await this.save();
  }

  /** @param {Update} update */
  apply(update) {
    const { cursor, game, goneGameId, invitation, goneInvitationId, reaction, goneReactionId, cheer, goneCheerId } =
      update;
    const { games, invitations, reactions, cheers } = this.#contents;
    if (game) this.#gone.delete(game.id);
    if (goneGameId) this.#gone.add(goneGameId);
    this.#change({
      cursor,
      ...(game && this.#withGame(game)),
      ...(goneGameId && { games: without(games, goneGameId) }),
      ...(invitation && { invitations: withRow(invitations, invitation) }),
      ...(goneInvitationId && { invitations: without(invitations, goneInvitationId) }),
      ...(reaction && !reaction.seen && { reactions: newestFirst(withRow(reactions, reaction)).slice(0, REACTIONS) }),
      ...(goneReactionId && { reactions: without(reactions, goneReactionId) }),
      ...(cheer && { cheers: newestFirst(withRow(cheers, cheer)).slice(0, REACTIONS) }),
      ...(goneCheerId && { cheers: without(cheers, goneCheerId) }),
      ...inboxAfter(this.#contents, update),
    });
    if (game) this.gameChanges.set({ game });
    if (goneGameId) this.gameChanges.set({ goneGameId });
  }

  /**
   * Store a game from a reply, unless the copy has a newer revision of it.
   * @param {Game} game
   * @param {Action} [action]
   */
  mergeGame(game, action) {
    if (game.mySeat === null) return;
    if (!this.#gone.has(game.id)) this.#change(this.#withGame(game));
    this.gameChanges.set({ game, action });
  }

  /** @param {Partial<Pick<Contents, "me" | "cursor">>} changes */
  set(changes) {
    this.#change(changes);
  }

  /** @param {OhNoError | null} error */
  setError(error) {
    if (error?.message !== this.home.get().error?.message) this.home.set({ ...this.home.get(), error });
  }

  /** Write any unsaved changes to storage now. */
  async save() {
    const isRefused = !this.#closed && this.#storage.unsaved.get().includes(this.#name);
    if (!this.#saving && !isRefused) return;
    clearTimeout(this.#saving);
    this.#saving = undefined;
    await this.#storage.write(this.#name, this.#contents);
  }

  close() {
    this.#closed = true;
    return this.save();
  }

  /** @param {Game} game */
  #withGame(game) {
    const isOlder = game.revision < (this.game(game.id)?.revision ?? 0);
    return isOlder ? {} : { games: arranged(withRow(this.#contents.games, game)) };
  }

  /** @param {Partial<Contents>} changes */
  #change(changes) {
    if (this.#closed) return;
    this.#saving ??= setTimeout(() => this.save(), SAVE_MS);
    const contents = { ...this.#contents, ...changes };
    if (Object.keys(changes).some((name) => name !== "cursor" && name !== "watched")) this.#show(contents);
    else this.#contents = contents;
  }

  /** @param {Contents} contents */
  #show(contents) {
    this.#contents = contents;
    this.home.set(homeOf(contents, this.home.get().error));
  }
}
