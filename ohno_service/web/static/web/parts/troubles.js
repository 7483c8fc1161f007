// The banners that say when the service is not the right one, and when this device cannot store something.

import { t } from "../language.js";
import { ohno, profiles } from "../net/client.js";
import { remembered } from "../net/cookies.js";
import { html, useCell, useState } from "../ui.js";
import { playerName } from "../words.js";
import { Icon } from "./frame.js";

export function Troubles() {
  const [{ connection, unsaved }, inCookies] = [useCell(ohno.status), useCell(remembered)];
  // On a small phone the banner pushes the table's tools off the screen, so it can be closed.
  const [closed, setClosed] = useState("");
  const lost = profiles
    .get()
    .all.filter(({ id, token }) => unsaved?.profileIds.includes(id) && !inCookies.includes(token));
  const words = lost.length
    ? t`This device cannot remember ${lost.map(playerName).join(", ")}. A guest’s games are lost when this page closes.`
    : t`This device cannot save. A move that has not been sent is lost when this page closes.`;
  return html`
    ${connection === "wrongService" && html`<a class="banner" href="#/wrong-service">${t`We can’t reach the right service. What can I do?`}</a>`}
    ${
      unsaved &&
      words !== closed &&
      html`
      <div class="banner row">
        <p class="grow typed">${words}</p>
        <button class="round" aria-label=${t`Close`} onClick=${() => setClosed(words)}><${Icon} name="close" /></button>
      </div>`
    }`;
}
