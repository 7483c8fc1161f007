// The one way to draw a move: who asked whom for what, and what came of it.

import { Icon, Sign } from "../parts/frame.js";
import { Avatar, Card } from "../parts/pictures.js";
import { html } from "../ui.js";

/**
 * @typedef {{ kind: string, seat: number, targetSeat: number, fromSeat: number, toSeat: number, card: string,
 *   drawn: string | null, count: number, lucky: boolean, status: string }} Event
 * @typedef {{ seats: object[] }} Game
 */

/** @type {Record<string, string>} */
const SEAT_MARKS = { AWAY: "ASLEEP", PLAYING: "emotes/HELLO", RESIGNED: "FLAG" };

/**
 * @param {string | null} card
 * @param {number} count
 */
const copies = (card, count) =>
  html`<span class="cards">${Array.from({ length: count }, () => html`<${Card} card=${card} size="small" />`)}</span>`;

/**
 * @param {Game} game
 * @param {Event} event
 */
function part(game, { kind, seat, targetSeat, fromSeat, toSeat, card, drawn, count, lucky, status }) {
  const face = (/** @type {number} */ place) => html`<${Avatar} of=${game.seats[place]} />`;
  const arrow = html`<${Icon} name="next" />`;
  const draw = html`<span class="stock"><${Card} size="small" /></span>${arrow}${drawn && copies(drawn, 1)}${face(seat)}`;
  switch (kind) {
    case "ASKED":
      return html`<span class="part">${face(seat)}<span class="question">${copies(card, 1)}<b>?</b></span>${face(targetSeat)}</span>`;
    case "HANDED_OVER":
      return html`<span class="part taken"><b class="mark"><${Icon} name="tick" /></b>${face(fromSeat)}${copies(card, count)}${arrow}${face(toSeat)}</span>`;
    case "WENT_WILD":
      return html`<span class="part missed"><b class="mark"><${Icon} name="close" /></b>${draw}${lucky && html`<${Sign} of="LUCKY" />`}</span>`;
    case "DREW":
      return html`<span class="part">${draw}</span>`;
    case "SET_LAID":
      return html`<span class="part laid">${face(seat)}${copies(card, 4)}<${Sign} of="POINT" /></span>`;
    case "SET_COVERED":
      return html`<span class="part covered">${face(seat)}${copies("OH_NO", 1)}${arrow}${copies(card, 4)}${face(targetSeat)}</span>`;
    case "SEAT_CHANGED":
      return html`<span class="part">${face(seat)}<${Sign} of=${SEAT_MARKS[status] ?? "ASLEEP"} /></span>`;
    default:
      return null;
  }
}

/** @param {{ game: Game, events: Event[] }} props */
export const MovePicture = ({ game, events }) =>
  html`<span class="rebus" aria-hidden="true">${events.map((event) => part(game, event))}</span>`;
