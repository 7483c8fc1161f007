// The things on the table: the other players, the pile, my sets and my hand.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { Fitted } from "../parts/fitting.js";
import { Sign } from "../parts/frame.js";
import { Avatar, Card } from "../parts/pictures.js";
import { preferences } from "../store.js";
import { classes, html, useCell, useEffect, useState } from "../ui.js";
import { cardCount, cards, grouped, many, one, points, seatName } from "../words.js";
import { Bubble } from "./reactions.js";
import { Spread, tappedSet } from "./sets.js";

const KNOWN = "query Known($id: ID!) { game(id: $id) { version knownHands { seat holds } } }";
const MOST_FANNED = 9;
const ABSENCES = { AWAY: t`Away`, RESIGNED: t`Resigned` };

/** The memory aid, by seat. It shows nothing rather than what was true a move ago. */
export function useKnownHands(game) {
  const wanted = useCell(preferences).memoryAid && game.rules.hints;
  const [known, setKnown] = useState(null);
  useEffect(() => {
    if (wanted)
      ohno.query(KNOWN, { id: game.id }, { effort: "once" }).then(
        (data) => setKnown(data.game),
        () => setKnown(null),
      );
  }, [wanted, game.version]);
  if (!wanted || known?.version !== game.version) return {};
  return Object.fromEntries(known.knownHands.map(({ seat, holds }) => [seat, holds]));
}

const Points = ({ seat }) =>
  html`<span class="count" role="img" aria-label=${points(seat.points)}><${Sign} of="POINT" /><b key=${seat.points}>${seat.points}</b></span>`;

function Backs({ count }) {
  const shown = Math.min(count, MOST_FANNED);
  const turn = (index) => ({ rotate: `${(index - (shown - 1) / 2) * Math.min(14, 64 / shown)}deg` });
  return html`
    <span class="backs" role="img" aria-label=${t`${cards(count)} in hand`}>
      ${Array.from({ length: shown }, (_, index) => html`<span style=${turn(index)}><${Card} /></span>`)}
      <b class="badge">${count}</b>
    </span>`;
}

/** One card for each kind, with those that I could ask for first, since a narrow seat shows only a few. */
function Known({ known, hand }) {
  const kinds = grouped(known).sort(([a], [b]) => hand.includes(b) - hand.includes(a));
  return html`
    <span class="known" role="img" aria-label="${t`Holds`} ${kinds.map(([card, count]) => cardCount(count, card)).join(", ")}">
      ${kinds.map(([card]) => html`<${Card} key=${card} card=${card} />`)}
    </span>`;
}

/** `move` is what a tap would play. With a `hint`, only its seat glows, though the others can still be tapped. */
export function Opponent({ game, seat, move, tap, hint, reaction, known }) {
  const name = seatName(game, seat.seat);
  const purpose = move && (move.type === "ASK" ? t`Ask ${name} for ${many(move.card)}` : t`Cover one of ${name}’s sets`);
  const hinted = hint?.move.targetSeat === seat.seat;
  const target = move && (hinted || !hint);
  return html`
    <button style=${{ "--sets": seat.sets.length }} class=${classes("seat", { target, hinted, calling: game.callerSeat === seat.seat })} onClick=${(event) => tap(seat, tappedSet(event))}>
      ${purpose && html`<span class="unseen">${purpose}. ${hinted && t`Hint`}</span>`}
      <span class="who">
        <span class="portrait" data-place=${seat.seat}>
          <${Avatar} of=${seat} /><${Backs} count=${seat.handCount} /><${Bubble} reaction=${reaction} />
          ${known?.length > 0 && html`<${Known} known=${known} hand=${game.hand} />`}
          ${hinted && html`<${Sign} of="HINT" />`}
        </span>
        <span class="plate"><b class="name">${name}</b><${Points} seat=${seat} /></span>
        ${ABSENCES[seat.status] && html`<small>${ABSENCES[seat.status]}</small>`}
      </span>
      <${Spread} seat=${seat} hinted=${hinted && hint.move.type === "OH_NO" && hint.move.card} />
    </button>`;
}

export function Pile({ count, canDraw, tap }) {
  const picture = html`<${Card}><span class="badge">${count}</span><//>`;
  const label = t`${cards(count)} in the pile`;
  return canDraw
    ? html`<button class="pile target" data-place="pile" aria-label=${t`Draw one of ${label}`} onClick=${tap}>${picture}</button>`
    : html`<div class="pile" data-place="pile" role="img" aria-label=${label} onClick=${tap}>${picture}</div>`;
}

export function MySeat({ game, reaction, tap }) {
  const seat = game.seats[game.mySeat];
  return html`
    <div class=${classes("mine", { calling: game.callerSeat === seat.seat })} role="group" aria-label=${t`Your sets`} onClick=${tap}>
      <span class="portrait"><${Avatar} of=${seat} /><${Bubble} reaction=${reaction} /></span>
      <${Points} seat=${seat} />
      <${Spread} seat=${seat} />
      ${!seat.sets.length && html`<small>${t`Four of a kind make a set`}</small>`}
    </div>`;
}

export function Hand({ game, picked, pick, usable }) {
  const kinds = grouped(game.hand);
  return html`
    <${Fitted} class="hand" count=${kinds.length} data-place=${game.mySeat} role="group" aria-label=${t`Your cards`}>
      ${kinds.map(
        ([card, count]) => html`
        <button key=${card} class=${classes(`held copies-${count}`, { idle: !usable(card) })} aria-label=${cardCount(count, card)}
          aria-pressed=${card === picked} onClick=${(event) => pick(card, event)}>
          <${Card} card=${card}>
            ${card !== "OH_NO" && html`<span class="label">${one(card)}</span>`}
            ${card !== "OH_NO" && html`<span class="pips">${[1, 2, 3, 4].map((n) => html`<i class=${n <= count ? "on" : ""} />`)}</span>`}
            ${count > 1 && html`<span key=${count} class="badge">${count}</span>`}
          <//>
        </button>`,
      )}
    <//>`;
}
