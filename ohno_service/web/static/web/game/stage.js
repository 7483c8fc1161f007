// The middle of the table, where the latest move, a hint or a refusal is drawn as large as it can be.

import { useSize } from "../parts/fitting.js";
import { Logo } from "../parts/frame.js";
import { html, useLayoutEffect, useRef } from "../ui.js";
import { MovePicture } from "./picture.js";

/** @import { Size } from "../parts/fitting.js" */
/** @import { Cue } from "./cues.js" */

// These lengths are in a picture's own unit, which is the width of a face in it.
const [PART_HIGH, GAP] = [1.42, 0.16];
/** An ask is drawn as if its answer were there already, so that it keeps its size when that comes. */
const [LEAST_PART, LEAST_ROW] = [3.9, 7.6];
const TRIAL_PX = 100;

/**
 * Give the largest unit, in pixels, at which parts of these widths fit side by side or one above the other.
 * @param {Size} size
 * @param {number[]} parts
 */
function unitFor({ width, height }, parts) {
  const row = parts.reduce((sum, each) => sum + each + GAP, 0);
  const sideBySide = Math.min(width / Math.max(row, LEAST_ROW), height / PART_HIGH);
  const stacked = Math.min(width / (Math.max(...parts, LEAST_PART) + GAP), height / (2 * PART_HIGH + GAP));
  return Math.floor(Math.max(sideBySide, stacked));
}

/** A box that sets `--fit` to the unit at which its picture fills it. @param {{ children: unknown }} props */
function Filling({ children }) {
  const [box, size] = useSize();
  const inner = useRef();
  useLayoutEffect(() => {
    /** @type {HTMLElement} */
    const element = inner.current;
    element.style.setProperty("--fit", `${TRIAL_PX}px`);
    const parts = [...element.querySelectorAll(".part")].map((part) => part.clientWidth / TRIAL_PX);
    element.style.setProperty("--fit", `${unitFor(size, parts)}px`);
  });
  return html`<div ref=${box} class="filling"><div ref=${inner}>${children}</div></div>`;
}

/** @param {{ cue: Cue }} props */
export const CuePicture = ({ cue }) =>
  html`<span key=${cue.words} class="rebus" aria-hidden="true" data-cue=${cue.kind}>${cue.picture}</span>`;

/**
 * @param {{ game: object, scene: { events: object[], shout?: string, text: string } | null, cue?: Cue,
 *   onClick: () => void }} props
 */
export function Stage({ game, scene, cue, onClick }) {
  const shown = cue?.picture
    ? html`<${Filling}><${CuePicture} cue=${cue} /><//>`
    : scene
      ? html`
        <${Filling}><${MovePicture} game=${game} events=${scene.events.slice(-2)} /><//>
        <p class="caption"><span>${scene.shout && html`<b class="shout" key=${scene.text}>${scene.shout}</b>`} ${scene.text}</span></p>`
      : html`<p class="logo"><${Logo} /></p>`;
  return html`<div class="stage" data-place="stage" data-repeats onClick=${onClick}>${shown}</div>`;
}
