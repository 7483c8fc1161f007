// Signing out of this device. It needs no network.

import { t } from "../language.js";
import { ohno, profiles } from "../net/client.js";
import { go } from "../routes.js";
import { html, useQuery, useState } from "../ui.js";
import { playerName } from "../words.js";
import { Switch } from "./controls.js";
import { Careful } from "./frame.js";

/** @import { Device, Profile } from "../sdk/index.js" */

const DEVICES =
  "query MyDevices($devicesAfter: String) { devices(first: 200, after: $devicesAfter) { pageInfo { hasNextPage endCursor } nodes { current installation } } }";

const namesOf = (/** @type {Profile[]} */ some) => some.map(playerName).join(", ");

/** A young guest may not list their devices, and with no network nobody can. @param {{ name: string }} props */
function GuestsGames({ name }) {
  /** @type {Device[] | undefined} */
  const devices = /** @type {any} */ (useQuery(DEVICES)).data?.devices.nodes;
  if (!devices)
    return t`${name} is a guest. Unless they are signed in on another device, their games are lost for good.`;
  const here = devices.find(({ current }) => current)?.installation;
  return devices.some(({ current, installation }) => !current && (!installation || installation !== here))
    ? t`${name} is a guest, and is still signed in on another device. Only that device can then open their games.`
    : t`${name} is a guest, and is on no other device. Their games will be lost for good.`;
}

/** @param {{ profile: Profile }} props */
function WayBack({ profile }) {
  const name = playerName(profile);
  if (profile.isPupil) return t`The games are kept. The login card signs ${name} in again.`;
  if (profile.isChild) return t`The games are kept. A grown-up can sign ${name} in again.`;
  // If it is not known yet, the warning for a guest is the safer one.
  return profile.isGuest === false
    ? t`Your games wait for you to sign in again.`
    : html`<${GuestsGames} name=${name} />`;
}

/** @param {{ profile: Profile, account?: { isGuest: boolean } }} props */
export function SignOut({ profile, account }) {
  const [withChildren, setWithChildren] = useState(true);
  const isGuest = account?.isGuest ?? profile.isGuest;
  // A guest is nobody's guardian.
  const children = isGuest ? [] : profiles.family().slice(1);
  const family = withChildren && children.length > 0;
  const leaving = family ? profiles.family() : [profile];
  const staying = profiles.get().all.filter(({ id }) => !leaving.some((each) => each.id === id));
  function leave() {
    ohno.signOut({ family });
    go("", { replace: true });
  }
  const warning = html`
    <span class="stack">
      <b class="typed">${t`This signs out ${namesOf(leaving)} on this device.`}</b>
      <span class="typed"><${WayBack} profile=${{ ...profile, isGuest }} /></span>
      ${leaving.some(({ id }) => ohno.countUnsent(id)) && html`<span>${t`A move that has not been sent yet will not be played.`}</span>`}
      ${
        children.length > 0 &&
        html`<${Switch} label=${t`Sign the children out too`} note=${namesOf(children)} on=${withChildren} set=${setWithChildren} />`
      }
      ${staying.length > 0 && html`<small class="typed">${t`Still signed in here: ${namesOf(staying)}.`}</small>`}
    </span>`;
  return html`<${Careful} label=${t`Sign out`} action=${leave} warning=${warning} />`;
}
