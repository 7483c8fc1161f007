// A link for a profile that is not on this device: a parent may open it as their child, and anyone may sign in.

import { t } from "../language.js";
import { api, ohno, profiles } from "../net/client.js";
import { Page, Panel, Waiting } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { byWayOf } from "../routes.js";
import { html, useAct, useEffect, useState } from "../ui.js";
import { playerName } from "../words.js";
import { Switching } from "./switching.js";

/** @typedef {{ id: string, token: string, isChild: boolean }} Profile */

/**
 * Only the profile in use is asked, so a child cannot borrow a parent's token.
 * @param {string} id
 * @param {Profile | null} profile
 */
async function ownChild(id, profile) {
  if (!profile || profile.isChild) return null;
  const children = await api.children({}, { effort: "patiently" }).catch(() => []);
  return children.find(({ player }) => player.id === id)?.player ?? null;
}

/** @param {{ as: string, path: string, profile: Profile | null }} props */
export function ForSomeoneElse({ as, path, profile }) {
  const [child, setChild] = useState(undefined);
  const [asked, setAsked] = useState(null);
  const act = useAct();
  useEffect(() => void ownChild(as, profile).then(setChild), [as]);
  const open = () => ohno.signIn("signInChild", { childId: as });
  if (child === undefined) return html`<${Page} title=${t`One moment`}><${Waiting} /><//>`;
  if (asked) return html`<${Switching} as=${asked} />`;
  const guardians = profiles
    .get()
    .all.filter(({ id, isChild, isGuest }) => !isChild && isGuest === false && id !== profile?.id);
  if (child)
    return html`
      <${Page} title=${t`This is for ${playerName(child)}`}>
        <div class="podium"><${Avatar} of=${child} size="huge" /></div>
        <${Panel}>
          <p>${t`Their profile will be added to this device.`}</p>
          <button class="button primary big" onClick=${act(open)}>${t`Open as ${playerName(child)}`}</button>
        <//>
      <//>`;
  return html`
    <${Page} title=${t`Sign in to open this`}>
      <${Panel}>
        <p>${t`This is for someone who is not signed in here. For a child, a grown-up signs in.`}</p>
        ${guardians.map((each) => html`<button class="button primary big" onClick=${() => setAsked(each.id)}>${t`I am ${playerName(each)}`}</button>`)}
        <a class="button primary big" href=${byWayOf("sign-in")}>${t`Sign in`}</a>
        <a class="button" href=${byWayOf("pair")}>${t`I have a pairing code`}</a>
        ${profile && html`<a class="button quiet" href="#/${path}">${t`Carry on as ${playerName(profile)}`}</a>`}
      <//>
    <//>`;
}
