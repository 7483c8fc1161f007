// What the table tells its player to do next: the words, where the finger points, and what is said aloud.

import { t } from "../language.js";
import { Sign } from "../parts/frame.js";
import { html } from "../ui.js";
import { many, seatName } from "../words.js";

/** @import { Card, Game, MoveInput } from "../sdk/index.js" */

/**
 * @typedef {object} Cue
 * @property {string} words
 * @property {"hand" | "felt" | null} [pointsAt] Where the next tap goes.
 * @property {boolean} [secret] Whether the words tell of the player's cards.
 * @property {string} [kind] The name of a hint's reason, or of a refusal.
 * @property {unknown} [picture] A hint or a refusal in pictures, which takes the latest move's place.
 */

/**
 * Give the cue for when there is no hint and no refusal.
 * @param {{ game: Game, moves: MoveInput[], picked: Card | null, planning: boolean, sending: unknown, outdated?: boolean }} table
 * @returns {Cue}
 */
export function plainCue({ game, moves, picked, planning, sending, outdated }) {
  if (sending) return { words: t`Sending your move…` };
  if (outdated) return { words: t`These were your cards. You can play when the connection is back.` };
  if (!moves.length && !planning) {
    const caller = game.callerSeat ?? 0;
    return { words: caller === game.mySeat ? t`Let’s see…` : t`${seatName(game, caller)} is playing…` };
  }
  if (moves[0]?.type === "DRAW") return { words: t`Tap the pile to draw a card`, pointsAt: "felt" };
  if (picked === "OH_NO") return { words: t`Whose set will you cover? Tap a player`, pointsAt: "felt", secret: true };
  if (picked) return { words: t`Who has ${many(picked)}? Tap a player`, pointsAt: "felt", secret: true };
  if (planning) return { words: t`Plan ahead: tap a card, then a player`, pointsAt: "hand" };
  return { words: game.midTurn ? t`Go again! Tap a card` : t`Your turn! Tap a card`, pointsAt: "hand" };
}

/**
 * Give what to say aloud. Round one device the others can hear, so every secret cue has one line, which is true of all.
 * @param {Cue} cue
 * @param {boolean} isOverheard
 */
export const aloud = ({ words, secret }, isOverheard) => (isOverheard && secret ? t`Follow the finger` : words);

/** @param {{ cue: Cue }} props */
export const Prompt = ({ cue: { words, pointsAt } }) => html`
  <p class="prompt">${pointsAt && html`<span class="finger at-${pointsAt}"><${Sign} of="TAP" /></span>`} ${words}</p>`;
