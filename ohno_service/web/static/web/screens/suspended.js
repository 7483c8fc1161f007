// What is left to a suspended player: their support code, their data, and leaving.

import { t } from "../language.js";
import { Account } from "../parts/account.js";
import { Heading, Panel, Waiting } from "../parts/frame.js";
import { html, useAct, useQuery } from "../ui.js";

/** @param {{ profile: object }} props */
export function Suspended({ profile }) {
  const { data, error } = useQuery("query Suspended { me { supportCode } account { email isGuest } }");
  const act = useAct();
  return html`
    <main class="page">
      <${Heading} title=${t`This player is suspended`} />
      ${
        data
          ? html`
          <${Panel}><p>${t`Ask the people who run this game for help, and quote`} <strong class="code">${data.me.supportCode}</strong></p><//>
          <${Account} profile=${profile} data=${data} act=${act} suspended />`
          : html`<${Waiting} error=${error} />`
      }
      <a class="button quiet" href="#/profiles">${t`Switch player`}</a>
    </main>`;
}
