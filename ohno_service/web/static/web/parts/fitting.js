// Boxes that know their size, so that what is in them can grow with them.

import { html, useLayoutEffect, useRef, useState } from "../ui.js";

/** @typedef {{ width: number, height: number }} Size */

const CARD_SHAPE = 1.36;
const WIDE = 1.6;

/**
 * Give a ref for an element, and that element's size. Container queries would leave out iPads that stop at iOS 15.
 * @returns {[object, Size]}
 */
function useSize() {
  const box = useRef();
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    watcher.observe(box.current);
    return () => watcher.disconnect();
  }, []);
  return [box, size];
}

/**
 * A box that tells the style sheet its size, as `--NAME-w`, `--NAME-h` and `data-shape`.
 * @param {{ name: string, children?: unknown }} props
 */
export function Measured({ name, children, ...rest }) {
  const [box, { width, height }] = useSize();
  const style = { [`--${name}-w`]: `${width}px`, [`--${name}-h`]: `${height}px` };
  return html`<div ref=${box} style=${style} data-shape=${width > height * WIDE ? "wide" : "tall"} ...${rest}>${children}</div>`;
}

/**
 * Give the widest slot in which `count` cards fit, in the fewest and most even rows that allow it.
 * @param {Size} size
 * @param {number} count
 * @param {number} widest
 */
function arrange({ width, height }, count, widest) {
  const ways = [1, 2, 3, 4].map((rows) => {
    const columns = Math.ceil(count / rows);
    return { columns, slot: Math.floor(Math.min(width / columns, height / rows / CARD_SHAPE, widest)) };
  });
  return ways.reduce((best, way) => (way.slot > best.slot ? way : best));
}

/**
 * A box of cards, which sets `--slot` to the width that each may take.
 * @param {{ count: number, widest: number, class: string, children?: unknown }} props
 */
export function Fitted({ count, widest, class: kind, children, ...rest }) {
  const [box, size] = useSize();
  const { slot, columns } = arrange(size, Math.max(count, 1), widest);
  const style = { "--slot": `${slot}px`, width: `${slot * columns + 1}px` };
  return html`
    <span ref=${box} class="fitted ${kind}" data-tiny=${slot < 56} ...${rest}><span style=${style}>${children}</span></span>`;
}
