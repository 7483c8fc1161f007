// Keeps one profile's copy up to date, with one `sync` after another. Each waits for news.

import { sleep, sleepAfter } from "./backoff.js";
import { OhNoError } from "./errors.js";
import * as selections from "./generated/selections.js";
import { hasFewConnections } from "./platform.js";
import { createStore, rethrowLater } from "./store.js";
import { updatesIn } from "./updates.js";

/** @import { Copy } from "./copy.js" */
/** @import { OpenGame, Sync } from "./generated/schema.js" */
/** @import { FollowerContext, TableReader } from "./internal-types.js" */
/** @import { Connection } from "./types.js" */

const MIN_POLL_MS = 250;
const POLL_MS = 5000;
const BACKGROUND_POLL_MS = 60000;
const LONGEST_WAIT_SECONDS = 50;
// A wait that ends sooner than this with no news was not held.
const HELD_MS = 900;
// A table that closes is often followed by another, whose read then serves both.
const SETTLE_MS = 250;
const REFUSALS = ["FORBIDDEN", "APP_TOO_OLD", "INTERNAL", "TOO_LARGE"];

const ACCOUNT = `query facts { me ${selections.Me} account ${selections.Account} meta ${selections.Meta} }`;

export class Follower {
  connection = createStore(/** @type {Connection} */ ("connecting"));
  #run = new AbortController();
  /** Aborting it ends the present request or sleep, and the loop goes on. */
  #step = new AbortController();
  /** The games that tables show, the latest last. @type {string[]} */
  #shown = [];
  /** @type {Set<TableReader>} */
  #readers = new Set();
  /** The games in which I have moved, and which no sync has brought since. */
  #unheard = new Set();
  #isCaughtUp = false;
  #isHurried = false;
  /** @type {"pausing" | "waiting" | "asking" | "reading a table"} */
  #doing = "pausing";
  /** How long to pause before the next wait. It is 0 while waits are held, as they should be. */
  #pollMs = 0;
  #notBefore = 0;
  #spreadMs = 0;
  #copy;
  #token;
  #context;
  #name;

  /**
   * @param {Copy} copy
   * @param {string} token
   * @param {FollowerContext} context
   */
  constructor(copy, token, context) {
    this.#copy = copy;
    this.#token = token;
    this.#context = context;
    this.#name = context.settings.newKey().slice(0, 8);
  }

