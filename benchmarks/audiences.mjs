// A class that follows its season, or a crowd that watches one game, each on the client library.
// It prints a line of JSON before and after each step, and waits for a line in answer.

import { createInterface } from "node:readline";
import { createClient, selections } from "../sdk/src/index.js";

/** @typedef {Awaited<ReturnType<typeof createClient>>} App */
/** @import { WatchedGame } from "../sdk/src/generated/schema.js" */
/** @import { SeasonWatch } from "../sdk/src/season.js" */

const [url, plan] = [process.argv[2], JSON.parse(process.argv[3])];
const [IDLE_MS, ROUND_MS, SETTLING_MS, MOVES] = [20000, 30000, 3000, 10];
const GROUP = `query Group($id: ID!) { group(groupId: $id) ${selections.Group} }`;
const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const sleep = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));
let [refused, underWay] = [0, 0];

/**
 * @param {RequestInfo | URL} address
 * @param {RequestInit} [request]
 */
async function counted(address, request) {
  const reply = await fetch(address, request);
  refused += Number(reply.status >= 500);
  return reply;
}

/** @param {() => unknown} isSo */
async function until(isSo) {
  while (!isSo()) await sleep(10);
}

/**
 * @param {string} name
 * @param {() => Promise<number | void>} work Gives the delay in milliseconds, if it has one.
 * @param {number} [times] What the costs are divided by.
 */
async function step(name, work, times = 1) {
  refused = 0;
  console.log("{}");
  await answers.next();
  const delay = await work();
  if (delay) await sleep(SETTLING_MS).then(() => until(() => !underWay));
  console.log(JSON.stringify({ name, delay, refused, times }));
  await answers.next();
}

/**
 * Do something, and give how long it is until every app shows it.
 * @param {() => Promise<unknown>} act
 * @param {() => boolean} isShown
 */
async function delayOf(act, isShown) {
  const began = performance.now();
  await act();
  await until(isShown);
  return performance.now() - began;
}

/** @type {(app: App, gameId: string) => Promise<unknown>} */
async function move(app, gameId) {
  const { legalMoves, version } = await app.api.game({ id: gameId });
  const { type, targetSeat, card } = legalMoves[0];
  return app.api.makeMove({ gameId, move: { type, targetSeat, card }, expectedVersion: version });
}

/**
 * Do what the web app's board and group page do for a pupil: follow the season, and read the group when it changes.
 * @param {App} app
 */
function openScreen(app) {
  const read = async () => {
    underWay++;
    await sleep(Math.random() * Math.max(plan.codes.length - 20, 0) * 40);
    await app.query(GROUP, { id: plan.groupId }, { effort: "patiently" });
    underWay--;
  };
  app.onUpdate(({ groupId }) => groupId && read());
  return app.watchSeason(plan.seasonId, { tables: plan.screen === "board" });
}

async function followAsAClass() {
  /** @type {Map<string, App>} */
  const apps = new Map();
  /** @type {Pick<SeasonWatch, "get">[]} */
  const screens = [];
  for (const code of plan.codes) {
    const app = await createClient({ url, fetch: counted });
    apps.set((await app.signIn("pairDevice", { code })).id, app);
    await until(() => app.home.get().ready);
  }
  const [first] = apps.values();
  const tables = (await first.api.seasonTables({ seasonId: plan.seasonId, first: 100 })).nodes;
  const appAt = (/** @type {WatchedGame["seats"][number]} */ seat) =>
    /** @type {App} */ (apps.get(seat.player?.id ?? ""));
  const end = async (/** @type {WatchedGame} */ { id, seats }) => {
    for (const seat of seats.slice(1)) await appAt(seat).api.resign({ gameId: id }, { effort: "patiently" });
  };
  const all = (/** @type {(shown: ReturnType<SeasonWatch["get"]>) => unknown} */ isSo) => () =>
    screens.every((each) => isSo(each.get()));
  const openAll = async () => void screens.push(...[...apps.values()].map(openScreen));
  const [one, ...others] = tables;

  await step("All open it", () =>
    delayOf(
      openAll,
      all(({ season }) => season),
    ),
  );
  await step("An idle minute", () => sleep(IDLE_MS).then(() => {}), IDLE_MS / 60000);
  if (plan.screen === "board") {
    const hasMoved = all((shown) => shown.tables[0].version > one.version);
    await step("One move", () => delayOf(() => move(appAt(one.seats[one.callerSeat ?? 0]), one.id), hasMoved));
  }
  await step("One table ends", () =>
    delayOf(
      () => end(one),
      all(({ season }) => season?.tablesOver),
    ),
  );
  await step("The others end over 30 s, and a round is dealt", async () => {
    const endings = others
      .slice(1)
      .map((each, index) => sleep((index * ROUND_MS) / others.length).then(() => end(each)));
    await Promise.all([...endings, sleep(ROUND_MS)]);
    const count = plan.screen === "board" ? tables.length : 0;
    return delayOf(
      () => end(others[0]),
      all((shown) => shown.season?.round === 2 && shown.tables.length === count),
    );
  });
}

async function watchAsACrowd() {
  /** @type {App[]} */
  const apps = [];
  while (apps.length < plan.watchers + 2) {
    apps.push(await createClient({ url, fetch: counted }));
    await apps[apps.length - 1].playAsGuest({ displayName: "Guest" });
  }
  const players = apps.splice(0, 2);
  for (const player of players) {
    await player.api.updateMe({ friendsMayWatch: true });
    for (const app of apps) {
      await app.api.addFriend({ friendCode: (await player.api.friendCode()).code });
      await player.api.addFriend({ friendCode: (await app.api.friendCode()).code });
    }
  }
  const { id, inviteCode } = await players[0].api.createGame({ seats: 2 });
  await players[1].api.joinGame({ inviteCode: inviteCode ?? "" });
  /** @type {ReturnType<App["watchGame"]>[]} */
  const watches = [];
  for (const app of apps) {
    watches.push(app.watchGame(id));
    await until(() => watches[watches.length - 1].get().game);
  }
  await sleep(30000); // The service's own look for lost wake-ups goes on finding the deal for about this long.
  const playSome = async () => {
    const delays = [];
    while (delays.length < MOVES) {
      const { callerSeat, version } = /** @type {WatchedGame} */ (watches[0].get().game);
      const isShown = () => watches.every((each) => (each.get().game?.version ?? 0) > version);
      delays.push(await delayOf(() => move(players[callerSeat ?? 0], id), isShown));
      await sleep(1000);
    }
    return delays.sort((a, b) => a - b)[MOVES / 2];
  };
  await step("One move", playSome, MOVES);
}

await (plan.watchers ? watchAsACrowd() : followAsAClass());
process.exit();
