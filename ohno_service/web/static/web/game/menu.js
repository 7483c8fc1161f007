// What is seldom needed at a table: nudging, giving time, muting, resigning, and dealing with a player.

import { t } from "../language.js";
import { api, profiles } from "../net/client.js";
import { Switch } from "../parts/controls.js";
import { Sheet } from "../parts/frame.js";
import { Person } from "../parts/pictures.js";
import { TablePreferences } from "../parts/preferences.js";
import { tell } from "../store.js";
import { html, useAct, useQuery, useState } from "../ui.js";
import { seatName } from "../words.js";
import { mayBefriend, PlayerSheet } from "./player-sheet.js";
import { Resign } from "./resigning.js";

const HowToPlay = ({ game }) => html`<a class="button" href="#/how-to-play/${game.id}">${t`How to play`}</a>`;

export const Menu = (props) => html`<${profiles.get().loan ? BorrowedMenu : OwnMenu} ...${props} />`;

const BorrowedMenu = ({ game, close }) => html`
  <${Sheet} title=${t`This game`} close=${close}>
    <${TablePreferences} />
    <${HowToPlay} game=${game} />
    <small>${t`To do more than play, such as to resign, first switch to your own profile on Home.`}</small>
  <//>`;

function OwnMenu({ game, session, close }) {
  const [player, setPlayer] = useState(null);
  const [act, actAndClose] = [useAct(), useAct(close)];
  const blocked = useQuery("query Blocked($blocksAfter: String) { blocks(first: 200, after: $blocksAfter) { pageInfo { hasNextPage endCursor } nodes { id } } }").data?.blocks.nodes;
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
            <${Person} of=${each}><button class="button slim" onClick=${() => setPlayer(each)}>${mayBefriend() ? t`Befriend or report` : t`Report`}</button><//>`,
          )}
        </ul>`
      }
      <${HowToPlay} game=${game} />
      ${inPlay && html`<${Resign} game=${game} resign=${actAndClose(() => session.change("resign"))} />`}
    <//>`;
}
