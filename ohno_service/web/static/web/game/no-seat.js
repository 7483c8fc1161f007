// A game in which this profile has no seat: where its link should have led, or why it leads nowhere.

import { t } from "../language.js";
import { mutate, request } from "../net/api.js";
import { Page, Panel, Waiting } from "../parts/frame.js";
import { profiles } from "../profiles.js";
import { byWayOf, go } from "../routes.js";
import { html, useEffect, useQuery, useState } from "../ui.js";

/**
 * @typedef {{ id: string, token: string }} Profile
 * @typedef {{ id: string, gameId: string, kind: string, body: string, read: boolean }} Row
 */

const CLUES = `query Clues {
  invitations(first: 200) { nodes { id gameId } }
  notifications(first: 200) { nodes { id kind gameId body read } }
}`;
const PROBE = "query Probe($id: ID!) { game(id: $id) { id } }";

/**
 * @param {string} id
 * @param {Profile} profile
 */
async function seatedHere(id, profile) {
  for (const other of /** @type {Profile[]} */ (profiles.get().all)) {
    if (other.id === profile.id) continue;
    if (await request(PROBE, { id }, { token: other.token }).catch(() => null)) return other;
  }
  return null;
}

/** @param {{ id: string, profile: Profile, error: Error }} props */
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
    if (looked && told && !told.read)
      mutate("markNotificationsRead", { ids: ["[ID!]", [told.id]] }, "{ __typename }").catch(() => {});
  }, [looked, told?.id]);
  const why = told?.kind === "REMOVED_FROM_LOBBY" ? told.body : told && t`That table is no longer open to you.`;
  return html`
    <${Page} title=${t`Game`}>
      ${
        looked
          ? html`
          <${Panel}>
            <p class="problem" role="alert">${why || error.message}</p>
            <a class="button" href="#/">${t`Go home`}</a>
            ${!why && html`<a class="button quiet" href=${byWayOf("sign-in")}>${t`Sign in as someone else`}</a>`}
          <//>`
          : html`<${Waiting} />`
      }
    <//>`;
}
