// Keeping one profile's copy true: by a socket where one gets through, and otherwise by asking.

import { ENDED_GAMES, ENTRIES } from "./copy.js";
import { documentFor } from "./documents.js";
import { OhNoError } from "./errors.js";
import * as selections from "./generated/selections.js";
import { openSocket } from "./socket.js";
import { createStore, report } from "./store.js";
import { backOff, sleep, sleepAfter } from "./waiting.js";

/** @import { Copy } from "./copy.js" */
/** @import { Account, Game, Me, Meta, Update } from "./generated/schema.js" */
/** @import { Settings } from "./options.js" */
/** @import { Store } from "./store.js" */
/** @import { Transport } from "./transport.js" */

/** @typedef {"connecting" | "live" | "polling" | "offline"} Connection */

/**
 * @typedef {object} Surroundings
 * @property {Settings} settings
 * @property {Transport} transport
 * @property {Store<boolean>} active
 * @property {() => number} now
 * @property {(facts: { me: Me, account: Account, meta: Meta }) => void} learn
 * @property {(update: Partial<Update>, live: boolean) => void} tell
 */

const QUICKEST_MS = 250;
const POLL_MS = 5000;
const BACKGROUND_POLL_MS = 60000;
const PAGE = 100;
// If requests get through at this many turns and the socket does not, the network is to blame, not the crowd.
const TURNS_BY_ASKING = 3;

