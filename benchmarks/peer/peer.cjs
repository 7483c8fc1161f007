// Go Fish with our pack on boardgame.io: `serve PORT DATABASE_URL`, or `post|slow|live URL` as in ours.mjs.

/** Its packages are installed only for a run, so their types are not known here. @param {string} name @returns {any} */
const use = (name) => require(name);
const { INVALID_MOVE, PlayerView } = use("boardgame.io/core");

/** @typedef {{ players: Record<string, string[]>, secret: string[], sets: Record<string, string[]> }} Table */

const ANIMALS = "BEAR ELEPHANT FOX FROG GIRAFFE LION MONKEY OWL PANDA PENGUIN TIGER ZEBRA".split(" ");
// The peer answers before it stores, so the next player must not read at once.
const STORING_MS = 50;
const [TABLES_BY_POST, LIVE_TABLES, AT_ONCE, SLOW_TURNS] = [12, 24, 8, 3];
/** @type {number[]} */
const waits = [];
const PACK = [...ANIMALS, "OH_NO"].flatMap((kind) => Array(4).fill(kind));

/** Takes every card of that kind out of a hand. @param {Table} table @param {string} seat @param {string} kind */
function takeAll(table, seat, kind) {
  const hand = table.players[seat];
  table.players[seat] = hand.filter((card) => card !== kind);
  return hand.filter((card) => card === kind);
}

/** @param {{ G: Table, playerID: string, events: any }} turn @param {string} wanted */
function ask({ G: table, playerID: seat, events }, wanted) {
  if (!table.players[seat].includes(wanted)) return INVALID_MOVE;
  const handed = takeAll(table, seat === "0" ? "1" : "0", wanted);
  const gained = handed.length ? handed : table.secret.splice(0, 1);
  const [kind] = gained;
  table.players[seat].push(...gained);
  if (table.players[seat].filter((card) => card === kind).length === 4) {
    takeAll(table, seat, kind);
    table.sets[seat].push(kind);
  } else if (kind !== wanted) events.endTurn();
}

const game = {
  name: "fish",
  disableUndo: true,
  playerView: PlayerView.STRIP_SECRETS,
  /** @param {any} tools */
  setup({ random }) {
    const pack = random.Shuffle(PACK);
    return { players: { 0: pack.slice(0, 7), 1: pack.slice(7, 14) }, secret: pack.slice(14), sets: { 0: [], 1: [] } };
  },
  moves: { ask: { move: ask, client: false } },
  /** @param {{ G: Table }} state */
  endIf: ({ G }) => [G.secret, ...Object.values(G.players)].some((cards) => !cards.length) || undefined,
};

/** @typedef {{ matchID: string, playerID: string, credentials: string }} Seat */

/** Both seats join before either connects, because a connection can overwrite a join. @param {string} server */
async function seatTwo(server) {
  const lobby = new (use("boardgame.io/client").LobbyClient)({ server });
  const { matchID } = await lobby.createMatch(game.name, { numPlayers: 2 });
  /** @type {Seat[]} */
  const seats = [];
  for (const playerID of ["0", "1"]) {
    const joined = await lobby.joinMatch(game.name, matchID, { playerID, playerName: "Guest" });
    seats.push({ matchID, playerID, credentials: joined.playerCredentials });
  }
  return seats;
}

/** Opens a connection of its own, and waits for the state and the log. @param {string} server @param {Seat} seat */
async function connect(server, seat) {
  const socketOpts = { transports: ["websocket"], forceNew: true };
  const multiplayer = use("boardgame.io/multiplayer").SocketIO({ server, socketOpts });
  const phone = use("boardgame.io/client").Client({ game, multiplayer, ...seat, debug: false });
  phone.start();
  await stateWhere(phone, () => true);
  return phone;
}

/** @param {any} phone @param {(state: any) => boolean} wanted @returns {Promise<any>} */
function stateWhere(phone, wanted) {
  return new Promise((resolve) =>
    phone.subscribe((/** @type {any} */ state) => state && wanted(state) && resolve(state)),
  );
}

/** Each turn is played on a new connection. @param {string} server @param {Seat[]} seats @param {number} most */
async function playByPost(server, seats, most) {
  for (let turns = 1, caller = "0"; ; turns++) {
    const began = performance.now();
    const phone = await connect(server, seats[Number(caller)]);
    waits.push(performance.now() - began);
    let state = phone.getState();
    while (!state.ctx.gameover && state.ctx.currentPlayer === caller) {
      const { G, _stateID: before } = state;
      phone.moves.ask(G.players[caller][Math.floor(Math.random() * G.players[caller].length)]);
      state = await stateWhere(phone, ({ _stateID }) => _stateID > before);
    }
    await new Promise((resolve) => setTimeout(resolve, STORING_MS));
    phone.stop();
    if (state.ctx.gameover || turns === most) return turns;
    caller = state.ctx.currentPlayer;
  }
}

/** @param {any[]} phones @returns {Promise<number>} How many moves it took. */
function playOut(phones) {
  const answered = new Set();
  return new Promise((resolve) => {
    for (const phone of phones) {
      phone.subscribe((/** @type {any} */ { G, ctx, _stateID }) => {
        if (ctx.gameover) resolve(answered.size);
        else if (ctx.currentPlayer === phone.playerID && !answered.has(_stateID)) {
          answered.add(_stateID);
          const hand = G.players[phone.playerID];
          setImmediate(phone.moves.ask, hand[Math.floor(Math.random() * hand.length)]);
        }
      });
    }
  });
}

/** @param {string} load @param {string} server */
async function play(load, server) {
  const byPost = load !== "live";
  /** @type {(() => Promise<number>)[]} */
  const waiting = [];
  for (let made = 0; made < (byPost ? TABLES_BY_POST : LIVE_TABLES); made++) {
    const seats = await seatTwo(server);
    const phones = byPost ? [] : [await connect(server, seats[0]), await connect(server, seats[1])];
    waiting.push(() => (byPost ? playByPost(server, seats, load === "slow" ? SLOW_TURNS : Infinity) : playOut(phones)));
  }
  console.log("ready");
  await use("node:events").once(process.stdin, "data");
  async function oneAfterAnother() {
    let moves = 0;
    for (let table = waiting.pop(); table; table = waiting.pop()) moves += await table();
    return moves;
  }
  const moves = await Promise.all(Array.from({ length: AT_ONCE }, oneAfterAnother));
  const wait = waits.sort((a, b) => a - b)[waits.length >> 1] ?? 0;
  console.log(JSON.stringify({ count: moves.reduce((sum, each) => sum + each), wait }));
  process.exit();
}

const [command, place, database] = process.argv.slice(2);
if (command !== "serve") play(command, place);
else {
  const db = new (use("bgio-postgres").PostgresStore)(database, { logging: false });
  use("boardgame.io/server")
    .Server({ games: [game], origins: [true], db })
    .run(Number(place));
}
