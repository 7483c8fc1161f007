// A first game that teaches: each of the four ideas is shown in pictures when it first comes up.

import { ownCell } from "../kept.js";
import { t } from "../language.js";
import { Icon, Sheet, Sign } from "../parts/frame.js";
import { Avatar, Card } from "../parts/pictures.js";
import { speak } from "../speech.js";
import { html, useCell, useEffect } from "../ui.js";
import { MovePicture } from "./picture.js";

/** @typedef {{ id: string, mySeat: number, hand: string[], seats: object[] }} Game */

/** The guided game, and the lessons that it has had. */
export const guided = ownCell("guided", { gameId: null, taught: [] });

/** @type {Record<string, string[]>} */
const WORDS = {
  ASKED: [t`Ask for an animal`, t`Tap a card. Then tap a player. If they have it, it is yours!`],
  WENT_WILD: [t`Go Wild!`, t`They have none? Then you draw a card.`],
  SET_LAID: [t`A set!`, t`Four of a kind win a cup.`],
  SET_COVERED: [t`Oh NO!`, t`Put it on someone’s set, and their cup is gone. Do not keep it to the end!`],
};

/**
 * @param {Game} game
 * @param {Record<string, object[]>} met For each kind of event, the last move that had one.
 * @returns {Record<string, object[] | undefined>}
 */
function examples(game, met) {
  const [seat, other] = [game.mySeat, (game.mySeat + 1) % game.seats.length];
  const card = game.hand.find((each) => each !== "OH_NO") ?? "FOX";
  const asked = { kind: "ASKED", seat, targetSeat: other, card };
  const cover = { kind: "SET_COVERED", seat, targetSeat: other, card: "LION" };
  return {
    ASKED: [asked, { kind: "HANDED_OVER", fromSeat: other, toSeat: seat, card, count: 1 }],
    WENT_WILD: met.WENT_WILD,
    SET_LAID: met.SET_LAID?.slice(-1),
    SET_COVERED: met.SET_COVERED ?? (game.hand.includes("OH_NO") && met.ASKED ? [cover] : undefined),
  };
}

/** @param {{ game: Game, met?: Record<string, object[]>, ready: boolean }} props */
export function Guide({ game, met = {}, ready }) {
  const { gameId, taught: kept } = useCell(guided);
  // Release 1.2.0 kept WENT_WILD as WentWild.
  const taught = kept.map((/** @type {string} */ kind) => kind.replace(/([a-z])([A-Z])/, "$1_$2").toUpperCase());
  const shown = examples(game, met);
  const lesson =
    gameId === game.id && ready && Object.keys(WORDS).find((kind) => shown[kind] && !taught.includes(kind));
  useEffect(() => void (lesson && speak(WORDS[lesson].join(" "))), [lesson]);
  if (!lesson) return null;
  const close = () => guided.change({ taught: [...taught, lesson] });
  const card = lesson === "ASKED" ? game.hand.find((each) => each !== "OH_NO") : lesson === "SET_COVERED" && "OH_NO";
  const finger = html`<${Sign} of="TAP" />`;
  return html`
    <${Sheet} key=${lesson} title=${WORDS[lesson][0]} close=${close}>
      ${
        card &&
        html`
        <div class="taps" aria-hidden="true">
          <span><${Card} card=${card} />${finger}</span><${Icon} name="next" />
          <span><${Avatar} of=${game.seats[(game.mySeat + 1) % game.seats.length]} size="huge" />${finger}</span>
        </div>`
      }
      <div class="lesson"><${MovePicture} game=${game} events=${shown[lesson]} /></div>
      <p class="centre caption">${WORDS[lesson][1]}</p>
      <button class="button primary big afloat" autofocus onClick=${close}><${Sign} of="emotes/WELL_PLAYED" />${t`Got it`}</button>
    <//>`;
}
