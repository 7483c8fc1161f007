// A guardian's one page for a child: what waits for approval, whom they are in touch with, their devices and settings.

import { t } from "../language.js";
import { api, ohno, profiles } from "../net/client.js";
import { CONTACTS, Contacts } from "../parts/child-contacts.js";
import { Switch } from "../parts/controls.js";
import { download } from "../parts/download.js";
import { Careful, Page, Panel, Question, Waiting } from "../parts/frame.js";
import { Guardians } from "../parts/guardians.js";
import { NameForm, Picture, QuietHours } from "../parts/player-settings.js";
import { SeenHere } from "../parts/seen-here.js";
import { go } from "../routes.js";
import { selections } from "../sdk/index.js";
import { tell } from "../store.js";
import { html, useAct, useEffect, useQuery, useState } from "../ui.js";
import { playerName, spacedCode } from "../words.js";
import { DEVICES, DeviceRow, devicesIn } from "./devices.js";

/** @import { Child as ChildData, ConsentKind, Notification, Player } from "../sdk/index.js" */
/** @import { Device } from "./devices.js" */

/**
 * @typedef {ReturnType<typeof useAct>} Act
 * @typedef {(kind: ConsentKind, on: boolean, label: string, note?: string, deviceId?: string) => unknown} ConsentSwitch
 */

const OVERVIEW = `query Child($id: ID!, $devicesAfter: String) {
  childOverview(childId: $id) {
    child ${selections.Child}
    ${CONTACTS}
  }
  meta { strangers }
  ${DEVICES}
}`;

/** The page shows what each of these tells of. An entry that asks for an answer stays unread until it has one. */
const SHOWN_HERE = ["GUARDIANS_CHANGED", "CHILD_CHANGED", "CHILD_SIGNED_OUT"];

