// What a device says once a profile has left it. It never says whose that was.

import { t } from "../language.js";
import { profiles } from "../net/client.js";
import { html, useCell } from "../ui.js";
import { Sign } from "./frame.js";

/** @param {import("../sdk/index.js").ProfilesState} state */
function whatHappened({ left, childLeft }) {
  if (left?.reason === "PLAYER_MERGED")
    return t`A guest who played here has joined an account, and their games have moved there. Sign in to play on.`;
  if (left?.reason === "PLAYER_DELETED")
    return left.isChild
      ? t`A child’s profile that was here has been deleted. It cannot be brought back.`
      : t`A profile that was here has been deleted. It cannot be brought back.`;
  if (left?.reason === "SIGNED_OUT" && left.isChild)
    return t`A child’s profile was signed out here. Signing out loses no games, and a grown-up can sign it in again.`;
  return childLeft && t`A child’s profile is no longer on this device.`;
}

export function WhoLeft() {
  const state = useCell(profiles);
  const words = whatHappened(state);
  return (
    words &&
    html`
    <section class="panel stack" role="status">
      ${state.childLeft && html`<h2><${Sign} of="GROWN_UP" /> ${t`Ask a grown-up`}</h2>`}
      <p>${words}</p>
      ${
        state.childLeft &&
        html`
        <small>${t`A new guest here counts as a child. If you are a grown-up, sign in.`}</small>
        <a class="button" href="#/pair">${t`I have a pairing code`}</a>`
      }
    </section>`
  );
}
