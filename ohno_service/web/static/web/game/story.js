// Telling what happened: on the table as it happens, in a recap, and in the list of all moves.

import { ACTION } from "../net/fields.js";
import { Emoji, Icon, Sheet, Waiting } from "../parts/frame.js";
import { Avatar, Card, Cards, Person } from "../parts/pictures.js";
import { speak } from "../speech.js";
import { html, useEffect, useQuery } from "../ui.js";
import { EMOTES, counted, nudgeWords, seatName } from "../words.js";
import { scenes, sentence } from "./events.js";

const HISTORY = `query History($id: ID!) { game(id: $id) { actions ${ACTION} } }`;
const PLAYED_BY = { PLAN: "Played from a plan", TIMEOUT: "Played when time ran out" };

export function Stage({ game, scene, onClick }) {
  if (!scene) return html`<div class="stage empty"><p class="logo">Oh <b>NO!</b></p></div>`;
  const seat = (place) => game.seats[place] && html`<${Avatar} of=${game.seats[place]} />`;
  return html`
    <div class="stage" key=${scene.text} onClick=${onClick}>
      ${scene.shout && html`<b class="shout">${scene.shout}</b>`}
      <div class="rebus" aria-hidden="true">
        ${seat(scene.from)}
        <span class="cards">${scene.cards.map((card) => html`<${Card} card=${card} size="medium" />`)}</span>
        ${scene.mark ? html`<b class="mark">${scene.mark}</b>` : scene.flies && html`<${Icon} name="next" />`}
        ${seat(scene.to)}
      </div>
      <p>${scene.text}</p>
    </div>`;
}

function Moves({ game, actions }) {
  const told = actions.map((action) => [action, scenes(game, action)]).filter(([, each]) => each.length);
  if (!told.length) return html`<p>Nobody has moved yet.</p>`;
  return html`
    <ol class="list moves" tabindex="0" aria-label="Moves">
      ${told.map(
        ([action, each]) => html`
        <li class="person">
          <${Avatar} of=${game.seats[each[0].from] ?? game.seats[each[0].to]} />
          <span class="grow">${each.map(sentence).join(" ")}<small>${PLAYED_BY[action.by]}</small></span>
          ${action.move && html`<${Card} card=${each[0].cards[0]} size="small" />`}
        </li>`,
      )}
    </ol>`;
}

export function Recap({ game, recap, close }) {
  const { cardsGained, cardsLost, setsLaid, setsCovered, movesPlayedForMe, actions, said, nudges } = recap;
  const messages = [
    ...said
      .filter(({ emote }) => EMOTES[emote])
      .map(({ seat, emote }) => [game.seats[seat], EMOTES[emote][0], `${seatName(game, seat)} said: ${EMOTES[emote][1]}`]),
    ...nudges.map((nudge) => [game.seats.find(({ player }) => player && player.id === nudge.actor?.id) ?? {}, "👉", nudgeWords(nudge)]),
  ];
  const rows = [
    ["You got", cardsGained],
    ["You gave away", cardsLost],
    ["Your new sets", setsLaid],
    ["Covered by Oh NO!", setsCovered],
  ];
  useEffect(() => {
    const lately = actions.slice(-4).flatMap((action) => scenes(game, action));
    speak(`While you were away. ${[...lately.map(sentence), ...messages.map((each) => each[2])].join(" ")}`);
  }, []);
  return html`
    <${Sheet} title="While you were away" close=${close}>
      ${rows.map(([label, cards]) => cards.length > 0 && html`<p class="tally"><b>${label}</b><${Cards} cards=${cards} /></p>`)}
      ${movesPlayedForMe > 0 && html`<p>${counted(movesPlayedForMe, "move was", "moves were")} played for you.</p>`}
      ${
        messages.length > 0 &&
        html`
        <ul class="list messages">
          ${messages.map(([from, picture, words]) => html`<${Person} of=${from} name=${words}><${Emoji} of=${picture} /><//>`)}
        </ul>`
      }
      ${actions.some(({ move }) => move) && html`<${Moves} game=${game} actions=${actions} />`}
      <button class="button primary big" autofocus onClick=${close}>${game.status === "ACTIVE" ? "Let’s play" : "See how it ended"} <${Icon} name="next" /></button>
    <//>`;
}

export function History({ game, close }) {
  const { data, error } = useQuery(HISTORY, { id: game.id });
  return html`
    <${Sheet} title="Moves, newest first" close=${close}>
      ${data ? html`<${Moves} game=${game} actions=${[...data.game.actions].reverse()} />` : html`<${Waiting} error=${error} />`}
    <//>`;
}
