// Befriending, reporting or blocking another player at the table.

import { t } from "../language.js";
import { api, profiles } from "../net/client.js";
import { useBirthYear } from "../parts/birth-year.js";
import { Choice } from "../parts/controls.js";
import { Careful, Sheet } from "../parts/frame.js";
import { blocking } from "../parts/parting.js";
import { tell } from "../store.js";
import { html, useAct, useQuery, useState } from "../ui.js";
import { playerName } from "../words.js";

/** @import { Game, Player } from "../sdk/index.js" */

const BLOCKS =
  "query Blocked($blocksAfter: String) { blocks(first: 200, after: $blocksAfter) { pageInfo { hasNextPage endCursor } nodes { id } } }";
// Only the service knows who is a child's guardian, so it is asked what a block would come to.
const MAY_BLOCK = "query MayBlock($id: ID) { consequences(action: BLOCK_PLAYER, playerId: $id) { text } }";
const NEVER_BLOCKED = ["THAT_IS_YOUR_CHILD", "THAT_IS_YOUR_PARENT", "NOT_FOR_PUPILS"];
const REASONS = [
  ["BAD_NAME", t`A bad name`],
  ["HARASSMENT", t`Harassment`],
  ["CHEATING", t`Cheating`],
  ["CHILD_SAFETY", t`A child’s safety`],
  ["OTHER", t`Something else`],
];

/** @type {Record<string, string>} */
const ASKED = { WAITING_FOR_MY_PARENT: t`Now ask your grown-up to say yes.`, FRIENDS: t`You are friends.` };

/** A pupil has no friends, and a young guest has no parent who could approve one. */
export function mayBefriend() {
  const { isPupil, isChild, isMinor } = profiles.current() ?? {};
  return !isPupil && (isChild || !isMinor);
}

/** @param {{ game: Game, player: Player, close: () => void }} props */
export function PlayerSheet({ game, player, close }) {
  const [reason, setReason] = useState("BAD_NAME");
  const [act, birthYear] = [useAct(), useBirthYear()];
  /** @type {{ id: string }[]} */
  const blocks = /** @type {any} */ (useQuery(BLOCKS, {}, { live: true })).data?.blocks.nodes ?? [];
  const isBlocked = blocks.some(({ id }) => id === player.id);
  const mayBlock = !NEVER_BLOCKED.includes(/** @type {any} */ (useQuery(MAY_BLOCK, { id: player.id })).error?.reason);
  /** @type {(operation: "addFriend" | "reportPlayer" | "blockPlayer", args: any, done: string) => () => unknown} */
  const send = (operation, args, done) =>
    act(() =>
      api[operation]({ playerId: player.id, ...args }).then(
        (/** @type {any} */ answer) => {
          close();
          tell(ASKED[answer?.status] ?? done);
        },
        birthYear.orAsk(send(operation, args, done)),
      ),
    );
  const report = { reason, gameId: game.id };
  return html`
    <${Sheet} title=${playerName(player)} close=${close}>
      ${!isBlocked && mayBefriend() && html`<button class="button primary" onClick=${send("addFriend", {}, t`Friend request sent.`)}>${t`Add as a friend`}</button>`}
      <${Choice} label=${t`Is something wrong?`} kind="wrapped" options=${REASONS} value=${reason} set=${setReason} />
      <button class="button" onClick=${send("reportPlayer", report, t`Reported. Thank you.`)}>${t`Report`}</button>
      ${
        isBlocked
          ? html`<p class="centre">${t`Blocked.`}</p>`
          : mayBlock && html`<${Careful} ...${blocking(player)} action=${send("blockPlayer", {}, t`Blocked.`)} />`
      }
      ${birthYear.sheet}
    <//>`;
}
