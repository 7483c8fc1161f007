// One game that the player watches: the recap, each action once and in order, and cheering.

import { backOff, sleep } from "./backoff.js";
import { OhNoError } from "./errors.js";
import { applyEvent } from "./events.js";
import * as selections from "./generated/selections.js";
import { createStore, patch, rethrowLater } from "./store.js";

/** @import { Action, Emote, WatchedAction, WatchedGame } from "./generated/schema.js" */
/** @import { Session } from "./internal-types.js" */
/** @import { WatchOptions, WatchState } from "./types.js" */

const SINCE = `query watchedSince($id: ID!, $after: Int) {
  watchedGame(gameId: $id) ${selections.WatchedGame} watchedActions(gameId: $id, after: $after) ${selections.Action}
}`;
const LIVE = `subscription watchUpdates($id: ID!, $after: Int) { watchUpdates(gameId: $id, after: $after) {
  game ${selections.WatchedGame} action ${selections.Action}
} }`;
const POLL_MS = 5000;

/** @type {WatchState} */
export const NOT_WATCHING = { game: null, recap: null, error: null };

/** A store of one watched game, from `watchGame`. Close it when its screen goes. */
export class Watch {
  #store = createStore(NOT_WATCHING);
  #foreground = new AbortController();
  #shown = 0;
  #id;
  #session;
  #onAction;
  #stops;

  /**
   * @param {string} id
   * @param {Session} session
   * @param {WatchOptions} options
   */
  constructor(id, session, { onAction }) {
    this.#id = id;
    this.#session = session;
    this.#onAction = onAction;
    this.get = this.#store.get;
    this.subscribe = this.#store.subscribe;
    this.#stops = [
      session.active.subscribe((isActive) => (isActive ? this.#open().catch(rethrowLater) : this.#foreground.abort())),
      session.copy.gameChanges.subscribe(
        ({ rewound }) => rewound && session.active.get() && this.#open().catch(rethrowLater),
      ),
      session.ended.subscribe(() => this.close()),
    ];
    if (session.active.get()) this.#open().catch(rethrowLater);
  }

  /**
   * Say something to those at the table who know this player.
   * @param {Emote} emote
   */
  async cheer(emote) {
    await this.#session.call("cheer", { gameId: this.#id, emote });
  }

  /** Say that the recap has been shown, so that the next one starts from here. */
  dismissRecap() {
    patch(this.#store, { recap: null });
    this.#remember();
  }

  /** Stop following the game. */
  close() {
    this.#foreground.abort();
    for (const stop of this.#stops) stop();
  }

  async #open() {
    this.#foreground.abort();
    this.#foreground = new AbortController();
    const { signal } = this.#foreground;
    await this.#session.copy.loaded;
    const read = await this.#read(this.#session.copy.watched[this.#id] ?? 0, signal);
    if (!read) return;
    const missed = read.actions.filter(({ move }) => move);
    this.#shown = read.game.version;
    patch(this.#store, { game: read.game, recap: missed.length ? missed : null, error: null });
    this.#remember();
    await this.#follow(signal);
  }

  /**
   * Show each new action, from a WebSocket if one connects, and otherwise by polling.
   * @param {AbortSignal} signal
   */
  async #follow(signal) {
    /** @type {WatchedAction[]} */
    const received = [];
    const wakeUp = createStore({});
    /** @type {(() => void) | null} */
    let closeSocket = null;
    let [streaming, failures, nextSocketAt, jitterMs] = [false, 0, 0, 0];
    const listen = () =>
      this.#session.listen(LIVE, {
        begin: () => {
          streaming = true;
          return { id: this.#id, after: this.#shown };
        },
        next: ({ watchUpdates }) => {
          failures = 0;
          received.push(watchUpdates);
          wakeUp.set({});
        },
        // The next poll finds out why the socket ended. A busy server is not polled: it gets a new socket after a random wait.
        ended: (spreadMs, closedByServer) => {
          jitterMs = closedByServer ? Math.random() * spreadMs : 0;
          [closeSocket, streaming, nextSocketAt] = [null, false, performance.now() + backOff(failures++)];
          wakeUp.set({});
        },
      });
    signal.addEventListener("abort", () => closeSocket?.());
    while (!signal.aborted) {
      if (jitterMs && !received.length) {
        await sleep(jitterMs, signal);
        jitterMs = nextSocketAt = 0;
        continue;
      }
      if (!closeSocket && !jitterMs && performance.now() >= nextSocketAt) closeSocket = listen();
      if (!received.length) await sleep(POLL_MS, signal, wakeUp);
      const read = received.length || streaming || jitterMs ? null : await this.#read(this.#shown, signal);
      if (read) received.push(...read.actions.map((action) => ({ game: read.game, action })));
      const next = received.shift();
      if (next && !signal.aborted) await this.#show(next, signal);
    }
  }

  /**
   * @param {WatchedAction} received
   * @param {AbortSignal} signal
   */
  async #show({ game, action }, signal) {
    if (action.number <= this.#shown) return;
    const before = /** @type {WatchedGame} */ (this.get().game);
    try {
      await this.#onAction?.(action, before);
    } catch (error) {
      rethrowLater(error);
    }
    if (signal.aborted) return;
    this.#shown = action.number;
    const isBehind = game.version > action.number && before.status === "ACTIVE";
    patch(this.#store, { game: isBehind ? action.events.reduce(applyEvent, before) : game });
    this.#remember();
  }

  /**
   * @param {number} after
   * @param {AbortSignal} signal
   * @returns {Promise<{ game: WatchedGame, actions: Action[] } | undefined>}
   */
  async #read(after, signal) {
    if (signal.aborted) return;
    try {
      const { watchedGame: game, watchedActions } = await this.#session.read(
        SINCE,
        { id: this.#id, after },
        { signal },
      );
      // The actions are read second, and so may be ahead.
      const actions = watchedActions.filter((/** @type {Action} */ { number }) => number <= game.version);
      return signal.aborted ? undefined : { game, actions };
    } catch (error) {
      if (!(error instanceof OhNoError)) throw error;
      if (signal.aborted) return;
      this.#foreground.abort();
      if (error.code !== "STALE_VERSION") return void patch(this.#store, { ...NOT_WATCHING, error });
      this.#session.copy.noteWatched(this.#id, 0); // The service has gone back a version, as after a restore.
      this.#open().catch(rethrowLater);
    }
  }

  #remember() {
    if (!this.get().recap) this.#session.copy.noteWatched(this.#id, this.#shown);
  }
}