  /** Drop any open request, catch up, and follow again. It resolves once it has caught up, or has failed to. */
  start() {
    this.stop();
    [this.#run, this.#step, this.#doing] = [new AbortController(), new AbortController(), "pausing"];
    const { signal } = this.#run;
    [this.#isCaughtUp, this.#pollMs] = [false, 0];
    if (!["offline", "wrongService"].includes(this.connection.get())) this.connection.set("connecting");
    const stopListening = this.#context.active.subscribe((isActive) => isActive || this.#goToBackground());
    signal.addEventListener("abort", stopListening);
    return new Promise((tried) =>
      this.#follow(signal, () => tried(null))
        .catch(rethrowLater)
        .then(tried),
    );
  }

  stop() {
    this.#run.abort();
    this.#step.abort();
  }

  /**
   * Have each sync bring this game's actions too. Returns a function that ends that.
   * @param {string} id
   */
  show(id) {
    this.#shown.push(id);
    return () => {
      this.#shown.splice(this.#shown.lastIndexOf(id), 1);
      this.#settle();
    };
  }

  /**
   * Sync now, and give this game with its recap, or null if it is not mine. It keeps trying until the service answers.
   * @param {string} id
   * @param {AbortSignal} signal
   * @param {() => void} onRetry
   * @returns {Promise<OpenGame | null>}
   */
  readTable(id, signal, onRetry) {
    return new Promise((resolve, reject) => {
      const reader = { id, resolve, reject, onRetry };
      this.#readers.add(reader);
      signal.addEventListener("abort", () => this.#readers.delete(reader) && resolve(null));
      if (this.connection.get() === "offline") onRetry();
      if (this.#doing !== "reading a table") this.#step.abort();
    });
  }

  /**
   * Return the header with which a move at an open table spares this client a sync. The move's reply has the table.
   * @param {string} gameId
   * @returns {Record<string, string>}
   */
  headersOfMove(gameId) {
    return this.#shown.includes(gameId) ? { "Sync-Client": this.#name } : {};
  }

  /**
   * Note that a write has been answered. Unless a sync is waiting, ask for what followed from it.
   * @param {string} [gameId] The game, if the write was a move with the header above.
   */
  noteWrite(gameId) {
    if (gameId) this.#unheard.add(gameId);
    if (this.#pollMs) this.#pollMs = MIN_POLL_MS;
    if (this.#pollMs || this.#doing === "pausing" || !this.#mayWait()) this.#hurry();
    else this.#settle();
  }

  #hurry() {
    this.#isHurried = true;
    if (this.#doing === "pausing" || this.#doing === "waiting") this.#step.abort();
  }

  /** Fetch the order and the counts that my own moves have changed, once no table is shown. */
  async #settle() {
    const isDue = () => this.#unheard.size > 0 && !this.#shown.length;
    if (isDue()) await sleep(SETTLE_MS, this.#run.signal);
    if (isDue()) this.#hurry();
  }

  #mayWait() {
    const { active, settings } = this.#context;
    return active.get() || !hasFewConnections(settings.url);
  }

  #goToBackground() {
    if (this.#unheard.size) this.#hurry();
    else if (this.#doing === "waiting" && !this.#mayWait()) this.#step.abort();
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => void} tried
   */
  async #follow(signal, tried) {
    await this.#copy.loaded;
    if (this.#notBefore > performance.now()) await sleep(this.#notBefore - performance.now(), signal);
    // A game that the app opens as it starts is to be part of the first request. Opening one ends this pause.
    const { active, settings } = this.#context;
    if (active.get() && !this.#readers.size)
      await sleep(Math.max(0, settings.tableExpectedUntil - performance.now()), this.#step.signal);
    if (this.#readers.size) settings.tableExpectedUntil = 0;
    for (let failures = 0, isAfterOutage = false; !signal.aborted; ) {
      [this.#step, this.#doing] = [new AbortController(), "pausing"];
      const step = this.#step.signal;
      try {
        const isDone = this.#isCaughtUp && !this.#isHurried && !this.#readers.size;
        const needsSync = !isDone || (await this.#rest(step));
        if (needsSync && !step.aborted) await this.#sync(step, isDone || isAfterOutage ? 0 : null);
        if (this.#isCaughtUp) [failures, isAfterOutage] = [0, false];
        if (this.#isCaughtUp) tried();
      } catch (error) {
        if (!(error instanceof OhNoError)) throw error;
        if (step.aborted) continue;
        await this.#fail(error);
        tried();
        if (error.retryAfter) await sleep(error.retryAfter * 1000, signal);
        await sleepAfter({ code: error.code, retryAfter: 0 }, failures++, step, this.#context.transport.wakeUp);
        await this.#waitInLine(step);
        isAfterOutage = !step.aborted;
      }
    }
  }

  /**
   * Wait for news, in whichever way works here. Gives true if a plain sync should follow.
   * @param {AbortSignal} step
   */
  async #rest(step) {
    const { active, settings } = this.#context;
    if (!this.#mayWait() || (this.#pollMs === POLL_MS && !active.get())) {
      this.#pollMs = 0;
      this.connection.set("polling");
      await sleep(BACKGROUND_POLL_MS, step);
      return true;
    }
    this.connection.set(this.#pollMs ? "polling" : "live");
    if (this.#pollMs) await sleep(this.#pollMs, step);
    if (step.aborted) return false;
    // A dead line shows only when its wait runs out, so the wait is shorter at a table.
    const seconds = Math.ceil(
      Math.min((settings.timeoutMs * (this.#shown.length ? 2 : 5)) / 1000, LONGEST_WAIT_SECONDS),
    );
    const began = performance.now();
    const held = setTimeout(() => {
      this.#pollMs = 0;
      this.connection.set("live");
    }, HELD_MS);
    const outcome = await this.#sync(step, seconds).catch((error) => error);
    clearTimeout(held);
    if (step.aborted) return false;
    const took = performance.now() - began;
    const wasHeld = took >= HELD_MS || (outcome === true && !this.#pollMs);
    const longer = outcome === true ? MIN_POLL_MS : Math.min(Math.max(2 * this.#pollMs, MIN_POLL_MS), POLL_MS);
    this.#pollMs = wasHeld ? 0 : longer;
    if (typeof outcome === "boolean") return false;
    if (!(outcome instanceof OhNoError)) throw outcome;
    // A plain sync finds out why the wait failed: the network, the token, or a proxy that allows no long request.
    if (wasHeld) this.#isCaughtUp = false;
    if (wasHeld) this.connection.set("connecting");
    if (wasHeld && took < seconds * 1000) await this.#waitInLine(step);
    return true;
  }

  /**
   * Pause for a random time if the server is crowded, so that its apps do not all come back at once.
   * @param {AbortSignal} step
   */
  async #waitInLine(step) {
    if (this.#spreadMs) await sleep(Math.random() * this.#spreadMs, step, this.#context.transport.wakeUp);
  }

  /**
   * Make one sync, and apply it. Gives whether it had news.
   * @param {AbortSignal} step
   * @param {number | null} wait With 0, it does not wait, but gives way to requests that a person is waiting for.
   */
  async #sync(step, wait) {
    const { transport, settings, onSync, onUpdate } = this.#context;
    const open = [...this.#readers][0]?.id ?? this.#shown[this.#shown.length - 1];
    const readers = [...this.#readers].filter(({ id }) => id === open);
    const since = this.#copy.token;
    const asked = Object.entries({ since, open, wait }).filter(([, value]) => value || value === 0);
    [this.#isHurried, this.#doing] = [false, wait ? "waiting" : readers.length ? "reading a table" : "asking"];
    /** @type {Sync} */
    const reply = await transport
      .rest(`/sync?${asked.map(([name, value]) => `${name}=${encodeURIComponent(value ?? "")}`).join("&")}`, null, {
        token: () => this.#token,
        effort: "once",
        cancel: step,
        timeoutMs: settings.timeoutMs + 1000 * (wait ?? 0),
        headers: { "Sync-Client": this.#name },
        onHeaders: (headers) => (this.#spreadMs = Number(headers.get("Reconnect-Within-Ms")) || 0),
      })
      .catch((error) => {
        if (!step.aborted) this.#doing = "pausing";
        throw error;
      });
    if (step.aborted) return false;

    // GraphQL's `Me` has this field, and apps may use it.
    if (reply.me) reply.me.player = { id: reply.me.id, displayName: reply.me.displayName, avatar: reply.me.avatar };
    const [updates, wasCaughtUp] = [reply.reset ? [] : updatesIn(this.#copy.contents, reply), this.#isCaughtUp];
    for (const id of wait ? reply.games.map((game) => game.id) : [...this.#unheard]) this.#unheard.delete(id);
    this.#isCaughtUp = !reply.more;
    const answered = readers.filter((reader) => this.#readers.delete(reader));
    this.#copy.apply(reply);
    this.#copy.setError(null);
    onSync(reply, this.#copy.contents.meta, !wasCaughtUp);
    if (this.#run.signal.aborted) return false;
    if (this.connection.get() === "wrongService") transport.wakeUp.set({});
    if (!["live", "polling"].includes(this.connection.get())) this.connection.set("polling");
    for (const { resolve } of answered) resolve(reply.table);
    for (const update of updates) onUpdate(update, wasCaughtUp);
    if (!reply.more && (reply.reset || !wasCaughtUp)) onUpdate({ caughtUp: true }, false);
    return updates.length > 0 || reply.reset || reply.more || Boolean(reply.table);
  }

  /** @param {OhNoError} error */
  async #fail(error) {
    const { transport, onAccount } = this.#context;
    const [isRefusal, isWrongService] = [REFUSALS.includes(error.code), error.code === "WRONG_SERVICE"];
    [this.#isCaughtUp, this.#pollMs, this.#notBefore] = [false, 0, performance.now() + error.retryAfter * 1000];
    if (isRefusal || isWrongService) this.#spreadMs = 0;
    // The right service may come back from a backup, so the copy is then read whole.
    if (isWrongService) this.#copy.doubt();
    // A suspended player needs their support code, and an old app its store's address.
    if (isRefusal && this.#copy.home.get().error?.code !== error.code)
      await transport.send(ACCOUNT, {}, { token: () => this.#token, effort: "once" }).then(onAccount, () => {});
    this.#copy.setError(isRefusal ? error : null);
    this.connection.set(isWrongService ? "wrongService" : isRefusal ? "polling" : "offline");
    for (const reader of [...this.#readers]) {
      if (isRefusal) this.#readers.delete(reader);
      (isRefusal ? reader.reject : reader.onRetry)(error);
    }
  }
}
