// The rules, in pictures and few words.

import { t } from "../language.js";
import { Page, Sign } from "../parts/frame.js";
import { Card } from "../parts/pictures.js";
import { canSpeak, speak } from "../speech.js";
import { html, useAct } from "../ui.js";
import { playGuided } from "./welcome.js";

const STEPS = [
  [
    ["FOX", "FOX", "FOX", "FOX"],
    t`Collect four of a kind`,
    t`Four of the same animal make a set. A set is worth a point, and you go again.`,
  ],
  [
    ["OWL"],
    t`Ask for an animal`,
    t`Tap one of your cards, then tap a player. If they have that animal, you get them all, and you go again.`,
  ],
  [
    [null, "FROG"],
    t`Go Wild!`,
    t`If they have none, you draw a card. If it is the animal you asked for, go again. If not, your turn is over.`,
  ],
  [
    ["LION", "OH_NO"],
    t`Oh NO!`,
    t`Start your turn by putting an Oh NO! card on someone’s set. That set scores nothing, and your turn is over.`,
  ],
  [
    ["OH_NO"],
    t`Don’t get caught`,
    t`The game ends when a hand or the pile runs out. Each Oh NO! card that you still hold costs two points.`,
  ],
  [
    ["PANDA", "ZEBRA", "TIGER"],
    t`The most points wins`,
    t`In a tie, the leaders take turns to draw. Whoever draws an Oh NO! card is out.`,
  ],
  [
    ["BEAR", "FOX"],
    t`Quick game`,
    t`The rules are the same, with fewer animals and only two Oh NO! cards. Everyone starts with five cards.`,
  ],
];

const Learn = () => html`<button class="button primary" onClick=${useAct()(playGuided)}><${Sign} of="CHICK" />${t`Learn as I play`}</button>`;

/** With `id`, the game to go back to. */
export const HowToPlay = ({ id }) => html`
  <${Page} title=${t`How to play`} back=${id ? `games/${id}` : ""}>
    ${!id && html`<${Learn} />`}
    <ol class="list">
      ${STEPS.map(
        ([cards, title, words]) => html`
        <li class="panel stack">
          <div class="bar">
            <span class="cards grow">${cards.map((card) => html`<${Card} card=${card} size="medium" />`)}</span>
            ${
              canSpeak &&
              html`
              <button class="round" aria-label=${t`Read aloud: ${title}`} onClick=${() => speak(`${title}. ${words}`, true)}><${Sign} of="SPEECH" /></button>`
            }
          </div>
          <div><h2>${title}</h2><p>${words}</p></div>
        </li>`,
      )}
    </ol>
  <//>`;
