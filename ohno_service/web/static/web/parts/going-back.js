// The browser's Back closes the sheet in front, instead of leaving the screen.
//
// A sheet adds a spare entry with the same address to the history, and marks the entry under it as covered. Closing the
// sheet in another way leaves the spare entry, because going back takes time and would undo a link followed meanwhile.
// So Back passes over a covered entry when it has no sheet to close.

import { useLayoutEffect, useRef } from "../ui.js";

/** How to close each open sheet, with the one in front last. @type {{ current: () => void }[]} */
const closers = [];
let isAtSpare = false;

function addSpareEntry() {
  if (isAtSpare) return;
  history.replaceState({ ...history.state, covered: true }, "");
  history.pushState({ ...history.state, covered: false }, "");
  isAtSpare = true;
}

addEventListener("popstate", () => {
  const front = isAtSpare && closers.at(-1);
  isAtSpare = false;
  if (!history.state?.covered) return;
  history.replaceState({ ...history.state, covered: false }, "");
  if (!front) return history.back();
  if (closers.length > 1) addSpareEntry();
  front.current();
});

/**
 * Have Back call `close` while this component is the sheet in front.
 * @param {() => void} close
 */
export function useBackToClose(close) {
  const closer = useRef();
  closer.current = close;
  useLayoutEffect(() => {
    closers.push(closer);
    addSpareEntry();
    return () => closers.splice(closers.indexOf(closer), 1);
  }, []);
}
