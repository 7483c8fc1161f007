// What is seldom needed at a table: nudging, giving time, muting, resigning, and dealing with a player.

import { t } from "../language.js";
import { api, profiles } from "../net/client.js";
import { Choice, Switch } from "../parts/controls.js";
import { Careful, Sheet } from "../parts/frame.js";
import { Person } from "../parts/pictures.js";
import { TablePreferences } from "../parts/preferences.js";
import { tell } from "../store.js";
import { html, useAct, useQuery, useState } from "../ui.js";
import { playerName, seatName } from "../words.js";

const REASONS = [
  ["BAD_NAME", t`A bad name`],
  ["HARASSMENT", t`Harassment`],
  ["CHEATING", t`Cheating`],
  ["CHILD_SAFETY", t`A child’s safety`],
  ["OTHER", t`Something else`],
];

const ASKED = { WAITING_FOR_MY_PARENT: t`Now ask your grown-up to say yes.`, FRIENDS: t`You are friends.` };

function PlayerSheet({ game, player, close }) {
  const [reason, setReason] = useState("BAD_NAME");
  const act = useAct(close);
  const send = (operation, args, done) =>
    act(async () => {
      const answer = await api[operation]({ playerId: player.id, ...args });
      tell(ASKED[answer?.status] ?? done);
    });
  const report = { reason, gameId: game.id };
  return html`
    <${Sheet} title=${playerName(player)} close=${close}>
      ${!profiles.current()?.isPupil && html`<button class="button primary" onClick=${send("addFriend", {}, t`Friend request sent.`)}>${t`Add as a friend`}</button>`}
      <${Choice} label=${t`Is something wrong?`} kind="wrapped" options=${REASONS} value=${reason} set=${setReason} />
      <button class="button" onClick=${send("reportPlayer", report, t`Reported. Thank you.`)}>${t`Report`}</button>
      <${Careful} label=${t`Block`} warning=${t`You will not meet in new games, or see their reactions. They are not told.`}
        action=${send("blockPlayer", {}, t`Blocked.`)} />
    <//>`;
}

function afterResigning(game) {
  const left = game.seats.filter(({ seat, status }) => seat !== game.mySeat && status !== "RESIGNED");
  if (!left.some(({ bot }) => !bot)) return t`The game ends, and you cannot come back to it.`;
  if (left.length === 1) return t`The game ends, and ${seatName(game, left[0].seat)} wins.`;
  return t`A bot finishes your hand, and you cannot win or come back. The others play on.`;
}

export function Menu({ game, session, close }) {
  const [player, setPlayer] = useState(null);
  const [act, actAndClose] = [useAct(), useAct(close)];
  const blocked = useQuery("query Blocked { blocks(first: 200) { nodes { id } } }").data?.blocks.nodes;
  if (player) return html`<${PlayerSheet} game=${game} player=${player} close=${close} />`;
  const people = game.seats.filter((seat) => seat.player?.displayName && seat.seat !== game.mySeat);
  const inPlay = game.status === "ACTIVE" && game.seats[game.mySeat].status !== "RESIGNED";
  const waitingFor = inPlay && people.find(({ seat, status }) => seat === game.callerSeat && status === "PLAYING");
  const caller = waitingFor && seatName(game, game.callerSeat);
  const nudge = () => api.nudge({ gameId: game.id }).then(() => tell(t`${caller} has been nudged.`));
  const giveTime = () => session.change("giveTime").then(() => tell(t`${caller} has more time.`));
  return html`
    <${Sheet} title=${t`This game`} close=${close}>
      ${caller && blocked?.every(({ id }) => id !== waitingFor.player.id) && html`<button class="button" onClick=${actAndClose(nudge)}>${t`Nudge ${caller}`}</button>`}
      ${caller && game.deadline && html`<button class="button" onClick=${actAndClose(giveTime)}>${t`Give ${caller} more time`}</button>`}
      <${TablePreferences} />
      ${game.commitment && html`<${Switch} label=${t`Mute reactions, cheers and nudges`} on=${game.muted} set=${act((muted) => session.change("setMuted", { muted }))} />`}
      ${
        people.length > 0 &&
        html`
        <ul class="list">
          ${people.map(
            ({ player: each }) => html`
            <${Person} of=${each}><button class="button slim" onClick=${() => setPlayer(each)}>${profiles.current()?.isPupil ? t`Report` : t`Befriend or report`}</button><//>`,
          )}
        </ul>`
      }
      <a class="button" href="#/how-to-play/${game.id}">${t`How to play`}</a>
      ${
        inPlay &&
        html`
        <${Careful} label=${t`Resign`} warning=${afterResigning(game)} action=${actAndClose(() => session.change("resign"))} />`
      }
    <//>`;
}
