// A parent's children: adding them, their settings and consents, and their devices.

import { mutate } from "../net/api.js";
import { PLAYER, SETTINGS, SIGNED_IN } from "../net/fields.js";
import { Field, Switch } from "../parts/controls.js";
import { Careful, Page, Panel, Waiting } from "../parts/frame.js";
import { Person } from "../parts/pictures.js";
import { BirthYear, NameForm, Picture, QuietHours } from "../parts/player-settings.js";
import * as profiles from "../profiles.js";
import { go } from "../routes.js";
import { html, useAct, useQuery, useState } from "../ui.js";
import { playerName, spacedCode } from "../words.js";

const CHILD = `query Child($id: ID!) {
  children { player ${SETTINGS} mayPlay mayMeetStrangers mayBeListed mailReminders }
  friends(childId: $id) { nodes { status player ${PLAYER} } }
  devices { nodes { id playerId pushesAllowed lastSeenAt } }
}`;
const CONSENTS = [
  ["PLAY", "mayPlay", "May play", "Turning this off signs them out everywhere"],
  ["STRANGERS", "mayMeetStrangers", "May be matched with strangers", "An invite code always works"],
  ["PUBLIC_LISTS", "mayBeListed", "May appear on the leaderboard"],
  ["MAIL", "mailReminders", "Mail me their reminders"],
];

function Children({ profile }) {
  const { data, error, reload } = useQuery(`query Children { children { player ${PLAYER} } }`);
  const act = useAct(reload);
  async function add({ name, year }, form) {
    const typed = { displayName: ["String!", name], birthYear: ["Int", year ? Number(year) : null] };
    profiles.add(await mutate("addChild", typed, SIGNED_IN), { isChild: true, currentId: profile.id });
    form.reset();
  }
  if (!data) return html`<${Waiting} error=${error} />`;
  return html`
    ${
      data.children.length > 0 &&
      html`
      <ul class="panel list">
        ${data.children.map(
          ({ player }) => html`
          <${Person} of=${player}><a class="button slim" href="#/family/${player.id}" aria-label="Manage ${playerName(player)}">Manage</a><//>`,
        )}
      </ul>`
    }
    <form class="panel stack" onSubmit=${act(add)}>
      <h2>Add a child</h2>
      <p>Adding a child gives your consent for them to play. They meet no strangers unless you allow it.</p>
      <${Field} label="Child’s name or nickname" name="name" autocomplete="off" required />
      <${BirthYear} />
      <button class="button primary">Add</button>
    </form>`;
}

export function Family({ profile }) {
  const { data, error } = useQuery("query Email { account { email } }");
  const signIn = html`
    <${Panel}>
      <p>Each child gets a profile of their own, on this device or theirs. First, a grown-up signs in by email.</p>
      <a class="button primary" href="#/sign-in/family">Sign in</a>
    <//>`;
  return html`
    <${Page} title="Children">
      ${!data ? html`<${Waiting} error=${error} />` : data.account.email ? html`<${Children} profile=${profile} />` : signIn}
    <//>`;
}

function Devices({ id, devices, consent, act }) {
  const [code, setCode] = useState(null);
  const childId = ["ID!", id];
  async function playHere() {
    if (profiles.profiles.get().all.some((each) => each.id === id)) profiles.switchTo(id);
    else profiles.add(await mutate("signInChild", { childId }, SIGNED_IN), { isChild: true });
    go("");
  }
  const pair = async () => setCode((await mutate("createPairingCode", { childId }, "{ code }")).code);
  return html`
    <${Panel} title="Devices">
      <button class="button primary" onClick=${act(playHere)}>Let them play on this device</button>
      <button class="button" onClick=${act(pair)}>Get a pairing code for another</button>
      ${
        code &&
        html`
        <p class="centre" role="status">
          On their device, choose Sign in, then “This is a child’s device”. It works once, for 15 minutes.
          <strong class="code">${spacedCode(code)}</strong>
        </p>`
      }
      ${devices.map(
        (device, index) => html`
        <${Switch} label="Allow alerts on device ${devices.length - index}" note="Last used ${new Date(device.lastSeenAt).toLocaleDateString()}"
          on=${device.pushesAllowed} set=${consent("PUSHES", device.id)} />`,
      )}
    <//>`;
}

function ChildFriends({ id, friends, act }) {
  const answer = (field, player, selection) =>
    act(() => mutate(field, { childId: ["ID!", id], playerId: ["ID!", player.id] }, selection));
  return (
    friends.length > 0 &&
    html`
    <${Panel} title="Friends">
      <ul class="list">
        ${friends.map(
          ({ player, status }) => html`
          <${Person} of=${player}>
            ${
              status === "WAITING_FOR_MY_PARENT" &&
              html`
              <button class="button primary slim" onClick=${answer("approveFriend", player, "{ status }")}>Approve</button>`
            }
            <button class="button slim" onClick=${answer("removeFriend", player)}>Remove</button>
          <//>`,
        )}
      </ul>
    <//>`
  );
}

export function Child({ id }) {
  const { data, error, reload } = useQuery(CHILD, { id });
  const act = useAct(reload);
  const child = data?.children.find(({ player }) => player.id === id);
  if (!child) return html`<${Page} title="Child" back="family"><${Waiting} error=${error} /><//>`;
  const childId = ["ID!", id];
  async function save(typed) {
    const { player } = await mutate("updateChild", { childId, ...typed }, `{ player ${PLAYER} }`).finally(reload);
    profiles.update(id, player);
  }
  const forgetHere = () => profiles.forget(profiles.profiles.get().all.find((each) => each.id === id)?.token);
  const consent = (kind, deviceId = null) =>
    act(async (agreed) => {
      const typed = { childId, kind: ["ConsentKind!", kind], agreed: ["Boolean!", agreed], deviceId: ["ID", deviceId] };
      if (!(await mutate("setChildConsent", typed, "{ mayPlay }")).mayPlay) forgetHere();
    });
  async function erase() {
    await mutate("deleteChild", { childId });
    forgetHere();
    go("family", { replace: true });
  }
  return html`
    <${Page} title=${playerName(child.player)} back="family">
      <${Devices} id=${id} devices=${data.devices.nodes.filter(({ playerId }) => playerId === id)} consent=${consent} act=${act} />
      <${ChildFriends} id=${id} friends=${data.friends.nodes} act=${act} />
      <${QuietHours} player=${child.player} save=${save} />
      <${Panel} title="What they may do">
        ${CONSENTS.map(([kind, field, label, note]) => html`<${Switch} label=${label} note=${note} on=${child[field]} set=${consent(kind)} />`)}
      <//>
      <${Panel} title="Profile"><${Picture} player=${child.player} save=${save} /><${NameForm} player=${child.player} save=${save} /><//>
      <${Careful} label="Delete this child’s profile" warning="It is deleted for good, and their games are resigned." action=${act(erase)} />
    <//>`;
}
