// Asking a grown-up for a name, if signing in made one up for them.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { Field } from "../parts/controls.js";
import { Page } from "../parts/frame.js";
import { html, useAct } from "../ui.js";
import { playerName } from "../words.js";

/** @param {{ profile: import("../sdk/index.js").Profile, done: () => void }} props */
export function AskForName({ profile, done }) {
  const act = useAct(undefined);
  const save = (/** @type {{ name: string }} */ { name }) => api.updateMe({ displayName: name }).then(done);
  return html`
    <${Page} title=${t`One question first`}>
      <form class="panel stack" onSubmit=${act(save)}>
        <p>${t`What do your family and friends call you? Strangers never see this name.`}</p>
        <${Field} label=${t`Your name`} name="name" autocomplete="nickname" required />
        <button class="button primary big">${t`Continue`}</button>
        <button type="button" class="button quiet" onClick=${done}>${t`Call me ${playerName(profile)}`}</button>
      </form>
    <//>`;
}
