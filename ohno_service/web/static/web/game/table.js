// The table: tap a card, then a player.

import { t } from "../language.js";
import { Clock } from "../parts/clock.js";
import { Heading, Icon, Sign } from "../parts/frame.js";
import { canSound } from "../sound.js";
import { announce, canSpeak, speak } from "../speech.js";
import { preferences } from "../store.js";
import { classes, html, useAct, useCell, useEffect, useLayoutEffect, useState } from "../ui.js";
import { many, whoseTurn } from "../words.js";
import { useChoosing } from "./choosing.js";
import { aloud, Prompt } from "./cues.js";
import { Felt } from "./felt.js";
import { Guide } from "./guide.js";
import { Menu } from "./menu.js";
import { Plan } from "./plan.js";
import { ReactionSheet, useReactions } from "./reactions.js";
import { Hand, MySeat, Opponent, Pile, useKnownHands } from "./seats.js";
import { SeatSheet } from "./sets.js";
import { Stage } from "./stage.js";
import { History, Recap } from "./story.js";

const Tool = ({ picture, label, ...rest }) =>
  html`<button class="tool" ...${rest}><${Sign} of=${picture} /><span>${label}</span></button>`;

export function SoundSwitch() {
  const { sound } = useCell(preferences);
  return canSound && html`
    <button class="round sound" aria-label=${t`Sound`} aria-pressed=${sound} onClick=${() => preferences.change({ sound: !sound })}><${Sign} of=${sound ? "SOUND" : "SILENT"} /></button>`;
}

function TopBar({ game, openMenu }) {
  const { speech } = useCell(preferences);
  const toggle = () => {
    preferences.change({ speech: !speech });
    speak(t`I will read the game to you.`);
  };
  const title = whoseTurn(game);
  return html`
    <header class="bar">
      <a class="round" href="#/" aria-label=${t`Back`}><${Icon} name="back" /></a>
      <div class="grow"><${Heading} class="typed" title=${title} /><small><${Clock} game=${game} /></small></div>
      ${
        canSpeak &&
        html`
        <button class="round roomy" aria-label=${t`Read aloud`} aria-pressed=${speech} onClick=${toggle}><${Sign} of="SPEECH" /></button>`
      }
      <${SoundSwitch} />
      <button class="round" aria-label=${t`Game menu`} onClick=${openMenu}><${Icon} name="menu" /></button>
    </header>`;
}

/** An `outdated` game is a stored copy that cannot be played on. */
export function Table({ session, game, scene, recap, playing, canPlay: ready, sending, met, together, outdated }) {
  const [wantsPlan, setWantsPlan] = useState(false);
  const [sheet, setSheet] = useState(null);
  const [act, reactions, known] = [useAct(), useReactions(game), useKnownHands(game)];

  const me = game.seats[game.mySeat];
  const mayPlan = !game.myTurn && !outdated && me.status === "PLAYING";
  const planning = wantsPlan && mayPlan;
  const slow = game.seats.some(({ seat, bot, status }) => seat !== game.mySeat && !bot && status === "PLAYING");
  const offered = !together && mayPlan && slow && game.rules.hints && game.callerSeat !== game.mySeat;
  const choosing = useChoosing({ session, game, ready, planning, playing, sending, outdated });
  const { cue, refusedTap, picked, hint, openSeat } = choosing;
  const isCued = Boolean(ready || planning || refusedTap || outdated);
  const close = () => setSheet(null);

  useEffect(() => void (isCued && !recap && announce(cue.words, aloud(cue, together))), [cue.words, ready, recap, refusedTap]);
  useLayoutEffect(() => void (game.myTurn && setWantsPlan(false)), [game.myTurn]);

  function pick(card, event) {
    choosing.pick(card);
    if (!ready && !planning && !together) speak(many(card));
    // From a keyboard or a screen reader, the next thing to choose is a player.
    if (event.detail === 0) setTimeout(() => document.querySelector(".seat.target")?.focus());
  }

  const others = [...game.seats.slice(game.mySeat + 1), ...game.seats.slice(0, game.mySeat)];
  const showsPlan = (offered || game.plan.length > 0) && (planning || !refusedTap);
  const prompted = me.status === "PLAYING" && (isCued || !showsPlan);
  return html`
    <main class=${classes("page table", { ready, planning })} data-version=${game.version}>
      <${TopBar} game=${game} openMenu=${() => setSheet("menu")} />
      <${Felt} seats=${others.length}>
        <div class="opponents" role="group" aria-label=${t`Other players`}>
          ${others.map(
            (seat) => html`
            <${Opponent} key=${seat.seat} game=${game} seat=${seat} move=${choosing.movesAt(seat.seat)[0]} tap=${choosing.tapSeat}
              hint=${hint} reaction=${reactions[seat.seat]} known=${known[seat.seat]} />`,
          )}
        </div>
        <${Pile} count=${game.pileCount} canDraw=${choosing.canDraw} tap=${choosing.tapPile} />
        <${Stage} game=${game} scene=${scene} cue=${cue} onClick=${choosing.tapStage} />
        <${MySeat} game=${game} reaction=${reactions[game.mySeat]} tap=${choosing.tapMySeat} />
      <//>
      <div class="next">
      ${prompted && html`<${Prompt} cue=${cue} />`}
      ${me.status === "RESIGNED" && html`<p class="prompt">${t`You resigned. A bot is finishing your hand.`}</p>`}
      ${
        me.status === "AWAY" &&
        html`
        <button class="button primary" onClick=${act(() => session.change("returnToGame"))}>${t`I’m back! Take my seat from the bot`}</button>`
      }
      ${showsPlan && html`<${Plan} game=${game} session=${session} />`}
      </div>
      <${Hand} game=${game} picked=${picked} pick=${pick} usable=${choosing.isUsable} />
      <nav class="tools" aria-label=${t`Table tools`}>
        ${game.rules.hints && html`<${Tool} picture="HINT" label=${t`Hint`} disabled=${!ready} onClick=${choosing.askForHint} />`}
        <${Tool} picture="PLAN" label=${planning ? t`Done` : t`Plan`} disabled=${!mayPlan} onClick=${() => setWantsPlan(!planning)} />
        <${Tool} picture="REACT" label=${t`React`} onClick=${() => setSheet("react")} />
        <${Tool} picture="MOVES" label=${t`Moves`} onClick=${() => setSheet("history")} />
      </nav>
      ${recap && html`<${Recap} game=${game} recap=${recap} close=${() => session.dismissRecap()} />`}
      ${!recap && !sheet && html`<${Guide} game=${game} met=${met} ready=${ready} />`}
      ${
        openSeat !== null &&
        html`
        <${SeatSheet} game=${game} seat=${game.seats[openSeat]} known=${known[openSeat]} close=${choosing.closeSeat}
          cover=${choosing.movesAt(openSeat)[0]?.type === "OH_NO" && ((card) => choosing.cover(openSeat, card))} refusal=${refusedTap && cue} />`
      }
      ${sheet === "menu" && html`<${Menu} game=${game} session=${session} close=${close} />`}
      ${sheet === "react" && html`<${ReactionSheet} game=${game} close=${close} />`}
      ${sheet === "history" && html`<${History} game=${game} close=${close} />`}
    </main>`;
}
