// Saying who is behind a friend request.

import { t } from "../language.js";

/** @type {Record<string, string>} */
const MEETINGS = {
  FAMILY: t`Family.`,
  INVITE_CODE: t`Met at a table, by an invite code.`,
  GROUP: t`In the same group.`,
  FRIEND_CODE: t`Asked by a friend code.`,
  AS_STRANGERS: t`Met only as a stranger, in a game.`,
};

/** @param {{ nameIsMadeUp: boolean, met: string | null }} request */
export const aboutRequest = ({ nameIsMadeUp, met }) =>
  [MEETINGS[met ?? ""], nameIsMadeUp && t`This name is made up.`].filter(Boolean).join(" ");
