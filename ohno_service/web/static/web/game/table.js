// The table: tap a card, then a player.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { Clock } from "../parts/clock.js";
import { Measured } from "../parts/fitting.js";
import { Heading, Icon, Sign } from "../parts/frame.js";
import { canSound } from "../sound.js";
import { announce, canSpeak, speak } from "../speech.js";
import { preferences, tell } from "../store.js";
import { classes, html, useAct, useCell, useEffect, useLayoutEffect, useRef, useState } from "../ui.js";
import { many, seatName, whoseTurn } from "../words.js";
import { hintWords } from "./events.js";
import { Guide } from "./guide.js";
import { Menu } from "./menu.js";
import { Plan, plannable } from "./plan.js";
import { ReactionSheet, useReactions } from "./reactions.js";
import { Hand, MySeat, Opponent, Pile, useKnownHands } from "./seats.js";
import { SeatSheet } from "./sets.js";
import { History, Recap, Stage } from "./story.js";

function instruction({ game, ready, planning, sending, picked, options }) {
  if (sending) return t`Sending your move…`;
  if (!ready && !planning)
    return game.callerSeat === game.mySeat ? t`Let’s see…` : t`${seatName(game, game.callerSeat)} is playing…`;
  if (options[0]?.type === "DRAW") return t`Tap the pile to draw a card`;
  if (!picked)
    return planning
      ? t`Plan ahead: tap a card, then a player`
      : game.midTurn ? t`Go again! Tap a card` : t`Your turn! Tap a card`;
  if (picked !== "OH_NO") return t`Who has ${many(picked)}? Tap a player`;
  if (options.some((move) => move.type === "OH_NO")) return t`Whose set will you cover? Tap a player`;
  return game.midTurn && !planning
    ? t`Too late for Oh NO! this turn. Tap an animal`
    : t`No set to cover yet. Tap an animal`;
}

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