const LIVE = `subscription myUpdates($after: String) { myUpdates(after: $after) ${selections.Update} }`;
const FACTS = `query facts { me ${selections.Me} account ${selections.Account} meta ${selections.Meta} }`;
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
  #alarm = createStore({});
  /** @type {(() => void) | null} */
  #closeSocket = null;
  #streaming = false;
  #socketFailures = 0;
  #nextSocketAt = 0;
  #notBefore = 0;
  #spreadMs = 0;
  #turnsByAsking = 0;
  #isInLine = false;
  #pace = POLL_MS;
  #copy;
  #token;
  #around;

  /**
   * @param {Copy} copy
   * @param {string} token
   * @param {Surroundings} around
   */
  constructor(copy, token, around) {
    this.#copy = copy;
    this.#token = token;
    this.#around = around;
  }

  /** Start afresh, trusting no connection that is open. */
  start() {
    this.stop();
    this.#run = new AbortController();
    this.#socketFailures = this.#nextSocketAt = this.#spreadMs = 0;
    this.#isInLine = false;
    if (this.connection.get() !== "offline") this.connection.set("connecting");
    this.caughtUp = new Promise((tried) => this.#follow(this.#run.signal, tried).catch(report).then(tried));
    return this.caughtUp;
  }

  stop() {
    this.#run.abort();
    this.#dropSocket();
  }

  /** Ask soon and often for a while, unless a socket brings the news: a write has just been answered. */
  hurry() {
    [this.#pace, this.#spreadMs, this.#isInLine] = [QUICKEST_MS, 0, false];
    this.#alarm.set({});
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
        if (!this.#streaming && !this.#isInLine) await this.#look(signal, isFirst);
        [failures, isFirst] = [0, false];
        tried();
        const isAsking = this.#around.active.get() && !this.#streaming && !this.#isInLine;
        const wait = isAsking ? this.#pace : BACKGROUND_POLL_MS;
        this.#pace = Math.min(this.#pace * 2, POLL_MS);
        await sleep(wait, signal, this.#alarm);
      } catch (error) {
        if (!(error instanceof OhNoError)) throw error;
        if (signal.aborted || this.#streaming) continue;
        const isRefusal = ["FORBIDDEN", "APP_TOO_OLD", "INTERNAL", "TOO_LARGE"].includes(error.code);
        this.#copy.setError(isRefusal ? error : null);
        this.connection.set(isRefusal ? "polling" : "offline");
        this.#notBefore = performance.now() + error.retryAfter * 1000;
        isFirst = true;
        tried();
        await sleepAfter(error, failures++, signal, this.#alarm);
        if (this.#spreadMs && !isRefusal) this.#waitInLine(signal);
      }
    }
  }

  /**
   * @param {AbortSignal} signal
   * @param {boolean} isFirst Whether anything may have happened unheard, as after a start or an outage.
   */
  async #look(signal, isFirst) {
    const facts = isFirst && this.#send(FACTS, {}).then((data) => signal.aborted || this.#around.learn(data));
    const outcomes = await Promise.allSettled([this.#catchUp(signal, !isFirst), facts]);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    if (isFirst) await this.#renewPauses();
    if (signal.aborted || this.#streaming) return;
    this.#copy.setError(null);
    if (this.#spreadMs && ++this.#turnsByAsking >= TURNS_BY_ASKING) this.#spreadMs = 0;
    if (this.#spreadMs && this.#socketFailures) this.#waitInLine(signal);
    else if (!this.#closeSocket && performance.now() >= this.#nextSocketAt) this.#listen();
    if (this.connection.get() !== "polling") this.connection.set("polling");
    if (isFirst) this.#around.tell({ caughtUp: true }, false);
  }

  /**
   * @param {AbortSignal} signal
   * @param {boolean} live
   */
  async #catchUp(signal, live) {
    const copy = this.#copy;
    for (let more = true; more; ) {
      if (copy.needsReading(this.#around.now())) return this.#readEverything(signal);
      const after = copy.cursor;
      const page = await this.#call("updates", { after, first: PAGE }).catch((error) => {
        if (error.code !== "INVALID_INPUT") throw error;
      });
      if (signal.aborted || this.#streaming || copy.cursor !== after) return;
      for (const update of page?.items ?? []) this.#apply(update, live);
      if (page?.items.length) this.#pace = QUICKEST_MS;
      // A cursor that is refused is too old, or is ahead of a server that has been restored.
      const cursor = page ? (page.next ?? page.cursor) : null;
      copy.set({ cursor });
      more = !page || page.next !== null;
    }
  }

  /**
   * Take a cursor first, so that whatever changes during the read comes again as an update.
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
      readAt: this.#around.now(),
      games: [...unfinished, ...games.nodes],
      invitations,
      inbox: notifications.nodes,
      reactions: home.unseenReactions,
      cheers: home.unseenCheers,
      unread: home.unreadNotifications,
    });
    this.#around.tell({ caughtUp: true }, false);
    this.#pace = QUICKEST_MS;
  }

  /** Read the games again if a pause that one foresaw is over, since time alone makes no update. */
  async #renewPauses() {
    const isOver = (/** @type {Game} */ game) =>
      Date.parse(game.pausedUntil ?? game.nextPause?.end ?? "") <= this.#around.now();
    if (!this.#copy.home.get().games.some(isOver)) return;
    for (const game of await this.#all("games", { status: "ACTIVE", order: "CREATED" })) this.#copy.offer(game);
  }

  /**
   * Come back to a crowded server at a random time, and by the socket alone, which costs it least.
   * If all its apps asked at once, their retries would keep it from answering any. Later turns are spread twice as wide.
   * @param {AbortSignal} signal
   */
  async #waitInLine(signal) {
    if (signal.aborted) return;
    this.#isInLine = true;
    await sleep(Math.random() * this.#spreadMs * (this.#socketFailures ? 2 : 1), signal, this.#alarm);
    if (!signal.aborted && !this.#closeSocket) this.#listen();
  }

  #listen() {
    const { settings, transport } = this.#around;
    let live = false;
    this.#isInLine = this.#spreadMs > 0;
    this.#closeSocket = openSocket(settings, transport.headers(this.#token), LIVE, {
      patienceMs: this.#spreadMs,
      begin: () => {
        [this.#streaming, this.#isInLine] = [true, false];
        return { after: this.#copy.cursor };
      },
      next: ({ myUpdates: update }) => {
        this.#apply(update, true);
        if (live || !update.caughtUp) return;
        [live, this.#socketFailures, this.#spreadMs] = [true, 0, 0];
        this.connection.set("live");
      },
      // A request then finds out why, be it the network, the token or the cursor.
      ended: (spreadMs, hungUp) => {
        const wasAwaited = this.#streaming || this.#isInLine;
        [this.#closeSocket, this.#streaming, this.#isInLine] = [null, false, false];
        this.#nextSocketAt = live ? 0 : performance.now() + backOff(this.#socketFailures++);
        if (live) [this.#spreadMs, this.#turnsByAsking] = [spreadMs, 0];
        if (live) this.connection.set("connecting");
        if (live && spreadMs && hungUp) this.#waitInLine(this.#run.signal);
        else if (wasAwaited) sleep(backOff(1), this.#run.signal).then(() => this.#alarm.set({}));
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
    this.#around.tell(update, live);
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
    return this.#around.transport.send(query, variables, { token: () => this.#token, effort: "once" });
  }
}
