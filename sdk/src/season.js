// Follows one season: its standings, and the games of its current round.

import { backOff, sleep } from "./backoff.js";
import { OhNoError } from "./errors.js";
import * as selections from "./generated/selections.js";
import { createStore, rethrowLater } from "./store.js";

/** @import { SeasonUpdate, WatchedGame } from "./generated/schema.js" */
/** @import { Session } from "./internal-types.js" */
/** @import { SeasonOptions, SeasonState } from "./types.js" */

const LIVE = `subscription seasonUpdates($id: ID!, $tables: Boolean) { seasonUpdates(seasonId: $id, tables: $tables) {
  season ${selections.Season} tables ${selections.WatchedGame} tableIds
} }`;
// A round has 100 tables at most.
const NOW = `query seasonNow($id: ID!, $tables: Boolean!) {
  season(seasonId: $id) ${selections.Season}
  seasonTables(seasonId: $id, first: 100) @include(if: $tables) { nodes ${selections.WatchedGame} }
}`;
// How often the season is read on a network that blocks sockets.
const POLL_MS = 5000;
const LEAST_SPREAD_MS = 1000;

/** @type {SeasonState} */
export const NO_SEASON = { season: null, tables: [], error: null };

/** A store of one season, from `watchSeason`. Close it when its screen goes. */
export class SeasonWatch {
  #store = createStore(NO_SEASON);
  #foreground = new AbortController();
  #variables;
  #session;
  #stops;

  /**
   * @param {string} id
   * @param {Session} session
   * @param {SeasonOptions} options
   */
  constructor(id, session, { tables = true }) {
    this.#variables = { id, tables };
    this.#session = session;
    this.get = this.#store.get;
    this.subscribe = this.#store.subscribe;
    this.#stops = [
      session.active.subscribe(() => this.refresh()),
      session.copy.gameChanges.subscribe(({ rewound }) => rewound && this.refresh()),
      session.ended.subscribe(() => this.close()),
    ];
    this.refresh();
  }

  /** Read the season again now, for example after ending a round. */
  refresh() {
    this.#foreground.abort();
    this.#foreground = new AbortController();
    if (this.#stops.length && this.#session.active.get()) this.#follow(this.#foreground.signal).catch(rethrowLater);
  }

  /** Stop following the season. */
  close() {
    this.#foreground.abort();
    for (const stop of this.#stops.splice(0)) stop();
  }

  /**
   * Take the season's changes from a WebSocket. Only while no socket works is the season read instead.
   * @param {AbortSignal} signal
   */
  async #follow(signal) {
    const ended = createStore({});
    /** @type {(() => void) | null} */
    let closeSocket = null;
    let [streaming, failures, nextSocketAt, jitterMs] = [false, 0, 0, 0];
    const listen = () =>
      this.#session.listen(LIVE, {
        begin: () => this.#variables,
        next: ({ seasonUpdates }) => {
          [streaming, failures] = [true, 0];
          this.#apply(seasonUpdates);
        },
        // A restart closes a whole class's sockets at once, so each comes back after a random wait. Otherwise a read finds out why it ended.
        ended: (spreadMs, closedByServer) => {
          jitterMs = streaming && closedByServer ? 1 + Math.random() * Math.max(spreadMs, LEAST_SPREAD_MS) : 0;
          nextSocketAt = jitterMs ? 0 : performance.now() + backOff(failures++);
          [closeSocket, streaming] = [null, false];
          ended.set({});
        },
      });
    signal.addEventListener("abort", () => closeSocket?.());
    while (!signal.aborted) {
      const wait = jitterMs;
      jitterMs = 0;
      if (wait) await sleep(wait, signal);
      if (!signal.aborted && !closeSocket && performance.now() >= nextSocketAt) closeSocket = listen();
      if (closeSocket) await sleep(POLL_MS, signal, ended);
      if (streaming || jitterMs || signal.aborted) continue;
      await this.#read(signal, () => streaming);
      const untilSocket = nextSocketAt ? nextSocketAt - performance.now() : POLL_MS;
      if (!closeSocket && !jitterMs) await sleep(Math.min(untilSocket, POLL_MS), signal);
    }
  }

  /** @param {SeasonUpdate} update */
  #apply({ season, tables, tableIds }) {
    const held = this.get();
    const games = new Map([...held.tables, ...tables].map((game) => [game.id, game]));
    const inOrder = /** @type {WatchedGame[]} */ ((tableIds ?? [...games.keys()]).map((id) => games.get(id)));
    this.#store.set({ season: season ?? held.season, tables: inOrder, error: null });
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => boolean} isOvertaken Whether a socket has sent something newer meanwhile.
   */
  async #read(signal, isOvertaken) {
    try {
      const { season, seasonTables } = await this.#session.read(NOW, this.#variables, { signal });
      if (!signal.aborted && !isOvertaken())
        this.#store.set({ season, tables: seasonTables?.nodes ?? [], error: null });
    } catch (error) {
      if (!(error instanceof OhNoError)) throw error;
      if (signal.aborted || isOvertaken()) return;
      const isFinal = ["NOT_FOUND", "FORBIDDEN"].includes(error.code);
      if (isFinal) this.#foreground.abort();
      if (isFinal || !this.get().season) this.#store.set({ ...NO_SEASON, error });
    }
  }
}
