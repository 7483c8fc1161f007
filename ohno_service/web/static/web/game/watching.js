// Watching a game: the table with every hand face down, the recap, and the cheers that I can send.

import { t } from "../language.js";
import { api, ohno } from "../net/client.js";
import { Clock } from "../parts/clock.js";
import { Heading, Icon, Page, Panel, Sign, Waiting } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { cell, tell } from "../store.js";
import { html, useAct, useCell, useEffect, useLayoutEffect, useMemo, useState } from "../ui.js";
import { EMOTES, whoseTurn } from "../words.js";
import { scenes } from "./events.js";
import { Felt } from "./felt.js";
import { Narrator } from "./narrator.js";
import { Scores, verdict, whyEnded } from "./result.js";
import { Opponent, Pile } from "./seats.js";
import { SeatSheet } from "./sets.js";
import { Stage } from "./stage.js";
import { Recap } from "./story.js";
import { SoundSwitch } from "./table.js";

/** @import { Action, Emote, Watch, WatchedGame } from "../sdk/index.js" */

/** @typedef {WatchedGame & { mySeat: null }} Onlooked A game as the table's parts take it, with nobody as "you". */

const NOTHING_OF_MINE = { cardsGained: [], cardsLost: [], setsLaid: [], setsCovered: [], dropped: [] };
const NO_MESSAGES = { said: [], nudges: [], cheers: [] };

/** @type {(game: WatchedGame) => Onlooked} */
export const onlooked = (game) => ({ ...game, mySeat: null });

/** @param {string} id */
function open(id) {
  const state = cell({ game: null, recap: null, scene: null, error: null });
  const show = (/** @type {object} */ changes) => state.set({ ...state.get(), ...changes });
  const narrator = new Narrator(show);
  const watch = ohno.watchGame(id, { onAction: (action, before) => narrator.tell(action, onlooked(before)) });
  watch.subscribe(({ game, recap, error }) => {
    narrator.showing = null;
    const last = game && recap && scenes(onlooked(game), recap.at(-1)).at(-1);
    show({ game: game && onlooked(game), recap, error, ...(last && { scene: last }) });
  });
  return { state, watch, narrator };
}

/** @param {{ watch: Watch }} props */
function Cheering({ watch }) {
  const act = useAct();
  const cheer = (/** @type {string} */ emote, /** @type {string} */ words) =>
    act(() => watch.cheer(/** @type {Emote} */ (emote)).then(() => tell(t`You cheered: ${words}`)));
  const buttons = Object.entries(EMOTES).map(
    ([emote, words]) => html`
    <button aria-label=${words} onClick=${cheer(emote, words)}><${Sign} of="emotes/${emote}" /></button>`,
  );
  return html`<div class="cheering" role="group" aria-label=${t`Cheer`}>${buttons}</div>`;
}

/** @param {{ game: Onlooked, scene: object | null, hurry: () => void, children: unknown }} props */
function WatchedTable({ game, scene, hurry, children }) {
  const [openSeat, setOpenSeat] = useState(null);
  const tap = (/** @type {{ seat: number }} */ { seat }) => setOpenSeat(seat);
  return html`
    <main class="page table watching" data-version=${game.version}>
      <header class="bar">
        <a class="round" href="#/" aria-label=${t`Back`}><${Icon} name="back" /></a>
        <div class="grow"><${Heading} class="typed" title=${whoseTurn(game)} /><small><${Clock} game=${game} /></small></div>
        <span class="said" role="img" aria-label=${t`You are watching`}><${Sign} of="EYE" /></span>
        <${SoundSwitch} />
      </header>
      <${Felt} seats=${game.seats.length}>
        <div class="opponents" role="group" aria-label=${t`Players`}>
          ${game.seats.map((seat) => html`<${Opponent} key=${seat.seat} game=${game} seat=${seat} tap=${tap} />`)}
        </div>
        <${Pile} count=${game.pileCount} />
        <${Stage} game=${game} scene=${scene} onClick=${hurry} />
      <//>
      ${children}
      ${openSeat !== null && html`<${SeatSheet} game=${game} seat=${game.seats[openSeat]} close=${() => setOpenSeat(null)} />`}
    </main>`;
}

/** @param {{ game: Onlooked, children: unknown }} props */
const Ending = ({ game, children }) => html`
  <${Page} title=${t`Game over`} kind="result">
    <div class="podium">
      <span class="crown" aria-hidden="true"><${Sign} of=${game.result ? "CROWN" : "ASLEEP"} /></span>
      ${game.result && html`<${Avatar} of=${game.seats[game.result.winnerSeat]} size="huge" />`}
      <h2>${verdict(game)}</h2>
      <p>${whyEnded(/** @type {any} */ (game))}</p>
    </div>
    ${game.result && html`<${Panel}><${Scores} game=${game} reactions=${{}} /><//><${Panel} title=${t`Cheer`}>${children}<//>`}
  <//>`;

/** @param {{ id: string }} props */
export function Watching({ id }) {
  /** @type {ReturnType<typeof open>} */
  const { state, watch, narrator } = useMemo(() => open(id), [id]);
  /** @type {{ game: Onlooked | null, recap: Action[] | null, scene: object | null, error: { code: string } | null }} */
  const { game, recap, scene, error } = useCell(state);
  useLayoutEffect(
    () => () => {
      narrator.showing = null;
      watch.close();
    },
    [watch],
  );
  const isOver = Boolean(game && !recap && game.status !== "ACTIVE");
  const { inbox } = useCell(ohno.home);
  const told = inbox.find(
    (/** @type {any} */ each) => each.kind === "CHILD_GAME_OVER" && each.gameId === id && !each.read,
  );
  useEffect(
    () => void (isOver && told && api.markNotificationsRead({ ids: [told.id] }).catch(() => {})),
    [isOver, told?.id],
  );

  const problem = error?.code === "NOT_FOUND" ? { userMessage: t`You cannot watch this game.` } : error;
  if (!game || game.status === "WAITING")
    return html`<${Page} title=${t`Game`}><${Waiting} error=${game ? { userMessage: t`This game has not begun.` } : problem} /><//>`;
  const cheering = html`<${Cheering} watch=${watch} />`;
  const missed = { ...NOTHING_OF_MINE, ...NO_MESSAGES, actions: recap };
  const sheet = recap && html`<${Recap} game=${game} recap=${missed} close=${() => watch.dismissRecap()} />`;
  if (game.status === "ACTIVE")
    return html`<${WatchedTable} game=${game} scene=${scene} hurry=${() => narrator.hurry()}>${cheering}${sheet}<//>`;
  return recap ? html`<${Page} title=${t`Game`}>${sheet}<//>` : html`<${Ending} game=${game}>${cheering}<//>`;
}
