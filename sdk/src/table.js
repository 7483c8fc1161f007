// One open game: the recap, each action once and in order, my moves, and what has been seen.

import { sleep } from "./backoff.js";
import { OhNoError } from "./errors.js";
import { applyEvent } from "./events.js";
import * as selections from "./generated/selections.js";
import { createStore, patch, rethrowLater } from "./store.js";

/** @import { Action, Game, MoveInput } from "./generated/schema.js" */
/** @import { GameChange, Session } from "./internal-types.js" */
/** @import { TableOptions, TableState } from "./types.js" */

const SINCE = `query gameSince($id: ID!, $after: Int) {
  game(id: $id) { ... ${selections.Game} actions(after: $after) ${selections.Action} }
}`;
const SEEN_AFTER_MS = 2000;
const REPLY_MS = 300;

/** @type {TableState} */
export const NO_TABLE = {
  game: null,
  recap: null,
  canPlay: false,
  confirmed: false,
  catchingUp: false,
  sending: null,
  delay: null,
  error: null,
};

/** A store of one game, from `openGame`. Close it when its screen goes. */
export class Table {
  #store = createStore(NO_TABLE);
  /** Aborted when the app goes to the background. After that, nothing is shown or marked as seen. */
  #foreground = new AbortController();
  /** @type {Game | null} */
  #latest = null;
  /** @type {Map<number, Action>} */
  #received = new Map();
  #shown = 0;
  #isAdvancing = false;
  /** Whether a move on the stored copy must wait for a read that is on its way. */
  #isReading = true;
  #needsReread = false;
  #seenRevision = -1;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #seenTimer;
  /** @type {Promise<unknown> | null} */
  #marking = null;
  #id;
  #session;
  #onAction;
  #stops;

