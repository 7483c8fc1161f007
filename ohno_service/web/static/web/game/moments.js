// How each kind of event moves on the table. Places are found by `data-place`: a seat's number, "pile" or "stage".

import { Sign } from "../parts/frame.js";
import { Card } from "../parts/pictures.js";
import { html } from "../ui.js";
import { render } from "../vendor/preact.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ moment: string, from: number | "pile", to?: number, cards: (string | null)[], set?: string }} Scene
 * @typedef {[picture: unknown, frames: Keyframe[]]} Piece One thing that flies.
 * @typedef {{ pieces: Piece[], shakes?: [Element | null, Keyframe[]] }} Movement
 */

const find = (/** @type {unknown} */ place) => document.querySelector(`.table [data-place="${place}"]`);

/** @param {Element | null | undefined} element */
function centreOf(element) {
  const { x, y, width, height } = (element ?? document.body).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @type {(offset: number, point: Point, scale?: number, turn?: number, opacity?: number) => Keyframe} */
const at = (offset, { x, y }, scale = 1, turn = 0, opacity = 1) => ({
  offset,
  opacity,
  easing: "ease-in-out",
  transform: `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale}) rotate(${turn}deg)`,
});
/** @type {(point: Point, right: number, down: number) => Point} */
const beside = ({ x, y }, right, down) => ({ x: x + right, y: y + down });
/** @type {(one: Point, other: Point) => Point} */
const between = (one, other) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
/** @type {(still: number, ...transforms: string[]) => Keyframe[]} */
const after = (still, ...transforms) => [
  { transform: "none" },
  { transform: "none", offset: still },
  ...[...transforms, "none"].map((transform) => ({ transform })),
];
const card = (/** @type {string | null} */ kind) => html`<${Card} card=${kind} />`;

/** @type {(scene: Scene) => Movement} */
function draw({ to, cards }) {
  const [pile, hand] = [centreOf(find("pile")), centreOf(find(to))];
  const lifted = at(0.45, centreOf(find("felt")), 1.25, -12);
  return { pieces: [[card(cards[0]), [at(0, pile, 0.7), lifted, at(1, hand, 0.6, 360)]]] };
}

/** @type {(sign: string) => (scene: Scene, reach: number) => Movement} */
const drawAmid = (sign) => (scene, reach) => {
  const middle = centreOf(find("felt"));
  /** @type {Piece[]} */
  const burst = Array.from({ length: 8 }, (_, index) => {
    const angle = ((index + 0.5) * Math.PI) / 4;
    const out = (/** @type {number} */ far) => beside(middle, Math.sin(angle) * far, -Math.cos(angle) * far);
    const turn = index * 45 + 22;
    const frames = [
      at(0, middle, 0, turn),
      at(0.55, out(reach * 1.45), 1.3, turn),
      at(1, out(reach * 1.9), 1, turn, 0),
    ];
    return [html`<${Sign} of=${sign} />`, frames];
  });
  const shakes = after(0, "rotate(-10deg)", "rotate(10deg)", "rotate(-6deg)");
  return { pieces: [...burst, ...draw(scene).pieces], shakes: [find("pile"), shakes] };
};

/** `reach` is the width of a flying card. @type {Record<string, (scene: Scene, reach: number) => Movement>} */
const MOVEMENTS = {
  ask({ from, to, cards }) {
    const [start, end] = [centreOf(find(from)), centreOf(find(to))];
    const near = between(between(start, end), end);
    const bubble = html`<span class="asking">${card(cards[0])}<b>?</b></span>`;
    return {
      pieces: [[bubble, [at(0, start, 0.2), at(0.5, near, 1, -6), at(0.85, near, 1.05, 6), at(1, end, 0.4, 0, 0)]]],
      shakes: [find(to), after(0.5, "rotate(-7deg)", "rotate(7deg)")],
    };
  },
  handOver({ from, to, cards }, reach) {
    const [start, end] = [centreOf(find(from)), centreOf(find(to))];
    return {
      pieces: cards.map((kind, index) => {
        const side = index - (cards.length - 1) / 2;
        const midway = beside(between(start, end), side * reach * 0.7, 0);
        return [card(kind), [at(0, start, 0.4), at(0.4 + index * 0.08, midway, 1.15, side * 14), at(1, end, 0.6)]];
      }),
    };
  },
  draw,
  goWild: drawAmid("PAW"),
  lucky: drawAmid("LUCKY"),
  set({ from, cards }, reach) {
    const [start, middle, end] = [from, "stage", `sets-${from}`].map((place) => centreOf(find(place)));
    /** @type {Piece[]} */
    const fan = cards.map((kind, index) => {
      const side = index - 1.5;
      const spread = beside(middle, side * reach * 0.75, (Math.abs(side) - 2) * reach * 0.2);
      const shown = [0.3, 0.7].map((offset) => at(offset, spread, 1.15, side * 12));
      return [card(kind), [at(0, start, 0.5), ...shown, at(1, end, 0.5)]];
    });
    const above = beside(middle, 0, -reach * 1.3);
    const cup = [at(0, middle, 0), at(0.25, middle, 0), at(0.45, above, 1.9), at(0.7, above, 1.7), at(1, end, 0.5)];
    return { pieces: [...fan, [html`<${Sign} of="POINT" />`, cup]] };
  },
  ohNo({ from, to, set }) {
    const [start, middle] = [from, "stage"].map((place) => centreOf(find(place)));
    const end = centreOf(find(`sets-${to}`)?.querySelector(`[data-card="${set}"]`));
    const looming = [at(0.3, middle, 2.2, -8), at(0.45, middle, 2.3, 8), at(0.6, middle, 2.4, -8)];
    return {
      pieces: [[card("OH_NO"), [at(0, start, 0.5), ...looming, at(0.78, end, 0.6, 14), at(1, end, 0.6, 14)]]],
      shakes: [find("felt"), after(0.78, "translate(-5px, 3px)", "translate(5px, -2px)", "translate(-3px, 0)")],
    };
  },
};

/** How long each lasts, as a share of the player's pace. @type {Record<string, number>} */
const LENGTHS = { ask: 0.65, handOver: 0.6, draw: 0.55, goWild: 0.7, lucky: 0.7, set: 1, ohNo: 1 };

/**
 * Play a scene's movement, unless the device asks for less motion. The pieces go with the table, if that goes first.
 * @param {Scene} scene
 * @param {number} pace In milliseconds.
 */
export async function move(scene, pace) {
  const table = document.querySelector(".table");
  if (!table || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const flock = Object.assign(document.createElement("div"), { className: `flock ${scene.moment}` });
  const reach = Math.min(150, Math.min(innerWidth, innerHeight) * 0.2);
  const { pieces, shakes } = MOVEMENTS[scene.moment](scene, reach);
  const duration = pace * LENGTHS[scene.moment];
  flock.style.setProperty("--reach", `${reach}px`);
  render(
    pieces.map(([picture]) => picture),
    flock,
  );
  table.append(flock);
  for (const [index, [, frames]] of pieces.entries()) flock.children[index].animate(frames, { duration, fill: "both" });
  shakes?.[0]?.animate(shakes[1], duration);
  // A timer, since an animation stands still in a hidden tab.
  await new Promise((resolve) => setTimeout(resolve, duration));
  flock.remove();
}
