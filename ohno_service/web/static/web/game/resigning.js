// The button that resigns a game.

import { t } from "../language.js";
import { Careful } from "../parts/frame.js";
import { html } from "../ui.js";
import { seatName } from "../words.js";

/** @import { Game } from "../sdk/index.js" */

/** @param {Game} game */
function afterResigning(game) {
  const left = game.seats.filter(({ seat, status }) => seat !== game.mySeat && status !== "RESIGNED");
  if (left.length === 1) return t`The game ends, and ${seatName(game, left[0].seat)} wins.`;
  if (!left.some(({ bot, status }) => !bot && status === "PLAYING"))
    return t`The game ends, and you cannot come back to it.`;
  return t`A bot finishes your hand, and you cannot win or come back. The others play on.`;
}

/** @param {{ game: Game, resign: () => void }} props */
export const Resign = ({ game, resign }) =>
  html`<${Careful} label=${t`Resign`} action=${resign}
    warning=${[afterResigning(game), game.seasonId && t`You get no star for it.`].filter(Boolean).join(" ")} />`;
