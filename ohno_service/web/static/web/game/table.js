// The table: tap a card, then a player.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { Clock } from "../parts/clock.js";
import { Emoji, Heading, Icon } from "../parts/frame.js";
import { announce, canSpeak, speak } from "../speech.js";
import { preferences, tell } from "../store.js";
import { classes, html, useAct, useCell, useEffect, useLayoutEffect, useState } from "../ui.js";
import { many, seatName, whoseTurn } from "../words.js";
import { hintWords } from "./events.js";
import { Guide } from "./guide.js";
import { Menu } from "./menu.js";
import { Plan, plannable } from "./plan.js";
import { ReactionSheet, useReactions } from "./reactions.js";
import { Hand, MySeat, Opponent, Pile, useKnownHands } from "./seats.js";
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
  html`<button class="tool" ...${rest}><${Emoji} of=${picture} />${label}</button>`;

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
      <div class="grow"><${Heading} title=${title} /><small><${Clock} game=${game} /></small></div>
      ${
        canSpeak &&
        html`
        <button class="round" aria-label=${t`Read aloud`} aria-pressed=${speech} onClick=${toggle}><${Emoji} of=${speech ? "🔊" : "🔈"} /></button>`
      }
      <button class="round" aria-label=${t`Game menu`} onClick=${openMenu}><${Icon} name="menu" /></button>
    </header>`;
}

export function Table({ session, game, scene, recap, playing, canPlay: ready, sending, met, together }) {
  const [chosen, setChosen] = useState(null);
  const [advice, setAdvice] = useState(null);
  const [wantsPlan, setWantsPlan] = useState(false);
  const [sheet, setSheet] = useState(null);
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

  // Any of a player's sets is worth the same, so a tap on the player is enough to cover one. A tap on a set covers that one.
  const fits = (move, card) => (card === "OH_NO" ? move.type === "OH_NO" : move.type === "ASK" && move.card === card);
  const moveAt = (seat) => [hint?.move, ...options].find((move) => move?.targetSeat === seat && fits(move, picked));

  useEffect(() => void ((ready || planning) && !recap && announce(prompt)), [prompt, ready, recap]);
  useLayoutEffect(() => void (game.myTurn && setWantsPlan(false)), [game.myTurn]);

  function pick(card, event) {
    setChosen(card === picked ? null : card);
    if (card !== picked) setAdvice(null);
    if (!ready && !planning) speak(many(card));
    // From a keyboard or a screen reader, the next thing to choose is a player.
    if (event.detail === 0) setTimeout(() => document.querySelector(".seat.target")?.focus());
  }

  function choose(offer, tappedSet) {
    if (!offer) return playing ? session.hurry() : announce(prompt);
    const onThatSet = ({ type, targetSeat, card }) => type === "OH_NO" && targetSeat === offer.targetSeat && card === tappedSet;
    const move = (offer.type === "OH_NO" && options.find(onThatSet)) || offer;
    setChosen(null);
    if (!planning) return session.play(move);
    session.editPlan((plan) => [...plan, move]).catch((error) => tell(error.userMessage));
  }

  const askForHint = act(async () => {
    const answer = { version: game.version, hint: await api.gameHint({ id: game.id }, { effort: "once" }) };
    setAdvice(answer);
    setChosen(answer.hint.move.type === "OH_NO" ? "OH_NO" : answer.hint.move.card);
  });

  const others = [...game.seats.slice(game.mySeat + 1), ...game.seats.slice(0, game.mySeat)];
  const draw = options.find((move) => move.type === "DRAW");
  return html`
    <main class=${classes("page table", { ready, planning })} data-version=${game.version}>
      <${TopBar} game=${game} openMenu=${() => setSheet("menu")} />
      <div class="felt">
        <div class="opponents of-${others.length}" role="group" aria-label=${t`Other players`}>
          ${others.map(
            (seat) => html`
            <${Opponent} key=${seat.seat} game=${game} seat=${seat} move=${moveAt(seat.seat)} choose=${choose}
              hinted=${hint?.move.targetSeat === seat.seat} reaction=${reactions[seat.seat]} known=${known[seat.seat]} />`,
          )}
        </div>
        <div class="middle">
          <${Pile} count=${game.pileCount} draw=${draw && (() => choose(draw))} />
          <${Stage} game=${game} scene=${scene} onClick=${() => session.hurry()} />
        </div>
        <${MySeat} game=${game} reaction=${reactions[game.mySeat]} />
      </div>
      ${me.status === "PLAYING" && html`<p class="prompt">${(ready || planning) && html`<${Emoji} of=${hint ? "💡" : picked || draw ? "👆" : "👇"} />`} ${prompt}</p>`}
      ${me.status === "RESIGNED" && html`<p class="prompt">${t`You resigned. A bot is finishing your hand.`}</p>`}
      ${
        me.status === "AWAY" &&
        html`
        <button class="button primary" onClick=${act(() => session.change("returnToGame"))}>${t`I’m back! Take my seat from the bot`}</button>`
      }
      <${Hand} game=${game} picked=${picked} pick=${pick} usable=${(card) => !options.length || options.some((move) => fits(move, card))} />
      <${Plan} game=${game} session=${session} offered=${offered} />
      <nav class="tools" aria-label=${t`Table tools`}>
        ${game.rules.hints && html`<${Tool} picture="💡" label=${t`Hint`} disabled=${!ready} onClick=${askForHint} />`}
        <${Tool} picture="📝" label=${planning ? t`Done` : t`Plan`} disabled=${!mayPlan} onClick=${() => setWantsPlan(!planning)} />
        <${Tool} picture="😄" label=${t`React`} onClick=${() => setSheet("react")} />
        <${Tool} picture="📜" label=${t`Moves`} onClick=${() => setSheet("history")} />
      </nav>
      ${recap && html`<${Recap} game=${game} recap=${recap} close=${() => session.dismissRecap()} />`}
      ${!recap && !sheet && html`<${Guide} game=${game} met=${met} ready=${ready} />`}
      ${sheet === "menu" && html`<${Menu} game=${game} session=${session} close=${close} />`}
      ${sheet === "react" && html`<${ReactionSheet} game=${game} close=${close} />`}
      ${sheet === "history" && html`<${History} game=${game} close=${close} />`}
    </main>`;
}
