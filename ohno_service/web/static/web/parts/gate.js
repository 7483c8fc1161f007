// What is shown in place of the screen that was asked for: a suspension, or the question of a name.

import { ownCell } from "../kept.js";
import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { html, useCell } from "../ui.js";
import { Page, Waiting } from "./frame.js";
import { later } from "./later.js";

/** @import { HomeState, Profile } from "../sdk/index.js" */

const AskForName = later("screens/naming.js", "AskForName");
const Suspended = later("screens/suspended.js", "Suspended");
const OPEN_WHEN_SUSPENDED = ["card", "how-to-play", "pair", "profiles", "sign-in"];
const FOR_MEETING = ["family", "friends", "invitations", "join", "join-group", "new", "together"];

const naming = ownCell("naming", { answered: false });

/**
 * Signing in makes up a name for a new account, so its owner is asked for one before others see it. A guest chose theirs.
 * A group's page counts, since it has the link. Its other screens do not, so a teacher sets up a class undisturbed.
 * @param {{ screen: string, id?: string, part?: string, profile: Profile | null, children: unknown }} props
 */
export function Gate({ screen, id, part, profile, children }) {
  /** @type {HomeState} */
  const { me, error } = useCell(ohno.home);
  const { answered } = useCell(naming);
  if (!profile) return children;
  if (error?.reason === "SUSPENDED" && !OPEN_WHEN_SUSPENDED.includes(screen))
    return html`<${Suspended} profile=${profile} />`;
  const meets = FOR_MEETING.includes(screen) || (screen === "groups" && id && !part);
  if (!meets || answered || profile.isGuest !== false || profile.isChild) return children;
  if (!me && !error) return html`<${Page} title=${t`One moment`}><${Waiting} /><//>`;
  if (!me?.nameIsMadeUp) return children;
  return html`<${AskForName} profile=${profile} done=${() => naming.change({ answered: true })} />`;
}
