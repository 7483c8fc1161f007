// One season as it goes: its standings, and every table of the present round.

import { OhNoError } from "./errors.js";
import * as selections from "./generated/selections.js";
import { createStore, report } from "./store.js";
import { sleep } from "./waiting.js";

/** @import { Session } from "./client.js" */
/** @import { Season, WatchedGame } from "./generated/schema.js" */

/**
 * @typedef {object} SeasonState
 * @property {Season | null} season
 * @property {WatchedGame[]} tables The present round's games, or the last round's once the season is over.
 * @property {OhNoError | null} error Why it cannot be shown. It is `NOT_FOUND` once the player has left the group.
 */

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
  #visit = new AbortController();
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
    this.#stops = [session.active.subscribe(() => this.refresh()), session.ended.subscribe(() => this.close())];
    this.refresh();
  }

  /** Read it again now, as after ending a round. */
  refresh() {
    this.#visit.abort();
    this.#visit = new AbortController();
    if (this.#stops.length && this.#session.active.get()) this.#follow(this.#visit.signal).catch(report);
  }

  /** Stop following the season. */
  close() {
    this.#visit.abort();
    for (const stop of this.#stops.splice(0)) stop();
  }

  /**
   * Ask again and again, since a move sends no update to those who only watch.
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
