// A double tap is one tap, whatever has appeared under the finger meanwhile.
// A control that is meant to be tapped again and again, such as Next, has `data-repeats`, and gets every tap.

const DOUBLE_MS = 450;
const FINGER_PX = 32;

export function ignoreSecondTaps() {
  /** @type {MouseEvent | undefined} */
  let first;
  /** @type {Element | null} */
  let repeating = null;
  let byFinger = false;
  let isSecond = false;
  const noteDevice = (/** @type {PointerEvent} */ { pointerType }) => {
    byFinger = pointerType !== "mouse";
  };
  addEventListener("pointerdown", noteDevice, true);
  // A tap has one `mousedown`, though on a label it has two clicks. Safari counts only a mouse's clicks in `detail`.
  addEventListener(
    "mousedown",
    (event) => {
      const soon = first && event.timeStamp - first.timeStamp < DOUBLE_MS;
      const near = first && Math.hypot(event.screenX - first.screenX, event.screenY - first.screenY) < FINGER_PX;
      const control = /** @type {Element} */ (event.target).closest("[data-repeats]");
      isSecond = Boolean(soon && near && (byFinger || event.detail > 1)) && !(control && control === repeating);
      if (!isSecond) [first, repeating] = [event, control];
      else if (event.target !== first?.target) event.preventDefault();
    },
    true,
  );
  addEventListener(
    "click",
    (event) => {
      // A keyboard's click has no `detail`.
      if (!(isSecond && event.detail)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
}