/** @param {{ child: Player, devices: Device[], consent: ConsentSwitch, act: Act }} props */
function ChildDevices({ child, devices, consent, act }) {
  const [made, setMade] = useState(null);
  const theirs = devices.flatMap(({ signIns }) => signIns).filter(({ playerId }) => playerId === child.id);
  const isUsed = made && theirs.some(({ id }) => !made.before.includes(id));
  const code = !isUsed && made?.code;
  useEffect(() => {
    const timer = made && setTimeout(() => setMade(null), Date.parse(made.expiresAt) - ohno.serverNow());
    return () => clearTimeout(timer);
  }, [made]);
  useEffect(() => {
    if (!isUsed) return;
    setMade(null);
    tell(t`Their device is paired.`);
  }, [isUsed]);
  const playHere = () => ohno.playAsChild(child.id).then(() => go(""));
  const pair = async () =>
    setMade({ ...(await api.createPairingCode({ childId: child.id })), before: theirs.map(({ id }) => id) });
  const rows = devices.map((device) => {
    const own = [...device.signIns].reverse().find(({ playerId }) => playerId === child.id);
    if (!own) return null;
    const signOutHere = () =>
      api.revokeDevice({ deviceId: own.id }).then(() => profiles.forget(child.id, "SIGNED_OUT"));
    return html`
      <${DeviceRow} key=${own.id} device=${device} act=${act}>
        ${consent("PUSHES", own.pushesAllowed, t`Allow alerts on it`, undefined, own.id)}
        ${device.current && html`<${Careful} label=${t`Sign ${playerName(child)} out here`} warning=${t`Their games are kept, and their other devices stay signed in.`} action=${act(signOutHere)} />`}
      <//>`;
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

/** @param {{ id: string, profile: Player }} props */
export function Child({ id, profile }) {
  const { data, error, reload } = /** @type {any} */ (useQuery(OVERVIEW, { id }, { live: true }));
  const [stopping, setStopping] = useState(false);
  const act = useAct(reload);
  const problem = error?.code === "NOT_FOUND" ? { userMessage: t`You are not a guardian of this child.` } : error;
  if (!data) return html`<${Page} title=${t`Child`} back="family"><${Waiting} error=${problem} /><//>`;
  /** @type {ChildData} */
  const child = data.childOverview.child;

  const save = (/** @type {object} */ changes) => api.updateChild({ childId: id, ...changes }).finally(reload);
  /** @type {(of: ChildData, kind: ConsentKind, deviceId?: string) => string | false} */
  const objection = ({ vetoes }, kind, deviceId) => {
    const noes = vetoes.filter((each) => each.kind === kind && (each.deviceId ?? undefined) === deviceId);
    const names = noes.filter(({ guardian }) => guardian.id !== profile.id).map(({ guardian }) => playerName(guardian));
    return names.length > 0 && t`It stays off, because of a no from ${names.join(", ")}.`;
  };
  /** @type {(kind: ConsentKind, agreed: boolean, deviceId?: string) => Promise<void>} */
  const answer = async (kind, agreed, deviceId) => {
    const after = await api.setChildConsent({ childId: id, kind, agreed, deviceId });
    if (!after.mayPlay) profiles.forget(id, "SIGNED_OUT");
    if (agreed && objection(after, kind, deviceId)) tell(objection(after, kind, deviceId));
  };
  /** @type {ConsentSwitch} */
  const consent = (kind, on, label, note, deviceId) => {
    const send = act((/** @type {boolean} */ agreed) => answer(kind, agreed, deviceId));
    const set = (/** @type {boolean} */ agreed) => (kind === "PLAY" && !agreed ? setStopping(true) : send(agreed));
    return html`<${Switch} label=${label} note=${objection(child, kind, deviceId) || note} on=${on} set=${set} />`;
  };
  const stopPlaying = html`
    <${Question} label=${t`Stop ${playerName(child.player)} playing`} preview=${{ action: "WITHDRAW_PLAY", childId: id }}
      warning=${t`Their games are kept, but the clocks run on. Each device will have to be paired again.`}
      action=${act(() => answer("PLAY", false))} close=${() => setStopping(false)} />`;
  const setAlerts = (/** @type {"gameEnds" | "turns"} */ choice) =>
    act((/** @type {boolean} */ on) => api.setChildAlerts({ childId: id, [choice]: on }));
  const isShown = (/** @type {Notification} */ { childId, kind }) => childId === id && SHOWN_HERE.includes(kind);
  async function erase() {
    await api.deleteChild({ childId: id });
    profiles.forget(id, "PLAYER_DELETED");
    go("family", { replace: true });
  }

  return html`
    <${Page} title=${playerName(child.player)} back="family">
      <${SeenHere} shows=${isShown} />
      <${Contacts} act=${act} myId=${profile.id} ...${data.childOverview} />
      <${ChildDevices} child=${child.player} devices=${devicesIn(data)} consent=${consent} act=${act} />
      <${QuietHours} player=${child.player} save=${save} />
      <${Panel} title=${t`What they may do`}>
        ${consent("PLAY", child.mayPlay, t`May play`, t`Turning this off signs them out everywhere`)}
        ${data.meta.strangers && consent("STRANGERS", child.mayMeetStrangers, t`May be matched with strangers`, t`An invite code always works`)}
        ${data.meta.strangers && consent("PUBLIC_LISTS", child.mayBeListed, t`May appear on the leaderboard`)}
        ${consent("WATCHERS", child.player.friendsMayWatch, t`May be watched by those who know them`, t`Everyone at the table has to allow it. A watcher never sees a hand.`)}
        <small>${t`Strangers see them only as ${child.player.madeUpName}, and they see no name that a stranger typed.`}</small>
      <//>
      ${stopping && stopPlaying}
      <${Panel} title=${t`Alerts`}>
        ${consent("MAIL", child.mailReminders, t`Mail me their reminders`, child.guardians.length > 1 ? t`This is for all their guardians` : undefined)}
        <${Switch} label=${t`Tell me when a game waits for them`} note=${t`Only if no alert can reach them, and twice a day at most`} on=${child.tellMeOfTurns} set=${setAlerts("turns")} />
        <${Switch} label=${t`Tell me when their games end`} on=${child.tellMeOfGameEnds} set=${setAlerts("gameEnds")} />
      <//>
      <${Guardians} child=${child} myId=${profile.id} act=${act} />
      <${Panel} title=${t`Profile`}><${Picture} player=${child.player} save=${save} /><${NameForm} player=${child.player} save=${save} /><//>
      <button class="button" onClick=${act(() => download("childExport", { childId: id }))}>${t`Download their data`}</button>
      ${
        child.guardians[0].player.id === profile.id &&
        html`<${Careful} label=${t`Delete this child’s profile`} preview=${{ action: "DELETE_CHILD", childId: id }} warning=${t`This cannot be undone.`} action=${act(erase)} />`
      }
    <//>`;
}
