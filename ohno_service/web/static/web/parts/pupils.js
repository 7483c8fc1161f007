// What is particular to a pupil's device: going to each round's table unasked, and making way for the next pupil.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { go, openGame, route } from "../routes.js";
import { cell } from "../store.js";
import { html, useCell, useEffect, useRef } from "../ui.js";
import { Sign } from "./frame.js";

/** @import { Game, HomeState } from "../sdk/index.js" */

// How long a pupil looks at a round's result, and then at the stars. The next round's clock is running meanwhile.
const [RESULT_MS, STARS_MS] = [10000, 5000];
/** How long the next table waits for a result that has not appeared, as on a slow line. */
const PATIENCE_MS = 15000;

/** The game whose result a pupil is still to be led through, and until when the next table waits for that. */
const interlude = cell({ gameId: "", until: 0 });

/**
 * Give the game that I have yet to finish in this season, or in any.
 * @param {HomeState} home
 * @param {string} [seasonId]
 * @returns {Game | undefined}
 */
export const myTable = ({ games }, seasonId) =>
  games.find(
    (game) =>
      game.seasonId &&
      game.seasonId === (seasonId ?? game.seasonId) &&
      game.seats[game.mySeat ?? 0].status !== "RESIGNED",
  );

/** @param {{ seasonId: string }} props */
export function ToMyTable({ seasonId }) {
  const game = myTable(useCell(ohno.home), seasonId);
  return (
    game && html`<a class="button primary big" href="#/games/${game.id}"><${Sign} of="PAW" />${t`Go to my table`}</a>`
  );
}

/** Opens each round's game once, so a child can still leave it, and opens it again when it ends. */
export function FollowRounds() {
  const home = useCell(ohno.home);
  const [game, { until }, last, opened] = [myTable(home), useCell(interlude), useRef(), useRef()];
  const show = (/** @type {Game} */ table) =>
    route.get().id === table.id || route.get().screen === "card" || openGame(table, undefined);
  useEffect(() => {
    const ended = home.endedGames.find((/** @type {Game} */ { id }) => id === last.current);
    last.current = game?.id;
    if (ended) interlude.set({ gameId: ended.id, until: performance.now() + PATIENCE_MS });
    if (ended) show(ended);
    if (!game || opened.current === game.id) return;
    const timer = setTimeout(() => {
      opened.current = game.id;
      show(game);
    }, interlude.get().until - performance.now());
    return () => clearTimeout(timer);
  }, [game?.id, until]);
  return null;
}

/**
 * On a result that has just come: go on to the stars, once it has been there long enough.
 * @param {{ game: Game }} props
 */
export function ThenTheStars({ game: { id, seasonId } }) {
  const isDue = useCell(interlude).gameId === id;
  useEffect(() => {
    if (!isDue) return;
    interlude.set({ gameId: id, until: performance.now() + RESULT_MS + STARS_MS });
    const timer = setTimeout(() => go(`seasons/${seasonId}`), RESULT_MS);
    return () => {
      clearTimeout(timer);
      if (interlude.get().gameId === id) interlude.set({ ...interlude.get(), gameId: "" });
    };
  }, [isDue]);
  return null;
}

export function Finished() {
  function leave() {
    ohno.signOut();
    go("card", { replace: true });
  }
  return html`<button class="button" onClick=${leave}><${Sign} of="KEY" />${t`Next pupil`}</button>`;
}
