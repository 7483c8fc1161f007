// One invitation, as its link opens it.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { PLAYER } from "../net/fields.js";
import { Page, Panel, Sign, Waiting } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { go, openGame } from "../routes.js";
import { html, useAct, useEffect, useQuery } from "../ui.js";
import { duration, playerName } from "../words.js";

const OPEN = `query Invitations($invitationsAfter: String) {
  invitations(first: 200, after: $invitationsAfter) { pageInfo { hasNextPage endCursor } nodes { id isRematch seatCount turnSeconds inviter ${PLAYER} } }
  notifications(first: 200) { nodes { invitationId gameId } }
}`;

/** @param {{ id: string }} props */
export function Invitation({ id }) {
  const { data, error, reload } = useQuery(OPEN, {}, { live: true });
  const act = useAct(reload);
  const open = data?.invitations.nodes.find((/** @type {{ id: string }} */ each) => each.id === id);
  const told = data?.notifications.nodes.find(
    (/** @type {{ invitationId: string }} */ each) => each.invitationId === id,
  );
  // It may have been accepted on another device, and if not, the game's screen says so.
  useEffect(() => void (told && !open && openGame({ id: told.gameId }, { replace: true })), [data]);
  if (!open) {
    const gone = data && !told && { userMessage: t`This invitation is no longer open.` };
    return html`<${Page} title=${t`Invitation`}><${Waiting} error=${error ?? gone} /><//>`;
  }
  const accept = async () => openGame(await api.acceptInvitation({ invitationId: id }), { replace: true });
  const decline = () => api.declineInvitation({ invitationId: id }).then(() => go("", { replace: true }));
  return html`
    <${Page} title=${t`Invitation`}>
      <div class="podium">
        <${Avatar} of=${open.inviter} size="huge" />
        <h2>${playerName(open.inviter)} ${open.isRematch ? t`wants a rematch` : t`wants to play`}</h2>
        <p>${t`${open.seatCount} player|${open.seatCount} players`} · ${open.turnSeconds ? t`${duration(open.turnSeconds)} for a move` : t`no clock`}</p>
      </div>
      <${Panel}>
        <button class="button primary big" onClick=${act(accept)}><${Sign} of="emotes/WELL_PLAYED" />${t`Accept`}</button>
        <button class="button quiet" onClick=${act(decline)}>${t`Not this time`}</button>
      <//>
    <//>`;
}
