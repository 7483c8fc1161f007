// One open game: it joins the library's table to the narrator, and edits my plan.

import { keepForGame } from "../kept.js";
import { api, ohno, values } from "../net/client.js";
import { cell, tell } from "../store.js";
import { nudgeWords } from "../words.js";
import { scenes } from "./events.js";
import { Narrator } from "./narrator.js";
import { droppedMoves } from "./plan.js";
import { noteCommitment } from "./proof.js";

const LONGEST_QUEUE = 12;
/** With sure moves first, this finishes a game by post in about five days. docs/bots.md has the figures. */
const PLAN_LENGTH = 5;

/** Once a round has been ended, bots move for people who are still at the table. Those moves are not told. */
function isPlayedOut({ by, seat }, { seasonId, seats }) {
  return Boolean(seasonId && by === "BOT" && seats[seat]?.player && seats[seat].status === "PLAYING");
}

export class Session {
  /** The library's state of the table, and the scene that is being told. */
  state = cell({ game: null, scene: null, recap: null, playing: false, error: null });
  #table = null;
  #stops = [];
  #isPlayedOut = false;
  #isPupil;
  #narrator = new Narrator((changes) => this.#show(changes));
  #planning = Promise.resolve();

  constructor(id, profile) {
    this.id = id;
    this.profileId = profile.id;
    this.#isPupil = Boolean(profile.isPupil);
  }

  open() {
    const isFarBehind = (action) => this.#latest().version - action.number > LONGEST_QUEUE;
    const onAction = (action, before) => {
      this.#isPlayedOut ||= isPlayedOut(action, before);
      return this.#isPlayedOut ? undefined : this.#narrator.tell(action, before, () => isFarBehind(action));
    };
    const table = ohno.openGame(this.id, { onAction });
    const nudged = ({ notification: entry }, live) =>
      live && entry?.kind === "NUDGED" && entry.gameId === this.id && tell(nudgeWords(entry));
    this.#table = table;
    this.#stops = [table.subscribe((state) => this.#follow(state)), ohno.onUpdate(nudged), () => table.close()];
    this.#follow(table.get());
  }

  close() {
    this.#narrator.showing = null;
    for (const stop of this.#stops) stop();
  }

  play(move) {
    return this.#table.play(move);
  }

  /** Runs a write that takes this game's id. */
  change(operation, args = {}) {
    return api[operation]({ gameId: this.id, ...args });
  }

  /** `edit` gets the plan as the edit before it left it, so none is lost on a slow line. */
  editPlan(edit, sure) {
    const done = this.#planning.then(() => {
      const { plan, sureMovesFirst } = this.#latest();
      return this.change("setPlan", { moves: edit(plan), sureMovesFirst: sure ?? sureMovesFirst });
    });
    this.#planning = done.catch(() => {});
    return done;
  }

  async planForMe() {
    const { moves } = await api.gameSuggestedPlan({ id: this.id, length: PLAN_LENGTH });
    await this.editPlan(() => moves, true);
  }

  hurry() {
    this.#narrator.hurry();
  }

  dismissRecap() {
    this.#table.dismissRecap();
  }

  #latest() {
    const { games, endedGames } = ohno.home.get();
    return [...games, ...endedGames].find(({ id }) => id === this.id) ?? this.#table.get().game;
  }

  #follow({ game, recap, ...rest }) {
    // In a lesson the next round is waiting, so a pupil goes straight to the result.
    if (recap && game.seasonId && game.endedAt && this.#isPupil) return this.dismissRecap();
    const arrived = rest.confirmed && !this.state.get().confirmed;
    if (!rest.confirmed) this.#narrator.showing = null;
    if (arrived && game.version < this.state.get().game?.version) this.#show({ scene: null });
    const told = arrived ? this.#arrive(game, recap) : { recap: recap && this.state.get().recap };
    if (rest.confirmed) {
      noteCommitment(game, this.profileId);
      // The plan as it was last seen here tells which of its moves are dropped meanwhile.
      keepForGame(this.profileId, "plans", this.id, game.plan.length ? game.plan : undefined);
    }
    this.#show({ ...rest, ...told, ...(!this.#narrator.showing && { game, playing: false }) });
  }

  /** What to tell on opening the game, or on coming back to it. */
  #arrive(game, recap) {
    const missed = recap?.actions.filter((action) => action.move) ?? [];
    if (!missed.length && game.status === "ACTIVE" && !this.state.get().scene) this.#showLastMove(game);
    const dropped = droppedMoves(values.get(this.profileId).plans?.[this.id] ?? [], game, missed);
    return {
      recap: recap && { ...recap, said: recap.reactions.slice(-6), dropped },
      ...(missed.length && { scene: scenes(game, missed.at(-1)).at(-1) }),
    };
  }

  async #showLastMove(game) {
    const after = Math.max(0, game.version - game.seats.length);
    const actions = await api.gameActions({ id: this.id, after }).catch(() => []);
    const last = actions.findLast(({ move, number }) => move && number <= game.version);
    if (last && !this.state.get().scene) this.#show({ scene: scenes(game, last).at(-1) });
  }

  #show(changes) {
    this.state.set({ ...this.state.get(), ...changes });
  }
}
