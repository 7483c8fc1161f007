// A double tap is one tap, whatever has appeared under the finger meanwhile.

const DOUBLE_MS = 450;
const FINGER_PX = 32;

export function ignoreSecondTaps() {
  /** @type {MouseEvent | undefined} */
  let first;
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
      isSecond = Boolean(soon && near && (byFinger || event.detail > 1));
      if (!isSecond) first = event;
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
