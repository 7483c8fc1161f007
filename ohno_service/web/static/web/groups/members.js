// A group's members and settings: roles, removing, its name and code, leaving, and deleting it.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { PLAYER } from "../net/fields.js";
import { Field, Switch } from "../parts/controls.js";
import { Careful, Page, Panel, Sheet, Sign, Waiting } from "../parts/frame.js";
import { Person } from "../parts/pictures.js";
import { go, openGame } from "../routes.js";
import { tell } from "../store.js";
import { html, useAct, useQuery, useState } from "../ui.js";
import { playerName } from "../words.js";
import { Invite } from "./invite.js";
import { useGroup } from "./reading.js";

/** @import { Member, Player, Profile } from "../sdk/index.js" */
/** @import { Act, Whole } from "./reading.js" */

/** @type {Record<string, string>} */
const ROLES = { ORGANISER: t`Organiser`, PUPIL: t`Pupil` };

const BLOCKS = `query PupilsBlocks($id: ID, $blocksAfter: String) { blocks(childId: $id, first: 200, after: $blocksAfter) { pageInfo { hasNextPage endCursor } nodes ${PLAYER} } }`;

const goHome = () => go("", { replace: true });

/**
 * Give whether the group has members and nobody else to run it. A class is not handed on unless I choose to whom.
 * @param {Whole} whole
 * @param {string} myId
 */
function needsMe({ group, members, organising }, myId) {
  const others = members.filter(({ player }) => player.id !== myId);
  const couldRunIt = (/** @type {Member} */ each) =>
    each.role === "ORGANISER" || (each.mayOrganise && !group.pupilCount);
  return organising && others.length > 0 && !others.some(couldRunIt);
}

/**
 * Leaving, and taking my children out, whether we are in or have only asked.
 * @param {{ whole: Whole, profile: Profile, act: Act }} props
 */
export function Leave({ whole, profile, act }) {
  const { group, children } = whole;
  const ours = [...children.filter(({ id }) => group.childIds.includes(id)), ...(group.role ? [profile] : [])];
  const button = (/** @type {{ id: string }} */ who) => {
    if (who === profile && needsMe(whole, profile.id))
      return html`<small class="centre">${t`To leave the group, first make someone else an organiser.`}</small>`;
    const leave = () =>
      api.removeMember({ groupId: group.id, playerId: who.id }).then(() => ours.length > 1 || goHome());
    return html`
      <${Careful} key=${who.id} label=${who === profile ? t`Leave the group` : t`Take ${playerName(who)} out`}
        preview=${{ action: "REMOVE_MEMBER", groupId: group.id, playerId: who.id }}
        warning=${t`To come back, you have to ask again.`} action=${act(leave)} />`;
  };
  return !profile.isPupil && ours.map(button);
}

/** @param {{ pupil: Player, act: Act }} props */
function PupilsBlocks({ pupil, act }) {
  const { data, reload } = /** @type {any} */ (useQuery(BLOCKS, { id: pupil.id }));
  const row = (/** @type {Player} */ player) => html`
    <${Person} key=${player.id} of=${player} note=${t`Blocked by ${playerName(pupil)}, so they are never paired`}>
      <button class="button slim" aria-label="${t`Unblock`} ${playerName(player)}"
        onClick=${act(() => api.unblockPlayer({ childId: pupil.id, playerId: player.id }).then(reload))}>${t`Unblock`}</button>
    <//>`;
  return html`<ul class="list">${data?.blocks.nodes.map(row)}</ul>`;
}

