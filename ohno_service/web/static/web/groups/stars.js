// A season's standings in pictures: the table of stars, and the podium.

import { t } from "../language.js";
import { Sign } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { classes, html } from "../ui.js";
import { playerName } from "../words.js";

/** @import { Season } from "../sdk/index.js" */

/** @typedef {Season["standings"][number]} Standing */

const MOST_ON_A_STEP = 4;

/** @param {number} count */
const stars = (count) => t`${count} star|${count} stars`;

/**
 * Each star is drawn, and all are of one size, so the longest row is the leader's.
 * @param {{ standings: Standing[], myId?: string }} props
 */
export function Stars({ standings, myId }) {
  const most = Math.max(1, ...standings.map((each) => each.stars));
  const row = (/** @type {Standing} */ { player, rank, stars: count, score, games, playing }) => html`
    <li key=${player.id} class=${classes("standing", { own: player.id === myId })}>
      <span class="rank">${rank === 1 && count > 0 ? html`<${Sign} of="CROWN" /><span class="unseen">1</span>` : count > 0 && rank}</span>
      <${Avatar} of=${player} />
      <span class="grow">
        <b class="name">${playerName(player)}</b>
        <span class="stars" style=${{ "--count": count, "--most": most }} />
        ${!playing && html`<small>${t`Not playing`}</small>`}
      </span>
      <span class="total">
        <b role="img" aria-label=${stars(count)}>${count}</b>
        ${games > 0 && html`<small>${t`${score} point|${score} points`}</small>`}
      </span>
    </li>`;
  return html`<ol class="standings" aria-label=${t`Stars`}>${standings.map(row)}</ol>`;
}

/**
 * Those who share a rank share a step.
 * @param {{ standings: Standing[] }} props
 */
export function Podium({ standings }) {
  const step = (/** @type {number} */ rank) => {
    const on = standings.filter((each) => each.rank === rank && each.stars > 0);
    const shown = on.slice(0, MOST_ON_A_STEP);
    const more = on.length > shown.length && ` +${on.length - shown.length}`;
    return (
      on.length > 0 &&
      html`
      <li class="step place-${rank}" value=${rank}>
        ${rank === 1 && html`<span class="crown"><${Sign} of="CROWN" /></span>`}
        <span class="crowd">${shown.map(({ player }) => html`<${Avatar} of=${player} />`)}</span>
        ${shown.map(({ player }) => html`<b class="name">${playerName(player)}</b>`)}${more}
        <span class="block"><b>${rank}</b><span role="img" aria-label=${stars(on[0].stars)}><${Sign} of="STAR" /> ${on[0].stars}</span></span>
      </li>`
    );
  };
  return html`
    <div class="podium">
      <h2>${t`The season is over!`}</h2>
      <ol class="steps" aria-label=${t`Podium`}>${[1, 2, 3].map(step)}</ol>
    </div>`;
}
