// A game before its deal: who is here, and the ways to fill the other seats.

import { t } from "../language.js";
import { api, ohno } from "../net/client.js";
import { PLAYER } from "../net/fields.js";
import { Careful, Sign, Page, Panel } from "../parts/frame.js";
import { Person } from "../parts/pictures.js";
import { ShareLink } from "../parts/sharing.js";
import { go } from "../routes.js";
import { html, useAct, useCell, useQuery } from "../ui.js";
import { seatingOrder } from "./company.js";
import { LEVELS, playerName, seatName } from "../words.js";

const KNOWN_PEOPLE = `query KnownPeople($standingsAfter: String, $invitationsAfter: String, $blocksAfter: String) {
  standings(first: 200, after: $standingsAfter) { pageInfo { hasNextPage endCursor } nodes { player ${PLAYER} } }
  headToHead(first: 10) { nodes { player ${PLAYER} } }
  invitations(first: 200, after: $invitationsAfter) { pageInfo { hasNextPage endCursor } nodes { gameId invitee { id } } }
  blocks(first: 200, after: $blocksAfter) { pageInfo { hasNextPage endCursor } nodes { id } }
}`;

const ADD_BOT = { EASY: t`Add easy bot`, NORMAL: t`Add clever bot`, EXPERT: t`Add expert bot` };

/** A server that was not told its public address names itself by loopback, which no other phone can open. */
function linkTo({ inviteUrl }) {
  const { hostname, pathname } = new URL(inviteUrl);
  return ["127.0.0.1", "localhost", "[::1]"].includes(hostname) ? location.origin + pathname : inviteUrl;
}

function KnownPeople({ game }) {
  const { data, reload } = useQuery(KNOWN_PEOPLE, {}, { live: true });
  const act = useAct(reload);
  if (!data) return null;
  const known = new Map([...data.standings.nodes, ...data.headToHead.nodes].map(({ player }) => [player.id, player]));
  for (const { id } of data.blocks.nodes) known.delete(id);
  const people = [...known.values()].filter(
    ({ id, displayName }) => displayName && !game.seats.some((seat) => seat.player?.id === id),
  );
  const invited = ({ id }) => data.invitations.nodes.some((each) => each.gameId === game.id && each.invitee.id === id);
  const invite = ({ id }) => api.invitePlayer({ gameId: game.id, playerId: id });
  return (
    people.length > 0 &&
    html`
    <${Panel} title=${t`People you know`}>
      <ul class="list">
        ${people.map(
          (player) => html`
          <${Person} of=${player} note=${invited(player) && t`Invited`}>
            ${
              !invited(player) &&
              html`
              <button class="button slim" aria-label=${t`Invite ${playerName(player)}`} onClick=${act(() => invite(player))}>${t`Invite`}</button>`
            }
          <//>`,
        )}
      </ul>
    <//>`
  );
}

/** Who is invited and not yet seated. Only the host is sent the invitations, so a rematch's guest goes by the game before. */
export function awaitedAt(game, { invitations, endedGames }) {
  const free = game.seatCount - game.seats.length;
  const isAbsent = (player) => player && !game.seats.some((seat) => seat.player?.id === player.id);
  const invited = invitations.filter(({ gameId }) => gameId === game.id).map(({ invitee }) => invitee);
  const before = endedGames.find(({ rematchId }) => rematchId === game.id)?.seats.map(({ player }) => player) ?? [];
  const absent = (invited.length ? invited : before).filter(isAbsent);
  // With more of them than seats, it cannot be told whose seats those are.
  return absent.length <= free ? absent : [];
}

export function Lobby({ game, session, profile }) {
  const act = useAct();
  const hosting = game.hostId === profile.id;
  const free = game.seatCount - game.seats.length;
  const awaited = awaitedAt(game, useCell(ohno.home));
  const open = hosting && Boolean(game.inviteCode);
  const start = () => session.change("startGame", { order: seatingOrder(game) });
  const remove = ({ id }) => session.change("removePlayer", { playerId: id });
  const guests = game.seats.filter(({ seat, player }) => player && seat !== game.mySeat).map(({ player }) => playerName(player));
  const leave = () => api.leaveGame({ gameId: game.id }).then(() => go("", { replace: true }));
  return html`
    <${Page} title=${game.amongStrangers ? t`Finding players` : t`Waiting for players`}>
      ${game.inviteCode && html`<${Panel}><${ShareLink} url=${linkTo(game)} code=${game.inviteCode} /><//>`}
      <${Panel} title=${t`At the table`}>
        <ul class="list" aria-live="polite">
          ${game.seats.map(
            (seat) => html`
            <${Person} of=${seat} name=${seatName(game, seat.seat)} note=${seat.player && seat.player.id === game.hostId && t`Host`}>
              ${
                hosting &&
                seat.seat !== game.mySeat &&
                (seat.player
                  ? html`<${Careful} label=${t`Remove ${playerName(seat.player)}`} short=${t`Remove`} warning=${t`They can come back only if you invite them.`} action=${act(() => remove(seat.player))} />`
                  : open && html`<button class="button slim" onClick=${act(() => remove(seat))}>${t`Remove`}</button>`)
              }
            <//>`,
          )}
          ${awaited.map((invitee) => html`<${Person} of=${invitee} note=${t`Invited, and not here yet`} />`)}
          ${Array.from({ length: free - awaited.length }, () => html`<li class="person"><span class="avatar free" /><small>${game.inviteCode || game.amongStrangers ? t`Free seat` : t`Invited, and not here yet`}</small></li>`)}
        </ul>
        ${game.rules.quick && html`<p class="length"><${Sign} of="FEW_CARDS" /> ${t`Quick game`}</p>`}
        <small>${game.autoStart ? t`The cards are dealt when the table is full.` : t`The host starts the game.`} ${t`You can close this page while you wait.`}</small>
        ${
          open &&
          free > 0 &&
          html`
          <div class="row">
            ${LEVELS.map(
              ([level, , picture]) => html`
              <button class="tool" onClick=${act(() => session.change("addBot", { level }))}>
                <${Sign} of=${picture} />${ADD_BOT[level]}
              </button>`,
            )}
          </div>`
        }
        ${
          hosting &&
          game.seats.length > 1 &&
          html`
          <button class="button primary" onClick=${act(start)}>${t`Start with ${game.seats.length} player|Start with ${game.seats.length} players`}</button>`
        }
      <//>
      ${game.inviteCode && html`<${KnownPeople} game=${game} />`}
      <${Careful} label=${hosting ? t`Cancel this game` : t`Leave this game`} action=${act(leave)}
        warning=${!hosting ? t`You give up your seat.` : guests.length ? t`It also ends for ${guests.join(", ")}.` : t`Nobody else has joined. Its code and invitations stop working.`} />
    <//>`;
}
