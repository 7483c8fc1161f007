// One open game: it hears each action once and in order, shows them one by one, and sends my moves.

import { t } from "../language.js";
import { Refusal, mutate, newKey, request } from "../net/api.js";
import { ACTION, GAME, MOVE, PLAYER } from "../net/fields.js";
import { subscribe } from "../net/live.js";
import { updates } from "../net/updates.js";
import { announce } from "../speech.js";
import { cell, keptCell, preferences, tell } from "../store.js";
import { nudgeWords } from "../words.js";
import { advance, scene, scenes, sentence } from "./events.js";
import { fly } from "./flight.js";
import { droppedMoves } from "./plan.js";
import { noteCommitment } from "./proof.js";

const OPEN = `query Open($id: ID!) {
  game(id: $id) { ... ${GAME} recap { actions ${ACTION} cardsGained cardsLost setsLaid setsCovered movesPlayedForMe } }
  reactions(gameId: $id, first: 6) { nodes { seat emote seen } }
  notifications(first: 50) { nodes { id kind gameId read actor ${PLAYER} } }
}`;
const SUGGESTION = `query Suggestion($id: ID!) { game(id: $id) { suggestedPlan { moves ${MOVE} } } }`;
const CATCH_UP = `query CatchUp($id: ID!, $after: Int) { game(id: $id) { ... ${GAME} actions(after: $after) ${ACTION} } }`;
const PLAYED = `{ action ${ACTION} game ${GAME} }`;
const UPDATES = `subscription GameUpdates($id: ID!, $after: Int) { gameUpdates(gameId: $id, after: $after) ${PLAYED} }`;
const OVERTAKEN = ["STALE_VERSION", "NOT_YOUR_TURN", "GAME_NOT_ACTIVE"];
const PACES = { relaxed: 1300, quick: 600, instant: 0 };
const LONGEST_QUEUE = 12;

/** Moves that have had no answer yet. They outlast the page, and are sent again with the same key. */
const unsent = keptCell("unsent", {});

/** Each plan as it was last seen here, to tell which of its moves were dropped meanwhile. */
const plans = keptCell("plans", {});

export class Session {
  /** `game` is the table as it is shown, which trails the server's while `playing`. */
  state = cell({ game: null, scene: null, recap: null, playing: false, sending: false, error: null });
  #stop = new AbortController();
  #latest = null;
  #heard = 0;
  #queue = [];
  #hurry = null;
  #catchingUp = null;
  #seenTimer = null;
  #seenRevision = 0;
  #reacted = false;
  #planning = Promise.resolve();

