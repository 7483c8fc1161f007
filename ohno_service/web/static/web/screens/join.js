// Taking a seat by an invite code, typed or from a link.

import { t } from "../language.js";
import { api, profiles } from "../net/client.js";
import { CodeField } from "../parts/controls.js";
import { Page } from "../parts/frame.js";
import { Fan, Person } from "../parts/pictures.js";
import { byWayOf, go, openGame } from "../routes.js";
import { html, useAct } from "../ui.js";
import { spacedCode } from "../words.js";
import { becomeGuest, useNewName } from "./welcome.js";

/** A group's code and a login card's are longer than a game's, and people type them here too. */
const BY_LENGTH = { 10: "join-group", 20: "card" };

export function Join({ id: linked, profile }) {
  const [name, nameField] = useNewName();
  const act = useAct();
  async function join({ code = linked }) {
    const bare = code.replace(/[\s-]/g, "");
    if (/^\w+$/.test(bare) && BY_LENGTH[bare.length]) return go(`${BY_LENGTH[bare.length]}/${bare}`);
    await becomeGuest(name);
    openGame(await api.joinGame({ inviteCode: code }), { replace: true });
  }
  return html`
    <${Page} title=${t`Join a game`}>
      <div class="hero"><${Fan} /></div>
      <form class="panel stack" onSubmit=${act(join)}>
        ${
          linked
            ? html`<p class="centre">${t`You are invited!`} <strong class="code">${spacedCode(linked)}</strong></p>`
            : html`<${CodeField} label=${t`Invite code`} />`
        }
        ${
          profile
            ? html`<ul class="list"><${Person} of=${profile} note=${t`is joining`}>
              ${profiles.get().all.length > 1 && html`<a class="button slim" href="#/profiles/${linked ?? ""}">${t`Switch`}</a>`}
            <//></ul>`
            : nameField
        }
        <button class="button primary big">${t`Take a seat`}</button>
      </form>
      ${!profile?.isChild && profile?.isGuest !== false && html`<a class="button quiet" href=${byWayOf("sign-in")}>${t`I have played before: sign in`}</a>`}
    <//>`;
}
