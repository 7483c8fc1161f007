// Where a group's link leads: seeing who is in it, and asking to join or to enter a child.

import { t } from "../language.js";
import { api, profiles } from "../net/client.js";
import { Page, Panel, Sign, Waiting } from "../parts/frame.js";
import { Fan, Person } from "../parts/pictures.js";
import { byWayOf, go } from "../routes.js";
import { becomeGuest, useNewName } from "../screens/welcome.js";
import { selections } from "../sdk/index.js";
import { html, useAct, useQuery, useState } from "../ui.js";
import { playerName } from "../words.js";

/** @import { Player, Profile } from "../sdk/index.js" */

const PREVIEW = `query Preview($code: String!) {
  groupPreview(code: $code) ${selections.GroupPreview} children { player { id displayName avatar } } account { isConfirmed }
}`;

function Newcomer() {
  const [name, nameField] = useNewName();
  const act = useAct(undefined);
  return html`
    <div class="hero"><${Fan} /></div>
    <form class="panel stack" onSubmit=${act(() => becomeGuest(name))}>
      <p class="centre">${t`You are invited!`}</p>
      ${nameField}
      <button class="button primary big">${t`Continue`}</button>
      <a class="button quiet" href=${byWayOf("sign-in")}>${t`Sign in`}</a>
    </form>`;
}

/**
 * A friend's code is as long as a group's, so one that is typed into Join ends up here.
 * @param {{ code: string }} props
 */
function AsAFriendCode({ code }) {
  const act = useAct(undefined);
  const ask = () => api.addFriend({ friendCode: code }).then(() => go("friends", { replace: true }));
  return html`
    <${Panel}>
      <p>${t`Did a friend give you this code? Then it may be their friend code.`}</p>
      <button class="button primary" onClick=${act(ask)}>${t`Ask to be friends`}</button>
      <a class="button quiet" href="#/join">${t`Type another code`}</a>
    <//>`;
}

/** @param {{ path: string }} props */
const ForAGrownUp = ({ path }) => html`
  <${Panel}>
    <p><${Sign} of="GROWN_UP" /> ${t`To join a group, ask your grown-up.`}</p>
    ${profiles
      .get()
      .all.filter(({ isChild, isMinor }) => !isChild && !isMinor)
      .map((each) => html`<a class="button" href="#/${path}?as=${each.id}">${t`Open as ${playerName(each)}`}</a>`)}
    <a class="button quiet" href=${byWayOf("sign-in")}>${t`Sign in`}</a>
  <//>`;

/** @param {{ code: string, profile: Profile }} props */
function Asking({ code, profile }) {
  const { data, error } = /** @type {any} */ (useQuery(PREVIEW, { code }));
  const [asked, setAsked] = useState({});
  const act = useAct(undefined);
  if (error?.reason === "WRONG_JOIN_CODE")
    return html`
      <p class="panel problem" role="alert">${t`This is not a group’s code, or no longer is.`}</p>
      <${AsAFriendCode} code=${code} />`;
  if (!data) return html`<${Waiting} error=${error} />`;
  const { name, adults, childCount } = data.groupPreview;
  const children = data.children.map((/** @type {{ player: Player }} */ { player }) => player);
  const isIn = adults.some((/** @type {Player} */ { id }) => id === profile.id);
  const groupId = Object.values(asked)[0]?.id;
  /** @param {{ id: string }} who */
  async function ask({ id }) {
    const group = await api.joinGroup({ code, childId: id === profile.id ? undefined : id });
    if (children.length) setAsked((/** @type {object} */ before) => ({ ...before, [id]: group }));
    else go(`groups/${group.id}`, { replace: true });
  }
  /** @type {(who: { id: string }, words: string, label?: string) => unknown} */
  const row = (who, words, label) => html`
    <${Person} key=${who.id} of=${who} note=${asked[who.id] && (asked[who.id].role === "ORGANISER" ? t`In the group` : t`Asked`)}>
      ${!asked[who.id] && html`<button class="button primary slim" aria-label=${label} onClick=${act(() => ask(who))}>${words}</button>`}
    <//>`;
  return html`
    <${Panel}>
      <h2 class="typed">${name}</h2>
      <h3>${t`Grown-ups in this group`}</h3>
      <ul class="list">${adults.map((/** @type {Player} */ adult) => html`<${Person} of=${adult} />`)}</ul>
      <p>${t`It has ${childCount} child.|It has ${childCount} children.`}</p>
    <//>
    <${Panel} title=${t`Who is joining?`}>
      <ul class="list">
        ${isIn ? html`<${Person} of=${profile} note=${t`In the group`} />` : row(profile, t`Ask to join`)}
        ${children.map((/** @type {Player} */ child) => row(child, t`Enter`, t`Enter ${playerName(child)}`))}
      </ul>
      <small>${t`An organiser lets each one in. Members see each other’s names and pictures, and can play together.`}</small>
      ${!data.account.isConfirmed && html`<a class="button quiet" href=${byWayOf("sign-in")}>${t`Sign in to enter a child`}</a>`}
      ${data.account.isConfirmed && !children.length && html`<a class="button quiet" href="#/family">${t`Add a child`}</a>`}
    <//>
    ${groupId && html`<button class="button big" onClick=${() => go(`groups/${groupId}`, { replace: true })}>${t`Go to the group`}</button>`}`;
}

/** @param {{ id: string, path: string, profile: Profile | null }} props */
export function JoinGroup({ id, path, profile }) {
  const isYoung = profile ? profile.isChild || profile.isMinor : profiles.get().all.length || profiles.get().childLeft;
  const code = new URLSearchParams(`code=${id}`).get("code");
  const View = isYoung ? ForAGrownUp : profile ? Asking : Newcomer;
  return html`
    <${Page} title=${t`Join a group`}>
      <${View} code=${code} path=${path} profile=${profile} />
      ${profile?.isChild && !profile.isPupil && html`<${AsAFriendCode} code=${code} />`}
    <//>`;
}
