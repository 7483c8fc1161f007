// A group's page: who asks to join, the season, the way to bring more people in, and earlier seasons.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { Careful, Icon, Page, Panel, Sign, Waiting } from "../parts/frame.js";
import { myTurnInMs, useGroupNews } from "../parts/group-news.js";
import { Avatar, Person } from "../parts/pictures.js";
import { SeenHere } from "../parts/seen-here.js";
import { selections } from "../sdk/index.js";
import { html, useAct, useEffect, useQuery, useState } from "../ui.js";
import { date, playerName } from "../words.js";
import { Invite } from "./invite.js";
import { Leave } from "./members.js";
import { useGroup, useGroupQuery, useSeason } from "./reading.js";
import { SeasonView } from "./season.js";
import { Starting } from "./starting.js";

/** @import { Group, Member, Notification, PageInfo, Profile, Season } from "../sdk/index.js" */
/** @import { Act, Whole } from "./reading.js" */

const SEASONS = `query Seasons($id: ID!, $after: String) {
  groupSeasons(groupId: $id, first: 5, after: $after) { nodes ${selections.Season} pageInfo { hasNextPage endCursor } }
}`;
const FACES = `query Faces($id: ID!, $groupMembersAfter: String) { groupMembers(groupId: $id, first: 200, after: $groupMembersAfter) { pageInfo { hasNextPage endCursor } nodes { status player ${selections.Player} } } }`;

/** The page itself says all that these do. A guardian is still told of each new adult. */
const SHOWN_HERE = ["JOINED_GROUP", "NOW_ORGANISER", "SEASON_OVER"];

/** @param {{ id: string }} props */
const MarkNewsRead = ({ id }) =>
  html`<${SeenHere} shows=${(/** @type {Notification} */ { groupId, kind }) => groupId === id && SHOWN_HERE.includes(kind)} />`;

/** @param {{ whole: Whole, act: Act }} props */
function Requests({ whole: { group, asking }, act }) {
  const row = (/** @type {Member} */ { player }) => {
    const [who, name] = [{ groupId: group.id, playerId: player.id }, playerName(player)];
    return html`
      <${Person} key=${player.id} of=${player}>
        <button class="button primary slim" aria-label=${t`Let ${name} in`} onClick=${act(() => api.approveMember(who))}>${t`Let in`}</button>
        <${Careful} label=${t`Say no to ${name}`} icon="close" warning=${t`They are not told.`} action=${act(() => api.removeMember(who))} />
      <//>`;
  };
  return html`
    <${Panel} title=${t`Asking to join`}>
      <ul class="list">${asking.map(row)}</ul>
      <small>${t`Let in only those whom you know. Members can play with the group’s children.`}</small>
    <//>`;
}

/** @param {{ group: Group }} props */
const ClassTools = ({ group }) => html`
  <div class="row">
    <a class="button" href="#/groups/${group.id}/cards"><${Sign} of="TICKET" />${t`Login cards`}</a>
    <a class="button" href="#/groups/${group.id}/pupils"><${Sign} of="CHILD" />${t`Add pupils`}</a>
  </div>`;

/** @param {{ group: Group }} props */
function Crowd({ group: { id, memberCount } }) {
  /** @type {{ player: Member["player"], status: string }[]} */
  const all = useGroupQuery(FACES, { id }, id).data?.groupMembers.nodes ?? [];
  return html`
    <p class="crowd" role="img" aria-label=${t`${memberCount} member|${memberCount} members`}>
      ${all.map(({ player, status }) => status === "JOINED" && html`<${Avatar} key=${player.id} of=${player} />`)}
    </p>`;
}

/** @param {Season} season */
function earlier({ id, status, standings, createdAt }) {
  const winners = status === "FINISHED" ? standings.filter(({ rank }) => rank === 1).map(({ player }) => player) : [];
  return html`
    <li key=${id}>
      <a class="game-row" href="#/seasons/${id}">
        <span class="said"><${Sign} of=${winners.length ? "CROWN" : "ASLEEP"} /></span>
        <span class="faces">${winners.slice(0, 3).map((player) => html`<${Avatar} of=${player} />`)}</span>
        <span class="grow">
          <b class="typed">${winners.map(playerName).join(", ") || t`Cancelled`}</b>
          <small>${date(createdAt, { dateStyle: "long" })}</small>
        </span>
        <${Icon} name="next" />
      </a>
    </li>`;
}

