// What is particular to a pupil's device: going to each round's table unasked, and keeping nothing of the last pupil.

import { guided } from "../game/guide.js";
import { forgetCommitments } from "../game/proof.js";
import { forgetPlans } from "../game/session.js";
import { t } from "../language.js";
import { ohno, profiles } from "../net/client.js";
import { dropAlerts } from "../net/push.js";
import { go, openGame, route } from "../routes.js";
import { hush } from "../speech.js";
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

/** The library drops a pupil's token and copy, however they leave. This drops what the app itself has kept. */
export function forgetPupilsWhoLeave() {
  let before = profiles.get().all;
  profiles.subscribe(({ all }) => {
    const gone = before.filter(({ id, isPupil }) => isPupil && !profiles.find(id));
    before = all;
    for (const { id } of gone) {
      forgetPlans(id);
      forgetCommitments(id);
      guided.change({ gameId: null, taught: [] });
      hush();
      dropAlerts().catch((error) => console.warn("Alerts were not dropped.", error));
    }
  });
}
