// Changing profile on a shared device, with a gate between a minor and a grown-up's profile.

import { t } from "../language.js";
import { Field } from "../parts/controls.js";
import { Page } from "../parts/frame.js";
import { WhoLeft } from "../parts/grown-up.js";
import { Avatar } from "../parts/pictures.js";
import { Finished } from "../parts/pupils.js";
import { profiles } from "../net/client.js";
import { byWayOf } from "../routes.js";
import { tell } from "../store.js";
import { html, useAct, useLayoutEffect, useMemo } from "../ui.js";
import { playerName } from "../words.js";

const isMinor = (profile) => profile.isChild || profile.isMinor;
const NUMBERS = { [t`six`]: 6, [t`seven`]: 7, [t`eight`]: 8, [t`nine`]: 9 };

/** With `id`, an invite code, the way leads back to joining. */
export const WhoIsPlaying = ({ screen, id, path, profile }) => html`
  <${Page} title=${t`Who is playing?`}>
    ${!profile && html`<${WhoLeft} />`}
    <div class="players">
      ${profiles.get().all.map(
        (each) => html`
        <a class="tile" href="#/${screen === "profiles" ? (id ? `join/${id}` : "") : path}?as=${each.id}" aria-current=${each.id === profile?.id}>
          <${Avatar} of=${each} size="huge" /><span class="typed">${playerName(each)}</span>
        </a>`,
      )}
    </div>
    ${profile && !isMinor(profile) && html`<a class="button" href="#/family">${t`Add a child`}</a>`}
    ${profile?.isPupil ? html`<${Finished} />` : html`<a class="button" href=${screen === "profiles" ? "#/sign-in" : byWayOf("sign-in")}>${t`Sign in`}</a>`}
  <//>`;

/** For an address that ends in `?as=ID`. The sum keeps out a small child, and is no lock. */
export function Switching({ as }) {
  const gated = profiles.needsGrownUp(as);
  const [a, b] = useMemo(() => [0, 1].map(() => Object.keys(NUMBERS)[Math.floor(Math.random() * 4)]), []);
  const act = useAct();
  useLayoutEffect(() => void (gated || profiles.switchTo(as)), [as, gated]);
  const answer = ({ sum }) =>
    Number(sum) === NUMBERS[a] * NUMBERS[b] ? profiles.switchTo(as) : tell(t`That is not it. Ask a grown-up.`);
  return (
    gated &&
    html`
    <${Page} title=${t`Grown-ups only`} back="profiles">
      <form class="panel stack" onSubmit=${act(answer)}>
        <${Field} label=${t`What is ${a} times ${b}?`} name="sum" inputmode="numeric" autocomplete="off" required />
        <button class="button primary">${t`Continue`}</button>
      </form>
    <//>`
  );
}
