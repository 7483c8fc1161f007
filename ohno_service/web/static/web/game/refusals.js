// Why a tap at the table does nothing, in words and in pictures.

import { t } from "../language.js";
import { Sign } from "../parts/frame.js";
import { html } from "../ui.js";
import { seatName } from "../words.js";
import { arrow, copies, cross, face, laid, stock, toTap, vacancy } from "./picture.js";

/** @import { Card, Game, MoveInput } from "../sdk/index.js" */
/** @import { Cue } from "./cues.js" */

/** @typedef {{ kind: keyof typeof REFUSALS, seat?: number, card?: Card }} Refusal */

const ohNo = () => copies("OH_NO", 1);

/**
 * For each kind, the reason and its picture. The reason is secret if it shows that the player holds an Oh NO! card.
 * @satisfies {Record<string, (game: Game, seat: number, card: Card) => [reason: string, picture: unknown, secret: boolean]>}
 */
const REFUSALS = {
  TOO_LATE: () => [t`Too late for Oh NO! this turn.`, [ohNo(), html`<${Sign} of="HOURGLASS" />`], true],
  NOTHING_TO_COVER: () => [t`There is no set to cover.`, [ohNo(), arrow(), vacancy()], true],
  NONE_AT_THAT_SEAT: (game, seat) => [
    t`${seatName(game, seat)} has no set to cover.`,
    [ohNo(), arrow(), vacancy(), face(game, seat)],
    true,
  ],
  ALREADY_COVERED: (_game, _seat, card) => [t`Already covered.`, [ohNo(), arrow(), laid(card, true)], true],
  OWN_SEAT: (game, seat) => [t`That is you.`, face(game, seat), false],
  NO_DRAW: () => [t`You cannot draw now.`, stock(), false],
  NOT_YOUR_TURN: (game) => [t`It is not your turn yet.`, face(game, game.mySeat ?? 0), false],
};

/**
 * Give the way on from a refusal: what to tap instead, or who is waited for.
 * @param {Game} game
 * @param {MoveInput[]} moves The moves that can be made now.
 * @param {MoveInput[]} fitting Those of them that the picked card can make.
 * @returns {[words: string, picture: unknown, pointsAt: Cue["pointsAt"]]}
 */
function instead(game, moves, [fit]) {
  const [caller, ask] = [game.callerSeat ?? 0, moves.find(({ type }) => type === "ASK")];
  if (!moves.length)
    return [t`Wait for ${seatName(game, caller)}`, [face(game, caller), html`<${Sign} of="HOURGLASS" />`], null];
  if (moves[0].type === "DRAW") return [t`Tap the pile to draw a card`, toTap(stock()), "felt"];
  if (fit?.type === "OH_NO") return [t`Tap another set`, toTap(laid(fit.card, false)), "felt"];
  if (fit) return [t`Tap a player`, toTap(face(game, fit.targetSeat ?? 0)), "felt"];
  return ask ? [t`Tap an animal`, toTap(copies(ask.card, 1)), "hand"] : [t`Tap a card`, toTap(ohNo()), "hand"];
}

/**
 * @param {Game} game
 * @param {Refusal} refusal
 * @param {MoveInput[]} moves The moves that can be made now.
 * @param {MoveInput[]} fitting Those of them that the picked card can make.
 * @returns {Cue}
 */
export function refusalCue(game, { kind, seat = 0, card = "OH_NO" }, moves, fitting) {
  const [reason, why, secret] = REFUSALS[kind](game, seat, card);
  const [advice, next, pointsAt] = instead(game, moves, fitting);
  const picture = html`<span class="part missed">${cross()}${why}</span><span class="part onward">${next}</span>`;
  return { kind, words: `${reason} ${advice}`, picture, pointsAt, secret };
}
