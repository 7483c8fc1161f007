// My games, with those that wait for me first.

import { t } from "../language.js";
import { verdict, whyCancelled } from "../game/result.js";
import { mutate } from "../net/api.js";
import { PLAYER } from "../net/fields.js";
import { Clock } from "../parts/clock.js";
import { Emoji, Heading, Icon, Panel, Waiting } from "../parts/frame.js";
import { Avatar, Fan, Person } from "../parts/pictures.js";
import * as profiles from "../profiles.js";
import { openGame } from "../routes.js";
import { classes, html, useAct, useEffect, useQuery, useState } from "../ui.js";
import { EMOTES, playerName, seatName, whoseTurn } from "../words.js";
import { Suspended } from "./suspended.js";
import { playBot } from "./welcome.js";

const SUMMARY = `{
  id status mySeat myTurn callerSeat deadline pausedUntil nextPause { start end } seatCount cancelReason
  result { winnerSeat }
  seats { seat bot picture status player ${PLAYER} }
}`;
const HOME = `query Home($finished: Int) {
  me { id displayName avatar vacationUntil }
  home { badge unreadNotifications games ${SUMMARY} unseenReactions { gameId emote } }
  notifications(first: 50) { nodes { kind gameId read } }
  games(ended: true, first: $finished) { nodes ${SUMMARY} pageInfo { hasNextPage } }
  invitations { nodes { id isRematch inviter ${PLAYER} invitee { id } } }
  friends { nodes { status } }
}`;
const MOST_FINISHED = 200;

function standing(game) {
  if (game.status === "WAITING") return t`${game.seats.length} of ${game.seatCount} seats taken`;
  if (game.status === "CANCELLED") return t`Cancelled. ${whyCancelled(game) ?? ""}`;
  if (game.status !== "ACTIVE") return verdict(game);
  if (game.seats[game.mySeat].status === "AWAY") return t`A bot is standing in for you`;
  return game.seats[game.mySeat].status === "RESIGNED" ? t`You resigned` : whoseTurn(game);
}

/** The pictures and words of the nudge and the last reaction that wait for me in a game. */
function messages({ home, notifications }, { id }) {
  const nudged = notifications.nodes.some(({ kind, gameId, read }) => kind === "NUDGED" && gameId === id && !read);
  const said = EMOTES[home.unseenReactions.find(({ gameId }) => gameId === id)?.emote];
  return [nudged && ["👉", t`You have been nudged`], said].filter(Boolean);
}

function GameRow({ game, data }) {
  const others = game.seats.filter(({ seat }) => seat !== game.mySeat);
  return html`
    <li>
      <a class=${classes("game-row", { urgent: game.myTurn })} href="#/games/${game.id}">
        <span class="faces">${(others.length ? others : game.seats).map((seat) => html`<${Avatar} of=${seat} />`)}</span>
        <span class="grow">
          <b>${others.map(({ seat }) => seatName(game, seat)).join(", ") || t`New game`}</b>
          <small>${standing(game)}${game.deadline && " · "}<${Clock} game=${game} /></small>
        </span>
        ${messages(data, game).map(([picture, words]) => html`<span class="emoji said" role="img" aria-label=${words}>${picture}</span>`)}
        <${Icon} name="next" />
      </a>
    </li>`;
}

const Games = ({ title, games, data }) =>
  games.length > 0 &&
  html`
  <section class="stack"><h2>${title}</h2><ul class="list">${games.map((game) => html`<${GameRow} key=${game.id} game=${game} data=${data} />`)}</ul></section>`;

function Invitations({ invitations, act }) {
  const answer = (field, { id }, selection) => mutate(field, { invitationId: ["ID!", id] }, selection);
  return (
    invitations.length > 0 &&
    html`
    <${Panel} title=${t`Invitations`}>
      <ul class="list">
        ${invitations.map(
          (each) => html`
          <${Person} of=${each.inviter} note=${each.isRematch ? t`wants a rematch` : t`wants to play`}>
            <button class="button primary slim" onClick=${act(() => answer("acceptInvitation", each, "{ id }").then(openGame))}>${t`Accept`}</button>
            <button class="round" aria-label=${t`Decline`} onClick=${act(() => answer("declineInvitation", each))}><${Icon} name="close" /></button>
          <//>`,
        )}
      </ul>
    <//>`
  );
}

