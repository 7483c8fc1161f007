// A guardian's children: listing them, adding one, and taking one on by a code.

import { t } from "../language.js";
import { api, ohno } from "../net/client.js";
import { CodeField, Field } from "../parts/controls.js";
import { Page, Panel, Waiting } from "../parts/frame.js";
import { Person } from "../parts/pictures.js";
import { BirthYear } from "../parts/player-settings.js";
import { go } from "../routes.js";
import { html, useAct, useQuery } from "../ui.js";
import { playerName } from "../words.js";

function Children() {
  const { data, error, reload } = useQuery(`query Children { children { approvalsWaiting player { id displayName avatar } } }`, {}, { live: true });
  const act = useAct(reload);
  async function add({ name, year }, form) {
    await ohno.signIn("addChild", { displayName: name, birthYear: year ? Number(year) : null }, { select: false });
    form.reset();
  }
  const accept = async ({ code }) => go(`family/${(await api.acceptGuardianship({ code })).player.id}`);
  if (!data) return html`<${Waiting} error=${error} />`;
  return html`
    ${
      data.children.length > 0 &&
      html`
      <ul class="panel list">
        ${data.children.map(
          ({ player, approvalsWaiting }) => html`
          <${Person} of=${player} note=${approvalsWaiting > 0 && html`<b class="problem">${t`Waiting for your approval`}</b>`}><a class="button slim" href="#/family/${player.id}" aria-label=${t`Manage ${playerName(player)}`}>${t`Manage`}</a><//>`,
        )}
      </ul>`
    }
    <form class="panel stack" onSubmit=${act(add)}>
      <h2>${t`Add a child`}</h2>
      <p>${t`Adding a child gives your consent for them to play. They meet no strangers unless you allow it.`}</p>
      <${Field} label=${t`Child’s name or nickname`} name="name" autocomplete="off" required />
      <${BirthYear} />
      <button class="button primary">${t`Add`}</button>
    </form>
    <form class="panel stack" onSubmit=${act(accept)}>
      <h2>${t`Become a guardian`}</h2>
      <p>${t`If a child has a profile already, ask their guardian for a code.`}</p>
      <${CodeField} label=${t`Guardian code`} />
      <button class="button">${t`Continue`}</button>
    </form>`;
}

export function Family() {
  const { data, error } = useQuery("query Confirmed { account { isConfirmed } }");
  const signIn = html`
    <${Panel}>
      <p>${t`Each child gets a profile of their own, on this device or theirs. First, a grown-up signs in by email.`}</p>
      <a class="button primary" href="#/sign-in/family">${t`Sign in`}</a>
    <//>`;
  return html`
    <${Page} title=${t`Children`}>
      ${!data ? html`<${Waiting} error=${error} />` : data.account.isConfirmed ? html`<${Children} />` : signIn}
    <//>`;
}
