// The things on the table: the other players, the pile, my sets and my hand.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { Emoji } from "../parts/frame.js";
import { Avatar, Card, Cards, Sets } from "../parts/pictures.js";
import { preferences } from "../store.js";
import { classes, html, useCell, useEffect, useState } from "../ui.js";
import { cardCount, cards, grouped, many, one, seatName } from "../words.js";
import { Bubble } from "./reactions.js";

const KNOWN = "query Known($id: ID!) { game(id: $id) { version knownHands { seat holds } } }";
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
  html`<span class="count"><${Emoji} of="⭐" />${seat.points}<span class="unseen"> ${seat.points === 1 ? t`point` : t`points`}</span></span>`;

export function Opponent({ game, seat, move, choose, hinted, reaction, known }) {
  const name = seatName(game, seat.seat);
  const purpose =
    move && (move.type === "ASK" ? t`Ask ${name} for ${many(move.card)}` : t`Cover ${name}’s ${many(move.card)}`);
  return html`
    <button class=${classes("seat", { target: move, hinted, calling: game.callerSeat === seat.seat })}
      aria-disabled=${!move} onClick=${({ target }) => choose(move, target.closest(".set")?.dataset.card)}>
      ${purpose && html`<span class="unseen">${purpose}. </span>`}
      <span class="portrait" data-place=${seat.seat}><${Avatar} of=${seat} /><${Bubble} reaction=${reaction} /></span>
      <b class="name">${name}</b>
      <span class="counts">
        <span class="count"><i class="tiny-card" />${seat.handCount}<span class="unseen"> ${t`in hand,`} </span></span>
        <${Points} seat=${seat} />
      </span>
      ${ABSENCES[seat.status] && html`<small>${ABSENCES[seat.status]}</small>`}
      <${Sets} sets=${seat.sets} />
      ${known?.length > 0 && html`<span class="known"><small class="roomy">${t`Holds`}</small><${Cards} cards=${known} /></span>`}
    </button>`;
}

export function Pile({ count, draw }) {
  const picture = html`<${Card}><span class="badge">${count}</span><//>`;
  const label = t`${cards(count)} in the pile`;
  return draw
    ? html`<button class="pile target" data-place="pile" aria-label=${t`Draw one of ${label}`} onClick=${draw}>${picture}</button>`
    : html`<div class="pile" data-place="pile" role="img" aria-label=${label}>${picture}</div>`;
}

export function MySeat({ game, reaction }) {
  const seat = game.seats[game.mySeat];
  return html`
    <div class=${classes("mine", { calling: game.callerSeat === seat.seat })} role="group" aria-label=${t`Your sets`}>
      <span class="portrait"><${Avatar} of=${seat} /><${Bubble} reaction=${reaction} /></span>
      <${Points} seat=${seat} />
      ${seat.sets.length ? html`<${Sets} sets=${seat.sets} />` : html`<small>${t`Four of a kind make a set`}</small>`}
    </div>`;
}

export function Hand({ game, picked, pick, usable }) {
  const kinds = grouped(game.hand);
  return html`
    <div class=${classes("hand", { crowded: kinds.length > 8 })} data-place=${game.mySeat} role="group" aria-label=${t`Your cards`}>
      ${kinds.map(
        ([card, count]) => html`
        <button key=${card} class=${classes(`held copies-${count}`, { idle: !usable(card) })} aria-label=${cardCount(count, card)}
          aria-pressed=${card === picked} onClick=${(event) => pick(card, event)}>
          <${Card} card=${card}>
            <span class="label">${card === "OH_NO" ? "Oh NO!" : one(card)}</span>
            ${card !== "OH_NO" && html`<span class="pips">${[1, 2, 3, 4].map((n) => html`<i class=${n <= count ? "on" : ""} />`)}</span>`}
            ${count > 1 && html`<span key=${count} class="badge">${count}</span>`}
          <//>
        </button>`,
      )}
    </div>`;
}
