// A parent's one page for a child: what waits for approval, whom they are in touch with, their devices and settings.

import { t } from "../language.js";
import { api, ohno, profiles } from "../net/client.js";
import { PLAYER, SETTINGS } from "../net/fields.js";
import { Switch } from "../parts/controls.js";
import { Careful, Page, Panel, Waiting } from "../parts/frame.js";
import { Person } from "../parts/pictures.js";
import { NameForm, Picture, QuietHours } from "../parts/player-settings.js";
import { go } from "../routes.js";
import { html, useAct, useQuery, useState } from "../ui.js";
import { date, playerName, spacedCode } from "../words.js";

/** @import { ConsentKind } from "../sdk/index.js" */

/**
 * @typedef {{ id: string, displayName: string }} Player
 * @typedef {{ id: string, name?: string, platform?: string, pushesAllowed: boolean, lastSeenAt: string }} Device
 * @typedef {ReturnType<typeof useAct>} Act
 */

const OVERVIEW = `query Child($id: ID!) {
  childOverview(childId: $id) {
    child { player { ... ${SETTINGS} madeUpName } mayPlay mayMeetStrangers mayBeListed mailReminders }
    waitingForApproval { player ${PLAYER} }
    friends { status player ${PLAYER} }
    blocks ${PLAYER}
    recentOpponents { isStranger lastPlayedAt player ${PLAYER} }
    devices { id name platform pushesAllowed lastSeenAt }
  }
}`;
/** @type {[import("../sdk/index.js").ConsentKind, string, string, string?][]} */
const CONSENTS = [
  ["PLAY", "mayPlay", t`May play`, t`Turning this off signs them out everywhere`],
  ["STRANGERS", "mayMeetStrangers", t`May be matched with strangers`, t`An invite code always works`],
  ["PUBLIC_LISTS", "mayBeListed", t`May appear on the leaderboard`],
  ["MAIL", "mailReminders", t`Mail me their reminders`],
];
/** @type {Record<string, string>} */
const PLATFORMS = { IOS: t`iPhone or iPad app`, ANDROID: t`Android app`, WEB: t`Web app` };

/** @param {string} time */
const day = (time) => date(time, { dateStyle: "medium" });

/** @param {{ id: string, devices: Device[], consent: (kind: ConsentKind, deviceId: string) => unknown, act: Act }} props */
function Devices({ id, devices, consent, act }) {
  const [code, setCode] = useState(null);
  async function playHere() {
    if (profiles.find(id)) profiles.switchTo(id);
    else await ohno.signIn("signInChild", { childId: id });
    go("");
  }
  const pair = async () => setCode((await api.createPairingCode({ childId: id })).code);
  const rows = devices.map((device, index) => {
    const name = device.name ?? t`Device ${devices.length - index}`;
    return html`
      <div class="stack" key=${device.id} role="group" aria-label=${name}>
        <p><b>${name}</b><small>${PLATFORMS[device.platform ?? ""] ?? t`App`} ${t`· last used ${day(device.lastSeenAt)}`}</small></p>
        <${Switch} label=${t`Allow alerts on it`} on=${device.pushesAllowed} set=${consent("PUSHES", device.id)} />
        <${Careful} label=${t`Sign it out`} warning=${t`${name} will need a new pairing code. The games are kept.`}
          action=${act(() => api.revokeDevice({ deviceId: device.id }))} />
      </div>`;
  });
  return html`
    <${Panel} title=${t`Devices`}>
      <button class="button primary" onClick=${act(playHere)}>${t`Let them play on this device`}</button>
      <button class="button" onClick=${act(pair)}>${t`Get a pairing code for another`}</button>
      ${
        code &&
        html`
        <p class="centre" role="status">
          ${t`On their device, choose Sign in, then “This is a child’s device”. It works once, for 15 minutes.`}
          <strong class="code">${spacedCode(code)}</strong>
        </p>`
      }
      ${rows}
    <//>`;
}

/**
 * @param {string} title
 * @param {unknown[]} items
 */
const list = (title, items) => items.length > 0 && html`<${Panel} title=${title}><ul class="list">${items}</ul><//>`;

