// The time that the Caller has left, counted by the server's clock.

import { serverNow } from "../net/updates.js";
import { html, useEffect, useState } from "../ui.js";
import { duration } from "../words.js";

export function Clock({ game: { deadline, pausedUntil } }) {
  const [, redraw] = useState();
  useEffect(() => {
    const timer = deadline && setInterval(() => redraw({}), 1000);
    return () => clearInterval(timer);
  }, [deadline]);
  if (!deadline) return null;
  const paused = Date.parse(pausedUntil) > serverNow();
  return html`<span>${paused ? "Clock paused" : `${duration((Date.parse(deadline) - serverNow()) / 1000)} left`}</span>`;
}
