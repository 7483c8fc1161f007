// The warning that support is about to move an account of my family to another address.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { tell } from "../store.js";
import { html, useAct, useQuery, useState } from "../ui.js";
import { date, playerName } from "../words.js";
import { Sign } from "./frame.js";

/** @typedef {import("../sdk/index.js").AddressMove} Move */

const MOVES = "query AddressMoves { account { addressMoves { newEmail readyAt player { id displayName avatar } } } }";

/** @param {import("../sdk/index.js").Update} update */
const mayBeAMove = ({ notification, goneNotificationId }) =>
  Boolean(goneNotificationId) || notification?.kind === "ADDRESS_MOVING";
/** @type {object} */
const FOLLOWING = { live: mayBeAMove };

/** @param {Move} move */
function Move({ player, newEmail, readyAt }) {
  const day = readyAt && new Date(readyAt) > new Date() && date(readyAt, { dateStyle: "long" });
  return html`
    <p class="typed">${
      newEmail
        ? t`Support was asked to move your account to ${newEmail}. If that was not you, stop it now.`
        : t`Support was asked to move the account of ${playerName(player)} to another email address. If they did not ask, stop it now.`
    }</p>
    ${day && html`<p>${t`It can move from ${day}.`}</p>`}`;
}

/** @param {{ profile: { isChild?: boolean, isPupil?: boolean } }} props */
export function AddressMoves({ profile }) {
  const { data, reload } = useQuery(profile.isPupil ? null : MOVES, {}, FOLLOWING);
  const [opened, setOpened] = useState(false);
  const act = useAct(reload);
  /** @type {Move[]} */
  const moves = data?.account.addressMoves ?? [];
  if (moves.length === 0) return null;
  const stop = act(async () => {
    const { count } = await api.stopAddressMoves();
    tell(count ? t`The move has been stopped.` : t`That move had already ended. Look in your inbox.`);
  });
  const details = html`
    ${moves.map((move) => html`<${Move} key=${move.player.id} ...${move} />`)}
    <button key="stop" class="button danger" onClick=${stop}>${t`Stop the move`}</button>`;
  return html`
    <section class="panel stack" role="alert">
      <h2 class="problem"><${Sign} of="GROWN_UP" /> ${profile.isChild ? t`Show this to a grown-up` : t`An account is about to move`}</h2>
      ${profile.isChild && !opened ? html`<button class="button" onClick=${() => setOpened(true)}>${t`For grown-ups`}</button>` : details}
    </section>`;
}
