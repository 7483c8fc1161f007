// A player's sets: in front of them on the table, and large enough to tap in a sheet of their own.

import { t } from "../language.js";
import { Fitted } from "../parts/fitting.js";
import { Sheet, Sign } from "../parts/frame.js";
import { Avatar, Cards, LaidSet } from "../parts/pictures.js";
import { html } from "../ui.js";
import { cards, many, seatName } from "../words.js";
import { CuePicture } from "./stage.js";

/** @import { Card, Game, Seat } from "../sdk/index.js" */
/** @import { Cue } from "./cues.js" */

const FINGER_PX = 44;

/** @param {{ seat: Seat, hinted?: Card | false }} props `hinted` is the set that a hint says to cover. */
export const Spread = ({ seat: { seat, sets }, hinted }) => html`
  <${Fitted} class="spread" count=${sets.length} data-place="sets-${seat}">
    ${sets.map((set) => html`<${LaidSet} key=${set.card} ...${set} hinted=${set.card === hinted} />`)}
    ${!sets.length && html`<span class="vacant"><${Sign} of="POINT" /></span>`}
  <//>`;

/**
 * Give the set that a tap landed on, and whether it is large enough for the tap to have been meant.
 * @param {{ target: HTMLElement }} tap
 */
export function tappedSet({ target }) {
  const set = /** @type {HTMLElement | null} */ (target.closest(".set"));
  return set && { card: set.dataset.card, meant: set.offsetWidth >= FINGER_PX };
}

/** @param {{ game: Game, seat: Seat, known?: Card[], cover?: (card: Card) => void, refusal?: Cue, close: () => void }} props */
export function SeatSheet({ game, seat, known, cover, refusal, close }) {
  const name = seatName(game, seat.seat);
  const sets = seat.sets.map((set) => {
    const picture = html`<${LaidSet} ...${set} />`;
    const label = set.covered ? undefined : t`Cover ${name}’s ${many(set.card)}`;
    return cover ? html`<button aria-label=${label} onClick=${() => cover(set.card)}>${picture}</button>` : picture;
  });
  return html`
    <${Sheet} title=${cover ? t`Which set will you cover?` : t`Sets`} close=${close}>
      <p class="person">
        <${Avatar} of=${seat} />
        <span class="grow"><b>${name}</b><small>${t`${cards(seat.handCount)} in hand`}</small></span>
      </p>
      <div class="felt opened">${sets.length ? sets : t`No sets yet`}</div>
      ${refusal && html`<div class="lesson"><${CuePicture} cue=${refusal} /></div><p class="centre caption">${refusal.words}</p>`}
      ${known?.length ? html`<div class="holds"><h3>${t`Holds`}</h3><${Cards} cards=${known} /></div>` : null}
    <//>`;
}
