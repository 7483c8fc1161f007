// What I have been told, newest first. Each entry leads where its alert does.

import { t } from "../language.js";
import { api, ohno } from "../net/client.js";
import { PLAYER } from "../net/fields.js";
import { Icon, Page, Sign, Waiting } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { SeenHere } from "../parts/seen-here.js";
import { classes, html, useAct, useCell, useQuery, useState } from "../ui.js";
import { date, playerName } from "../words.js";

/** @typedef {{ id: string, read: boolean, url: string, title: string, body: string, createdAt: string, actor?: object }} Entry */

const INBOX = `query Inbox($count: Int) {
  notifications(first: $count) { nodes { id read url title body createdAt actor ${PLAYER} } pageInfo { hasNextPage } }
}`;
const STEP = 40;
const KEPT = 100;
const MOST = 200;
/** @param {{ url: string }} entry One that leads to the inbox has no more to say than its row does. */
const leadsHere = ({ url }) => new URL(url).pathname === "/inbox";

/** @param {Entry} entry */
function Row({ read, url, title, body, createdAt, actor }) {
  const { pathname, search } = new URL(url);
  const time = date(createdAt, { dateStyle: "medium", timeStyle: "short" });
  return html`
    <li>
      <a class=${classes("game-row entry", { urgent: !read })} href="#${pathname}${search}">
        ${actor ? html`<${Avatar} of=${actor} />` : html`<span class="avatar plain"><${Sign} of="BELL" /></span>`}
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
  const { ready, inbox, unreadNotifications, error } = useCell(ohno.home);
  const older = useQuery(count > KEPT ? INBOX : null, { count }, { live: true }).data?.notifications;
  const act = useAct();
  if (!ready) return html`<${Page} title=${t`Inbox`}><${Waiting} error=${error} /><//>`;
  /** @type {Entry[]} */
  const entries = older?.nodes ?? inbox.slice(0, count);
  const more = older?.pageInfo.hasNextPage ?? inbox.length > count;
  const readAll = act(() => api.markNotificationsRead());
  return html`
    <${Page} title=${t`Inbox`}>
      <${SeenHere} shows=${leadsHere} />
      ${unreadNotifications > 0 && html`<button class="button quiet" onClick=${readAll}>${t`Mark all as read`}</button>`}
      ${!entries.length && html`<p class="panel centre">${t`Nothing yet.`}</p>`}
      <ul class="list">${entries.map((entry) => html`<${Row} key=${entry.id} ...${entry} />`)}</ul>
      ${more && count < MOST && html`<button class="button quiet" onClick=${() => setCount(count + STEP)}>${t`Show more`}</button>`}
    <//>`;
}
