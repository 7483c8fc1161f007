// Go Fish with our pack on boardgame.io: `serve PORT DATABASE_URL`, or `play PORT TABLES AT_ONCE`.

/** Its packages are installed only for a run, so their types are not known here. @param {string} name @returns {any} */
const use = (name) => require(name);
const { INVALID_MOVE, PlayerView } = use("boardgame.io/core");

/** @typedef {{ players: Record<string, string[]>, secret: string[], sets: Record<string, string[]> }} Table */

const ANIMALS = "BEAR ELEPHANT FOX FROG GIRAFFE LION MONKEY OWL PANDA PENGUIN TIGER ZEBRA".split(" ");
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

/** Both seats join before either connects, because a connection can overwrite a join. @param {string} server */
async function seatTwo(server) {
  const { Client, LobbyClient } = use("boardgame.io/client");
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch(game.name, { numPlayers: 2 });
  const joined = [];
  for (const playerID of ["0", "1"])
    joined.push(await lobby.joinMatch(game.name, matchID, { playerID, playerName: "Guest" }));
  const phones = [];
  for (const { playerID, playerCredentials: credentials } of joined) {
    const socketOpts = { transports: ["websocket"], forceNew: true };
    const multiplayer = use("boardgame.io/multiplayer").SocketIO({ server, socketOpts });
    const phone = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
    phone.start();
    await new Promise((resolve) => phone.subscribe((/** @type {any} */ state) => state && resolve(state)));
    phones.push(phone);
  }
  return phones;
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

/** @param {string} server @param {number} count @param {number} atOnce */
async function play(server, count, atOnce) {
  /** @type {any[][]} */
  const waiting = [];
  for (let made = 0; made < count; made++) waiting.push(await seatTwo(server));
  console.log("seated");
  async function oneAfterAnother() {
    let moves = 0;
    for (let phones = waiting.pop(); phones; phones = waiting.pop()) moves += await playOut(phones);
    return moves;
  }
  const moves = await Promise.all(Array.from({ length: atOnce }, oneAfterAnother));
  console.log(String(moves.reduce((sum, each) => sum + each)));
  process.exit();
}

const [command, port, ...rest] = process.argv.slice(2);
if (command === "play") play(`http://127.0.0.1:${port}`, Number(rest[0]), Number(rest[1]));
else {
  const db = new (use("bgio-postgres").PostgresStore)(rest[0], { logging: false });
  use("boardgame.io/server")
    .Server({ games: [game], origins: [true], db })
    .run(Number(port));
}
