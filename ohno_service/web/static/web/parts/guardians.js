// On a child's page: their guardians, asking another in, removing one, and leaving.

import { t } from "../language.js";
import { api, profiles } from "../net/client.js";
import { go } from "../routes.js";
import { html, useState } from "../ui.js";
import { playerName, spacedCode } from "../words.js";
import { Field } from "./controls.js";
import { Careful, Panel } from "./frame.js";
import { Person } from "./pictures.js";

/** @import { Child, Guardian } from "../sdk/index.js" */

const MOST_GUARDIANS = 4;

/** @param {{ child: Child, myId: string, act: ReturnType<typeof import("../ui.js").useAct> }} props */
export function Guardians({ child: { player: child, guardians }, myId, act }) {
  const [made, setMade] = useState(null);
  const [childId, name] = [child.id, playerName(child)];
  async function invite(/** @type {{ email: string }} */ { email }, /** @type {HTMLFormElement} */ form) {
    const whom = email.normalize("NFKC").includes("@") ? { email } : { supportCode: email };
    setMade({ ...(await api.createGuardianCode({ childId, ...whom })), ...whom, before: guardians.length });
    form.reset();
  }
  async function leave() {
    await api.removeGuardian({ childId, playerId: myId });
    profiles.forget(childId, "SIGNED_OUT");
    go("family", { replace: true });
  }
  const going = (/** @type {string} */ playerId) => ({
    preview: { action: "REMOVE_GUARDIAN", childId, playerId },
    warning: t`Coming back takes a new code. What this guardian turned off stays off until another says yes again.`,
  });
  const row = (/** @type {Guardian} */ { player, first }) => html`
    <${Person} key=${player.id} of=${player} note=${first && t`First guardian`}>
      ${
        !first &&
        guardians[0].player.id === myId &&
        html`
        <${Careful} label=${t`Remove ${playerName(player)}`} icon="close" action=${act(() => api.removeGuardian({ childId, playerId: player.id }))}
          ...${going(player.id)} />`
      }
    <//>`;
  return html`
    <${Panel} title=${t`Guardians`}>
      <ul class="list">${guardians.map(row)}</ul>
      ${
        guardians.length < MOST_GUARDIANS &&
        html`
        <form class="stack" onSubmit=${act(invite)}>
          <small>${t`Another guardian can do all that you can for ${name}, and sees only your name and picture. If either of you says no to something, it stays off.`}</small>
          <${Field} label=${t`Their email address or support code`} name="email" inputmode="email" autocapitalize="none" autocomplete="off" required />
          <button class="button">${t`Get a code for them`}</button>
        </form>`
      }
      ${
        made?.before === guardians.length &&
        html`
        <p class="centre" role="status">
          ${made.email ? t`Give them this code. They sign in as ${made.email}, open Children, and type it there. It works once, for 7 days.` : t`Give them this code. They open Children, and type it there. It works once, for 7 days.`}
          <strong class="code">${spacedCode(made.code)}</strong>
        </p>`
      }
      ${
        guardians.length > 1 &&
        html`
        <${Careful} label=${t`Stop being a guardian`} action=${act(leave)} ...${going(myId)} />`
      }
    <//>`;
}
