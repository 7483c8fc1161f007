// The sheet of login cards, to print and cut up.

import { t } from "../language.js";
import { Page, Panel, Waiting } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { QrCode } from "../parts/qr-code.js";
import { cardLink, selections } from "../sdk/index.js";
import { html, useAct } from "../ui.js";
import { playerName } from "../words.js";
import { useGroup, useGroupQuery } from "./reading.js";
import { Starting } from "./starting.js";

/** @import { LoginCard, Player } from "../sdk/index.js" */

const CARDS = `query Cards($id: ID!) {
  loginCards(groupId: $id) ${selections.LoginCard} groupSeasons(groupId: $id, first: 1) { nodes { id } }
}`;

/** @param {{ player: Player, loginCode: string, groupName: string }} props */
export const Card = ({ player, loginCode, groupName }) => html`
  <li class="login-card">
    <span class="whose"><${Avatar} of=${player} /><b class="typed">${playerName(player)}</b><small class="typed">${groupName}</small></span>
    <${QrCode} text=${cardLink(location.origin, loginCode)} label=${t`QR code for ${playerName(player)}`} />
    <span class="to-type">
      <code>${loginCode.match(/.{1,4}/g)?.join(" ")}</code>
      <small class="typed">${location.host}/#/card</small>
    </span>
  </li>`;

/**
 * With pupils' ids at the end of the address, only their cards are shown.
 * @param {{ id: string, path: string }} props
 */
export function LoginCards({ id, path }) {
  const { whole, error: noGroup } = useGroup(id);
  const { data, error, reload } = useGroupQuery(CARDS, { id }, id);
  const act = useAct(reload);
  if (!whole || !data) return html`<${Page} title=${t`Login cards`}><${Waiting} error=${error ?? noGroup} /><//>`;
  const only = path.split("/")[3]?.split(",");
  /** @type {LoginCard[]} */
  const cards = data.loginCards.filter((/** @type {LoginCard} */ { player }) => !only || only.includes(player.id));
  const all = data.loginCards.length;
  return html`
    <${Page} title=${t`Login cards`} back="groups/${id}${only?.length === 1 ? "/members" : ""}" kind="cards-page">
      <${Panel}>
        <p>${t`A child scans their card with the camera, or types its code. Anyone who has a card can play as that child, so keep them safe.`}</p>
        <button class="button primary big" onClick=${() => print()}>${t`Print`}</button>
        ${cards.length < all && html`<a class="button" href="#/groups/${id}/cards">${t`Show ${all} card|Show all ${all} cards`}</a>`}
        ${!only && !data.groupSeasons.nodes.length && html`<${Starting} whole=${whole} act=${act} quiet />`}
      <//>
      <ul class="login-cards">
        ${cards.map((card) => html`<${Card} key=${card.player.id} ...${card} groupName=${whole.group.name} />`)}
      </ul>
    <//>`;
}
