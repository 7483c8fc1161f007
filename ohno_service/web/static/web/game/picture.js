// The one way to draw a move: who asked whom for what, and what came of it. Hints and refusals use its pieces.

import { Icon, Sign } from "../parts/frame.js";
import { Avatar, Card, LaidSet } from "../parts/pictures.js";
import { html } from "../ui.js";

/**
 * @typedef {{ kind: string, seat: number, targetSeat: number, fromSeat: number, toSeat: number, card: string,
 *   drawn: string | null, count: number, lucky: boolean, status: string }} Event
 * @typedef {{ seats: object[] }} Game
 */

/** @type {Record<string, string>} */
const SEAT_MARKS = { AWAY: "ASLEEP", PLAYING: "emotes/HELLO", RESIGNED: "FLAG" };

/**
 * @param {string | null | undefined} card
 * @param {number} count
 */
export const copies = (card, count) =>
  html`<span class="cards">${Array.from({ length: count }, () => html`<${Card} card=${card} size="small" />`)}</span>`;

/** @type {(game: Game, seat: number) => unknown} */
export const face = (game, seat) => html`<${Avatar} of=${game.seats[seat]} />`;
/** @type {(card: string | null | undefined, covered: boolean) => unknown} */
export const laid = (card, covered) => html`<${LaidSet} card=${card} covered=${covered} />`;
export const arrow = () => html`<${Icon} name="next" />`;
export const tick = () => html`<b class="mark"><${Icon} name="tick" /></b>`;
export const cross = () => html`<b class="mark"><${Icon} name="close" /></b>`;
export const stock = () => html`<span class="stock"><${Card} size="small" /></span>`;
/** The outline of a card that is not there. */
export const vacancy = () => html`<span class="vacancy" />`;
/** A thing with a finger on it. @param {unknown} thing */
export const toTap = (thing) => html`<span class="to-tap">${thing}<${Sign} of="TAP" /></span>`;

/**
 * @param {Game} game
 * @param {Event} event
 * @param {boolean} isAnswer Whether the ask is drawn just before it, and so has shown who gives.
 */
function part(game, { kind, seat, targetSeat, fromSeat, toSeat, card, drawn, count, lucky, status }, isAnswer) {
  const who = () => face(game, seat);
  const draw = () => [stock(), arrow(), drawn && copies(drawn, 1), who()];
  switch (kind) {
    case "ASKED":
      return html`<span class="part">${who()}<span class="question">${copies(card, 1)}<b>?</b></span>${face(game, targetSeat)}</span>`;
    case "HANDED_OVER":
      return html`<span class="part taken">${tick()}${!isAnswer && face(game, fromSeat)}${copies(card, count)}${arrow()}${face(game, toSeat)}</span>`;
    case "WENT_WILD":
      return html`<span class="part missed">${cross()}${draw()}${lucky && html`<${Sign} of="LUCKY" />`}</span>`;
    case "DREW":
      return html`<span class="part">${draw()}</span>`;
    case "SET_LAID":
      return html`<span class="part laid">${who()}${copies(card, 4)}<${Sign} of="POINT" /></span>`;
    case "SET_COVERED":
      return html`<span class="part covered">${who()}${copies("OH_NO", 1)}${arrow()}${laid(card, false)}${face(game, targetSeat)}</span>`;
    case "SEAT_CHANGED":
      return html`<span class="part">${who()}<${Sign} of=${SEAT_MARKS[status] ?? "ASLEEP"} /></span>`;
    default:
      return null;
  }
}

/** @param {{ game: Game, events: Event[] }} props */
export const MovePicture = ({ game, events }) =>
  html`<span class="rebus" aria-hidden="true">${events.map((event, index) => part(game, event, events[index - 1]?.kind === "ASKED"))}</span>`;
