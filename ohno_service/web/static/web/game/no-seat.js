// A game in which this profile has no seat: where its link should have led, or why it leads nowhere.

import { t } from "../language.js";
import { api, profiles } from "../net/client.js";
import { Page, Panel, Waiting } from "../parts/frame.js";
import { byWayOf, go } from "../routes.js";
import { html, useEffect, useQuery, useState } from "../ui.js";

/**
 * @typedef {{ id: string, token: string }} Profile
 * @typedef {{ id: string, gameId: string, kind: string, body: string, read: boolean }} Row
 */

const CLUES = `query Clues($invitationsAfter: String) {
  invitations(first: 200, after: $invitationsAfter) { pageInfo { hasNextPage endCursor } nodes { id gameId } }
  notifications(first: 200) { nodes { id kind gameId body read } }
}`;

/**
 * @param {string} id
 * @param {Profile} profile
 */
async function seatedHere(id, profile) {
  for (const other of profiles.get().all) {
    if (other.id === profile.id) continue;
    if (await api.game({ id }, { as: other.id }).catch(() => null)) return other;
  }
  return null;
}

/** @param {{ id: string, profile: Profile, error: { userMessage: string } }} props */
export function NoSeat({ id, profile, error }) {
  const { data } = useQuery(CLUES, {}, { live: true });
  const [looked, setLooked] = useState(false);
  const about = (/** @type {Row} */ row) => row.gameId === id;
  const invitation = data?.invitations.nodes.find(about);
  const told = data?.notifications.nodes.find(about);
  useEffect(() => {
    if (invitation) go(`invitations/${invitation.id}`, { replace: true });
    else if (told) setLooked(true);
    else if (data)
      seatedHere(id, profile).then((other) =>
        other ? go(`games/${id}?as=${other.id}`, { replace: true }) : setLooked(true),
      );
  }, [data]);
  useEffect(() => {
    if (looked && told && !told.read) api.markNotificationsRead({ ids: [told.id] }).catch(() => {});
  }, [looked, told?.id]);
  const why = told?.kind === "REMOVED_FROM_LOBBY" ? told.body : told && t`That table is no longer open to you.`;
  return html`
    <${Page} title=${t`Game`}>
      ${
        looked
          ? html`
          <${Panel}>
            <p class="problem" role="alert">${why || error.userMessage}</p>
            <a class="button" href="#/">${t`Go home`}</a>
            ${!why && html`<a class="button quiet" href=${byWayOf("sign-in")}>${t`Sign in as someone else`}</a>`}
          <//>`
          : html`<${Waiting} />`
      }
    <//>`;
}
