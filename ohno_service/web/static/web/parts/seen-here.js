// Marks inbox entries read when the screen that they lead to is shown, however the player came to it.

import { api, ohno } from "../net/client.js";
import { useCell, useEffect } from "../ui.js";

/** @import { HomeState, Notification } from "../sdk/index.js" */

/** @param {{ shows: (entry: Notification) => boolean }} props `shows` picks the entries whose news is on this screen. */
export function SeenHere({ shows }) {
  /** @type {HomeState} */
  const { inbox } = useCell(ohno.home);
  const ids = inbox.filter((entry) => !entry.read && shows(entry)).map(({ id }) => id);
  useEffect(() => {
    const mark = () => ids.length && !document.hidden && api.markNotificationsRead({ ids }).catch(() => {});
    mark();
    document.addEventListener("visibilitychange", mark);
    return () => document.removeEventListener("visibilitychange", mark);
  }, [ids.join()]);
  return null;
}
