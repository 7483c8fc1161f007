// A newcomer's first screen. A name is ready, so one tap starts a game.

import { t } from "../language.js";
import { guided } from "../game/guide.js";
import { api, ohno, profiles } from "../net/client.js";
import { Heading, Logo, Sign } from "../parts/frame.js";
import { usualLength } from "../parts/game-length.js";
import { WhoLeft } from "../parts/grown-up.js";
import { LanguageChoice } from "../parts/language-choice.js";
import { Links } from "../parts/links.js";
import { Fan } from "../parts/pictures.js";
import { byWayOf, go, openGame } from "../routes.js";
import { refuse } from "../speech.js";
import { html, useAct, useEffect, useState } from "../ui.js";

export async function suggestName(options = {}) {
  return (await api.nameSuggestions({}, options)).names[0];
}

export async function becomeGuest(displayName) {
  if (profiles.current()) return;
  // Where a child was signed out, a new guest is most likely that child.
  await ohno.playAsGuest({ displayName, birthYear: profiles.get().childLeft ? thisYear() : null });
}

export const thisYear = () => new Date(ohno.serverNow()).getUTCFullYear();
const botGame = () => api.createGame({ seats: 2, bots: ["EASY"], rules: usualLength.get() });

export const playBot = async () => openGame(await botGame());

export async function playGuided() {
  await becomeGuest("");
  usualLength.change({ quick: true });
  const game = await botGame();
  guided.change({ gameId: game.id, taught: [] });
  openGame(game);
}

/** The suggestion is a placeholder, so it never overwrites what someone has begun to type. */
export function useNewName() {
  const [suggested, setSuggested] = useState("");
  const [typed, setTyped] = useState("");
  // It waits for the network, so it must not take a turn among the acts: a tap on Play would wait behind it.
  const suggest = () => suggestName({ effort: "patiently" }).then(setSuggested, (error) => refuse(error.userMessage));
  useEffect(() => void suggest(), []);
  const another = () => {
    setTyped("");
    suggest();
  };
  const field = html`
    <div class="row bottom">
      <label class="field grow">${t`Your name`}
        <input value=${typed} placeholder=${suggested} autocomplete="nickname" onInput=${(event) => setTyped(event.target.value)} />
      </label>
      <button type="button" class="round" data-repeats aria-label=${t`Suggest another name`} onClick=${another}><${Sign} of="DICE" /></button>
    </div>`;
  return [typed.trim() || suggested, field];
}

export function Welcome({ screen }) {
  const [name, nameField] = useNewName();
  const act = useAct();
  const start = (next) => act(() => becomeGuest(name).then(next));
  return html`
    <main class="page welcome">
      <div class="hero">
        <${Fan} />
        <${Heading} class="logo"><${Logo} /><//>
        <p>${t`Collect the animals. Dodge the Oh NO!`}<br />${t`For 2 to 5 players, aged 4 and up.`}</p>
      </div>
      <div class="column">
        <${WhoLeft} />
        ${screen === "games" && html`<p class="panel"><a href=${byWayOf("sign-in")}>${t`To open that game here, sign in first.`}</a></p>`}
        <form class="panel stack" onSubmit=${start(playBot)}>
          ${nameField}
          <button class="button primary big"><${Sign} of="BOT" />${t`Play now`}</button>
          <button type="button" class="button" onClick=${start(() => go("new"))}><${Sign} of="LETTER" />${t`Play with family and friends`}</button>
          <a class="button" href="#/together"><${Sign} of="FAMILY" />${t`Play together here`}</a>
          <button type="button" class="button quiet" onClick=${start(playGuided)}><${Sign} of="CHICK" />${t`Learn as I play`}</button>
        </form>
        <nav class="row" aria-label=${t`More`}>
          <a class="tool" href="#/join"><${Sign} of="TICKET" />${t`I have a code`}</a>
          <a class="tool" href="#/how-to-play"><${Sign} of="BOOK" />${t`How to play`}</a>
          <a class="tool" href=${screen ? byWayOf("sign-in") : "#/sign-in"}><${Sign} of="KEY" />${t`Sign in`}</a>
        </nav>
        <div class="row">
          <a class="tool" href="#/card"><${Sign} of="CHILD" />${t`I have a login card`}</a>
          <a class="tool" href="#/sign-in/groups"><${Sign} of="SCHOOL" />${t`Run a class or a league`}</a>
        </div>
        <${LanguageChoice} />
        <${Links} />
      </div>
    </main>`;
}
