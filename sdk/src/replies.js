// Stores what the service's replies say about the service, a player or a game.

import { patch } from "./store.js";

/** @import { Clock } from "./clock.js" */
/** @import { Reply, Session } from "./internal-types.js" */
/** @import { Profiles } from "./profiles.js" */
/** @import { WritableStore } from "./store.js" */
/** @import { Status } from "./types.js" */

/**
 * Apply a reply to the clock, the status and the profiles. The copy changes only if the reply is for its own profile.
 * @param {Reply} reply
 * @param {{ clock: Clock, status: WritableStore<Status>, profiles: Profiles, session: Session | null }} targets
 */
export function applyReply({ type, reply, profileId, isWrite, isUnheard }, { clock, status, profiles, session }) {
  const own = session?.profileId === profileId ? session : null;
  if (type === "Meta") {
    clock.set(Date.parse(reply.serverTime));
    patch(status, { meta: reply, notice: reply.maintenanceNotice });
  }
  if (type === "Me") own?.copy.set({ me: reply });
  const player = type === "Me" ? reply : type === "Child" && reply.player;
  if (player) profiles.update(player.id, { displayName: player.displayName, avatar: player.avatar });
  if (type === "Game") own?.copy.mergeGame(reply);
  if (type === "Played") own?.copy.mergeGame(reply.game, [reply.action]);
  if (isWrite) own?.follower.noteWrite(isUnheard ? reply.game.id : undefined);
}