/**
 * One page of seasons, which brings the next when it is asked to.
 * @param {{ id: string, nodes: Season[], pageInfo: PageInfo }} props
 * @returns {unknown}
 */
function Earlier({ id, nodes, pageInfo: { hasNextPage, endCursor } }) {
  const [wanted, setWanted] = useState(false);
  const next = useGroupQuery(wanted ? SEASONS : null, { id, after: endCursor }, id).data?.groupSeasons;
  const more =
    hasNextPage && html`<button class="button quiet" onClick=${() => setWanted(true)}>${t`Show more`}</button>`;
  return html`<ul class="list">${nodes.map(earlier)}</ul>${next ? html`<${Earlier} id=${id} ...${next} />` : more}`;
}

/**
 * Read a group's newest seasons. One that is running is followed, and the list is not read again until it is over.
 * @param {string} id
 * @param {boolean} isIn
 */
function useSeasons(id, isIn) {
  /** @type {ReturnType<typeof useGroupQuery>} */
  const { data, error, reload } = useQuery(isIn ? SEASONS : null, { id });
  /** @type {{ nodes: Season[], pageInfo: PageInfo } | undefined} */
  const page = data?.groupSeasons;
  const listed = page?.nodes[0];
  const followed = useSeason(listed?.status === "RUNNING" ? listed.id : null, { tables: false });
  const latest = followed.season ?? listed;
  const hasJustEnded = listed?.status === "RUNNING" && latest?.status !== "RUNNING";
  useGroupNews(latest?.status === "RUNNING" ? null : reload, id);
  useEffect(() => {
    const timer = hasJustEnded ? setTimeout(reload, myTurnInMs(id)) : undefined;
    return () => clearTimeout(timer);
  }, [hasJustEnded]);
  return { page, latest, error, reload: () => Promise.all([followed.refresh(), reload()]) };
}

/** @param {{ id: string, profile: Profile }} props */
export function GroupPage({ id, profile }) {
  const { whole, error, reload } = useGroup(id, false);
  const isIn = Boolean(whole && whole.group.status !== "ASKED");
  const { page, latest, ...read } = useSeasons(id, isIn);
  const act = useAct(() => Promise.all([reload(), read.reload()]));
  if (!whole || (isIn && !page))
    return html`<${Page} title=${t`Group`}><${Waiting} error=${error ?? read.error} /><//>`;
  const { group, organising, asking } = whole;
  if (!isIn || !page)
    return html`
      <${Page} title=${group.name} kind="group">
        <${Panel} title=${t`Waiting to be let in`}>
          <p role="status">${t`An organiser has been asked. You will be told when they say yes.`}</p>
          <${Leave} whole=${whole} profile=${profile} act=${act} />
        <//>
      <//>`;
  const [, ...before] = page.nodes;
  const isRunning = latest?.status === "RUNNING";
  const starting = organising && !isRunning && html`<${Starting} whole=${whole} last=${latest} act=${act} />`;
  const nothingYet = html`
    <${Panel} title=${t`No season yet`}>
      <${Crowd} group=${group} />
      ${starting || html`<p>${t`When a season starts, your games will be on Home.`}</p>`}
    <//>`;
  return html`
    <${Page} title=${group.name} kind="group">
      <${MarkNewsRead} id=${id} />
      ${organising && asking.length > 0 && html`<${Requests} whole=${whole} act=${act} />`}
      ${latest ? html`<${SeasonView} season=${latest} whole=${whole} profile=${profile} act=${act}>${starting}<//>` : nothingYet}
      ${organising && (group.pupilCount ? html`<${ClassTools} group=${group} />` : html`<${Invite} whole=${whole} />`)}
      ${before.length > 0 && html`<section class="stack"><h2>${t`Earlier seasons`}</h2><${Earlier} key=${latest?.id} id=${id} nodes=${before} pageInfo=${page.pageInfo} /></section>`}
      <a class="button quiet" href="#/groups/${id}/members">${organising ? t`Members and settings` : t`Members`}</a>
    <//>`;
}
