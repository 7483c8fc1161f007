// On Home: the games that I may watch, running or ended lately.

import { onlooked } from "../game/watching.js";
import { t } from "../language.js";
import { selections } from "../sdk/index.js";
import { html, useEffect, useQuery } from "../ui.js";
import { seatName, whoseTurn } from "../words.js";
import { Sign } from "./frame.js";
import { Avatar } from "./pictures.js";

/** @import { Update, WatchedGame } from "../sdk/index.js" */

const WATCHABLE = `query Watchable {
  running: watchable(first: 20) { nodes ${selections.WatchedGame} }
  lately: watchable(first: 4, ended: true) { nodes ${selections.WatchedGame} }
}`;
// A move sends its watchers no update.
const REFRESH_MS = 20000;

/** @param {WatchedGame} watched */
function row(watched) {
  const game = onlooked(watched);
  return html`
    <li key=${game.id}>
      <a class="game-row" href="#/watch/${game.id}">
        <span class="faces">${game.seats.map((seat) => html`<${Avatar} of=${seat} />`)}</span>
        <span class="grow">
          <b class="typed">${game.seats.map(({ seat }) => seatName(game, seat)).join(", ")}</b>
          <small class="typed">${game.status === "ACTIVE" ? whoseTurn(game) : t`Game over`}</small>
        </span>
        <span class="said"><${Sign} of="EYE" /></span>
      </a>
    </li>`;
}

export function Watchable() {
  const live = (/** @type {Partial<Update>} */ { caughtUp, notification }) => caughtUp || notification?.childId;
  const { data, reload } = /** @type {any} */ (useQuery(WATCHABLE, {}, /** @type {any} */ ({ live })));
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const games = data ? [...data.running.nodes, ...data.lately.nodes] : [];
  return (
    games.length > 0 &&
    html`<section class="stack"><h2>${t`Games to watch`}</h2><ul class="list">${games.map(row)}</ul></section>`
  );
}
