// A game round one device. Between turns a curtain hides every hand, until the next player taps their own picture.

import { t } from "../language.js";
import { ohno, profiles } from "../net/client.js";
import { Page, Sign, Waiting } from "../parts/frame.js";
import { Avatar, Sets } from "../parts/pictures.js";
import { announce, hush } from "../speech.js";
import { classes, html, useCell, useEffect, useLayoutEffect, useRef } from "../ui.js";
import { seatName } from "../words.js";
import { companyOf, holder, lendTo } from "./company.js";
import { GameScreen } from "./screen.js";

/** @import { Game, HomeState, Seat } from "../sdk/index.js" */

/** @typedef {Pick<Game, "id" | "version" | "status" | "seats"> & { callerSeat: number }} Outline It holds no hand. */

/** With no network, each player's copy is as old as their last turn, so the newest one counts. @type {Outline | null} */
let newest = null;

/** @param {{ game: Outline }} props */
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
        <${Avatar} of=${seat} />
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

/**
 * Give what everyone may know of the game, from the copy of the profile in use. Until that copy has been synced or the
 * network has failed, it gives undefined. It gives null if there is no such game.
 * @param {string} id
 * @returns {Outline | null | undefined}
 */
function useOutline(id) {
  /** @type {HomeState} */
  const { games } = useCell(ohno.home);
  const { connection } = useCell(ohno.status);
  const hasTried = useRef(false);
  hasTried.current ||= connection !== "connecting";
  if (!hasTried.current) return undefined;
  const game = games.find((each) => each.id === id);
  const isSynced = ["live", "polling"].includes(connection);
  if (isSynced || newest?.id !== id || (game && game.version > newest.version))
    newest = game
      ? { id, version: game.version, status: game.status, callerSeat: game.callerSeat ?? 0, seats: game.seats }
      : null;
  return newest;
}

/**
 * Behind the curtain, the device follows the game as the Caller. So their hand is stored before they tap, and opens
 * even if the network has gone by then. The device's own profile may have no seat, and then a player's is used too.
 * @param {{ id: string, as?: string, profile: { id: string } }} props
 */
function Closed({ id, as, profile }) {
  const game = useOutline(id);
  const here = companyOf(id).map((each) => each.id);
  const callerId = game?.status === "ACTIVE" && game.seats[game.callerSeat].player?.id;
  const readerId = [callerId, profile.id, here[0]].find((each) => each && here.includes(each));
  // An address with `as` is about to be replaced, which would end the loan.
  useLayoutEffect(() => void (readerId && readerId !== profile.id && !as && profiles.lend(readerId, id)));
  if (readerId !== profile.id || game === undefined) return html`<${Page} title=${t`Game`}><${Waiting} /><//>`;
  if (game?.status === "ACTIVE") return html`<${Curtain} game=${game} />`;
  return html`<${GameScreen} id=${id} profile=${profile} together="closed" />`;
}

/** @param {{ id: string, as?: string, profile: { id: string } }} props */
export function AroundTheTablet({ id, as, profile }) {
  const holding = useCell(holder) === profile.id;
  useEffect(() => {
    const cover = () => document.hidden && holder.set(null);
    document.addEventListener("visibilitychange", cover);
    return () => document.removeEventListener("visibilitychange", cover);
  }, []);
  return holding
    ? html`<${GameScreen} id=${id} profile=${profile} together="held" />`
    : html`<${Closed} id=${id} as=${as} profile=${profile} />`;
}
