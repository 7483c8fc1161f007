// The panel about my account: other devices, my data, and leaving.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { go } from "../routes.js";
import { tell } from "../store.js";
import { html } from "../ui.js";
import { AddressMoves } from "./address-moves.js";
import { download } from "./download.js";
import { Careful, Panel } from "./frame.js";
import { Links } from "./links.js";
import { MoveCode } from "./moving.js";
import { SignOut } from "./sign-out.js";

/** @param {{ profile: any, data: any, act: ReturnType<typeof import("../ui.js").useAct>, suspended?: boolean }} props */
export function Account({ profile, data: { account, me }, act, suspended }) {
  const erase = act(async () => {
    await ohno.deleteAccount();
    go("", { replace: true });
    tell(t`Your account has been deleted.`);
  });
  return html`
    <${AddressMoves} profile=${profile} />
    <${Panel} title=${t`Account`}>
      ${account.email && html`<p>${t`Signed in as`} <b>${account.email}</b></p>`}
      ${
        account.isGuest &&
        !suspended &&
        html`
        <p>${t`You are a guest, so only a device that is signed in can open your games.`}</p>
        <a class="button primary" href="#/sign-in/settings/keep">${t`Sign in to keep them`}</a>`
      }
      ${!profile.isChild && !suspended && html`<${MoveCode} />`}
      ${!profile.isChild && !suspended && html`<a class="button" href="#/devices">${t`Devices`}</a>`}
      ${!profile.isChild && html`<button class="button" onClick=${act(() => download("meExport"))}>${t`Download my data`}</button>`}
      <${SignOut} profile=${profile} account=${account} act=${act} />
      ${
        !profile.isChild &&
        html`
        <${Careful} label=${t`Delete my account`} action=${erase}
          preview=${{ action: "DELETE_ME" }} warning=${t`This cannot be undone.`} />`
      }
      <small>${t`Support code: ${me.supportCode}`}</small>
      ${!profile.isChild && html`<${Links} />`}
    <//>`;
}
