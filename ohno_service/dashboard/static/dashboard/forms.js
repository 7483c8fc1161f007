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

// A key changes a closed box at once, so a choice that is made that way waits for Enter, or for the focus to leave.
let isTyping = false;
for (const type of ["keydown", "keypress", "change", "focusout"]) {
  document.addEventListener(type, (event) => {
    const box = event.target;
    if (!(box instanceof HTMLSelectElement && box.closest(".oh-filter"))) return;
    if (event instanceof KeyboardEvent && !["Enter", "Tab"].includes(event.key)) {
      isTyping = true;
      setTimeout(() => {
        isTyping = false;
      });
    } else if (!(type === "change" && isTyping) && !box.selectedOptions[0].defaultSelected) location.search = box.value;
  });
}
