// The device's copy of one profile's games, invitations and inbox. The service's `sync` says what it holds.

import * as selections from "./generated/selections.js";
import { checksumOf } from "./merging.js";
import { keyOf } from "./profile-storage.js";
import { createStore } from "./store.js";
import { upgradeCopy } from "./upgrade.js";

/** @import { OhNoError } from "./errors.js" */
/** @import { Action, Game, Sync } from "./generated/schema.js" */
/** @import { Contents, GameChange } from "./internal-types.js" */
/** @import { JsonStorage } from "./storage.js" */
/** @import { HomeState } from "./types.js" */

const ENDED_GAMES = 20;
const WATCHED_GAMES = 100;
const SAVE_MS = 500;
const SHAPE = checksumOf(selections.Sync);

/** @type {Contents} */
const EMPTY = {
  token: null,
  shape: "",
  readAt: 0,
  me: null,
  meta: null,
  games: [],
  order: [],
  invitations: [],
  inbox: [],
  reactions: [],
  cheers: [],
  unread: 0,
  watched: {},
};

/** @type {<T extends { id: string }>(rows: T[], timeOf: (row: T) => string | null) => T[]} */
const newestFirst = (rows, timeOf) => rows.sort((a, b) => (timeOf(a) + a.id < timeOf(b) + b.id ? 1 : -1));
/** @type {<T extends { id: string, createdAt: string }>(rows: T[]) => T[]} */
const byCreation = (rows) => newestFirst(rows, (row) => row.createdAt);

/**
 * Replace rows by id, with the new ones first, and drop those that are removed.
 * @type {<T extends { id: string }>(rows: T[], changed: T[], removed?: string[]) => T[]}
 */
function replaced(rows, changed, removed = []) {
  const held = new Set(rows.map(({ id }) => id));
  const byId = new Map([...changed.filter(({ id }) => !held.has(id)), ...rows, ...changed].map((row) => [row.id, row]));
  for (const id of removed) byId.delete(id);
  return [...byId.values()];
}

/**
 * @param {Contents} contents
 * @param {OhNoError | null} error
 * @returns {HomeState}
 */
function homeOf({ readAt, me, games, order, invitations, inbox, reactions, cheers, unread }, error) {
  // A reply to a write can start or end a game before the next sync has said where it goes.
  const place = (/** @type {Game} */ { id }) => (order.includes(id) ? order.indexOf(id) : order.length);
  const ended = games.filter((game) => game.endedAt);
  return {
    ready: readAt > 0,
    me,
    games: games.filter((game) => !game.endedAt).sort((a, b) => place(a) - place(b)),
    endedGames: newestFirst(ended, (game) => game.endedAt).slice(0, ENDED_GAMES),
    invitations,
    inbox,
    unseenReactions: reactions,
    unseenCheers: cheers,
    badge: games.filter((game) => game.myTurn).length,
    unreadNotifications: unread,
    error,
  };
}

export const NO_HOME = homeOf(EMPTY, null);

export class Copy {
  home = createStore(NO_HOME);
  /** Announces each change to a game, even to a game that ended too long ago to be in the copy. */
  gameChanges = createStore(/** @type {GameChange} */ ({}));
  #contents = EMPTY;
  /** A late reply must not bring back a game that a sync has dropped. */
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
      (stored) => this.#show({ ...EMPTY, ...upgradeCopy(stored) }),
      () => {}, // A copy that cannot be read is fetched again.
    );
  }

  get contents() {
    return this.#contents;
  }

  /** The token to send. There is none if the copy was stored by a library that knew other fields. */
  get token() {
    return this.#contents.shape === SHAPE ? this.#contents.token : null;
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
    this.#keep({ ...this.#contents, watched: Object.fromEntries([...others, [id, version]].slice(-WATCHED_GAMES)) });
  }

  /** @param {string} id */
  game(id) {
    return this.#contents.games.find((game) => game.id === id) ?? null;
  }

  /**
   * Follow the four rules: drop the copy on `reset`, replace objects by id, drop `removedIds`, and store `token`.
   * @param {Sync} reply
   */
  apply({ reset, token, removedIds, games, invitations, notifications, reactions, cheers, table, ...reply }) {
    const rewound = reset && this.#contents.shape === SHAPE;
    const watched = rewound ? {} : this.watched;
    const before = reset ? { ...EMPTY, watched, shape: SHAPE, readAt: Date.parse(reply.serverTime) } : this.#contents;
    const lists = [games, invitations, notifications, reactions, cheers, removedIds];
    const facts = [reset, reply.me, reply.meta, reply.order, reply.news, reply.unread !== before.unread];
    // With no news, the stored token is as good as this one, so the device is spared a write.
    if (!facts.some(Boolean) && !lists.some(({ length }) => length)) this.#contents = { ...before, token };
    else {
      const current = games.filter((game) => reset || !this.#isOlder(game));
      this.#change({
        ...before,
        token,
        me: reply.me ?? before.me,
        meta: reply.meta ?? before.meta,
        order: reply.order ?? before.order,
        unread: reply.unread,
        games: replaced(before.games, current, removedIds),
        invitations: replaced(before.invitations, invitations, removedIds),
        inbox: byCreation(replaced(before.inbox, notifications, removedIds)),
        reactions: byCreation(replaced(before.reactions, reactions, removedIds)),
        cheers: byCreation(replaced(before.cheers, cheers, removedIds)),
      });
    }
    if (reset) this.#gone.clear();
    for (const id of removedIds) this.#gone.add(id);
    for (const { id } of games) this.#gone.delete(id);

    if (reset) this.gameChanges.set({ replaced: true, rewound });
    const others = (/** @type {string} */ id) => !reset && id !== table?.game.id;
    if (table) this.gameChanges.set({ game: table.game, actions: table.recap.actions });
    for (const game of games) if (others(game.id)) this.gameChanges.set({ game });
    for (const goneGameId of removedIds.filter(others)) this.gameChanges.set({ goneGameId });
  }

  /** Have the copy and every open game read again, because the service may have gone back in time. */
  doubt() {
    if (this.token) this.#keep({ ...this.#contents, token: null });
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

  /**
   * Store a game from the reply to some other request, so that it shows before the next sync.
   * @param {Game} game
   * @param {Action[]} [actions]
   */
  mergeGame(game, actions) {
    if (game.mySeat === null) return;
    const belongs = this.game(game.id) ? !this.#isOlder(game) : !(game.endedAt || this.#gone.has(game.id));
    if (belongs) this.#change({ games: replaced(this.#contents.games, [game]) });
    this.gameChanges.set({ game, actions });
  }

  /** @param {Pick<Contents, "me">} changes */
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
  #isOlder({ id, revision }) {
    return revision < (this.game(id)?.revision ?? 0);
  }

  /**
   * Store contents in which nothing that `home` shows has changed.
   * @param {Contents} contents
   */
  #keep(contents) {
    if (this.#closed) return;
    this.#saving ??= setTimeout(() => this.save(), SAVE_MS);
    this.#contents = contents;
  }

  /** @param {Partial<Contents>} changes */
  #change(changes) {
    if (this.#closed) return;
    this.#saving ??= setTimeout(() => this.save(), SAVE_MS);
    this.#show({ ...this.#contents, ...changes });
  }

  /** @param {Contents} contents */
  #show(contents) {
    this.#contents = contents;
    this.home.set(homeOf(contents, this.home.get().error));
  }
}
