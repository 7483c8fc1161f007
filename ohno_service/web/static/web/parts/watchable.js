// On Home: the games that I may watch, running or ended lately.

import { onlooked } from "../game/watching.js";
import { t } from "../language.js";
import { selections } from "../sdk/index.js";
import { html, useQuery } from "../ui.js";
import { seatName } from "../words.js";
import { Sign } from "./frame.js";
import { useGroupNews } from "./group-news.js";
import { Avatar } from "./pictures.js";

/** @import { Update, WatchedGame } from "../sdk/index.js" */

const WATCHABLE = `query Watchable {
  running: watchable(first: 20) { nodes ${selections.WatchedGame} }
  lately: watchable(first: 4, ended: true) { nodes ${selections.WatchedGame} }
}`;

/**
 * A row says nothing that a move would change. A group's members hear of each round, and not of each table's end.
 * @param {WatchedGame} game
 */
const standing = ({ status, seasonId }) =>
  status !== "ACTIVE" ? t`Game over` : seasonId ? t`In this round` : t`Being played`;

/** @param {WatchedGame} watched */
function row(watched) {
  const game = onlooked(watched);
  return html`
    <li key=${game.id}>
      <a class="game-row" href="#/watch/${game.id}">
        <span class="faces">${game.seats.map((seat) => html`<${Avatar} of=${seat} />`)}</span>
        <span class="grow">
          <b class="typed">${game.seats.map(({ seat }) => seatName(game, seat)).join(", ")}</b>
          <small>${standing(game)}</small>
        </span>
        <span class="said"><${Sign} of="EYE" /></span>
      </a>
    </li>`;
}

export function Watchable() {
  const live = (/** @type {Partial<Update>} */ { watchable, friendsOfId, notification }) =>
    watchable || friendsOfId || notification?.childId;
  const { data, reload } = /** @type {any} */ (useQuery(WATCHABLE, {}, /** @type {any} */ ({ live })));
  useGroupNews(reload);
  const games = data ? [...data.running.nodes, ...data.lately.nodes] : [];
  return (
    games.length > 0 &&
    html`<section class="stack"><h2>${t`Games to watch`}</h2><ul class="list">${games.map(row)}</ul></section>`
  );
}