  /**
   * @param {string} id
   * @param {Session} session
   * @param {TableOptions} options
   */
  constructor(id, session, { onAction }) {
    this.#id = id;
    this.#session = session;
    this.#onAction = onAction;
    this.get = this.#store.get;
    this.subscribe = this.#store.subscribe;
    const { copy, follower, queue, active, ended } = session;
    this.#stops = [
      follower.show(id),
      copy.gameChanges.subscribe((change) => this.#onGameChange(change)),
      copy.home.subscribe(() => this.#markSeenSoon()),
      queue.delays.subscribe(() => this.#show({})),
      queue.stored.subscribe(() => this.#show({})),
      queue.refused.subscribe((refused) => refused?.args.gameId === id && this.#reread()),
      active.subscribe((isActive) => (isActive ? this.#open() : this.#leave())),
      ended.subscribe(() => this.close()),
    ];
    copy.loaded.then(() => this.get().game || this.get().error || this.#show({ game: copy.game(id) }));
    this.#show({ game: copy.game(id) });
    if (active.get()) this.#open();
  }

  /**
   * Play a move on the game as it is shown. It is stored, and sent until it is answered, even after a restart.
   * Gives whether it was played. It does nothing unless `canPlay`, so a double tap is one move. A refusal goes to `onRefusal`.
   * @param {MoveInput} move
   */
  async play({ type, targetSeat, card }) {
    const { game, canPlay } = this.get();
    if (!game || !canPlay) return false;
    const args = { gameId: this.#id, move: { type, targetSeat, card }, expectedVersion: game.version };
    return Boolean(await this.#session.enqueue("makeMove", args, game));
  }

  /** Say that the recap has been shown. Only then are its moves, reactions, cheers and nudges marked as seen. */
  dismissRecap() {
    const ids = this.get().recap?.nudges.map(({ id }) => id);
    for (const id of ids ?? []) this.#session.opened.delete(id);
    if (ids?.length) this.#session.call("markNotificationsRead", { ids }).catch(() => {});
    this.#show({ recap: null });
    this.#markSeenUnlessMoving();
  }

  /** Stop following the game. A move that is on its way still goes. */
  close() {
    this.#leave();
    for (const stop of this.#stops.splice(0)) stop();
  }

  #leave() {
    this.#markSeen();
    clearTimeout(this.#seenTimer);
    this.#foreground.abort();
  }

  async #open() {
    this.#foreground.abort();
    this.#foreground = new AbortController();
    const { signal } = this.#foreground;
    const { copy, opened } = this.#session;
    if (this.get().recap) this.#shown = 0;
    [this.#latest, this.#isReading, this.#isAdvancing, this.#needsReread] = [null, true, false, false];
    this.#received.clear();
    this.#show({ confirmed: false, catchingUp: false });
    if (this.#marking) await this.#marking;
    const read = await this.#read(signal, (onRetry) => this.#readWithRecap(signal, onRetry));
    if (!read || signal.aborted) return;

    const { recap, game } = read;
    const { unseenReactions, unseenCheers, inbox } = copy.home.get();
    const reactions = unseenReactions.filter(({ gameId }) => gameId === game.id).reverse();
    const cheers = unseenCheers.filter(({ gameId }) => gameId === game.id).reverse();
    const nudges = inbox.filter(
      ({ id, kind, gameId, read }) =>
        kind === "NUDGED" && gameId === game.id && game.myTurn && (!read || opened.has(id)),
    );
    const missed = recap.actions.some((/** @type {Action} */ { move, number }) => move && number > this.#shown);
    const newRecap =
      missed || reactions.length || cheers.length || nudges.length ? { ...recap, reactions, cheers, nudges } : null;
    [this.#shown, this.#isReading] = [game.version, false];
    this.#keepIfNewer(game);
    this.#show({ game, recap: newRecap, confirmed: true, error: null });
    copy.mergeGame(game);
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => void} onRetry
   */
  async #readWithRecap(signal, onRetry) {
    const read = signal.aborted ? null : await this.#session.follower.readTable(this.#id, signal, onRetry);
    if (read || signal.aborted) return read;
    // `sync` does not say why it has no such game. This read throws the reason, in the player's words.
    await this.#session.read(SINCE, { id: this.#id }, { signal, onRetry });
    return this.#session.follower.readTable(this.#id, signal, onRetry);
  }

  /** @param {GameChange} change */
  #onGameChange({ game, actions = [], goneGameId, replaced, rewound, cleared }) {
    const { confirmed, error } = this.get();
    if (rewound) [this.#shown, this.#seenRevision, this.#latest] = [0, -1, null];
    if (rewound) this.#show({ recap: null, confirmed: false });
    if (cleared) this.#show({ game: null, recap: null, confirmed: false });
    if (this.#foreground.signal.aborted) return;
    const isMine = game?.id === this.#id;
    const isOutdated = (replaced || goneGameId === this.#id) && (confirmed || error);
    if (cleared || isOutdated || (isMine && error)) return void this.#open();
    if (!game || !isMine) return;
    for (const action of actions) if (action.number > this.#shown) this.#received.set(action.number, action);
    this.#keepIfNewer(game);
    this.#advance();
  }

  /** @param {Game} game */
  #keepIfNewer(game) {
    if (game.revision >= (this.#latest?.revision ?? 0)) this.#latest = game;
  }

  /** Read the game again, because a write to it was refused. */
  #reread() {
    this.#needsReread = true;
    this.#advance();
  }

  async #advance() {
    const { signal } = this.#foreground;
    if (this.#isAdvancing || !this.get().confirmed || signal.aborted) return;
    this.#isAdvancing = true;
    while (this.#needsReread || this.#shown < (this.#latest?.version ?? 0)) {
      this.#show({ catchingUp: true });
      // My own move's reply brings its action, and is usually just behind the update.
      const next = () => this.#received.get(this.#shown + 1);
      if (!next() && this.get().sending && !this.#needsReread)
        await sleep(REPLY_MS, signal, this.#session.copy.gameChanges);
      const action = next();
      if (!signal.aborted) await (action ? this.#showAction(action, signal) : this.#fetch(signal));
      if (signal.aborted || this.get().error) return;
    }
    this.#isAdvancing = false;
    this.#show({ game: this.#latest, catchingUp: false });
    this.#markSeenSoon();
  }

  /**
   * @param {Action} action
   * @param {AbortSignal} signal
   */
  async #showAction(action, signal) {
    const before = /** @type {Game} */ (this.get().game);
    try {
      await this.#onAction?.(action, before);
    } catch (error) {
      rethrowLater(error);
    }
    if (signal.aborted) return;
    this.#shown = action.number;
    this.#received.delete(action.number);
    // Seats get new numbers at the deal, so only a table that is already dealt can be moved on by events.
    if (before.status === "ACTIVE") this.#show({ game: action.events.reduce(applyEvent, before) });
    else if (this.#latest?.version === action.number) this.#show({ game: this.#latest });
  }

  /** @param {AbortSignal} signal */
  async #fetch(signal) {
    this.#needsReread = false;
    const known = this.#latest?.version ?? 0;
    const read = await this.#read(signal, (onRetry) =>
      this.#session.read(SINCE, { id: this.#id, after: this.#shown }, { signal, onRetry }),
    );
    if (!read || signal.aborted) return;
    const { actions, ...game } = read.game;
    if (game.version < known) return this.#startOver();
    for (const action of actions) this.#received.set(action.number, action);
    this.#session.copy.mergeGame(game);
  }

  /** Discard the copy and read it again, because the service has gone back to an older version, as after a restore. */
  #startOver() {
    this.#shown = 0;
    this.#session.copy.doubt();
    this.#session.follower.start();
    this.#open();
  }

  /**
   * Run a read, and show its error if it has one.
   * @param {AbortSignal} signal
   * @param {(onRetry: () => void) => Promise<any>} read
   */
  async #read(signal, read) {
    const onRetry = () => {
      this.#isReading = false;
      this.#show({});
    };
    try {
      return await read(onRetry);
    } catch (error) {
      if (!(error instanceof OhNoError)) throw error;
      if (signal.aborted) return;
      if (error.code === "STALE_VERSION") this.#startOver();
      else this.#show({ error, catchingUp: false });
    }
  }

  #markSeenSoon() {
    if (this.#seenTimer || this.#foreground.signal.aborted) return;
    this.#seenTimer = setTimeout(() => this.#markSeenUnlessMoving(), SEEN_AFTER_MS);
  }

  /** A move marks the game as seen, and so does leaving the table. So on my turn only reactions need a request. */
  #markSeenUnlessMoving() {
    clearTimeout(this.#seenTimer);
    this.#seenTimer = undefined;
    if (!this.get().game?.myTurn || this.#hasReactions()) this.#markSeen();
  }

  #hasReactions() {
    const { unseenReactions, unseenCheers } = this.#session.copy.home.get();
    return [...unseenReactions, ...unseenCheers].some(({ gameId }) => gameId === this.#id);
  }

  #markSeen() {
    clearTimeout(this.#seenTimer);
    this.#seenTimer = undefined;
    const { game, recap, confirmed, error } = this.get();
    if (!game || !this.#latest || recap || !confirmed || error || this.#foreground.signal.aborted) return;
    // A game that was never dealt keeps no `seenVersion`.
    const isSeen = game.commitment ? this.#shown <= this.#latest.seenVersion : game.version <= this.#seenRevision;
    if (isSeen && !this.#hasReactions()) return;
    this.#seenRevision = game.version;
    // If this is lost, the next recap is merely longer.
    this.#marking = this.#session.call("markSeen", { gameId: game.id, version: this.#shown }, "once").catch(() => {});
  }

  /** @param {Partial<TableState>} changes */
  #show(changes) {
    const { queue, profileId } = this.#session;
    const unsent = queue.entries.find(
      (each) => each.operation === "makeMove" && each.args.gameId === this.#id && each.profileId === profileId,
    );
    const { game, catchingUp, error } = { ...this.get(), ...changes };
    patch(this.#store, {
      ...changes,
      sending: /** @type {MoveInput | undefined} */ (unsent?.args.move) ?? null,
      delay: queue.delays.get()[unsent?.key ?? ""] ?? null,
      canPlay: Boolean(game?.myTurn) && !(unsent || catchingUp || error || this.#isReading || this.#needsReread),
    });
  }
}
