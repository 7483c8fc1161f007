// The time that the Caller has left, counted by the server's clock.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { html, useEffect, useState } from "../ui.js";
import { duration, moment } from "../words.js";

export function Clock({ game: { deadline, pausedUntil, nextPause } }) {
  const [, redraw] = useState();
  useEffect(() => {
    const timer = deadline && setInterval(() => redraw({}), 1000);
    return () => clearInterval(timer);
  }, [deadline]);
  if (!deadline) return null;
  const now = ohno.serverNow();
  const until = Date.parse(Date.parse(nextPause?.start) <= now ? nextPause.end : pausedUntil);
  return html`<span>${until > now ? t`Paused until ${moment(until, now)}` : t`${duration((Date.parse(deadline) - now) / 1000)} left`}</span>`;
}
