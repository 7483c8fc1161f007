// A watcher's cheer, as the players see it: whose face, and what they said.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { Sign } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { announce } from "../speech.js";
import { html, useLayoutEffect, useState } from "../ui.js";
import { EMOTES, playerName } from "../words.js";

/** @import { Cheer } from "../sdk/index.js" */

const SHOWN_MS = 6000;
const MOST_SHOWN = 3;

/** @param {Cheer} cheer */
export const cheerWords = ({ player, emote }) => t`${playerName(player)} cheered: ${EMOTES[emote]}`;

/** @param {{ gameId: string }} props */
export function Cheers({ gameId }) {
  /** @type {[Cheer[], (change: (all: Cheer[]) => Cheer[]) => void]} */
  const [shown, setShown] = useState([]);
  useLayoutEffect(() => {
    const heard = new Set(ohno.home.get().unseenCheers.map(({ id }) => id));
    return ohno.onUpdate(({ cheer }, live) => {
      if (!live || document.hidden || cheer?.gameId !== gameId || !EMOTES[cheer.emote] || heard.has(cheer.id)) return;
      heard.add(cheer.id);
      announce(cheerWords(cheer));
      setShown((all) => [...all, cheer].slice(-MOST_SHOWN));
      setTimeout(() => setShown((all) => all.filter((each) => each !== cheer)), SHOWN_MS);
    });
  }, [gameId]);
  const bubbles = shown.map(
    ({ id, player, emote }) => html`
    <p key=${id} class="cheer">
      <${Avatar} of=${player} /><${Sign} of="emotes/${emote}" /><b class="name">${playerName(player)}</b>
    </p>`,
  );
  return html`<div class="cheers" aria-hidden="true">${bubbles}</div>`;
}
