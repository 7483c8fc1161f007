// The felt, which shares its room out: one size for every face, a band for the seats, and the rest for the latest move.

import { useSize } from "../parts/fitting.js";
import { html } from "../ui.js";

/** @import { Size } from "../parts/fitting.js" */

/** The width and height that a seat needs, counted in faces, with its sets beside the face or below it. */
const SEATS = { beside: [3.5, 1.55], below: [2.3, 2.75] };
/** The shares of the felt's height that the band of seats, and one face, may take at most. */
const SHARES = { facing: [0.38, 0.24], wide: [0.37, 0.23], tall: [0.46, 0.175] };
const WIDE = 1.6;
const [LEAST_FACE_PX, MOST_FACE_PX] = [36, 132];

/**
 * Give the way to seat `count` players that has the largest faces. Of equal ways, it gives the one that is least high.
 * On a wide felt, a lone opponent faces me across the pile.
 * @param {Size} size
 * @param {number} count
 */
function seating({ width, height }, count) {
  const shape = width <= height * WIDE ? "tall" : count === 1 ? "facing" : "wide";
  const [band, largest] = SHARES[shape].map((share) => share * height);
  const ways = [1, 2, 3].flatMap((rows) =>
    Object.entries(SEATS).map(([sets, [across, down]]) => {
      const columns = Math.ceil(count / rows);
      const face = Math.min(width / columns / across, band / rows / down, largest, MOST_FACE_PX);
      return { shape, sets, columns, face, down };
    }),
  );
  return ways.reduce((best, way) => (way.face > best.face ? way : best));
}

/** @param {{ seats: number, children: unknown }} props `seats` is how many sit in the band. */
export function Felt({ seats, children }) {
  const [box, size] = useSize();
  const { shape, sets, columns, face, down } = seating(size, seats);
  const style = {
    "--face": `${Math.max(LEAST_FACE_PX, Math.floor(face))}px`,
    "--columns": String(columns),
    "--seat-height": String(down),
  };
  return html`<div ref=${box} class="felt" style=${style} data-shape=${shape} data-sets=${sets} data-place="felt">${children}</div>`;
}
