// On a child's page: whom they are in touch with, and approving, removing and blocking those people.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { PLAYER } from "../net/fields.js";
import { html } from "../ui.js";
import { date, playerName } from "../words.js";
import { Careful, Panel } from "./frame.js";
import { blocking, unfriending } from "./parting.js";
import { Person } from "./pictures.js";
import { aboutRequest } from "./requests.js";

/** @import { ChildGame, ChildOverview, Player } from "../sdk/index.js" */
/** @typedef {ReturnType<typeof import("../ui.js").useAct>} Act */

/** The fields of a child's overview that `Contacts` reads. */
export const CONTACTS = `
  waitingForApproval { nameIsMadeUp met player ${PLAYER} }
  friends { status player ${PLAYER} }
  blocks ${PLAYER}
  guardiansBlocks { playerId guardianId }
  gamesWithTheBlocked { id childSeat seats { seat status bot player ${PLAYER} } }
  recentOpponents { isStranger lastPlayedAt player ${PLAYER} }
  othersMet ${PLAYER}`;

/** @param {string} time */
const day = (time) => date(time, { dateStyle: "medium" });

/** @type {(title: string, items: unknown[]) => unknown} */
const list = (title, items) => items.length > 0 && html`<${Panel} title=${title}><ul class="list">${items}</ul><//>`;

/** @param {{ game: ChildGame, child: Player, blocks: Player[], act: Act }} props */
function GoingOn({ game, child, blocks, act }) {
  const left = game.seats.filter(({ seat, status }) => seat !== game.childSeat && status !== "RESIGNED");
  const other = blocks.find(({ id }) => left.some(({ player }) => player?.id === id));
  const [name, theirs] = [playerName(child), playerName(other)];
  const warning =
    (left.length === 1 && t`${name} resigns. The game ends, and ${theirs} wins.`) ||
    (left.some(({ bot, status }) => !bot && status === "PLAYING")
      ? t`${name} resigns, and a bot finishes their hand. The others play on.`
      : t`${name} resigns, and the game ends.`);
  return html`
    <${Person} of=${other} note=${t`Blocked, but still in a game with ${name}`}>
      <${Careful} short=${t`End it`} label=${t`End the game with ${theirs}`} warning=${warning}
        action=${act(() => api.resignForChild({ childId: child.id, gameId: game.id }))} />
    <//>`;
}

/** @param {ChildOverview & { act: Act, myId: string }} props */
export function Contacts({ act, myId, child: { player: child, guardians }, blocks, ...overview }) {
  /** @type {(field: "approveFriend" | "removeFriend" | "blockPlayer" | "unblockPlayer", player: Player) => unknown} */
  const send = (field, player) => act(() => api[field]({ childId: child.id, playerId: player.id }));
  /** @type {(label: string, field: "approveFriend" | "unblockPlayer", player: Player, primary?: boolean) => unknown} */
  const button = (label, field, player, primary) => html`
    <button class="button slim ${primary ? "primary" : ""}" aria-label="${label} ${playerName(player)}"
      onClick=${send(field, player)}>${label}</button>`;
  /** @type {(short: string, player: Player, status: string) => unknown} */
  const remove = (short, player, status) => html`
    <${Careful} ...${unfriending({ player, status }, child.id)} short=${short} label="${short} ${playerName(player)}"
      action=${send("removeFriend", player)} />`;
  const block = (/** @type {Player} */ player) =>
    html`<${Careful} ...${blocking(player, child)} short=${t`Block`} action=${send("blockPlayer", player)} />`;
  const adults = guardians.map(({ player }) => player);
  const unblockable = [...blocks, ...adults].map(({ id }) => id);
  /** @type {(player: Player, note: unknown, ...more: unknown[]) => unknown} */
  const row = (player, note, ...more) => html`
    <${Person} key=${player.id} of=${player} note=${note}>
      ${more}${!unblockable.includes(player.id) && block(player)}
    <//>`;
  const blockedRow = (/** @type {Player} */ player) => {
    const own = overview.guardiansBlocks.filter(({ playerId }) => playerId === player.id);
    const makers = adults.filter(({ id }) => own.some(({ guardianId }) => guardianId === id));
    const mayUndo = makers.length === 0 || makers.some(({ id }) => id === myId);
    const note = makers.length > 0 && t`Blocked by ${makers.map(playerName).join(", ")}`;
    return row(player, note, mayUndo && button(t`Unblock`, "unblockPlayer", player));
  };
  const goingOn = overview.gamesWithTheBlocked.map(
    (game) => html`<${GoingOn} key=${game.id} game=${game} child=${child} blocks=${blocks} act=${act} />`,
  );
  const waiting = overview.waitingForApproval.map((request) =>
    row(
      request.player,
      `${t`As a friend.`} ${aboutRequest(request)}`,
      button(t`Approve`, "approveFriend", request.player, true),
      remove(t`Decline`, request.player, "WAITING_FOR_ME"),
    ),
  );
  const friends = overview.friends.map(({ player, status }) =>
    row(player, status !== "FRIENDS" && t`Waiting for them`, remove(t`Remove`, player, status)),
  );
  const opponents = overview.recentOpponents
    .filter(({ player }) => !blocks.some(({ id }) => id === player.id))
    .map(({ player, isStranger, lastPlayedAt }) =>
      row(player, isStranger ? t`A stranger · ${day(lastPlayedAt)}` : day(lastPlayedAt)),
    );
  const others = overview.othersMet.map((player) => row(player, null));
  return [
    list(t`A game goes on`, goingOn),
    list(t`Waiting for your approval`, waiting),
    list(t`Friends`, friends),
    list(t`Played lately`, opponents),
    list(t`Others they have met`, others),
    list(t`Blocked`, blocks.map(blockedRow)),
  ];
}
