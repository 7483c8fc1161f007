// Boxes that know their size, so that what is in them can grow with them.

import { html, useLayoutEffect, useRef, useState } from "../ui.js";

/** @typedef {{ width: number, height: number }} Size */

const CARD_SHAPE = 1.36;

/**
 * Give a ref for an element, and that element's size. Container queries would leave out iPads that stop at iOS 15.
 * @returns {[object, Size]}
 */
export function useSize() {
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
 * Give the widest slot in which `count` cards fit, in the fewest and most even rows that allow it.
 * @param {Size} size
 * @param {number} count
 */
function arrange({ width, height }, count) {
  const ways = [1, 2, 3, 4].map((rows) => {
    const columns = Math.ceil(count / rows);
    return { columns, slot: Math.floor(Math.min(width / columns, height / rows / CARD_SHAPE)) };
  });
  return ways.reduce((best, way) => (way.slot > best.slot ? way : best));
}

/**
 * A box of cards, which sets `--slot` to the width that each may take.
 * @param {{ count: number, class: string, children?: unknown }} props
 */
export function Fitted({ count, class: kind, children, ...rest }) {
  const [box, size] = useSize();
  const { slot, columns } = arrange(size, Math.max(count, 1));
  const style = { "--slot": `${slot}px`, width: `${slot * columns + 1}px` };
  return html`
    <span ref=${box} class="fitted ${kind}" data-tiny=${slot < 56} ...${rest}><span style=${style}>${children}</span></span>`;
}
