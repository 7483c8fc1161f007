// Loads on our client library: `LOAD URL LIBRARY`. It prints "ready", waits for a line, plays, and prints what it counted.

import { once } from "node:events";
import { createRequire } from "node:module";

/** @import { Client } from "../../sdk/src/client-interface.js" */
/** @typedef {Map<string, string>} Device */
/** @typedef {{ devices: Device[], ids: string[] }} Pair */

const [load, url, library] = process.argv.slice(2);
const use = createRequire(`${process.cwd()}/`);
const [{ Agent, fetch }, WebSocket] = [use("undici"), use("ws")];
/** @type {typeof import("../../sdk/src/index.js")} */
const { createClient } = await import(library);

const [PAIRS, GAMES_EACH, LIVE_TABLES, AT_ONCE] = [4, 3, 24, 8];
const [LAUNCHES, MANY_GAMES, CHILDREN, LINGER_MS] = [40, 50, 3, 600];

/** @type {number[]} */
const waits = [];
let requests = 0;

const sleep = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** @type {<T>(count: number, make: (index: number) => Promise<T>) => Promise<T[]>} */
async function times(count, make) {
  const made = [];
  while (made.length < count) made.push(await make(made.length));
  return made;
}

/** @type {<T>(store: { get(): T, subscribe(listener: () => void): unknown }, holds: (value: T) => unknown) => Promise<T>} */
const until = (store, holds) =>
  new Promise((resolve) => {
    const look = () => holds(store.get()) && resolve(store.get());
    store.subscribe(look);
    look();
  });
const live = (/** @type {Client} */ app) => until(app.status, ({ connection }) => connection === "live");

/**
 * Start the app on a device, with no connection open.
 * @param {Device} device
 */
async function launch(device) {
  const dispatcher = new Agent();
  const app = await createClient({
    url,
    WebSocket,
    fetch(address, options) {
      requests++;
      return fetch(address, { ...options, dispatcher });
    },
    storage: {
      getItem: (key) => device.get(key) ?? null,
      setItem: (key, value) => device.set(key, value),
      removeItem: (key) => device.delete(key),
    },
  });
  return { app, quit: () => app.close().then(() => dispatcher.destroy()) };
}

/**
 * Launch the app, use it, and quit once it is live: a person takes longer than that over anything.
 * @type {<T>(device: Device, work: (app: Client) => Promise<T>) => Promise<T>}
 */
async function visit(device, work) {
  const { app, quit } = await launch(device);
  const result = await work(app);
  await live(app);
  await quit();
  return result;
}

/**
 * Open a table, and play a random move whenever one can be played.
 * @param {Client} app
 * @param {string} id
 * @param {() => void} [onMove]
 */
function sitAt(app, id, onMove) {
  const table = app.openGame(id);
  table.subscribe(({ game, recap, canPlay, confirmed }) => {
    if (!confirmed || !game) return;
    if (recap) table.dismissRecap();
    else if (canPlay) table.play(game.legalMoves[Math.floor(Math.random() * game.legalMoves.length)]).then(onMove);
  });
  return table;
}

/** @param {number} games @returns {Promise<Pair>} */
async function seatPair(games) {
  const devices = [new Map(), new Map()];
  const lobbies = await visit(devices[0], async (app) => {
    await app.playAsGuest({ displayName: "One" });
    return times(games, () => app.api.createGame({ seats: 2 }));
  });
  await visit(devices[1], async (app) => {
    await app.playAsGuest({ displayName: "Two" });
    for (const { inviteCode } of lobbies) await app.api.joinGame({ inviteCode: String(inviteCode) });
  });
  return { devices, ids: lobbies.map(({ id }) => id) };
}

/**
 * Play a pair's games in turn, with a launch for each turn. Gives the number of turns.
 * @param {Pair} pair
 * @param {{ most?: number, goesHome?: boolean }} how
 */
