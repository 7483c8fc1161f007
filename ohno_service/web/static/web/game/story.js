// Telling what happened: on the table as it happens, in a recap, and in the list of all moves.

import { t } from "../language.js";
import { ACTION } from "../net/fields.js";
import { Icon, Sheet, Sign, Waiting } from "../parts/frame.js";
import { Cards, Person } from "../parts/pictures.js";
import { sound } from "../sound.js";
import { speak } from "../speech.js";
import { html, useEffect, useLayoutEffect, useQuery, useRef, useState } from "../ui.js";
import { EMOTES, nudgeWords, seatName } from "../words.js";
import { cheerWords } from "./cheers.js";
import { scenes, sentence, spoken } from "./events.js";
import { MovePicture } from "./picture.js";
import { Stage } from "./stage.js";

const HISTORY = `query History($id: ID!) { game(id: $id) { actions ${ACTION} } }`;
const SCENE_MS = 1400;
const PLAYED_BY = { PLAN: t`Played from a plan`, TIMEOUT: t`Played when time ran out` };

/** Plays the moves through, scene by scene. */
function Film({ game, actions, done }) {
  const told = actions.flatMap((action) => scenes(game, action));
  const [at, setAt] = useState(0);
  const next = () => (at + 1 < told.length ? setAt(at + 1) : done());
  useEffect(() => {
    let showing = true;
    if (told[at].moment) sound(told[at].moment, told[at].cards.length);
    Promise.all([speak(spoken(told[at])), new Promise((done) => setTimeout(done, SCENE_MS))]).then(() => showing && next());
    return () => (showing = false);
  }, [at]);
  return html`<div class="felt film"><${Stage} game=${game} scene=${told[at]} onClick=${next} /></div>`;
}

function Moves({ game, actions, fromEnd }) {
  const list = useRef();
  // The sheet opens after this, and has no size until then.
  useLayoutEffect(() => void (fromEnd && requestAnimationFrame(() => list.current?.scrollTo(0, list.current.scrollHeight))), []);
  const told = actions.map((action) => [action, scenes(game, action)]).filter(([, each]) => each.length);
  if (!told.length) return html`<p>${t`Nobody has moved yet.`}</p>`;
  return html`
    <ol ref=${list} class="list moves" tabindex="0" aria-label=${t`Moves`}>
      ${told.map(
        ([action, each]) => html`
        <li>
          <${MovePicture} game=${game} events=${action.events} />
          <small class="caption">${each.map(sentence).join(" ")} <i>${PLAYED_BY[action.by]}</i></small>
        </li>`,
      )}
    </ol>`;
}

export function Recap({ game, recap, close }) {
  const { cardsGained, cardsLost, setsLaid, setsCovered, movesPlayedForMe, actions, said, cheers, nudges, dropped } = recap;
  const [watching, setWatching] = useState(false);
  const moved = actions.some(({ move }) => move);
  const messages = [
    ...said
      .filter(({ emote }) => EMOTES[emote])
      .map(({ seat, emote }) => [game.seats[seat], `emotes/${emote}`, t`${seatName(game, seat)} said: ${EMOTES[emote]}`]),
    ...cheers.filter(({ emote }) => EMOTES[emote]).slice(-6).map((cheer) => [cheer.player, `emotes/${cheer.emote}`, cheerWords(cheer)]),
    ...nudges.map((nudge) => [game.seats.find(({ player }) => player && player.id === nudge.actor?.id) ?? {}, "NUDGE", nudgeWords(nudge)]),
  ];
  const tallies = [
    [t`You got`, cardsGained, "GOT"],
    [t`You gave away`, cardsLost, "GAVE"],
    [t`Your new sets`, setsLaid, "POINT"],
    [t`Covered by Oh NO!`, setsCovered, "cards/OH_NO"],
    [t`Left out of your plan`, dropped.map(({ card }) => card).filter(Boolean), "PLAN"],
  ].filter(([, cards]) => cards.length);
  useEffect(() => {
    const mine = ({ moment, from, to }) => moment && moment !== "ask" && [from, to].includes(game.mySeat);
    const lately = actions.flatMap((action, index) => scenes(game, action).filter((each) => index >= actions.length - 4 || mine(each)));
    speak(`${t`While you were away`}. ${[...lately.map(spoken), ...messages.map((each) => each[2])].join(" ")}`);
  }, []);
  return html`
    <${Sheet} title=${t`While you were away`} close=${close} kind=${moved ? "story recap" : ""}>
      ${
        (tallies.length > 0 || movesPlayedForMe > 0 || messages.length > 0) &&
        html`
        <div class="summary" role="group" tabindex="0" aria-label=${t`In short`}>
          ${tallies.map(([label, cards, sign]) => html`<p class="tally"><b><${Sign} of=${sign} /> <span class="caption">${label}</span></b><${Cards} cards=${cards} /></p>`)}
          ${movesPlayedForMe > 0 && html`<p>${t`${movesPlayedForMe} move was played for you.|${movesPlayedForMe} moves were played for you.`}</p>`}
          ${
            messages.length > 0 &&
            html`
            <ul class="list messages">
              ${messages.map(([from, picture, words]) => html`<${Person} of=${from} name=${words}><${Sign} of=${picture} /><//>`)}
            </ul>`
          }
        </div>`
      }
      ${watching && html`<${Film} game=${game} actions=${actions} done=${() => setWatching(false)} />`}
      ${moved && !watching && html`<${Moves} game=${game} actions=${actions} fromEnd />`}
      <div class="row last">
      ${moved && html`<button class="round" aria-label=${t`Watch what happened`} aria-pressed=${watching} onClick=${() => setWatching(!watching)}><${Sign} of="FILM" /></button>`}
      <button class="button primary big grow" autofocus onClick=${close}>${game.status !== "ACTIVE" ? t`See how it ended` : game.hand ? t`Let’s play` : t`Watch`} <${Icon} name="next" /></button>
      </div>
    <//>`;
}

export function History({ game, close }) {
  const { data, error } = useQuery(HISTORY, { id: game.id });
  return html`
    <${Sheet} title=${t`Moves, newest first`} close=${close} kind="story">
      ${data ? html`<${Moves} game=${game} actions=${[...data.game.actions].reverse()} />` : html`<${Waiting} error=${error} />`}
    <//>`;
}
