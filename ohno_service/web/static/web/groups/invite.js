// The link, the QR code and the code by which people ask to join a group.

import { t } from "../language.js";
import { Panel, Sign } from "../parts/frame.js";
import { ShareLink } from "../parts/sharing.js";
import { groupLink } from "../sdk/index.js";
import { html } from "../ui.js";

/** @import { Whole } from "./reading.js" */

/** @param {{ whole: Whole }} props */
export function Invite({ whole: { group, children } }) {
  const url = groupLink(location.origin, group.joinCode ?? "");
  return html`
    <${Panel} title=${t`Invite people`}>
      <${ShareLink} url=${url} code=${group.joinCode} />
      <small>${t`Nobody is in until you let them in.`}</small>
      ${children.some(({ id }) => !group.childIds.includes(id)) && html`<a class="button" href="#/join-group/${group.joinCode}"><${Sign} of="CHILD" />${t`Enter my children`}</a>`}
    <//>`;
}
