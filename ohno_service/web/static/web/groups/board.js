// A round on one screen, fit for a projector: every table as it goes, who is holding one up, and the stars.

import { onlooked } from "../game/watching.js";
import { t } from "../language.js";
import { Page, Panel, Sign, Waiting } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { classes, html, useAct } from "../ui.js";
import { duration, seatName } from "../words.js";
import { LateAndAbsent, WhoPlays } from "./attendance.js";
import { useGroup, useNow, useSeason } from "./reading.js";
import { EndRound, roundOf, TimeLeft } from "./season.js";
import { Podium, Stars } from "./stars.js";
import { Starting } from "./starting.js";

/** @import { Profile, Season, WatchedGame } from "../sdk/index.js" */

/** A table is held up once a third of the time for a move has gone. With no clock, this stands for that time. */
const USUAL_TURN_SECONDS = 90;

/** @param {{ table: WatchedGame, season: Season, now: number, myId: string }} props */
function TableCard({ table, season, now, myId }) {
  const game = onlooked(table);
  const isOn = game.status === "ACTIVE";
  const waited = (now - Date.parse(game.updatedAt ?? "")) / 1000;
  const slow = isOn && waited > (season.turnSeconds ?? USUAL_TURN_SECONDS) / 3;
  const row = (/** @type {WatchedGame["seats"][number]} */ seat) => {
    const calling = isOn && seat.seat === game.callerSeat;
    const mark =
      seat.seat === game.result?.winnerSeat ? ["CROWN", t`Winner`] : seat.status === "AWAY" && ["BOT", t`Away`];
    return html`
      <span class=${classes("sitter", { calling })}>
        <${Avatar} of=${seat} /><span class="name">${seatName(game, seat.seat)}</span>
        ${calling && html`<span class="unseen">${t`to move`}</span>`}
        ${mark && html`<span role="img" aria-label=${mark[1]}><${Sign} of=${mark[0]} /></span>`}
        <b>${game.result?.scores[seat.seat] ?? seat.points}</b>
      </span>`;
  };
  const isMine = game.seats.some(({ player }) => player?.id === myId);
  const ending = game.result ? t`Game over` : t`Cancelled`;
  return html`
    <li>
      <a class=${classes("board-table", { slow, over: !isOn })} href="#/${isMine ? "games" : "watch"}/${game.id}">
        ${game.seats.map(row)}
        <small>${slow ? html`<${Sign} of="ASLEEP" /> ${t`No move for ${duration(waited)}`}` : isOn ? t`${game.pileCount} in the pile` : ending}</small>
      </a>
    </li>`;
}

/** @param {WatchedGame[]} tables */
const countOver = (tables) => tables.filter(({ status }) => status !== "ACTIVE").length;

/** @param {{ tables: WatchedGame[], season: Season, myId: string }} props */
function Tables({ tables, season, myId }) {
  const now = useNow();
  const card = (/** @type {WatchedGame} */ table) =>
    html`<${TableCard} key=${table.id} table=${table} season=${season} now=${now} myId=${myId} />`;
  // A block hides a table, and so does being outside the group. Ending the round ends those tables too.
  const hidden = Array.from({ length: Math.max(0, season.tableCount - tables.length) }, (_, place) => {
    const isOver = place < season.tablesOver - countOver(tables);
    return html`<li><p class=${classes("board-table", { over: isOver })}><small>${t`A table that you cannot watch`}</small>${isOver && html`<small>${t`Game over`}</small>`}</p></li>`;
  });
  return html`<ul class="board-tables" aria-label=${t`Tables`}>${tables.map(card)}${hidden}</ul>`;
}

/** @param {{ id: string, profile: Profile }} props */
export function Board({ id, profile }) {
  const { season, tables, error, refresh } = useSeason(id);
  const { whole } = useGroup(season?.groupId, false);
  const act = useAct(refresh);
  if (!season) return html`<${Page} title=${t`Tables`}><${Waiting} error=${error} /><//>`;
  const isRunning = season.status === "RUNNING";
  const [over, count] = [Math.max(countOver(tables), season.tablesOver), Math.max(tables.length, season.tableCount)];
  const managing = whole?.organising && { season, whole, act };
  const tools =
    isRunning &&
    html`
    <span>${t`Tables finished: ${over} of ${count}`}</span>
    <${TimeLeft} season=${season} />
    ${managing && html`<${WhoPlays} ...${managing} /><${EndRound} season=${season} act=${act} />`}`;
  const running = html`
    <div class="stack">
      <${Tables} tables=${tables} season=${season} myId=${profile.id} />
      ${managing && html`<${LateAndAbsent} ...${managing} />`}
    </div>`;
  const ended = html`
    <div class="stack">
      ${season.status === "FINISHED" ? html`<${Podium} standings=${season.standings} />` : html`<${Panel} title=${t`This season was called off`} />`}
      ${whole?.organising && html`<${Starting} whole=${whole} last=${season} act=${act} />`}
    </div>`;
  return html`
    <${Page} title=${isRunning ? roundOf(season) : (whole?.group.name ?? t`Stars`)} back="groups/${season.groupId}" tools=${tools} kind="group board">
      ${isRunning ? running : ended}
      <${Panel}><${Stars} standings=${season.standings} myId=${profile.id} /><//>
    <//>`;
}
