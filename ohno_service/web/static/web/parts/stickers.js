// The album of stickers, and those that one game earned.

import { t } from "../language.js";
import { classes, html, useQuery } from "../ui.js";
import { CARDS, many } from "../words.js";
import { Page, Panel, Sign, Waiting } from "./frame.js";

/** @import { Update } from "../sdk/index.js" */

/** @typedef {{ sticker: string, earnedAt: string | null, gameId: string | null }} Place */

/** @type {Record<string, string[]>} */
const SPECIAL = {
  FIRST_GAME: ["FLAG", t`First game`],
  FIRST_WIN: ["CROWN", t`First win`],
  FIRST_OH_NO: ["emotes/OH_NO", t`First Oh NO!`],
  FINISHED_SEASON: ["STAR", t`A whole season`],
};

/** @returns {{ places?: Place[], error?: object }} */
function useStickers() {
  const live = (/** @type {Partial<Update>} */ { sticker, caughtUp }) => sticker || caughtUp;
  const { data, error } = /** @type {any} */ (
    useQuery("query Stickers { stickers { sticker earnedAt gameId } }", {}, /** @type {any} */ ({ live }))
  );
  const isKnown = (/** @type {Place} */ { sticker }) => sticker in SPECIAL || sticker in CARDS;
  return { places: data?.stickers.filter(isKnown), error };
}

/** @param {Place} place */
function draw({ sticker, earnedAt }) {
  const [picture, name] = SPECIAL[sticker] ?? [`cards/${sticker}`, t`Set of ${many(sticker)}`];
  return html`
    <li key=${sticker} class=${classes("sticker", { earned: earnedAt })}>
      <span class="disc"><${Sign} of=${picture} /></span>
      <small>${name}${!earnedAt && html`<span class="unseen">${t`: not yet`}</span>`}</small>
    </li>`;
}

export function Album() {
  const { places, error } = useStickers();
  if (!places) return html`<${Page} title=${t`Stickers`}><${Waiting} error=${error} /><//>`;
  const earned = places.filter(({ earnedAt }) => earnedAt).length;
  return html`
    <${Page} title=${t`Stickers`}>
      <${Panel} title=${t`You have ${earned} of ${places.length}`}><ul class="stickers">${places.map(draw)}</ul><//>
    <//>`;
}

/** @param {{ gameId: string }} props */
export function EarnedStickers({ gameId }) {
  const earned = useStickers().places?.filter((place) => place.gameId === gameId) ?? [];
  return (
    earned.length > 0 &&
    html`
    <${Panel} title=${t`New for your album`}>
      <ul class="stickers">${earned.map(draw)}</ul>
      <a class="button quiet" href="#/stickers">${t`See my stickers`}</a>
    <//>`
  );
}
