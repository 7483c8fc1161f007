// The question before a sign-in on a guest's device: merging cannot be undone, so it is never assumed.

import { t } from "../language.js";
import { api, ohno } from "../net/client.js";
import { Field } from "../parts/controls.js";
import { Panel } from "../parts/frame.js";
import { Person } from "../parts/pictures.js";
import { html, useAct, useCell, useQuery } from "../ui.js";
import { playerName } from "../words.js";
import { thisYear } from "./welcome.js";

const AGE_OF_CONSENT = 13;
const GUEST =
  "query Guest { account { isGuest } me { id displayName avatar birthYear } home { unfinishedGames } stats { games } }";

/** @typedef {{ id: string, displayName: string, birthYear: number | null, games: number, reload: () => void }} Guest */

/**
 * The guest who is signed in here: null if there is none, and undefined until that is known.
 * @param {object | null} profile
 * @returns {Guest | null | undefined}
 */
export function useGuest(profile) {
  const { data, error, reload } = /** @type {any} */ (useQuery(profile ? GUEST : "query Nobody { __typename }"));
  // A guest whom the service does not know cannot be merged, and stays beside whoever signs in.
  const isUnknown = useCell(ohno.status).connection === "wrongService";
  if (!profile || error || isUnknown) return null;
  return (
    data && (data.account.isGuest ? { ...data.me, games: data.home.unfinishedGames + data.stats.games, reload } : null)
  );
}

/** @param {{ guest: Guest }} props */
export function MergeEffects({ guest }) {
  const name = playerName(guest);
  return html`
    <small>
      ${t`If that player exists already, they keep their own name and picture, and the guest ${name} is signed out of every other device.`}
      ${" "}${t`In any game that the two are playing against each other, ${name} resigns.`}
    </small>`;
}

/** @param {{ guest: Guest, question: string, owner: string, answer: (merge: boolean) => void }} props */
export function SamePerson({ guest, question, owner, answer }) {
  const name = playerName(guest);
  return html`
    <${Panel} title=${question}>
      <ul class="list"><${Person} of=${guest} note=${t`A guest on this device, with ${guest.games} game|A guest on this device, with ${guest.games} games`} /></ul>
      <button class="button" onClick=${() => answer(false)}>${t`No, keep ${name} too`}</button>
      <small>${t`You can then switch between the two.`}</small>
      <button class="button" onClick=${() => answer(true)}>${t`Yes, it is the same person`}</button>
      <small>${t`${name}’s games and friends move to ${owner}, for good.`}</small>
      <${MergeEffects} guest=${guest} />
    <//>`;
}

/** Say whether the service would refuse to give this guest an email address. @param {Guest} guest */
export const isYoung = ({ birthYear }) => (birthYear ?? 0) >= thisYear() - AGE_OF_CONSENT;

/** @param {{ guest: Guest, answer: (merge: boolean) => void }} props */
export function TooYoung({ guest, answer }) {
  const [name, act] = [playerName(guest), useAct(guest.reload)];
  const correct = (/** @type {{ year: string }} */ { year }) => api.updateMe({ birthYear: Number(year) });
  return html`
    <${Panel} title=${t`Is this you?`}>
      <p>${t`${name} counts as a child, with the birth year ${guest.birthYear}, and so cannot sign in by email. A parent can add them to their family, with their games.`}</p>
      <button class="button" onClick=${() => answer(false)}>${t`No, keep ${name} too`}</button>
      <form class="stack" onSubmit=${act(correct)}>
        <${Field} label=${t`If you are ${name} and a grown-up, your birth year`} name="year" type="number" min="1900" required />
        <button class="button">${t`Save`}</button>
      </form>
    <//>`;
}
