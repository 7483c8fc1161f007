// Signing in: a grown-up by a mailed code, and a child by a pairing code.

import { mutate, request } from "../net/api.js";
import { SIGNED_IN } from "../net/fields.js";
import { CodeField, Field } from "../parts/controls.js";
import { Page } from "../parts/frame.js";
import * as profiles from "../profiles.js";
import { go } from "../routes.js";
import { tell } from "../store.js";
import { html, useAct, useState } from "../ui.js";

/** Only a guest's token is sent along, so that the guest's games come too. */
async function signIn(field, typed, { isChild }) {
  const profile = profiles.current();
  const account = profile && (await request("query IsGuest { account { isGuest } }")).account;
  const guest = account?.isGuest ? profile : null;
  const signedIn = await mutate(field, typed, SIGNED_IN, { token: guest?.token ?? null });
  profiles.add(signedIn, { isChild, replacing: guest?.id });
  tell("You are signed in.");
}

/** With `id`, the screen to go on to. */
export function SignIn({ id }) {
  const [email, setEmail] = useState(null);
  const act = useAct();
  async function start(form) {
    await mutate("startEmailLogin", { email: ["String!", form.email] }, "{ digits }", { token: null });
    setEmail(form.email);
  }
  async function confirm({ code }) {
    await signIn("confirmEmailLogin", { email: ["String!", email], code: ["String!", code] }, { isChild: false });
    go(id ?? "", { replace: true });
  }
  return html`
    <${Page} title="Sign in">
      ${
        email
          ? html`
          <form key="code" class="panel stack" onSubmit=${act(confirm)}>
            <p role="status">We mailed a code to <b>${email}</b>.</p>
            <${Field} label="The code" name="code" class="code" inputmode="numeric" autocomplete="one-time-code" required />
            <button class="button primary">Sign in</button>
            <button type="button" class="button quiet" onClick=${() => setEmail(null)}>Start again</button>
          </form>`
          : html`
          <form key="email" class="panel stack" onSubmit=${act(start)}>
            <p>For grown-ups. Keep your games on any device, and add your children. There is no password.</p>
            <${Field} label="Email address" name="email" type="email" autocomplete="email" required />
            <button class="button primary">Mail me a code</button>
          </form>`
      }
      <a class="button quiet" href="#/pair">This is a child’s device</a>
    <//>`;
}

export function Pair() {
  const act = useAct();
  async function pair({ code }) {
    await signIn("pairDevice", { code: ["String!", code] }, { isChild: true });
    go("", { replace: true });
  }
  return html`
    <${Page} title="A child’s device" back="sign-in">
      <form class="panel stack" onSubmit=${act(pair)}>
        <p>On your own device, open Children, choose the child, and get a pairing code. Games played here as a guest become the child’s.</p>
        <${CodeField} label="Pairing code" />
        <button class="button primary">Pair this device</button>
      </form>
    <//>`;
}
