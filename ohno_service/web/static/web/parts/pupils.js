// What is particular to a pupil's device: going to each round's table unasked, and making way for the next pupil.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { go, openGame, route } from "../routes.js";
import { html, useCell, useEffect } from "../ui.js";
import { Sign } from "./frame.js";

/** @import { Game, HomeState } from "../sdk/index.js" */

/** How long the result of one round is shown before the next round's table. */
const RESULT_MS = 8000;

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

/** Opens each round's game once, so a child can still leave it. */
export function FollowRounds() {
  const game = myTable(useCell(ohno.home));
  useEffect(() => {
    if (!game) return;
    const shown = ohno.home.get().endedGames.find(({ id }) => id === route.get().id);
    const wait = shown?.endedAt ? Date.parse(shown.endedAt) + RESULT_MS - ohno.serverNow() : 0;
    const open = () => route.get().id === game.id || route.get().screen === "card" || openGame(game, undefined);
    const timer = setTimeout(open, Math.min(wait, RESULT_MS));
    return () => clearTimeout(timer);
  }, [game?.id]);
  return null;
}

export function Finished() {
  function leave() {
    ohno.signOut();
    go("card", { replace: true });
  }
  return html`<button class="button" onClick=${leave}><${Sign} of="KEY" />${t`Next pupil`}</button>`;
}