export function Table({ session, game, scene, recap, playing, canPlay: ready, sending, met, together }) {
  const [chosen, setChosen] = useState(null);
  const [advice, setAdvice] = useState(null);
  const [wantsPlan, setWantsPlan] = useState(false);
  const [sheet, setSheet] = useState(null);
  const [openSeat, setOpenSeat] = useState(null);
  const picks = useRef(0);
  const [act, reactions, known] = [useAct(), useReactions(game), useKnownHands(game)];

  const me = game.seats[game.mySeat];
  const mayPlan = !game.myTurn && me.status === "PLAYING";
  const planning = wantsPlan && mayPlan;
  const slow = game.seats.some(({ seat, bot, status }) => seat !== game.mySeat && !bot && status === "PLAYING");
  const offered = !together && mayPlan && slow && game.rules.hints && game.callerSeat !== game.mySeat;
  const picked = game.hand.includes(chosen) ? chosen : null;
  const hint = ready && advice?.version === game.version ? advice.hint : null;
  const options = planning ? plannable(game) : ready ? game.legalMoves : [];
  const prompt = hint ? hintWords(game, hint.reason) : instruction({ game, ready, planning, sending, picked, options });
  const close = () => setSheet(null);

  const fits = (move, card) => (card === "OH_NO" ? move.type === "OH_NO" : move.type === "ASK" && move.card === card);
  const movesAt = (seat) => options.filter((move) => move.targetSeat === seat && fits(move, picked));
  // Round one device the others can hear, and a prompt or a hint may tell of my cards.
  const aloud = !together ? prompt : picked ? t`Tap a player` : options[0]?.type === "DRAW" || hint ? "" : prompt;

  useEffect(() => void ((ready || planning) && !recap && announce(prompt, aloud)), [prompt, ready, recap]);
  useLayoutEffect(() => void (game.myTurn && setWantsPlan(false)), [game.myTurn]);

  function pick(card, event) {
    picks.current += 1;
    setChosen(card === picked && !hint ? null : card);
    if (card !== picked) setAdvice(null);
    if (!ready && !planning && !together) speak(many(card));
    // From a keyboard or a screen reader, the next thing to choose is a player.
    if (event.detail === 0) setTimeout(() => document.querySelector(".seat.target")?.focus());
  }

  function choose(move) {
    setChosen(null);
    setOpenSeat(null);
    if (!planning) return session.play(move);
    session.editPlan((plan) => [...plan, move]).catch((error) => tell(error.userMessage));
  }

  function cover(seat, card) {
    const move = movesAt(seat).find((each) => each.card === card);
    return move ? choose(move) : tell(t`Already covered.`);
  }

  /** Where a tap could mean more than one set, the player's sets are opened to choose from. */
  function tapSeat({ seat, sets }, set) {
    const moves = movesAt(seat);
    if (!moves.length && playing) return session.hurry();
    if (picked !== "OH_NO") return moves.length ? choose(moves[0]) : setOpenSeat(seat);
    const isCovered = sets.some(({ card, covered }) => covered && card === set?.card);
    if (options.length && isCovered) return tell(t`Already covered.`);
    if (!moves.length) return setOpenSeat(seat);
    if (set?.meant || sets.length === 1) return cover(seat, (set ?? sets[0]).card);
    const isHinted = hint?.move.targetSeat === seat && (!set || set.card === hint.move.card);
    return isHinted ? choose(hint.move) : setOpenSeat(seat);
  }

  // A hint that comes late must not change the card that has been picked meanwhile.
  const askForHint = act(async () => {
    const before = picks.current;
    const answer = { version: game.version, hint: await api.gameHint({ id: game.id }, { effort: "once" }) };
    if (picks.current !== before) return;
    setAdvice(answer);
    setChosen(answer.hint.move.type === "OH_NO" ? "OH_NO" : answer.hint.move.card);
  });

  const others = [...game.seats.slice(game.mySeat + 1), ...game.seats.slice(0, game.mySeat)];
  const draw = options.find((move) => move.type === "DRAW");
  const showsPlan = offered || game.plan.length > 0;
  const prompted = me.status === "PLAYING" && (ready || planning || !showsPlan);
  return html`
    <main class=${classes("page table", { ready, planning })} data-version=${game.version}>
      <${TopBar} game=${game} openMenu=${() => setSheet("menu")} />
      <${Measured} name="felt" class="felt of-${others.length}" data-place="felt">
        <div class="opponents" role="group" aria-label=${t`Other players`}>
          ${others.map(
            (seat) => html`
            <${Opponent} key=${seat.seat} game=${game} seat=${seat} move=${movesAt(seat.seat)[0]} tap=${tapSeat}
              hinted=${hint?.move.targetSeat === seat.seat} reaction=${reactions[seat.seat]} known=${known[seat.seat]} />`,
          )}
        </div>
        <${Pile} count=${game.pileCount} draw=${draw && (() => choose(draw))} />
        <${Stage} game=${game} scene=${scene} onClick=${() => session.hurry()} />
        <${MySeat} game=${game} reaction=${reactions[game.mySeat]} />
      <//>
      <div class="next">
      ${prompted && html`<p class="prompt">${(ready || planning) && html`<span class=${picked || draw ? "" : "down"}><${Sign} of=${hint ? "HINT" : "TAP"} /></span>`} ${prompt}</p>`}
      ${me.status === "RESIGNED" && html`<p class="prompt">${t`You resigned. A bot is finishing your hand.`}</p>`}
      ${
        me.status === "AWAY" &&
        html`
        <button class="button primary" onClick=${act(() => session.change("returnToGame"))}>${t`I’m back! Take my seat from the bot`}</button>`
      }
      ${showsPlan && html`<${Plan} game=${game} session=${session} />`}
      </div>
      <${Hand} game=${game} picked=${picked} pick=${pick} usable=${(card) => !options.length || options.some((move) => fits(move, card))} />
      <nav class="tools" aria-label=${t`Table tools`}>
        ${game.rules.hints && html`<${Tool} picture="HINT" label=${t`Hint`} disabled=${!ready} onClick=${askForHint} />`}
        <${Tool} picture="PLAN" label=${planning ? t`Done` : t`Plan`} disabled=${!mayPlan} onClick=${() => setWantsPlan(!planning)} />
        <${Tool} picture="REACT" label=${t`React`} onClick=${() => setSheet("react")} />
        <${Tool} picture="MOVES" label=${t`Moves`} onClick=${() => setSheet("history")} />
      </nav>
      ${recap && html`<${Recap} game=${game} recap=${recap} close=${() => session.dismissRecap()} />`}
      ${!recap && !sheet && html`<${Guide} game=${game} met=${met} ready=${ready} />`}
      ${
        openSeat !== null &&
        html`
        <${SeatSheet} game=${game} seat=${game.seats[openSeat]} known=${known[openSeat]} close=${() => setOpenSeat(null)}
          cover=${movesAt(openSeat)[0]?.type === "OH_NO" && ((card) => cover(openSeat, card))} />`
      }
      ${sheet === "menu" && html`<${Menu} game=${game} session=${session} close=${close} />`}
      ${sheet === "react" && html`<${ReactionSheet} game=${game} close=${close} />`}
      ${sheet === "history" && html`<${History} game=${game} close=${close} />`}
    </main>`;
}