/**
 * Gives the maker of a button that does one thing about one player, for this child.
 * @param {string} id
 * @param {Act} act
 * @returns {(label: string, field: "approveFriend" | "removeFriend" | "blockPlayer" | "unblockPlayer", player: Player, primary?: boolean) => unknown}
 */
const buttons = (id, act) => (label, field, player, primary) =>
  html`
  <button class="button slim ${primary ? "primary" : ""}" aria-label="${label} ${playerName(player)}"
    onClick=${act(() => api[field]({ childId: id, playerId: player.id }))}>${label}</button>`;

/**
 * @param {{
 *   button: ReturnType<typeof buttons>, friends: { player: Player, status: string }[], blocks: Player[],
 *   recentOpponents: { player: Player, isStranger: boolean, lastPlayedAt: string }[]
 * }} props
 */
function Contacts({ button, friends, blocks, recentOpponents }) {
  const friendRows = friends.map(
    ({ player, status }) => html`
    <${Person} key=${player.id} of=${player} note=${status !== "FRIENDS" && t`Waiting for them`}>
      ${button(t`Remove`, "removeFriend", player)}
    <//>`,
  );
  const opponentRows = recentOpponents.map(
    ({ player, isStranger, lastPlayedAt }) => html`
    <${Person} key=${player.id} of=${player} note=${isStranger ? t`A stranger · ${day(lastPlayedAt)}` : day(lastPlayedAt)}>
      ${isStranger && !blocks.some(({ id }) => id === player.id) && button(t`Block`, "blockPlayer", player)}
    <//>`,
  );
  const blockRows = blocks.map(
    (player) => html`<${Person} key=${player.id} of=${player}>${button(t`Unblock`, "unblockPlayer", player)}<//>`,
  );
  return html`${list(t`Friends`, friendRows)}${list(t`Played lately`, opponentRows)}${list(t`Blocked`, blockRows)}`;
}

/** @param {{ id: string }} props */
export function Child({ id }) {
  const { data, error, reload } = /** @type {any} */ (useQuery(OVERVIEW, { id }, { live: true }));
  const act = useAct(reload);
  if (!data) return html`<${Page} title=${t`Child`} back="family"><${Waiting} error=${error} /><//>`;
  const { child, waitingForApproval, devices, ...contacts } = data.childOverview;
  const button = buttons(id, act);

  const save = (/** @type {object} */ changes) => api.updateChild({ childId: id, ...changes }).finally(reload);
  /** @type {(kind: ConsentKind, deviceId?: string) => unknown} */
  const consent = (kind, deviceId) =>
    act(async (/** @type {boolean} */ agreed) => {
      if (!(await api.setChildConsent({ childId: id, kind, agreed, deviceId })).mayPlay) profiles.forget(id);
    });
  async function erase() {
    await api.deleteChild({ childId: id });
    profiles.forget(id);
    go("family", { replace: true });
  }
  const waiting = waitingForApproval.map(
    (/** @type {{ player: Player }} */ { player }) => html`
    <${Person} key=${player.id} of=${player} note=${t`As a friend`}>
      ${button(t`Approve`, "approveFriend", player, true)}${button(t`Decline`, "removeFriend", player)}
    <//>`,
  );

  return html`
    <${Page} title=${playerName(child.player)} back="family">
      ${list(t`Waiting for your approval`, waiting)}
      <${Contacts} button=${button} ...${contacts} />
      <${Devices} id=${id} devices=${devices} consent=${consent} act=${act} />
      <${QuietHours} player=${child.player} save=${save} />
      <${Panel} title=${t`What they may do`}>
        ${CONSENTS.map(([kind, field, label, note]) => html`<${Switch} label=${label} note=${note} on=${child[field]} set=${consent(kind)} />`)}
        <small>${t`Strangers see them only as ${child.player.madeUpName}, and they see no name that a stranger typed.`}</small>
      <//>
      <${Panel} title=${t`Profile`}><${Picture} player=${child.player} save=${save} /><${NameForm} player=${child.player} save=${save} /><//>
      <${Careful} label=${t`Delete this child’s profile`} warning=${t`It is deleted for good, and their games are resigned.`} action=${act(erase)} />
    <//>`;
}
