// Keeps forms true under a double click and the Back button. The server copes with a repeat too.

const DOUBLE_CLICK_MS = 1500;
/** @type {WeakMap<EventTarget, number>} */
const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

// A browser brings back the choice that led away from a page, which is not the one that its rows show.
window.addEventListener("pageshow", () => {
  for (const option of document.querySelectorAll("option")) {
    if (option.closest(".oh-filter")) option.selected = option.defaultSelected;
  }
});
