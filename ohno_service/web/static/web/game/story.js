// Telling what happened: on the table as it happens, in a recap, and in the list of all moves.

import { t } from "../language.js";
import { ACTION } from "../net/fields.js";
import { Emoji, Icon, Sheet, Waiting } from "../parts/frame.js";
import { Cards, Person } from "../parts/pictures.js";
import { speak } from "../speech.js";
import { html, useEffect, useLayoutEffect, useQuery, useRef, useState } from "../ui.js";
import { EMOTES, nudgeWords, seatName } from "../words.js";
import { scenes, sentence } from "./events.js";
import { MovePicture } from "./picture.js";

const HISTORY = `query History($id: ID!) { game(id: $id) { actions ${ACTION} } }`;
const SCENE_MS = 1400;
const PLAYED_BY = { PLAN: t`Played from a plan`, TIMEOUT: t`Played when time ran out` };

export function Stage({ game, scene, onClick }) {
  if (!scene) return html`<div class="stage empty"><p class="logo">Oh <b>NO!</b></p></div>`;
  return html`
    <div class="stage" onClick=${onClick}>
      ${scene.shout && html`<b class="shout" key=${scene.text}>${scene.shout}</b>`}
      <${MovePicture} game=${game} events=${scene.events} />
      <p class="caption">${scene.text}</p>
    </div>`;
}

/** Plays the moves through, scene by scene. */
function Film({ game, actions, done }) {
  const told = actions.flatMap((action) => scenes(game, action));
  const [at, setAt] = useState(0);
  const next = () => (at + 1 < told.length ? setAt(at + 1) : done());
  useEffect(() => {
    let showing = true;
    Promise.all([speak(sentence(told[at])), new Promise((done) => setTimeout(done, SCENE_MS))]).then(() => showing && next());
    return () => (showing = false);
  }, [at]);
  return html`<div class="felt open film"><${Stage} game=${game} scene=${told[at]} onClick=${next} /></div>`;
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
  const { cardsGained, cardsLost, setsLaid, setsCovered, movesPlayedForMe, actions, said, nudges, dropped } = recap;
  const [watching, setWatching] = useState(false);
  const moved = actions.some(({ move }) => move);
  const messages = [
    ...said
      .filter(({ emote }) => EMOTES[emote])
      .map(({ seat, emote }) => [game.seats[seat], EMOTES[emote][0], t`${seatName(game, seat)} said: ${EMOTES[emote][1]}`]),
    ...nudges.map((nudge) => [game.seats.find(({ player }) => player && player.id === nudge.actor?.id) ?? {}, "👉", nudgeWords(nudge)]),
  ];
  const rows = [
    [t`You got`, cardsGained, "➕"],
    [t`You gave away`, cardsLost, "➖"],
    [t`Your new sets`, setsLaid, "⭐"],
    [t`Covered by Oh NO!`, setsCovered, "🙀"],
    [t`Left out of your plan`, dropped.map(({ card }) => card).filter(Boolean), "📝"],
  ];
  useEffect(() => {
    const mine = ({ flies, from, to, shout }) => (flies || shout) && [from, to].includes(game.mySeat);
    const lately = actions.flatMap((action, index) => scenes(game, action).filter((each) => index >= actions.length - 4 || mine(each)));
    speak(`${t`While you were away`}. ${[...lately.map(sentence), ...messages.map((each) => each[2])].join(" ")}`);
  }, []);
  return html`
    <${Sheet} title=${t`While you were away`} close=${close}>
      <div class="tallies">
        ${rows.map(([label, cards, sign]) => cards.length > 0 && html`<p class="tally"><b><${Emoji} of=${sign} /> <span class="caption">${label}</span></b><${Cards} cards=${cards} /></p>`)}
      </div>
      ${movesPlayedForMe > 0 && html`<p>${t`${movesPlayedForMe} move was played for you.|${movesPlayedForMe} moves were played for you.`}</p>`}
      ${
        messages.length > 0 &&
        html`
        <ul class="list messages">
          ${messages.map(([from, picture, words]) => html`<${Person} of=${from} name=${words}><${Emoji} of=${picture} /><//>`)}
        </ul>`
      }
      ${watching && html`<${Film} game=${game} actions=${actions} done=${() => setWatching(false)} />`}
      ${moved && !watching && html`<${Moves} game=${game} actions=${actions} fromEnd />`}
      <div class="row">
      ${moved && html`<button class="round" aria-label=${t`Watch what happened`} aria-pressed=${watching} onClick=${() => setWatching(!watching)}><${Emoji} of="🎬" /></button>`}
      <button class="button primary big grow" autofocus onClick=${close}>${game.status === "ACTIVE" ? t`Let’s play` : t`See how it ended`} <${Icon} name="next" /></button>
      </div>
    <//>`;
}

export function History({ game, close }) {
  const { data, error } = useQuery(HISTORY, { id: game.id });
  return html`
    <${Sheet} title=${t`Moves, newest first`} close=${close}>
      ${data ? html`<${Moves} game=${game} actions=${[...data.game.actions].reverse()} />` : html`<${Waiting} error=${error} />`}
    <//>`;
}
