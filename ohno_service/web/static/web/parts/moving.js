// Taking my games to another browser or phone, and what that means for installing the app on an iPhone.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { deviceKind } from "../net/device.js";
import { html, useAct, useState } from "../ui.js";
import { spacedCode } from "../words.js";

export function MoveCode() {
  const [code, setCode] = useState(null);
  const act = useAct(undefined);
  const get = async () => setCode((await api.createMyPairingCode()).code);
  return html`
    <button class="button" onClick=${act(get)}>${t`Get a code for another device`}</button>
    ${
      code &&
      html`
      <p class="centre" role="status">
        ${t`There, choose Sign in, then “I have a code from my other device”. It works once, for 15 minutes. Tell it to nobody else.`}
        <strong class="code">${spacedCode(code)}</strong>
      </p>`
    }`;
}

/**
 * An iPhone's Home Screen app has storage of its own, so a guest who just installs it finds no games there.
 * @param {{ isGuest: boolean, isChild: boolean }} props
 */
export function NoAlertsHere({ isGuest, isChild }) {
  if (!["iPhone", "iPad"].includes(deviceKind() ?? ""))
    return html`<p>${t`This browser offers no alerts here. They need an HTTPS address.`}</p>`;
  const then = isChild ? t`a grown-up pairs it with a code` : isGuest ? t`sign in or type the code` : t`sign in`;
  return html`
    ${
      isGuest &&
      html`
      <p>${t`Alerts need the app on your Home Screen, where it starts empty. So first make sure that your games can follow.`}</p>
      <a class="button primary" href="#/sign-in/settings">${t`Sign in first`}</a>
      <${MoveCode} />`
    }
    <p>${t`For alerts, tap Share and then Add to Home Screen. Open the app from there, and ${then}.`}</p>`;
}
