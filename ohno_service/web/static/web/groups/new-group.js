// My groups, making one, and typing another's code.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { CodeField, Field } from "../parts/controls.js";
import { Page, Panel, Sign, Waiting } from "../parts/frame.js";
import { MyGroups } from "../parts/my-groups.js";
import { go } from "../routes.js";
import { routeLink } from "../sdk/index.js";
import { html, useAct, useQuery, useState } from "../ui.js";

function Making() {
  const [name, setName] = useState("");
  const act = useAct(undefined);
  /** @type {(usual: string, next: string) => unknown} */
  const make = (usual, next) =>
    act(async () => {
      const { id } = await api.createGroup({ name: name.trim() || usual });
      go(`groups/${id}${next}`, { replace: true });
    });
  return html`
    <${Panel} title=${t`Make a group`}>
      <${Field} label=${t`Its name (optional)`} autocomplete="off" onInput=${(/** @type {any} */ event) => setName(event.target.value)} />
      <div class="starts">
        <button class="tile mint" onClick=${make(t`Our league`, "")}><${Sign} of="FAMILY" />${t`A family league`}</button>
        <button class="tile sky" onClick=${make(t`Our class`, "/pupils")}><${Sign} of="SCHOOL" />${t`A class`}</button>
      </div>
      <small>${t`Family and friends join a league by a link. Pupils get login cards, and need no email address.`}</small>
    <//>`;
}

/** @param {{ profile: { isChild: boolean } }} props */
export function NewGroup({ profile }) {
  const { data, error } = /** @type {any} */ (useQuery("query MayOrganise { account { isConfirmed isMinor } }"));
  const act = useAct(undefined);
  const join = (/** @type {{ code: string }} */ { code }) =>
    go(`join-group/${routeLink(code)?.id ?? encodeURIComponent(code.replace(/[\s-]/g, ""))}`);
  if (!data) return html`<${Page} title=${t`Groups`}><${Waiting} error=${error} /><//>`;
  if (profile.isChild || data.account.isMinor)
    return html`<${Page} title=${t`Groups`}><${MyGroups} /><p class="panel">${t`To join a group, ask your grown-up.`}</p><//>`;
  const signIn = html`
    <${Panel} title=${t`Make a group`}>
      <p>${t`Run a family league, or a tournament for a class. First, a grown-up signs in by email.`}</p>
      <a class="button primary" href="#/sign-in/groups">${t`Sign in`}</a>
    <//>`;
  return html`
    <${Page} title=${t`Groups`}>
      <${MyGroups} />
      ${data.account.isConfirmed ? html`<${Making} />` : signIn}
      <form class="panel stack" onSubmit=${act(join)}>
        <h2>${t`Join a group`}</h2>
        <${CodeField} label=${t`Group code`} />
        <button class="button">${t`Continue`}</button>
      </form>
    <//>`;
}
