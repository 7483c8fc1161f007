// Working on under a browser's translator, which swaps the text nodes that Preact means to change.

import { cell } from "./store.js";
import { h } from "./vendor/preact.js";

/** Whether a translator has been at the page. The app is then drawn afresh. */
export const translated = cell(false);

/** Translators change the page's language, or put their words in `font` elements. */
export function watchForTranslator() {
  const { documentElement: root } = document;
  const [ours, fonts] = [root.lang, document.getElementsByTagName("font")];
  const watcher = new MutationObserver(() => {
    if (root.lang === ours && !fonts.length) return;
    watcher.disconnect();
    translated.set(true);
  });
  watcher.observe(root, { attributeFilter: ["lang"], childList: true, subtree: true });
}

/** @type {(child: unknown, index: number) => unknown} */
const wrapped = (child, index) => {
  if (Array.isArray(child)) return child.map(wrapped);
  const isText = typeof child === "number" || (typeof child === "string" && child !== "");
  return isText ? h("span", { key: `${index} ${child}`, class: "words" }, child) : child;
};

/**
 * Make an element as Preact's `h` does. Under a translator, each text has an element that is replaced when it changes.
 * @param {unknown} type
 * @param {object} props
 * @param {unknown[]} children
 */
export const element = (type, props, ...children) =>
  h(type, props, ...(translated.get() && typeof type === "string" ? children.map(wrapped) : children));
