// My results, my friends, and whom I have blocked.

import { t } from "../language.js";
import { api, ohno } from "../net/client.js";
import { PLAYER } from "../net/fields.js";
import { useBirthYear } from "../parts/birth-year.js";
import { CodeField } from "../parts/controls.js";
import { Careful, Page, Panel, Waiting } from "../parts/frame.js";
import { usualLength } from "../parts/game-length.js";
import { unfriending } from "../parts/parting.js";
import { Person } from "../parts/pictures.js";
import { aboutRequest } from "../parts/requests.js";
import { SeenHere } from "../parts/seen-here.js";
import { openGame } from "../routes.js";
import { html, useAct, useQuery } from "../ui.js";
import { playerName, spacedCode } from "../words.js";

const FRIENDS = `query Friends($friendsAfter: String, $blocksAfter: String) {
  stats { games wins sets bestStreak }
  friendCode { code }
  me { madeUpName }
  friends(first: 200, after: $friendsAfter) { pageInfo { hasNextPage endCursor } nodes { status nameIsMadeUp met player ${PLAYER} } }
  headToHead(first: 20) { nodes { myWins theirWins player ${PLAYER} } }
  blocks(first: 200, after: $blocksAfter) { pageInfo { hasNextPage endCursor } nodes ${PLAYER} }
}`;
const STATS = { games: t`Games`, wins: t`Wins`, sets: t`Sets`, bestStreak: t`Best streak` };
const WAITS = {
  WAITING_FOR_ME: t`Wants to be friends`,
  WAITING_FOR_MY_PARENT: t`Ask your grown-up`,
  WAITING_FOR_THEM: t`Waiting for them`,
};

async function challenge({ id }) {
  const { invitations, me } = ohno.home.get();
  const waiting = invitations.find(({ invitee, inviter, seatCount }) => invitee.id === id && inviter.id === me?.id && seatCount === 2);
  openGame(waiting ? { id: waiting.gameId } : await api.createGame({ seats: 2, invite: [id], rules: usualLength.get() }));
}

export function Friends({ profile }) {
  const { data, error, reload } = useQuery(FRIENDS, {}, { live: true });
  const act = useAct(reload);
  const birthYear = useBirthYear();
  if (!data) return html`<${Page} title=${t`Friends`}><${Waiting} error=${error} /><//>`;
  const send = (operation, { id }) => act(() => api[operation]({ playerId: id }));
  const accept = ({ id }) => act(() => api.addFriend({ playerId: id }).catch(birthYear.orAsk(send("addFriend", { id }))));
  const add = ({ code }, form) =>
    api.addFriend({ friendCode: code }).then(() => form.reset());
  const play = (player) => html`
    <button class="button primary slim" aria-label=${t`Play ${playerName(player)}`} onClick=${act(() => challenge(player))}>${t`Play`}</button>`;
  const needsAParent = profile.isMinor && !profile.isChild;
  const list = (title, items) => items.length > 0 && html`<${Panel} title=${title}><ul class="list">${items}</ul><//>`;
  return html`
    <${Page} title=${t`Friends`}>
      <${SeenHere} shows=${({ kind }) => kind === "FRIEND_ACCEPTED"} />
      <dl class="panel stats">${Object.entries(STATS).map(([key, label]) => html`<div><dt>${label}</dt><dd>${data.stats[key]}</dd></div>`)}</dl>
      ${data.friends.nodes.length > 0 && html`<small class="centre">${t`You can watch a friend’s game from Home, if everyone at its table has allowed watching in Settings.`}</small>`}
      ${list(
        t`Your friends`,
        data.friends.nodes.map(
          ({ player, status, ...request }) => html`
        <${Person} of=${player} note=${WAITS[status] && html`${WAITS[status]}<br />${aboutRequest(request)}`}>
          ${status === "FRIENDS" && play(player)}
          ${status === "WAITING_FOR_ME" && html`<button class="button primary slim" onClick=${accept(player)}>${t`Accept`}</button>`}
          <${Careful} ...${unfriending({ player, status })} icon="close" action=${send("removeFriend", player)} />
        <//>`,
        ),
      )}
      ${list(
        t`Played lately`,
        data.headToHead.nodes.map(
          ({ player, myWins, theirWins }) => html`
        <${Person} of=${player} note=${t`You ${myWins}, them ${theirWins}`}>${player.displayName && !data.blocks.nodes.some(({ id }) => id === player.id) && play(player)}<//>`,
        ),
      )}
      ${needsAParent && html`<p class="panel">${t`To add friends, ask a parent to add you to their family.`}</p>`}
      ${
        !needsAParent &&
        html`<form class="panel stack" onSubmit=${act(add)}>
        <h2>${t`Add a friend`}</h2>
        <p class="centre">${t`Give them your code`} <strong class="code">${spacedCode(data.friendCode.code)}</strong></p>
        <${CodeField} label=${t`Or type theirs`} />
        <small>${t`Until you are friends, someone new sees you as ${data.me.madeUpName}.`}</small>
        <button class="button">${t`Ask to be friends`}</button>
      </form>`
      }
      ${list(
        t`Blocked`,
        data.blocks.nodes.map(
          (player) => html`
        <${Person} of=${player}>${!profile.isChild && html`<button class="button slim" onClick=${send("unblockPlayer", player)}>${t`Unblock`}</button>`}<//>`,
        ),
      )}
      ${birthYear.sheet}
    <//>`;
}
