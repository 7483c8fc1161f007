// Keeps one profile's copy up to date: over a WebSocket if one connects, and otherwise by polling.

import { backOff, sleep, sleepAfter } from "./backoff.js";
import { ENDED_GAMES, ENTRIES } from "./copy.js";
import { documentFor } from "./documents.js";
import { OhNoError } from "./errors.js";
import * as selections from "./generated/selections.js";
import { openSocket } from "./socket.js";
import { createStore, rethrowLater } from "./store.js";

/** @import { Copy } from "./copy.js" */
/** @import { Game, Update } from "./generated/schema.js" */
/** @import { FollowerContext } from "./internal-types.js" */
/** @import { Connection } from "./types.js" */

const MIN_POLL_MS = 250;
const POLL_MS = 5000;
const BACKGROUND_POLL_MS = 60000;
const PAGE = 100;
// If this many polls succeed while the socket fails, the network blocks sockets and the server is not overloaded.
const MAX_POLLS_WHILE_SPREAD = 3;

const LIVE = `subscription myUpdates($after: String) { myUpdates(after: $after) ${selections.Update} }`;
const ACCOUNT = `query facts { me ${selections.Me} account ${selections.Account} meta ${selections.Meta} }`;
const REST_OF_HOME = `query restOfHome {
  home { unreadNotifications unseenReactions ${selections.Reaction} unseenCheers ${selections.Cheer} }
  games(ended: true, first: ${ENDED_GAMES}) { nodes ${selections.Game} }
  notifications(first: ${ENTRIES}) { nodes ${selections.Notification} }
}`;

export class Follower {
  connection = createStore(/** @type {Connection} */ ("connecting"));
  /** Resolves once the latest start has caught up, or has failed to. */
  caughtUp = Promise.resolve();
  #run = new AbortController();
  #wakeUp = createStore({});
  /** @type {(() => void) | null} */
  #closeSocket = null;
  #streaming = false;
  #socketFailures = 0;
  #nextSocketAt = 0;
  #notBefore = 0;
  #spreadMs = 0;
  #pollsWhileSpread = 0;
  #isWaitingToReconnect = false;
  #pollMs = POLL_MS;
  #copy;
  #token;
  #context;

  /**
   * @param {Copy} copy
   * @param {string} token
   * @param {FollowerContext} context
   */
  constructor(copy, token, context) {
    this.#copy = copy;
    this.#token = token;
    this.#context = context;
  }

