// How a game ended: the winner, the scores, any tie-break, and the way to a rematch.

import { t } from "../language.js";
import { api, ohno, profiles } from "../net/client.js";
import { Icon, Page, Panel, Sign } from "../parts/frame.js";
import { Avatar, Card, Sets } from "../parts/pictures.js";
import { ThenTheStars, ToMyTable, myTable } from "../parts/pupils.js";
import { EarnedStickers } from "../parts/stickers.js";
import { openGame } from "../routes.js";
import { playAgain } from "../screens/together.js";
import { sound } from "../sound.js";
import { announce } from "../speech.js";
import { html, useAct, useCell, useEffect, useQuery, useState } from "../ui.js";
import { CARDS, cardCount, one, seatName } from "../words.js";
import { Menu } from "./menu.js";
import { Bubble, ReactionSheet, useReactions } from "./reactions.js";

const REMATCH = "query Rematch($id: ID!, $blocksAfter: String) { node(id: $id) { ... on Game { status } } blocks(first: 200, after: $blocksAfter) { pageInfo { hasNextPage endCursor } nodes { id } } }";
const MOVERS = "query Movers($id: ID!) { game(id: $id) { actions { seat by move { type } } } }";
const ENDINGS = {
  HAND_EMPTY: t`A hand ran out of cards.`,
  PILE_EMPTY: t`The pile ran out.`,
  RESIGNED: t`Everyone else resigned.`,
  HOST_LEFT: t`The host left.`,
  NOBODY_LEFT: t`Nobody was left to play.`,
  EXPIRED: t`Nothing happened for a long time.`,
  BY_STAFF: t`The people who run this server ended it.`,
  CALLED_OFF: t`The season was called off.`,
};

export function whyEnded({ result, cancelReason, seats, mySeat, hostId }) {
  const reason = result?.endReason ?? cancelReason;
  if (reason === "HOST_LEFT" && hostId && seats[mySeat]?.player?.id === hostId) return t`You called it off.`;
  const gaveUp = ["RESIGNED", "NOBODY_LEFT"].includes(reason) && seats[mySeat]?.status === "RESIGNED";
  return gaveUp ? t`You resigned.` : ENDINGS[reason];
}

export function verdict(game) {
  if (!game.result) return t`Cancelled`;
  return game.result.winnerSeat === game.mySeat ? t`You win!` : t`${seatName(game, game.result.winnerSeat)} wins!`;
}

export function Scores({ game, reactions }) {
  const { scores, winnerSeat } = game.result;
  const ranked = [...game.seats].sort(
    (a, b) => (b.seat === winnerSeat) - (a.seat === winnerSeat) || scores[b.seat] - scores[a.seat],
  );
  return html`
    <ol class="list scores" aria-label=${t`Scores`}>
      ${ranked.map((seat) => {
        const penalty = seat.points - scores[seat.seat];
        return html`
          <li class="person">
            <span class="portrait"><${Avatar} of=${seat} /><${Bubble} reaction=${reactions[seat.seat]} /></span>
            <span class="grow">
              <b>${seatName(game, seat.seat)}</b><${Sets} sets=${seat.sets} />
              ${penalty > 0 && html`<small>${t`−${penalty} for holding ${cardCount(penalty / 2, "OH_NO")}`}</small>`}
              ${seat.status === "RESIGNED" && html`<small>${t`Resigned`}</small>`}
            </span>
            <b class="score">${scores[seat.seat]}</b>
          </li>`;
      })}
    </ol>`;
}

const TieBreak = ({ game }) => html`
  <${Panel} title=${t`Tie-break`}>
    <p>${t`It was a tie, so the leaders took turns to draw. An Oh NO! card puts you out.`}</p>
    <ol class="draws">
      ${game.result.tieBreak.map(
        ({ seat, card }, index, all) => html`
        <li style=${{ animationDelay: `${index * Math.min(0.35, 4 / all.length)}s` }}>
          <${Card} card=${card} size="medium" /><${Avatar} of=${game.seats[seat]} />
          <span class="unseen">${seatName(game, seat)}: ${one(card)}</span>
        </li>`,
      )}
    </ol>
    ${game.result.tieBreak.map(({ seat, card }) => card === "OH_NO" && html`<b>${seat === game.mySeat ? t`You drew Oh NO! and went out.` : t`${seatName(game, seat)} drew Oh NO! and went out.`}</b>`)}
  <//>`;

const Confetti = () => html`
  <div class="confetti" aria-hidden="true">
    ${Object.keys(CARDS)
      .slice(0, 12)
      .map(
        (card, index) => html`
      <span style=${{ left: `${index * 8}%`, animationDelay: `${((index * 5) % 12) / 9}s` }}><${Sign} of="cards/${card}" /></span>`,
      )}
  </div>`;

