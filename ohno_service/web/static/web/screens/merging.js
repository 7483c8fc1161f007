// The question before a sign-in on a guest's device: merging cannot be undone, so it is never assumed.

import { t } from "../language.js";
import { Panel } from "../parts/frame.js";
import { Person } from "../parts/pictures.js";
import { html, useQuery } from "../ui.js";
import { playerName } from "../words.js";

const GUEST =
  "query Guest { account { isGuest } me { id displayName avatar } home { unfinishedGames } stats { games } }";

/** @typedef {{ id: string, displayName: string, games: number }} Guest */

/**
 * The guest who is signed in here: null if there is none, and undefined until that is known.
 * @param {object | null} profile
 * @returns {Guest | null | undefined}
 */
export function useGuest(profile) {
  const { data, error } = /** @type {any} */ (useQuery(profile ? GUEST : "query Nobody { __typename }"));
  if (!profile || error) return null;
  return data && (data.account.isGuest ? { ...data.me, games: data.home.unfinishedGames + data.stats.games } : null);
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
      <small>
        ${t`${name}’s games move to ${owner}, for good. In any game that the two are playing against each other, ${name} resigns.`}
      </small>
    <//>`;
}
