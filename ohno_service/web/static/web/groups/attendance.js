// Who plays in a running season: taking out those who are absent, and dealing in those who come late.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { Field, Switch } from "../parts/controls.js";
import { Sheet } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { html, useState } from "../ui.js";
import { playerName } from "../words.js";
import { Card } from "./cards.js";

/** @import { LoginCard, Member, Season } from "../sdk/index.js" */
/** @import { Act, Whole } from "./reading.js" */
/** @typedef {{ season: Season, whole: Whole, act: Act }} Props */

/** @type {(season: Season, id: string) => boolean} */
export const isPlaying = ({ standings }, id) => standings.some(({ player, playing }) => player.id === id && playing);

/** @param {Member} member */
export const withAttendance = ({ player, signedIn }) =>
  signedIn ? playerName(player) : t`${playerName(player)} (not signed in)`;

/** @type {(season: Season, playerId: string, plays: boolean) => Promise<unknown>} */
const setPlaying = ({ id: seasonId }, playerId, plays) =>
  (plays ? api.addSeasonPlayer : api.removeSeasonPlayer)({ seasonId, playerId }, { effort: "patiently" });

/** @param {Props} props */
function NewPupil({ season, whole: { group }, act }) {
  const [card, setCard] = useState(null);
  async function add(/** @type {{ name: string }} */ { name }) {
    /** @type {LoginCard[]} */
    const [made] = await api.addPupils({ groupId: group.id, names: [name] }, { effort: "patiently" });
    setCard(made);
    await setPlaying(season, made.player.id, true);
  }
  // The board may be on a projector, and whoever sees a card can play as that child.
  return html`
    <form class="stack" key=${card?.player.id} onSubmit=${act(add)}>
      <${Field} label=${t`A child who has no card`} name="name" autocomplete="off" required />
      <button class="button">${t`Add and deal in`}</button>
    </form>
    ${
      card &&
      html`
      <details key=${card.player.id}>
        <summary class="typed">${t`Show ${playerName(card.player)} their card, out of the others’ sight`}</summary>
        <ul class="login-cards"><${Card} ...${card} groupName=${group.name} /></ul>
      </details>`
    }`;
}

/** @param {Props} props */
export function WhoPlays({ season, whole, act }) {
  const [isOpen, setOpen] = useState(false);
  const row = (/** @type {Member} */ member) => {
    const { id } = member.player;
    const set = act((/** @type {boolean} */ wanted) => setPlaying(season, id, wanted));
    return html`<${Switch} key=${id} label=${withAttendance(member)} on=${isPlaying(season, id)} set=${set} />`;
  };
  return html`
    <button class="button" onClick=${() => setOpen(true)}>${t`Who plays`}</button>
    ${
      isOpen &&
      html`
      <${Sheet} title=${t`Who plays`} close=${() => setOpen(false)}>
        <small>${t`A change counts from the next round.`}</small>
        ${whole.group.pupilCount > 0 && html`<${NewPupil} season=${season} whole=${whole} act=${act} />`}
        <div class="typed">${whole.members.map(row)}</div>
      <//>`
    }`;
}

/**
 * One tap for each pupil who has signed in and is not playing, and for each who is playing and has not signed in.
 * @param {Props} props
 */
export function LateAndAbsent({ season, whole, act }) {
  const odd = whole.members.filter(
    ({ role, player, signedIn }) => role === "PUPIL" && signedIn !== isPlaying(season, player.id),
  );
  const [late, absent] = [odd.filter(({ signedIn }) => signedIn), odd.filter(({ signedIn }) => !signedIn)];
  const button = (/** @type {Member} */ { player, signedIn }) => html`
    <button key=${player.id} class="button slim typed" onClick=${act(() => setPlaying(season, player.id, signedIn))}>
      <${Avatar} of=${player} />${signedIn ? t`Deal ${playerName(player)} in` : t`Take ${playerName(player)} out`}
    </button>`;
  const takeAllOut = act(async () => {
    for (const { player } of absent) await setPlaying(season, player.id, false);
  });
  const all = html`<button class="button slim" onClick=${takeAllOut}>${t`Take out the ${absent.length} who have not signed in`}</button>`;
  return (
    odd.length > 0 &&
    season.round < season.rounds &&
    html`<div class="attendance"><small>${t`From the next round:`}</small>${late.map(button)}${absent.length > 3 ? all : absent.map(button)}</div>`
  );
}