  constructor(id, profile) {
    this.id = id;
    this.slot = `${profile.id} ${id}`;
    this.options = { token: profile.token, signal: this.#stop.signal };
  }

  async open() {
    const answer = await request(OPEN, { id: this.id }, this.options).catch((error) => this.#show({ error }));
    if (!answer || this.#stop.signal.aborted) return;
    const { recap, ...game } = answer.game;
    this.#heard = game.version;
    const missed = recap.actions.filter((action) => action.move);
    const said = answer.reactions.nodes.filter(({ seen }) => !seen).reverse();
    const nudges = answer.notifications.nodes.filter((each) => this.#isNudge(each) && game.myTurn && !each.read);
    this.#reacted = said.length > 0;
    if (missed.length) this.#show({ scene: scenes(game, missed.at(-1)).at(-1) });
    else if (game.status === "ACTIVE") this.#showLastMove(game);
    const dropped = droppedMoves(plans.get()[this.slot] ?? [], game, missed);
    if (missed.length || said.length || nudges.length) this.#show({ recap: { ...recap, said, nudges, dropped } });
    this.accept(game);
    const unsubscribe = subscribe(UPDATES, {
      variables: () => ({ id: this.id, after: this.#heard }),
      next: ({ gameUpdates }) => this.#hear(gameUpdates.game, [gameUpdates.action]),
      refused: () => this.catchUp(),
    });
    const unwatch = updates.watch(({ cursor, caughtUp, goneGameId, game, notification, reaction }) => {
      if (game?.id === this.id) this.accept(game);
      else if (!cursor || caughtUp || goneGameId === this.id) this.catchUp();
      else if (this.#isNudge(notification)) tell(`👉 ${nudgeWords(notification)}`);
      else if (reaction?.gameId === this.id) {
        this.#reacted = true;
        this.#markSeen();
      }
    });
    this.#stop.signal.addEventListener("abort", unsubscribe);
    this.#stop.signal.addEventListener("abort", unwatch);
    if (unsent.get()[this.slot]) this.#send(unsent.get()[this.slot]);
  }

  close() {
    this.#markSeen();
    this.#stop.abort();
  }

  play(move) {
    const { game, sending } = this.state.get();
    if (sending) return;
    const attempt = { move, version: game.version, key: newKey() };
    unsent.change({ [this.slot]: attempt });
    return this.#send(attempt);
  }

  /** Runs a mutation that takes this game's id and gives the game. */
  async change(field, typed = {}) {
    this.accept(await mutate(field, { gameId: ["ID!", this.id], ...typed }, GAME, this.options));
  }

  /** `edit` gets the plan as the edit before it left it, so none is lost on a slow line. */
  editPlan(edit, sure) {
    const done = this.#planning.then(() =>
      this.change("setPlan", {
        moves: ["[MoveInput!]!", edit(this.#latest.plan)],
        sureMovesFirst: ["Boolean", sure ?? this.#latest.sureMovesFirst],
      }),
    );
    this.#planning = done.catch(() => {});
    return done;
  }

  async planForMe() {
    const { game } = await request(SUGGESTION, { id: this.id }, this.options);
    await this.editPlan(() => game.suggestedPlan.moves, true);
  }

  accept(game) {
    this.#hear(game, []);
  }

  catchUp() {
    this.#catchingUp ??= request(CATCH_UP, { id: this.id, after: this.#heard }, this.options)
      .finally(() => (this.#catchingUp = null))
      .then(
        ({ game: { actions, ...game } }) => this.#hear(game, actions),
        (error) => this.#show({ error }),
      );
    return this.#catchingUp;
  }

  hurry() {
    this.#hurry?.();
  }

  dismissRecap() {
    const ids = this.state.get().recap?.nudges.map(({ id }) => id);
    if (ids?.length) mutate("markNotificationsRead", { ids: ["[ID!]", ids] }, "{ __typename }", this.options).catch(() => {});
    this.#show({ recap: null });
    this.#markSeen();
  }

  async #send({ move, version, key }) {
    this.#show({ sending: true });
    const typed = {
      gameId: ["ID!", this.id],
      move: ["MoveInput!", move],
      expectedVersion: ["Int!", version],
      idempotencyKey: ["String", key],
    };
    try {
      const { game, action } = await mutate("makeMove", typed, PLAYED, { token: this.options.token, retry: true });
      this.#hear(game, [action]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(OVERTAKEN.includes(error.code) ? t`The game had moved on. Here it is now.` : error.message);
      await this.catchUp();
    }
    unsent.change({ [this.slot]: undefined });
    this.#show({ sending: false });
  }

  /** An action may come from the socket, from a move's answer, from a catch-up, or from all three. */
  #hear(game, actions) {
    if (this.#stop.signal.aborted) return;
    if (game.revision >= (this.#latest?.revision ?? 0)) this.#latest = game;
    noteCommitment(game);
    const { plan } = this.#latest;
    if (plan.length || plans.get()[this.slot]) plans.change({ [this.slot]: plan.length ? plan : undefined });
    for (const action of actions) {
      if (action.number !== this.#heard + 1) continue;
      this.#heard = action.number;
      this.#queue.push(action);
    }
    if (!this.state.get().playing) this.#playQueue();
  }

  async #playQueue() {
    while (this.#queue.length && !this.#stop.signal.aborted) {
      const action = this.#queue.shift();
      // Seats get new numbers at the deal, so only a table that is already dealt can be moved on by events.
      if (this.state.get().game.status !== "ACTIVE") continue;
      this.#show({ playing: true });
      for (const event of action.events) await this.#playEvent(event, action);
    }
    const behind = this.#latest.version > this.#heard;
    this.#show({ playing: false, behind, ...(!behind && { game: this.#latest }) });
    clearTimeout(this.#seenTimer);
    // The socket usually brings what is missing within a moment.
    this.#seenTimer = setTimeout(() => (behind ? this.catchUp() : this.#markSeen()), behind ? 300 : 2000);
  }

  async #playEvent(event, action) {
    const { game } = this.state.get();
    const told = scene(game, event, action);
    if (!told || this.#stop.signal.aborted) return this.#show({ game: advance(game, event) });
    const pause = document.hidden || this.#queue.length > LONGEST_QUEUE ? 0 : PACES[preferences.get().pace];
    const said = announce(sentence(told));
    this.#show({ scene: told, met: { ...this.state.get().met, [event.type]: told.events } });
    if (pause && told.flies) await fly(told, pause * 0.45);
    this.#show({ game: advance(game, event) });
    if (!pause) return;
    await new Promise((resolve) => {
      this.#hurry = resolve;
      Promise.all([said, new Promise((done) => setTimeout(done, told.flies ? pause * 0.7 : pause))]).then(resolve);
    });
  }

  #markSeen() {
    const { game, recap } = this.state.get();
    if (!game || recap || document.hidden || this.#stop.signal.aborted) return;
    // A game that was never dealt keeps no `seenVersion`.
    const seen = game.commitment ? game.version <= this.#latest.seenVersion : game.revision <= this.#seenRevision;
    if (game.mySeat === null || (seen && !this.#reacted)) return;
    this.#reacted = false;
    this.#seenRevision = game.revision;
    const typed = { gameId: ["ID!", this.id], version: ["Int", game.version] };
    // If this is lost, the next recap is merely longer.
    mutate("markSeen", typed, "{ id }", this.options).catch(() => {});
  }

  async #showLastMove(game) {
    const asked = { id: this.id, after: Math.max(0, game.version - game.seats.length) };
    const answer = await request(CATCH_UP, asked, this.options).catch(() => null);
    const last = answer?.game.actions.findLast(({ move, number }) => move && number <= game.version);
    if (last && !this.state.get().scene) this.#show({ scene: scenes(game, last).at(-1) });
  }

  #isNudge(entry) {
    return entry?.kind === "NUDGED" && entry.gameId === this.id;
  }

  #show(changes) {
    this.state.set({ ...this.state.get(), ...changes });
  }
}
