// A player's sets: in front of them on the table, and large enough to tap in a sheet of their own.

import { t } from "../language.js";
import { Fitted } from "../parts/fitting.js";
import { Sheet, Sign } from "../parts/frame.js";
import { Avatar, Cards, LaidSet } from "../parts/pictures.js";
import { html } from "../ui.js";
import { cards, many, seatName } from "../words.js";

/** @import { Card, Game, Seat } from "../sdk/index.js" */

const FINGER_PX = 44;

/** @param {{ seat: Seat }} props */
export const Spread = ({ seat: { seat, sets } }) => html`
  <${Fitted} class="spread" count=${sets.length} widest=${Math.min(0.19 * Math.min(innerWidth, innerHeight), 108)} data-place="sets-${seat}">
    ${sets.map((set) => html`<${LaidSet} key=${set.card} ...${set} />`)}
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

/** @param {{ game: Game, seat: Seat, known?: Card[], cover?: (card: Card) => void, close: () => void }} props */
export function SeatSheet({ game, seat, known, cover, close }) {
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
      ${known?.length ? html`<div class="holds"><h3>${t`Holds`}</h3><${Cards} cards=${known} /></div>` : null}
    <//>`;
}
