// What a player can do while the service refuses their token, and has not revoked it.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { Page, Panel } from "../parts/frame.js";
import { Links } from "../parts/links.js";
import { SignOut } from "../parts/sign-out.js";
import { go } from "../routes.js";
import { html, useAct, useCell, useEffect } from "../ui.js";
import { playerName } from "../words.js";
import { thisYear } from "./welcome.js";

/** @param {{ profile: import("../sdk/index.js").Profile }} props */
export function WrongService({ profile }) {
  const { connection } = useCell(ohno.status);
  const act = useAct(undefined);
  const name = playerName(profile);
  const isBack = connection === "live" || connection === "polling";
  useEffect(() => void (isBack && go("", { replace: true })), [isBack]);
  // Otherwise a child could become an adult guest, and from there switch to a grown-up with no gate.
  const isYoung = profile.isChild || profile.isMinor !== false;
  const playAsGuest = () => ohno.playAsGuest({ birthYear: isYoung ? thisYear() : null });
  return html`
    <${Page} title=${t`Not the right service`}>
      <${Panel}>
        <p class="typed">${t`The service that answers does not let ${name} in. It may be a passing fault, or this network may want you to log in.`}</p>
        <p class="typed">${t`${name} stays on this device, with any move that has not been sent. The app keeps trying by itself.`}</p>
        <button class="button primary" onClick=${act(ohno.refresh)}>${t`Try again`}</button>
      <//>
      <${Panel} title=${t`If it does not come back`}>
        ${
          profile.isPupil
            ? html`<a class="button" href="#/card">${t`I have a login card`}</a>`
            : html`
            <button class="button" onClick=${act(playAsGuest)}>${t`Play as a new guest`}</button>
            <a class="button" href="#/sign-in">${t`Sign in`}</a>`
        }
        <${SignOut} profile=${profile} />
      <//>
      <${Links} />
    <//>`;
}
