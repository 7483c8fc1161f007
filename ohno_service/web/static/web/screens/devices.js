// Every device of mine and of my children: which is this one, who is on each, and signing one out whole.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { PLAYER } from "../net/fields.js";
import { Careful, Page, Panel, Waiting } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { selections } from "../sdk/index.js";
import { html, useAct, useQuery } from "../ui.js";
import { date, playerName } from "../words.js";

/** @import { Device as SignIn, Player } from "../sdk/index.js" */

/**
 * @typedef {object} Device One phone, tablet or browser.
 * @property {string} name It differs from every other's.
 * @property {boolean} current
 * @property {SignIn[]} signIns Oldest first.
 * @property {Player[]} players
 * @property {Player[]} visitors The guests who were made on it. They are among its players.
 */

/** The fields that `devicesIn` reads. A query that has them takes `$devicesAfter`. */
export const DEVICES = `devices(first: 200, after: $devicesAfter) { pageInfo { hasNextPage endCursor } nodes ${selections.Device} } me { player ${PLAYER} } children { player { id displayName avatar } }`;
/** @type {Record<string, string>} */
const PLATFORMS = { IOS: t`iPhone or iPad app`, ANDROID: t`Android app`, WEB: t`Web app` };

/**
 * Put the family's sign-ins together by device, with this one first.
 * @param {{ devices: { nodes: SignIn[] }, me: { player: Player }, children: { player: Player }[] }} data
 * @returns {Device[]}
 */
export function devicesIn({ devices, me, children }) {
  const oldestFirst = [...devices.nodes].reverse();
  const keyOf = (/** @type {SignIn} */ { installation, id }) => installation ?? id;
  const groups = [...new Set(oldestFirst.map(keyOf))].map((key) => oldestFirst.filter((each) => keyOf(each) === key));
  const names = groups.map((signIns) => signIns.find(({ name }) => name)?.name ?? t`Device`);
  const found = groups.map((signIns, index) => {
    const alike = names.flatMap((name, at) => (name === names[index] ? [at] : []));
    const visitors = signIns.flatMap(({ visitor }) => visitor ?? []);
    return {
      visitors,
      name: alike.length > 1 ? `${names[index]} ${alike.indexOf(index) + 1}` : names[index],
      current: signIns.some(({ current }) => current),
      signIns,
      players: [me, ...children]
        .map(({ player }) => player)
        .filter(({ id }) => signIns.some((each) => each.playerId === id))
        .concat(visitors),
    };
  });
  return found.sort((a, b) => Number(b.current) - Number(a.current));
}

/** @param {{ device: Device, act: ReturnType<typeof useAct>, children?: unknown }} props */
export function DeviceRow({ device: { name, current, signIns, players, visitors }, act, children }) {
  const [first] = signIns;
  const used = signIns.map(({ lastSeenAt }) => lastSeenAt).sort();
  const [day, since] = [
    date(used.at(-1), { dateStyle: "medium" }),
    date(first.createdAt, { dateStyle: "medium", timeStyle: "short" }),
  ];
  const everyone = players.map(playerName).join(", ");
  const warning = visitors.length
    ? t`This signs out ${everyone} on ${name}. Your family’s games are kept. These guests lose theirs for good, unless they are signed in elsewhere: ${visitors.map(playerName).join(", ")}.`
    : t`This signs out ${everyone} on ${name}. The games are kept.`;
  return html`
    <div class="stack" role="group" aria-label=${name}>
      <p>
        <b class="typed">${name}</b>${current && html` · <b>${t`This device`}</b>`}
        <small>${PLATFORMS[first.platform ?? ""] ?? t`App`} ${t`· last used ${day}`}</small>
        <small>${t`Signed in since ${since}`}</small>
      </p>
      <p class="person">
        <span class="faces">${players.map((player) => html`<${Avatar} of=${player} />`)}</span><span class="grow typed">${everyone}</span>
      </p>
      ${children}
      ${
        !current &&
        html`
        <${Careful} label=${t`Sign it out`} warning=${warning}
          action=${act(() => api.revokeDevice({ deviceId: first.id, whole: true }))} />`
      }
    </div>`;
}

export function Devices() {
  const { data, error, reload } = /** @type {any} */ (
    useQuery(`query Devices($devicesAfter: String) { ${DEVICES} }`, {}, { live: true })
  );
  const act = useAct(reload);
  const panel = (/** @type {Device} */ device) =>
    html`<${Panel} key=${device.signIns[0].id}><${DeviceRow} device=${device} act=${act} /><//>`;
  return html`
    <${Page} title=${t`Devices`} back="settings">${data ? devicesIn(data).map(panel) : html`<${Waiting} error=${error} />`}<//>`;
}