export function Home({ profile }) {
  const [finished, setFinished] = useState(4);
  const { data, error, reload } = useQuery(HOME, { finished }, { live: true });
  const act = useAct(reload);
  useEffect(() => {
    if (!data) return;
    profiles.update(data.me.id, { displayName: data.me.displayName, avatar: data.me.avatar });
    navigator.setAppBadge?.(data.home.badge).catch(() => {});
  }, [data]);
  if (error?.reason === "SUSPENDED") return html`<${Suspended} profile=${profile} />`;
  const games = data?.home.games ?? [];
  const unread = data?.home.unreadNotifications;
  const requests = data?.friends.nodes.filter(({ status }) => status === "WAITING_FOR_ME").length;
  return html`
    <main class="page">
      <header class="bar">
        <${Heading} class="logo" title=${data?.home.badge ? t`(${data.home.badge}) Your turn` : ""}>Oh <b>NO!</b><//>
        <a class="round bell" href="#/inbox"><${Emoji} of="🔔" /><span class="unseen">${t`Inbox`}</span>${unread > 0 && html`<span class="badge">${unread > 99 ? "99+" : unread}</span>`}</a>
        <a class="me" href="#/profiles"><span>${playerName(profile)}</span><span class="unseen">${t`: switch player`}</span><${Avatar} of=${profile} /></a>
      </header>
      ${data?.me.vacationUntil && html`<p class="panel">${t`You are on vacation, so your clocks stand still.`} <a href="#/settings">${t`Change that`}</a></p>`}
      <${Games} data=${data} title=${t`Your turn`} games=${games.filter((game) => game.myTurn)} />
      ${data && html`<${Invitations} invitations=${data.invitations.nodes.filter(({ invitee }) => invitee.id === profile.id)} act=${act} />`}
      ${data && !games.length && html`<div class="hero"><${Fan} /><p>${t`No games on the go. Shall we play?`}</p></div>`}
      <div class="starts">
        <button class="tile rose" onClick=${act(playBot)}><${Emoji} of="🤖" />${t`Play a bot`}</button>
        <a class="tile mint" href="#/new"><${Emoji} of="💌" />${t`New game`}</a>
        <a class="tile sky" href="#/join"><${Emoji} of="🎟️" />${t`Join`}</a>
      </div>
      <a class="button" href="#/together"><${Emoji} of="👨‍👩‍👧" />${t`Play together here`}</a>
      ${!data && html`<${Waiting} error=${error} />`}
      <${Games} data=${data} title=${t`Waiting for others`} games=${games.filter((game) => !game.myTurn)} />
      <${Games} data=${data} title=${t`Ended`} games=${data?.games.nodes ?? []} />
      ${
        data?.games.pageInfo.hasNextPage &&
        finished < MOST_FINISHED &&
        html`
        <button class="button quiet" onClick=${() => setFinished(Math.min(finished + 20, MOST_FINISHED))}>${t`Show more`}</button>`
      }
      <nav class="tools dock" aria-label=${t`More`}>
        <a class="tool" href="#/friends"><${Emoji} of="🤝" />${t`Friends`}${requests > 0 && html`<span class="badge">${requests}</span>`}</a>
        ${!profile.isChild && html`<a class="tool" href="#/family"><${Emoji} of="🧸" />${t`Children`}</a>`}
        <a class="tool" href="#/how-to-play"><${Emoji} of="📖" />${t`How to play`}</a>
        <a class="tool" href="#/settings"><${Emoji} of="⚙️" />${t`Settings`}</a>
      </nav>
    </main>`;
}
