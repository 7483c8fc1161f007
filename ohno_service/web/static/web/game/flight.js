// Cards that fly across the table.

import { Card } from "../parts/pictures.js";
import { html } from "../ui.js";
import { render } from "../vendor/preact.js";

function centreOf(place) {
  const box = document.querySelector(`[data-place="${place}"]`)?.getBoundingClientRect();
  return box && `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px) translate(-50%, -50%)`;
}

export async function fly({ from, to, cards }, duration) {
  const [start, end] = [centreOf(from), centreOf(to)];
  if (!start || !end || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const flock = Object.assign(document.createElement("div"), { className: "flock" });
  render(
    cards.map((card) => html`<${Card} card=${card} />`),
    flock,
  );
  document.body.append(flock);
  const frames = [
    { transform: `${start} scale(0.6) rotate(-14deg)`, opacity: 0.4 },
    { opacity: 1, offset: 0.2 },
    { transform: `${end} scale(1) rotate(6deg)`, opacity: 1 },
  ];
  flock.animate(frames, { duration, easing: "ease-in-out", fill: "forwards" });
  // A timer, since an animation stands still in a hidden tab.
  await new Promise((resolve) => setTimeout(resolve, duration));
  flock.remove();
}
