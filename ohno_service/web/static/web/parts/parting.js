// The questions that are asked before ending a friendship or blocking, for oneself or for a child.

import { t } from "../language.js";
import { playerName } from "../words.js";

/** @import { Player } from "../sdk/index.js" */

/**
 * Give the props of `Careful` for ending a friendship or a request.
 * @param {{ player: Player, status: string }} friend
 * @param {string} [childId]
 */
export function unfriending({ player, status }, childId) {
  const [name, preview] = [playerName(player), { action: "REMOVE_FRIEND", playerId: player.id, childId }];
  if (status === "FRIENDS")
    return { label: t`Remove ${name}`, preview, warning: t`Being friends again takes a new request.` };
  const label = status === "WAITING_FOR_ME" ? t`Say no to ${name}` : t`Stop asking ${name}`;
  return { label, warning: t`The request goes from both lists. They get no message.` };
}

/**
 * Give the props of `Careful` for a block.
 * @param {Player} player
 * @param {Player} [child] For whom a guardian blocks.
 */
export function blocking(player, child) {
  const name = playerName(player);
  const strangers = child
    ? t`${playerName(child)} and ${name} become strangers, with made-up names, in old games too. Only you can undo it.`
    : t`You and ${name} become strangers, with made-up names, in old games too.`;
  return {
    label: t`Block ${name}`,
    preview: { action: "BLOCK_PLAYER", playerId: player.id, childId: child?.id },
    warning: `${strangers} ${t`A game that has begun goes on, but there are no new ones. They get no message.`}`,
  };
}
