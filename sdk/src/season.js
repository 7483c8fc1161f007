// Follows one season: its standings, and the games of its current round.

import { sleep } from "./backoff.js";
import { OhNoError } from "./errors.js";
import * as selections from "./generated/selections.js";
import { createStore, rethrowLater } from "./store.js";

/** @import { Session } from "./internal-types.js" */
/** @import { SeasonState } from "./types.js" */

// A round has 100 tables at most.
const SEASON = `query seasonNow($id: ID!) {
  season(seasonId: $id) ${selections.Season} seasonTables(seasonId: $id, first: 100) { nodes ${selections.WatchedGame} }
}`;
const POLL_MS = 2000;

/** @type {SeasonState} */
export const NO_SEASON = { season: null, tables: [], error: null };

/** A store of one season, from `watchSeason`. Close it when its screen goes. */
export class SeasonWatch {
  #store = createStore(NO_SEASON);
  #foreground = new AbortController();
  #id;
  #session;
  #stops;

  /**
   * @param {string} id
   * @param {Session} session
   */
  constructor(id, session) {
    this.#id = id;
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
   * Poll the season, because a move sends no update to those who only watch.
   * @param {AbortSignal} signal
   */
  async #follow(signal) {
    while (!signal.aborted) {
      try {
        const { season, seasonTables } = await this.#session.read(SEASON, { id: this.#id }, { signal });
        if (signal.aborted) return;
        this.#store.set({ season, tables: seasonTables.nodes, error: null });
        if (season.status !== "RUNNING") return;
      } catch (error) {
        if (!(error instanceof OhNoError)) throw error;
        if (signal.aborted) return;
        if (["NOT_FOUND", "FORBIDDEN"].includes(error.code)) return this.#store.set({ ...NO_SEASON, error });
        if (!this.get().season) this.#store.set({ ...NO_SEASON, error });
      }
      await sleep(POLL_MS, signal);
    }
  }
}
