// My games, with those that wait for me first.

import { t } from "../language.js";
import { cheerWords } from "../game/cheers.js";
import { awaitedAt } from "../game/lobby.js";
import { verdict, whyEnded } from "../game/result.js";
import { useTabletGames } from "../game/tablet-games.js";
import { api, ohno } from "../net/client.js";
import { GAME } from "../net/fields.js";
import { AddressMoves } from "../parts/address-moves.js";
import { Clock } from "../parts/clock.js";
import { Heading, Icon, Logo, Panel, Sign, Waiting } from "../parts/frame.js";
import { MyGroups } from "../parts/my-groups.js";
import { Avatar, Fan, Person } from "../parts/pictures.js";
import { Finished } from "../parts/pupils.js";
import { Watchable } from "../parts/watchable.js";
import { openGame } from "../routes.js";
import { classes, html, useAct, useCell, useQuery, useState } from "../ui.js";
import { EMOTES, playerName, seatName, whoseTurn } from "../words.js";
import { playBot } from "./welcome.js";

const ENDED = `query Ended($count: Int) { games(ended: true, first: $count) { nodes ${GAME} pageInfo { hasNextPage } } }`;
const REQUESTS = "query Requests($friendsAfter: String) { friends(first: 200, after: $friendsAfter) { pageInfo { hasNextPage endCursor } nodes { status } } }";
const [KEPT_FINISHED, MOST_FINISHED] = [20, 200];
const isNoMove = ({ game, reaction }) => !game && !reaction;

function standing(game) {
  if (game.status === "WAITING") return t`${game.seats.length} of ${game.seatCount} seats taken`;
  if (game.status === "CANCELLED") return t`Cancelled. ${whyEnded(game) ?? ""}`;
  if (game.status !== "ACTIVE") return verdict(game);
  if (game.seats[game.mySeat]?.status === "AWAY") return t`A bot is standing in for you`;
  return game.seats[game.mySeat]?.status === "RESIGNED" ? t`You resigned` : whoseTurn(game);
}

/** The pictures and words of the nudge and the last reaction that wait for me in a game. */
function messages({ inbox, unseenReactions }, { id }) {
  const nudged = inbox.some(({ kind, gameId, read }) => kind === "NUDGED" && gameId === id && !read);
  const emote = unseenReactions.find(({ gameId }) => gameId === id)?.emote;
  const said = EMOTES[emote] && [`emotes/${emote}`, EMOTES[emote]];
  return [nudged && ["NUDGE", t`You have been nudged`], said].filter(Boolean);
}

function GameRow({ game, data }) {
  const cheer = data.unseenCheers.find(({ gameId, emote }) => gameId === game.id && EMOTES[emote]);
  const others = game.seats.filter(({ seat }) => seat !== game.mySeat);
  const awaited = game.status === "WAITING" ? awaitedAt(game, data) : [];
  const names = [...others.map(({ seat }) => seatName(game, seat)), ...awaited.map(playerName)];
  return html`
    <li>
      <a class=${classes("game-row", { urgent: game.myTurn })} href="#/games/${game.id}">
        <span class="faces">${(names.length ? [...others, ...awaited] : game.seats).map((seat) => html`<${Avatar} of=${seat} />`)}</span>
        <span class="grow">
          <b class="typed">${names.join(", ") || t`New game`}</b>
          <small>${standing(game)}${game.deadline && " · "}<${Clock} game=${game} /></small>
        </span>
        ${game.seasonId && html`<span class="said" role="img" aria-label=${t`A season’s game`}><${Sign} of="STAR" /></span>`}
        ${messages(data, game).map(([picture, words]) => html`<span class="said" role="img" aria-label=${words}><${Sign} of=${picture} /></span>`)}
        ${cheer && html`<span class="said cheered" role="img" aria-label=${cheerWords(cheer)}><${Avatar} of=${cheer.player} /><${Sign} of="emotes/${cheer.emote}" /></span>`}
        <${Icon} name="next" />
      </a>
    </li>`;
}

const Games = ({ title, games, data }) =>
  games.length > 0 &&
  html`
  <section class="stack"><h2>${title}</h2><ul class="list">${games.map((game) => html`<${GameRow} key=${game.id} game=${game} data=${data} />`)}</ul></section>`;

function Invitations({ invitations, act }) {
  return (
    invitations.length > 0 &&
    html`
    <${Panel} title=${t`Invitations`}>
      <ul class="list">
        ${invitations.map(
          (each) => html`
          <${Person} of=${each.inviter} note=${each.isRematch ? t`wants a rematch` : t`wants to play`}>
            <button class="button primary slim" onClick=${act(() => api.acceptInvitation({ invitationId: each.id }).then(openGame))}>${t`Accept`}</button>
            <button class="round" aria-label=${t`Decline`} onClick=${act(() => api.declineInvitation({ invitationId: each.id }))}><${Icon} name="close" /></button>
          <//>`,
        )}
      </ul>
    <//>`
  );
}

