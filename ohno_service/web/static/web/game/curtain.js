// A game round one device. Between turns a curtain hides every hand, until the next player taps their own picture.

import { t } from "../language.js";
import { PLAYER } from "../net/fields.js";
import { Page, Sign, Waiting } from "../parts/frame.js";
import { Avatar, Sets } from "../parts/pictures.js";
import { announce, hush } from "../speech.js";
import { classes, html, useCell, useEffect, useLayoutEffect, useQuery } from "../ui.js";
import { seatName } from "../words.js";
import { companyOf, holder, lendTo } from "./company.js";
import { GameScreen } from "./screen.js";

/** @typedef {{ seat: number, status: string, points: number, sets: object[], player?: { id: string } }} Seat */

// It asks for no hand and no event, so none can reach the page.
const PUBLIC = `query Curtain($id: ID!) {
  game(id: $id) { id status callerSeat seats { seat bot picture status points player ${PLAYER} sets { card covered } } }
}`;

/** @param {{ game: { id: string, callerSeat: number, seats: Seat[] } }} props */
function Curtain({ game }) {
  const here = companyOf(game.id).map(({ id }) => id);
  const isHere = (/** @type {Seat} */ seat) => here.includes(seat.player?.id ?? "");
  const caller = game.seats[game.callerSeat];
  const name = seatName(game, game.callerSeat);
  const waited = isHere(caller) && caller.status === "PLAYING";
  const title = waited ? t`Pass it to ${name}` : t`${name} is playing…`;
  useLayoutEffect(() => {
    hush();
    announce(title);
  }, [title]);
  const tile = (/** @type {Seat} */ seat) => {
    const mayLook = isHere(seat) && (seat === caller ? waited : seat.status === "AWAY");
    return html`
      <button key=${seat.seat} class=${classes("tile", { beckoning: mayLook })} disabled=${!mayLook} onClick=${() => lendTo(seat.player?.id ?? "", game.id)}>
        <${Avatar} of=${seat} size=${seat === caller ? "huge" : ""} />
        <span class="typed">${mayLook && html`<${Sign} of="TAP" />`} ${seatName(game, seat.seat)}</span>
        <${Sets} sets=${seat.sets} />
      </button>`;
  };
  return html`
    <${Page} title=${title} kind="curtain">
      ${tile(caller)}
      <div class="players">${game.seats.filter((seat) => seat !== caller).map(tile)}</div>
    <//>`;
}

/** @param {{ id: string, profile: { id: string } }} props */
function Closed({ id, profile }) {
  const { data, error } = useQuery(PUBLIC, { id }, { live: true });
  useLayoutEffect(hush, []);
  // The device's own profile may have no seat, and then one of the players reads the table.
  const seated = companyOf(id).some((each) => each.id === profile.id);
  useEffect(() => {
    if (seated) return;
    lendTo(companyOf(id)[0].id, id);
    holder.set(null);
  }, []);
  if (!seated || !data) return html`<${Page} title=${t`Game`}><${Waiting} error=${seated && error} /><//>`;
  if (data.game.status === "ACTIVE") return html`<${Curtain} game=${data.game} />`;
  return html`<${GameScreen} id=${id} profile=${profile} together="closed" />`;
}

/** @param {{ id: string, profile: { id: string } }} props */
export function AroundTheTablet({ id, profile }) {
  const holding = useCell(holder) === profile.id;
  useEffect(() => {
    const cover = () => document.hidden && holder.set(null);
    document.addEventListener("visibilitychange", cover);
    return () => document.removeEventListener("visibilitychange", cover);
  }, []);
  return holding
    ? html`<${GameScreen} id=${id} profile=${profile} together="held" />`
    : html`<${Closed} id=${id} profile=${profile} />`;
}
