// What I have been told, newest first. Each entry leads where its alert does.

import { t } from "../language.js";
import { mutate } from "../net/api.js";
import { PLAYER } from "../net/fields.js";
import { Emoji, Icon, Page, Waiting } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { classes, html, useAct, useQuery, useState } from "../ui.js";
import { date, playerName } from "../words.js";

/** @typedef {{ id: string, read: boolean, url: string, title: string, body: string, createdAt: string, actor?: object }} Entry */

const INBOX = `query Inbox($count: Int) {
  notifications(first: $count) { nodes { id read url title body createdAt actor ${PLAYER} } pageInfo { hasNextPage } }
}`;
const STEP = 40;
const MOST = 200;

/** @param {Entry} entry */
function Row({ read, url, title, body, createdAt, actor }) {
  const { pathname, search } = new URL(url);
  const time = date(createdAt, { dateStyle: "medium", timeStyle: "short" });
  return html`
    <li>
      <a class=${classes("game-row entry", { urgent: !read })} href="#${pathname}${search}">
        ${actor ? html`<${Avatar} of=${actor} />` : html`<span class="avatar tint-0"><${Emoji} of="🔔" /></span>`}
        <span class="grow">
          <b>${!read && html`<span class="unseen">${t`New:`} </span>`}${title}</b>
          <small>${body}</small>
          <small>${actor && `${playerName(actor)} · `}${time}</small>
        </span>
        <${Icon} name="next" />
      </a>
    </li>`;
}

export function Inbox() {
  const [count, setCount] = useState(STEP);
  const { data, error, reload } = useQuery(INBOX, { count }, { live: true });
  const act = useAct(reload);
  if (!data) return html`<${Page} title=${t`Inbox`}><${Waiting} error=${error} /><//>`;
  /** @type {Entry[]} */
  const entries = data.notifications.nodes;
  const more = data.notifications.pageInfo.hasNextPage;
  const readAll = act(() => mutate("markNotificationsRead", {}, "{ __typename }"));
  return html`
    <${Page} title=${t`Inbox`}>
      ${(more || entries.some(({ read }) => !read)) && html`<button class="button quiet" onClick=${readAll}>${t`Mark all as read`}</button>`}
      ${!entries.length && html`<p class="panel centre">${t`Nothing yet.`}</p>`}
      <ul class="list">${entries.map((entry) => html`<${Row} key=${entry.id} ...${entry} />`)}</ul>
      ${more && count < MOST && html`<button class="button quiet" onClick=${() => setCount(count + STEP)}>${t`Show more`}</button>`}
    <//>`;
}