export function Home({ profile }) {
  const [finished, setFinished] = useState(4);
  const data = useCell(ohno.home);
  const { games, endedGames, error, unreadNotifications: unread } = data;
  const older = useQuery(finished > KEPT_FINISHED ? ENDED : null, { count: finished }, { live: true }).data?.games;
  const friends = useQuery(profile.isPupil ? null : REQUESTS, {}, { live: isNoMove }).data?.friends;
  const here = useTabletGames();
  const hereNow = here.filter(({ status }) => ["WAITING", "ACTIVE"].includes(status));
  const hereLast = here.filter((game) => game.result).slice(0, 1);
  const act = useAct();
  const requests = friends?.nodes.filter(({ status }) => status === "WAITING_FOR_ME").length;
  return html`
    <main class="page home">
      <header class="bar">
        <${Heading} class="logo" title=${data.badge ? t`(${data.badge}) Your turn` : ""}><${Logo} /><//>
        <a class="round bell" href="#/inbox"><${Sign} of="BELL" /><span class="unseen">${t`Inbox`}</span>${unread > 0 && html`<span class="badge">${unread > 99 ? "99+" : unread}</span>`}</a>
        <a class="me" href="#/profiles"><span class="name">${playerName(profile)}</span><span class="unseen">${t`: switch player`}</span><${Avatar} of=${profile} /></a>
      </header>
      <div class="column now">
        <${AddressMoves} profile=${profile} />
        ${data.me?.vacationUntil && html`<p class="panel">${t`You are on vacation, so your clocks stand still.`} <a href="#/settings">${t`Change that`}</a></p>`}
        <${Games} data=${data} title=${t`Your turn`} games=${games.filter((game) => game.myTurn)} />
        <${Games} data=${data} title=${t`On this device`} games=${[...hereNow, ...hereLast]} />
        <${Invitations} invitations=${data.invitations.filter(({ invitee }) => invitee.id === profile.id)} act=${act} />
        ${data.ready && !games.length && !hereNow.length && html`<div class="hero"><${Fan} /><p>${profile.isPupil ? t`Hello, ${playerName(profile)}! Your table opens when the round starts.` : t`No games on the go. Shall we play?`}</p></div>`}
      </div>
      <div class="column ways">
        <div class="starts">
          <button class="tile rose" onClick=${act(playBot)}><${Sign} of="BOT" />${t`Play a bot`}</button>
          ${
            profile.isPupil
              ? html`<a class="tile mint" href="#/stickers"><${Sign} of="STICKER" />${t`Stickers`}</a>`
              : html`
              <a class="tile mint" href="#/new"><${Sign} of="LETTER" />${t`New game`}</a>
              <a class="tile sky" href="#/join"><${Sign} of="TICKET" />${t`Join`}</a>`
          }
        </div>
        ${
          profile.isPupil
            ? html`<${Finished} />`
            : html`
            <a class="button" href="#/together"><${Sign} of="FAMILY" />${t`Play together here`}</a>
            <div class="row">
              <a class="button" href="#/groups"><${Sign} of="STAR" />${t`Groups`}</a>
              <a class="button" href="#/stickers"><${Sign} of="STICKER" />${t`Stickers`}</a>
            </div>`
        }
      </div>
      <div class="column rest">
        ${(!data.ready || error) && html`<${Waiting} error=${error} />`}
        <${Games} data=${data} title=${t`Waiting for others`} games=${games.filter((game) => !game.myTurn)} />
        <${MyGroups} />
        <${Watchable} />
        <${Games} data=${data} title=${t`Ended`} games=${older?.nodes ?? endedGames.slice(0, finished)} />
        ${
          (older?.pageInfo.hasNextPage ?? endedGames.length > finished) &&
          finished < MOST_FINISHED &&
          html`
          <button class="button quiet" onClick=${() => setFinished(Math.min(finished + 20, MOST_FINISHED))}>${t`Show more`}</button>`
        }
      </div>
      <nav class="tools dock" aria-label=${t`More`}>
        ${!profile.isPupil && html`<a class="tool" href="#/friends"><${Sign} of="FRIENDS" />${t`Friends`}${requests > 0 && html`<span class="badge">${requests}</span>`}</a>`}
        ${!profile.isChild && html`<a class="tool" href="#/family"><${Sign} of="CHILD" />${t`Children`}</a>`}
        <a class="tool" href="#/how-to-play"><${Sign} of="BOOK" />${t`How to play`}</a>
        <a class="tool" href="#/settings"><${Sign} of="COG" />${t`Settings`}</a>
      </nav>
    </main>`;
}
