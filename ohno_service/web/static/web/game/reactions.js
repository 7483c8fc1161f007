// The preset things that players can say to each other.

import { t } from "../language.js";
import { api, ohno } from "../net/client.js";
import { Sheet, Sign } from "../parts/frame.js";
import { announce } from "../speech.js";
import { html, useAct, useLayoutEffect, useState } from "../ui.js";
import { EMOTES, seatName } from "../words.js";

const SHOWN_MS = 5000;

/** By seat, what each has just said. */
export function useReactions(game) {
  const [said, setSaid] = useState([]);
  useLayoutEffect(
    () =>
      ohno.onUpdate(({ reaction }, live) => {
        if (!live || document.hidden || reaction?.gameId !== game.id || !EMOTES[reaction.emote]) return;
        announce(t`${seatName(game, reaction.seat)} said: ${EMOTES[reaction.emote]}`);
        setSaid((all) => [...all, reaction]);
        setTimeout(() => setSaid((all) => all.filter((each) => each !== reaction)), SHOWN_MS);
      }),
    [game.id],
  );
  return Object.fromEntries(said.map((reaction) => [reaction.seat, reaction]));
}

export const Bubble = ({ reaction }) =>
  reaction && html`<span key=${reaction.id} class="bubble" aria-hidden="true"><${Sign} of="emotes/${reaction.emote}" /></span>`;

export function ReactionSheet({ game, close }) {
  const act = useAct(close);
  const react = (emote) => api.react({ gameId: game.id, emote });
  return html`
    <${Sheet} title=${t`Say something`} close=${close}>
      <div class="emotes">
        ${Object.entries(EMOTES).map(
          ([emote, words]) => html`
          <button class="tool" onClick=${act(() => react(emote))}><${Sign} of="emotes/${emote}" />${words}</button>`,
        )}
      </div>
    <//>`;
}
