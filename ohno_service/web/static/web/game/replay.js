// A finished game, move by move with every hand face up, and the check of its deal.

import { t } from "../language.js";
import { ACTION, GAME } from "../net/fields.js";
import { Icon, Page, Panel, Sign, Waiting } from "../parts/frame.js";
import { Avatar, Cards, Sets } from "../parts/pictures.js";
import { classes, html, useEffect, useQuery, useState } from "../ui.js";
import { cards, seatName } from "../words.js";
import { companyOf, readerOf } from "./company.js";
import { scenes, sentence } from "./events.js";
import { MovePicture } from "./picture.js";
import { check } from "./proof.js";
import { Scores, verdict } from "./result.js";

const RECORD = `query Replay($id: ID!) {
  game(id: $id) { ... ${GAME} actions ${ACTION} record { seats salt deck tieBreakDeck } }
}`;

const Proof = ({ passed, hash, promised, notedEarlier }) => html`
  <${Panel}>
    <h2><${Sign} of=${passed ? "TRUE" : "WARNING"} /> ${passed ? t`No card was changed` : t`This game does not check out`}</h2>
    <p>${
      passed
        ? t`This browser dealt the deck again. It matches the seal that was made at the deal, and gives every card that you saw.`
        : t`The deck that the server shows does not match its seal, or does not give the cards that you saw.`
    }</p>
    <details>
      <summary>${t`See the seal`}</summary>
      <small>${notedEarlier ? t`As this device noted it during the game` : t`As the server gives it now: this device did not see the game`}</small>
      <code>${promised}</code>
      <small>${t`SHA-256 of the salt and both decks, worked out here`}</small>
      <code>${hash}</code>
      <small>${t`This does not show that the shuffle itself was fair.`}</small>
    </details>
  <//>`;

function Player({ game, frames }) {
  const [at, setAt] = useState(0);
  const [running, setRunning] = useState(false);
  const last = frames.length - 1;
  const step = (to) => setAt(Math.max(0, Math.min(last, to)));
  useEffect(() => {
    if (at === last) setRunning(false);
    const timer = running && setTimeout(() => step(at + 1), 1800);
    return () => clearTimeout(timer);
  }, [running, at]);
  const toggle = () => {
    if (at === last) setAt(0);
    setRunning(!running);
  };
  const { action, table, hands } = frames[at];
  return html`
    <div class="row">
      <button class="round" data-repeats aria-label=${t`Previous move`} onClick=${() => step(at - 1)}><${Icon} name="back" /></button>
      <button class="button primary" onClick=${toggle}>${running ? t`Pause` : t`Watch`}</button>
      <button class="round" data-repeats aria-label=${t`Next move`} onClick=${() => step(at + 1)}><${Icon} name="next" /></button>
    </div>
    <input type="range" aria-label=${t`Move`} min="0" max=${last} value=${at} onInput=${(event) => step(Number(event.target.value))} />
    <div class="felt open">
      <p class="stage" aria-live="polite">
        <small>${t`Move ${at} of ${last} · ${cards(table.pileCount)} in the pile`}</small>
        ${at > 0 && html`<${MovePicture} game=${table} events=${action.events} />`}
        <span class="caption">${at ? scenes(table, action).map(sentence).join(" ") : t`The cards are dealt.`}</span>
      </p>
      ${table.seats.map(
        (seat) => html`
        <div class=${classes("open-hand", { calling: at > 0 && action.seat === seat.seat })}>
          <div class="person"><${Avatar} of=${seat} /><b class="grow">${seatName(table, seat.seat)}</b><${Sets} sets=${seat.sets} /></div>
          <${Cards} cards=${hands[seat.seat]} />
        </div>`,
      )}
    </div>
    ${at === last && game.result && html`<${Panel} title=${verdict(game)}><${Scores} game=${game} reactions=${{}} /><//>`}`;
}

export function Replay({ id }) {
  const { data, error } = useQuery(RECORD, { id }, { as: readerOf(id) });
  const [proof, setProof] = useState(null);
  // Round one device, everyone watches together, so nobody is "you".
  const game = data && (companyOf(id).length > 1 ? { ...data.game, mySeat: null } : data.game);
  useEffect(() => void (game && check(game).then(setProof)), [data]);
  return html`
    <${Page} title=${t`Replay`} back="games/${id}">
      ${proof ? html`<${Player} game=${game} frames=${proof.frames} /><${Proof} ...${proof} />` : html`<${Waiting} error=${error} />`}
    <//>`;
}