async function playByPost({ devices, ids }, { most = Infinity, goesHome = false }) {
  const due = ids.map((id) => ({ id, seat: 0 }));
  let turns = 0;
  for (let next = due.shift(); next && turns < most; next = due.shift(), turns++) {
    const [{ id, seat }, began] = [next, performance.now()];
    const { game } = await visit(devices[seat], async (app) => {
      const table = sitAt(app, id);
      await until(table, ({ confirmed }) => confirmed);
      waits.push(performance.now() - began);
      const end = await until(table, (now) => now.confirmed && !now.sending && !now.catchingUp && !now.game?.myTurn);
      await live(app);
      table.close();
      if (goesHome) await sleep(LINGER_MS);
      return end;
    });
    if (game && !game.result) due.push({ id, seat: Number(game.callerSeat) });
  }
  return turns;
}

const sum = async (/** @type {Promise<number>[]} */ counts) => (await Promise.all(counts)).reduce((a, b) => a + b);

/** @type {(pairs: number, games: number, how?: Parameters<typeof playByPost>[1]) => Promise<() => Promise<number>>} */
async function byPost(pairs, games, how = {}) {
  const seated = await times(pairs, () => seatPair(games));
  return () => sum(seated.map((pair) => playByPost(pair, how)));
}

/**
 * Time launches, each until `isUsable` has resolved. The app then stays a little, for whatever else it asks.
 * @param {() => Device} deviceFor
 * @param {(app: Client) => Promise<unknown>} isUsable
 */
const launches = (deviceFor, isUsable) => async () => {
  await times(LAUNCHES, async () => {
    const began = performance.now();
    await visit(deviceFor(), async (app) => {
      await isUsable(app);
      waits.push(performance.now() - began);
      await sleep(LINGER_MS / 4);
    });
  });
  return LAUNCHES;
};
const hasHome = (/** @type {Client} */ app) => until(app.home, ({ ready }) => ready);

/** Each prepares its load, and gives a function that plays it and counts. @type {Record<string, () => Promise<() => Promise<number>>>} */
const LOADS = {
  post: () => byPost(PAIRS, GAMES_EACH),
  slow: () => byPost(PAIRS, GAMES_EACH, { most: 8 }),
  home: () => byPost(4 * PAIRS, GAMES_EACH, { most: 15, goesHome: true }),
  many: () => byPost(1, MANY_GAMES, { most: 3 * MANY_GAMES }),
  async live() {
    const waiting = await times(LIVE_TABLES, async () => {
      const { devices, ids } = await seatPair(1);
      const apps = await Promise.all(devices.map(async (device) => (await launch(device)).app));
      await Promise.all(apps.map(live));
      return { apps, id: ids[0] };
    });
    async function oneAfterAnother() {
      let moves = 0;
      for (let game = waiting.pop(); game; game = waiting.pop()) {
        const tables = game.apps.map((app) => sitAt(app, game.id, () => moves++));
        await Promise.all(tables.map((table) => until(table, (now) => now.game?.result)));
      }
      return moves;
    }
    return () => sum(Array.from({ length: AT_ONCE }, oneAfterAnother));
  },
  first: async () =>
    launches(
      () => new Map(),
      (app) => app.playAsGuest().then(() => hasHome(app)),
    ),
  async manyAfresh() {
    const [device] = (await seatPair(MANY_GAMES)).devices;
    return launches(() => new Map([...device].filter(([key]) => !key.endsWith(".copy"))), hasHome);
  },
  async tablet() {
    const device = new Map();
    await visit(device, async (app) => {
      const email = `${crypto.randomUUID()}@example.com`;
      await app.playAsGuest();
      await app.api.startEmailLogin({ email });
      const { code } = await app.api.sandboxEmailCode({ email });
      await app.signIn("confirmEmailLogin", { email, code }, { merge: true });
      await times(CHILDREN, () => app.signIn("addChild", { displayName: "Child" }, { select: false }));
      for (const { id } of app.profiles.get().all) {
        await app.registerPush({ channel: "EXPO", token: `ExponentPushToken[${email.slice(0, 8)}]` }, { as: id });
        await times(GAMES_EACH, () => app.api.createGame({ seats: 2, bots: ["EASY"] }, { as: id }));
      }
      await sleep(LINGER_MS);
    });
    return launches(() => device, live);
  },
};

const play = await LOADS[load]();
console.log("ready");
await once(process.stdin, "data");
[requests, waits.length] = [0, 0];
const count = await play();
console.log(JSON.stringify({ count, requests, wait: waits.sort((a, b) => a - b)[waits.length >> 1] ?? 0 }));
process.exit();
