// Signing out of this device.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { go } from "../routes.js";
import { html } from "../ui.js";
import { Careful } from "./frame.js";

/** @param {{ account: { isGuest: boolean }, act: ReturnType<typeof import("../ui.js").useAct> }} props */
export function SignOut({ account, act }) {
  const leave = act(async () => {
    await ohno.signOut();
    go("", { replace: true });
  });
  return html`
    <${Careful} label=${t`Sign out`} action=${leave}
      warning=${account.isGuest ? t`A guest has no way back in. Your games will be lost.` : t`Your games wait for you to sign in again.`} />`;
}
