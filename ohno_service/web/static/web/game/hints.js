// A hint in words and in pictures: the move to make, and why.

import { t } from "../language.js";
import { Sign } from "../parts/frame.js";
import { html } from "../ui.js";
import { many, seatName } from "../words.js";
import { arrow, copies, cross, face, laid, stock, tick, toTap, vacancy } from "./picture.js";

/** @import { Card, Game, HintReason } from "../sdk/index.js" */
/** @import { Cue } from "./cues.js" */

const sign = (/** @type {string} */ name) => html`<${Sign} of=${name} />`;

/**
 * For each reason to ask, its words, the colour of its picture, and the picture.
 * @type {Record<string, (card: Card | null, count: number) => [string, string, unknown]>}
 */
const REASONS = {
  COMPLETES_SET: (card) => [t`That will finish your set!`, "laid", [copies(card, 4), sign("POINT")]],
  KNOWN_TO_HOLD: (card, count) => [t`They have at least ${count}.`, "taken", [tick(), copies(card, count)]],
  NEARLY_A_SET: (card) => [t`You need just one more.`, "", [copies(card, 3), vacancy()]],
  WORTH_A_TRY: (card) => [t`They may have some.`, "", [sign("DICE"), copies(card, 1)]],
  GO_WILD: () => [t`They have none, so you will draw.`, "missed", [cross(), stock()]],
  KEEPS_SECRETS: () => [t`You will draw, and give no secret away.`, "missed", [cross(), stock(), sign("SILENT")]],
};

/**
 * @param {Game} game
 * @param {HintReason} reason
 * @returns {[words: string, move: unknown, why?: unknown]}
 */
function explain(game, { code, seat, card, count }) {
  if (seat === null || card === null) return [t`Draw a card. It is all that you can do.`, toTap(stock())];
  const name = seatName(game, seat);
  if (code === "SHED_OH_NO")
    return [
      t`Put an Oh NO! card on ${name}’s ${many(card)}.`,
      [copies("OH_NO", 1), arrow(), toTap(face(game, seat))],
      html`<span class="part covered">${laid(card, true)}</span>`,
    ];
  const ask = t`Ask ${name} for ${many(card)}.`;
  const move = [copies(card, 1), arrow(), toTap(face(game, seat))];
  // A newer service may give a reason that is not known here.
  if (!REASONS[code]) return [ask, move];
  const [words, colour, why] = REASONS[code](card, count ?? 1);
  return [`${ask} ${words}`, move, html`<span class="part ${colour}">${why}</span>`];
}

/**
 * @param {Game} game
 * @param {HintReason} reason
 * @returns {Cue}
 */
export function hintCue(game, reason) {
  const [words, move, why] = explain(game, reason);
  const picture = html`<span class="part onward">${sign("HINT")}${move}</span>${why}`;
  return { kind: reason.code, words, picture, pointsAt: "felt", secret: true };
}