  /** Drop any open connection, catch up, and follow again. */
  start() {
    this.stop();
    this.#run = new AbortController();
    this.#socketFailures = this.#nextSocketAt = this.#spreadMs = 0;
    this.#isWaitingToReconnect = false;
    if (!["offline", "wrongService"].includes(this.connection.get())) this.connection.set("connecting");
    this.caughtUp = new Promise((tried) => this.#follow(this.#run.signal, tried).catch(rethrowLater).then(tried));
    return this.caughtUp;
  }

  stop() {
    this.#run.abort();
    this.#dropSocket();
  }

  /** Poll quickly for a while, because a write was just answered. With a live socket there is no polling. */
  pollSoon() {
    [this.#pollMs, this.#spreadMs, this.#isWaitingToReconnect] = [MIN_POLL_MS, 0, false];
    this.#wakeUp.set({});
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => void} tried
   */
  async #follow(signal, tried) {
    await this.#copy.loaded;
    if (this.#notBefore > performance.now()) await sleep(this.#notBefore - performance.now(), signal);
    for (let failures = 0, isFirst = true; !signal.aborted; tried()) {
      try {
        if (!this.#streaming && !this.#isWaitingToReconnect) await this.#poll(signal, isFirst);
        [failures, isFirst] = [0, false];
        tried();
        const isPolling = this.#context.active.get() && !this.#streaming && !this.#isWaitingToReconnect;
        const wait = isPolling ? this.#pollMs : BACKGROUND_POLL_MS;
        this.#pollMs = Math.min(this.#pollMs * 2, POLL_MS);
        await sleep(wait, signal, this.#wakeUp);
      } catch (error) {
        if (!(error instanceof OhNoError)) throw error;
        if (signal.aborted || this.#streaming) continue;
        const isRefusal = ["FORBIDDEN", "APP_TOO_OLD", "INTERNAL", "TOO_LARGE"].includes(error.code);
        this.#copy.setError(isRefusal ? error : null);
        const isWrongService = error.code === "WRONG_SERVICE";
        // The right service may come back from a backup, so the copy is then read whole.
        if (isWrongService) this.#copy.doubt();
        if (isWrongService) this.#spreadMs = 0;
        this.connection.set(isWrongService ? "wrongService" : isRefusal ? "polling" : "offline");
        this.#notBefore = performance.now() + error.retryAfter * 1000;
        isFirst = true;
        tried();
        await sleepAfter(error, failures++, signal, this.#wakeUp);
        if (this.#spreadMs && !isRefusal) this.#reconnectWithJitter(signal);
      }
    }
  }

  /**
   * @param {AbortSignal} signal
   * @param {boolean} isFirst Whether this is the first poll after a start or an outage, when updates may have been missed.
   */
  async #poll(signal, isFirst) {
    const outcomes = await Promise.allSettled([this.#catchUp(signal, !isFirst), isFirst && this.#readAccount(signal)]);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    if (!this.#copy.cursor && !signal.aborted) await this.#catchUp(signal, false);
    if (isFirst) await this.#renewPauses();
    if (signal.aborted || this.#streaming) return;
    this.#copy.setError(null);
    if (this.connection.get() === "wrongService") this.#context.transport.wakeUp.set({});
    if (this.#spreadMs && ++this.#pollsWhileSpread >= MAX_POLLS_WHILE_SPREAD) this.#spreadMs = 0;
    if (this.#spreadMs && this.#socketFailures) this.#reconnectWithJitter(signal);
    else if (!this.#closeSocket && performance.now() >= this.#nextSocketAt) this.#listen();
    if (this.connection.get() !== "polling") this.connection.set("polling");
    if (isFirst) this.#context.onUpdate({ caughtUp: true }, false);
  }

  /** @param {AbortSignal} signal */
  async #readAccount(signal) {
    const read = await this.#send(ACCOUNT, {});
    if (signal.aborted) return;
    if (this.#copy.noteService(read.meta.serviceId)) this.#copy.doubt();
    this.#context.onAccount(read);
  }

  /**
   * @param {AbortSignal} signal
   * @param {boolean} live
   */
  async #catchUp(signal, live) {
    const copy = this.#copy;
    for (let more = true; more; ) {
      if (copy.needsReading(this.#context.now())) return this.#readEverything(signal);
      const after = copy.cursor;
      const page = await this.#call("updates", { after, first: PAGE }).catch((error) => {
        if (error.code !== "INVALID_INPUT") throw error;
      });
      if (signal.aborted || this.#streaming || copy.cursor !== after) return;
      for (const update of page?.items ?? []) this.#apply(update, live);
      if (page?.items.length) this.#pollMs = MIN_POLL_MS;
      // A cursor that is refused is too old, or is from before a restore, which may have changed the account too.
      if (page) copy.set({ cursor: page.next ?? page.cursor });
      else copy.doubt();
      if (!page && live) await this.#readAccount(signal);
      more = !page || page.next !== null;
    }
  }

  /**
   * Read the whole copy again. The cursor is taken first, so any change during the read also arrives as an update.
   * @param {AbortSignal} signal
   */
  async #readEverything(signal) {
    this.#dropSocket();
    const { cursor } = await this.#call("updates", {});
    const [unfinished, invitations, { home, games, notifications }] = await Promise.all([
      this.#all("games", { ended: false, order: "CREATED" }),
      this.#all("invitations", {}),
      this.#send(REST_OF_HOME, {}),
    ]);
    if (signal.aborted) return;
    this.#copy.replace({
      cursor,
      readAt: this.#context.now(),
      games: [...unfinished, ...games.nodes],
      invitations,
      inbox: notifications.nodes,
      reactions: home.unseenReactions,
      cheers: home.unseenCheers,
      unread: home.unreadNotifications,
    });
    this.#context.onUpdate({ caughtUp: true }, false);
    this.#pollMs = MIN_POLL_MS;
  }

  /** Read the games again if a pause in one of them has ended, because the service sends no update for that. */
  async #renewPauses() {
    const isOver = (/** @type {Game} */ game) =>
      Date.parse(game.pausedUntil ?? game.nextPause?.end ?? "") <= this.#context.now();
    if (!this.#copy.home.get().games.some(isOver)) return;
    for (const game of await this.#all("games", { status: "ACTIVE", order: "CREATED" })) this.#copy.mergeGame(game);
  }

  /**
   * Reconnect to a busy server after a random wait, so that its clients do not all return at once.
   * Only the socket is tried, since it costs the server least. After a failure, the wait may be twice as long.
   * @param {AbortSignal} signal
   */
  async #reconnectWithJitter(signal) {
    if (signal.aborted) return;
    this.#isWaitingToReconnect = true;
    await sleep(Math.random() * this.#spreadMs * (this.#socketFailures ? 2 : 1), signal, this.#wakeUp);
    if (!signal.aborted && !this.#closeSocket) this.#listen();
  }

  #listen() {
    const { settings, transport } = this.#context;
    let live = false;
    this.#isWaitingToReconnect = this.#spreadMs > 0;
    this.#closeSocket = openSocket(settings, transport.headers(this.#token), LIVE, {
      extraTimeoutMs: this.#spreadMs,
      begin: () => {
        [this.#streaming, this.#isWaitingToReconnect] = [true, false];
        return { after: this.#copy.cursor };
      },
      next: ({ myUpdates: update }) => {
        this.#apply(update, true);
        if (live || !update.caughtUp) return;
        [live, this.#socketFailures, this.#spreadMs] = [true, 0, 0];
        this.connection.set("live");
      },
      // The next poll finds out why the socket ended: the network, the token or the cursor.
      ended: (spreadMs, closedByServer) => {
        const wasAwaited = this.#streaming || this.#isWaitingToReconnect;
        [this.#closeSocket, this.#streaming, this.#isWaitingToReconnect] = [null, false, false];
        this.#nextSocketAt = live ? 0 : performance.now() + backOff(this.#socketFailures++);
        if (live) [this.#spreadMs, this.#pollsWhileSpread] = [spreadMs, 0];
        if (live) this.connection.set("connecting");
        if (live && spreadMs && closedByServer) this.#reconnectWithJitter(this.#run.signal);
        else if (wasAwaited) sleep(backOff(1), this.#run.signal).then(() => this.#wakeUp.set({}));
      },
    });
  }

  #dropSocket() {
    this.#closeSocket?.();
    [this.#closeSocket, this.#streaming] = [null, false];
  }

  /**
   * @param {Update} update
   * @param {boolean} live
   */
  #apply(update, live) {
    this.#copy.apply(update);
    this.#context.onUpdate(update, live);
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} args
   */
  async #all(name, args) {
    const rows = [];
    for (let after, more = true; more; ) {
      const { nodes, pageInfo } = await this.#call(name, { ...args, first: PAGE, after });
      rows.push(...nodes);
      [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
    }
    return rows;
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} args
   */
  async #call(name, args) {
    const { query, resultIn } = documentFor(name, args);
    return resultIn(await this.#send(query, args));
  }

  /**
   * @param {string} query
   * @param {object} variables
   */
  #send(query, variables) {
    return this.#context.transport.send(query, variables, { token: () => this.#token, effort: "once" });
  }
}