/** @param {{ member: Member, whole: Whole, act: Act, close: () => void }} props */
function MemberSheet({ member: { player, role, isChild, blockCount, mayOrganise }, whole: { group }, act, close }) {
  const [who, name] = [{ groupId: group.id, playerId: player.id }, playerName(player)];
  const rename = (/** @type {{ name: string }} */ form) => api.renamePupil({ ...who, name: form.name }).then(close);
  const newCard = () => api.newLoginCode(who).then(() => go(`groups/${group.id}/cards/${player.id}`));
  const promote = (/** @type {boolean} */ on) => api.setMemberRole({ ...who, role: on ? "ORGANISER" : "MEMBER" });
  const pupil = html`
    <form class="stack" onSubmit=${act(rename)}>
      <${Field} label=${t`Name`} name="name" initial=${player.displayName} autocomplete="off" required />
      <button class="button">${t`Save`}</button>
    </form>
    <a class="button" href="#/groups/${group.id}/cards/${player.id}"><${Sign} of="TICKET" />${t`Show their card`}</a>
    <${Careful} label=${t`Replace their card`} preview=${{ action: "NEW_LOGIN_CODE", ...who }} action=${act(newCard)}
      warning=${t`The old card of ${name} stops working. Their games and stickers are kept.`} />`;
  const notYet = html`<small>${t`Only a grown-up who has signed in by email can be an organiser.`}</small>`;
  const other = html`
    <${Switch} label=${t`Organiser`} note=${t`A grown-up who has signed in by email can do all that you can`}
      on=${role === "ORGANISER"} set=${act(promote)} />`;
  return html`
    <${Sheet} title=${name} close=${close}>
      ${blockCount > 0 && html`<${PupilsBlocks} pupil=${player} act=${act} />`}
      ${role === "PUPIL" ? pupil : mayOrganise || role === "ORGANISER" ? other : !isChild && notYet}
      <${Careful} label=${t`Remove ${name}`} action=${act(() => api.removeMember(who).then(close))}
        preview=${{ action: "REMOVE_MEMBER", ...who }}
        warning=${role === "PUPIL" ? t`This cannot be undone.` : t`To come back, they have to ask again.`} />
    <//>`;
}

/** @param {{ whole: Whole, act: Act }} props */
function Settings({ whole: { group }, act }) {
  const groupId = group.id;
  const rename = (/** @type {{ name: string }} */ { name }) =>
    api.updateGroup({ groupId, name }).then(() => tell(t`Saved.`));
  const renew = () => api.updateGroup({ groupId, newJoinCode: true }).then(() => tell(t`The group has a new link.`));
  return html`
    <${Panel} title=${t`Settings`}>
      <form class="stack" onSubmit=${act(rename)}>
        <${Field} label=${t`The group’s name`} name="name" initial=${group.name} autocomplete="off" required />
        <button class="button">${t`Save`}</button>
      </form>
      <a class="button" href="#/groups/${groupId}/pupils"><${Sign} of="SCHOOL" />${t`Add pupils`}</a>
      <${Careful} label=${t`Make a new link`} warning=${t`The old link and code stop working. Members stay.`} action=${act(renew)} />
      <${Careful} label=${t`Delete the group`} preview=${{ action: "DELETE_GROUP", groupId }} warning=${t`This cannot be undone.`}
        action=${act(() => api.deleteGroup({ groupId }).then(goHome))} />
    <//>`;
}

/** @param {{ id: string, profile: Profile }} props */
export function Members({ id, profile }) {
  const { whole, error, reload } = useGroup(id);
  const [openId, setOpenId] = useState(null);
  const act = useAct(reload);
  if (!whole) return html`<${Page} title=${t`Members`}><${Waiting} error=${error} /><//>`;
  const row = (/** @type {Member} */ { player, role, blockCount }) => {
    const [name, isMe] = [playerName(player), player.id === profile.id];
    const play = async () => openGame(await api.createGame({ seats: 2, invite: [player.id] }), undefined);
    return html`
      <${Person} key=${player.id} of=${player} note=${blockCount > 0 ? t`Has blocked ${blockCount} player|Has blocked ${blockCount} players` : ROLES[role]}>
        ${!isMe && whole.group.role && !whole.group.pupilCount && html`<button class="button slim" aria-label=${t`Play ${name}`} onClick=${act(play)}>${t`Play`}</button>`}
        ${!isMe && whole.organising && html`<button class="button slim" aria-label=${t`Manage ${name}`} onClick=${() => setOpenId(player.id)}>${t`Manage`}</button>`}
      <//>`;
  };
  const open = whole.members.find(({ player }) => player.id === openId);
  return html`
    <${Page} title=${t`Members`} back="groups/${id}">
      <ul class="panel list">${whole.members.map(row)}</ul>
      ${whole.organising && html`<${Settings} whole=${whole} act=${act} />`}
      ${whole.organising && whole.group.pupilCount > 0 && html`<${Invite} whole=${whole} />`}
      <${Leave} whole=${whole} profile=${profile} act=${act} />
      ${open && whole.organising && html`<${MemberSheet} member=${open} whole=${whole} act=${act} close=${() => setOpenId(null)} />`}
    <//>`;
}
