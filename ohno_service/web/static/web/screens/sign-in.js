// Signing in: a grown-up by a mailed code, and a child by a pairing code.

import { keep, ownCell } from "../kept.js";
import { t } from "../language.js";
import { api, ohno, profiles } from "../net/client.js";
import { CodeField, Field } from "../parts/controls.js";
import { Page, Panel, Waiting } from "../parts/frame.js";
import { go } from "../routes.js";
import { tell } from "../store.js";
import { html, useAct, useCell, useEffect, useState } from "../ui.js";
import { playerName } from "../words.js";
import { isYoung, MergeEffects, SamePerson, TooYoung, useGuest } from "./merging.js";

const CODE_MS = 15 * 60 * 1000;
/** A phone may drop the page while its owner looks for the mail. */
const awaited = ownCell("awaitedCode", { email: null });
const onward = (next) => (next ? `?next=${encodeURIComponent(next)}` : "");

/** A guest's token is sent along only when they have said that their games should come too. */
async function signIn(operation, args, merge) {
  await ohno.signIn(operation, args, { merge: Boolean(merge) });
  tell(t`You are signed in.`);
}

/** With `id` or `next`, the screen to go on to. With the `part` "keep", a guest has already said that it is them. */
export function SignIn({ id, part, next, profile }) {
  const kept = useCell(awaited);
  const email = kept.at > Date.now() - CODE_MS ? kept.email : null;
  const [merge, setMerge] = useState(email ? kept.merge : part === "keep" || null);
  const setEmail = (email) => awaited.change({ email, merge, at: Date.now() });
  const [act, guest] = [useAct(), useGuest(profile)];
  // Whoever starts again may be someone else.
  function startAgain() {
    setEmail(null);
    setMerge(null);
  }
  async function start(form) {
    await api.startEmailLogin({ email: form.email }, { as: null });
    setEmail(form.email);
  }
  async function confirm({ code }) {
    await signIn("confirmEmailLogin", { email, code }, merge);
    go(next ?? id ?? "", { replace: true });
    for (const each of [profile, profiles.owner()]) keep(each?.id, { awaitedCode: undefined });
  }
  useEffect(() => void document.querySelector("[autocomplete=one-time-code]")?.focus(), [email]);
  if (guest === undefined) return html`<${Page} title=${t`Sign in`}><${Waiting} /><//>`;
  if (guest && (merge === null || (merge && isYoung(guest))))
    return html`
    <${Page} title=${t`Sign in`}>
      <${isYoung(guest) ? TooYoung : SamePerson} guest=${guest} question=${t`Is this you?`} owner=${t`your account`} answer=${setMerge} />
      <a class="button quiet" href="#/pair${onward(next)}">${t`This is a child’s device`}</a>
    <//>`;
  return html`
    <${Page} title=${t`Sign in`}>
      ${
        guest &&
        merge &&
        html`
        <${Panel}>
          <p>${t`${playerName(guest)}’s games will move to the account that signs in.`}</p>
          <${MergeEffects} guest=${guest} />
          <button class="button quiet" onClick=${startAgain}>${t`I am not ${playerName(guest)}`}</button>
        <//>`
      }
      ${
        email
          ? html`
          <form key="code" class="panel stack" onSubmit=${act(confirm)}>
            <p role="status">${t`We mailed a code to`} <b>${email}</b>.</p>
            <${Field} label=${t`The code`} name="code" class="code" inputmode="numeric" autocomplete="one-time-code" required />
            <button class="button primary">${t`Sign in`}</button>
            <button type="button" class="button quiet" onClick=${startAgain}>${t`Start again`}</button>
          </form>`
          : html`
          <form key="email" class="panel stack" onSubmit=${act(start)}>
            <p>${t`For grown-ups. Keep your games on any device, and add your children. There is no password.`}</p>
            <${Field} label=${t`Email address`} name="email" type="email" autocomplete="email" required />
            <button class="button primary">${t`Mail me a code`}</button>
          </form>`
      }
      <a class="button quiet" href="#/pair${onward(next)}">${t`This is a child’s device`}</a>
      <a class="button quiet" href="#/pair${onward(next)}">${t`I have a code from my other device`}</a>
    <//>`;
}

export function Pair({ next, profile }) {
  const [merge, setMerge] = useState(null);
  const [act, guest] = [useAct(), useGuest(profile)];
  async function pair({ code }) {
    await signIn("pairDevice", { code }, merge);
    go(next ?? "", { replace: true });
  }
  const form = html`
      <form class="panel stack" onSubmit=${act(pair)}>
        <p>${t`For a child: on your own device, open Children, choose the child, and get a pairing code.`}</p>
        <p>${t`For yourself: on the device that has your games, open Settings and get a code.`}</p>
        <${CodeField} label=${t`Pairing code`} />
        <button class="button primary">${t`Pair this device`}</button>
      </form>`;
  return html`
    <${Page} title=${t`Pair this device`} back="sign-in">
      ${
        guest === undefined
          ? html`<${Waiting} />`
          : guest && merge === null
            ? html`<${SamePerson} guest=${guest} question=${t`Is the code for this player?`} owner=${t`the code’s profile`} answer=${setMerge} />`
            : form
      }
    <//>`;
}