/** Give the seats of a season's game whose players made no move, or undefined until that is known. */
function useIdleSeats({ id, seasonId, result, seats }) {
  const isAsked = seasonId && result;
  const { data, error } = useQuery(isAsked ? MOVERS : null, { id });
  if (!isAsked || error) return [];
  const moved = (seat) => data.game.actions.some((each) => each.move && each.seat === seat && ["PLAYER", "PLAN"].includes(each.by));
  return data && seats.filter(({ seat, player }) => player && !moved(seat)).map(({ seat }) => seat);
}

function SeasonOnward({ seasonId }) {
  const next = myTable(useCell(ohno.home), seasonId);
  return html`
    <${ToMyTable} seasonId=${seasonId} />
    <a class="button ${next ? "" : "primary big"}" href="#/seasons/${seasonId}"><${Sign} of="STAR" />${t`See the stars`}</a>`;
}

export function Result({ game, session, together }) {
  const [sheet, setSheet] = useState(null);
  const [act, reactions] = [useAct(), useReactions(game)];
  const { result } = game;
  const close = () => setSheet(null);
  const { data } = useQuery(REMATCH, { id: game.rematchId ?? "" }, { live: (update) => update.game?.id === game.id });
  async function rematch() {
    let latest = game;
    do latest = await api.rematch({ gameId: latest.id });
    while (latest.status === "FINISHED");
    openGame(latest);
  }
  const next = data && (data.node?.status ?? (game.rematchId && "WAITING"));
  const isThere = ({ id, displayName }) => displayName && !data?.blocks.nodes.some((each) => each.id === id);
  const hasRival = game.seats.some(({ seat, player }) => seat !== game.mySeat && (!player || isThere(player)));
  const idle = useIdleSeats(game);
  const isBotsWin = idle?.includes(result?.winnerSeat);
  const cheered = idle && result && !isBotsWin && (together || result.winnerSeat === game.mySeat);
  const headline = !idle ? "" : isBotsWin ? t`A bot played for ${game.seats[result.winnerSeat].player.displayName}` : verdict(game);
  const aboutStars = idle?.includes(game.mySeat) ? t`Make a move next time, to earn stars.` : isBotsWin && t`The stars go to the best of those who played.`;
  useEffect(() => {
    if (headline) announce(headline);
    if (cheered) sound("win");
  }, [Boolean(idle)]);
  const menu = html`<button class="round" aria-label=${t`Game menu`} onClick=${() => setSheet("menu")}><${Icon} name="menu" /></button>`;
  return html`
    <${Page} title=${t`Game over`} tools=${menu} kind="result">
      <div class="podium">
        ${cheered && html`<${Confetti} />`}
        <span class="crown" aria-hidden="true"><${Sign} of=${isBotsWin ? "BOT" : result ? "CROWN" : "ASLEEP"} /></span>
        ${result && html`<${Avatar} of=${game.seats[result.winnerSeat]} size="huge" />`}
        <h2>${headline || t`Game over`}</h2>
        <p>${aboutStars || whyEnded(game)}</p>
      </div>
      <div class="stack what-next">
      ${
        game.seasonId
          ? html`<${SeasonOnward} seasonId=${game.seasonId} /><${ThenTheStars} game=${game} />`
          : together
          ? html`<button class="button primary big" onClick=${() => playAgain(game)}><${Sign} of="AGAIN" />${t`Play again`}</button>`
          : result && hasRival
          ? html`<button class="button primary big" onClick=${act(rematch)}><${Sign} of="AGAIN" />${["WAITING", "ACTIVE"].includes(next) ? t`Join the rematch` : t`Play again`}</button>`
          : !profiles.current()?.isPupil && html`<a class="button primary big" href="#/new">${t`New game`}</a>`
      }
      </div>
      ${result?.tieBreak.length > 0 && html`<${TieBreak} game=${game} />`}
      ${result && html`<${Panel}><${Scores} game=${game} reactions=${reactions} /><//>`}
      ${!together && html`<${EarnedStickers} gameId=${game.id} />`}
      <div class="row">
        ${game.commitment && html`<a class="button" href="#/games/${game.id}/replay"><${Sign} of="FILM" />${t`Replay`}</a>`}
        ${result && html`<button class="button" onClick=${() => setSheet("react")}><${Sign} of="REACT" />${t`React`}</button>`}
      </div>
      ${sheet === "menu" && html`<${Menu} game=${game} session=${session} close=${close} />`}
      ${sheet === "react" && html`<${ReactionSheet} game=${game} close=${close} />`}
    <//>`;
}
