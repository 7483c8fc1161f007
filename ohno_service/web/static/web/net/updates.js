// The current profile's stream of changes, and the server's clock and notice.

import { cell } from "../store.js";
import { request } from "./api.js";
import { GAME, PLAYER } from "./fields.js";
import { link, stayConnected, subscribe } from "./live.js";

const POLL_MS = 5000;
const MY_UPDATES = `subscription MyUpdates($after: String) {
  myUpdates(after: $after) {
    cursor caughtUp goneGameId notice { text } game ${GAME} notification { id kind gameId actor ${PLAYER} }
    reaction { id gameId seat emote }
  }
}`;

/** The latest update. One with no cursor, or `caughtUp`, means that anything may have changed. */
export const updates = cell({});
export const notice = cell(null);

let clockError = 0;
export const serverNow = () => Date.now() + clockError;

export async function readMeta() {
  const { meta } = await request("query Meta { meta { serverTime maintenanceNotice } }");
  clockError = Date.parse(meta.serverTime) - Date.now();
  notice.set(meta.maintenanceNotice);
}

/** Gives a function that stops. Polling covers a network that lets no WebSocket through. */
export function follow(token) {
  const stop = new AbortController();
  const { signal } = stop;
  let after = null;
  const unsubscribe = subscribe(MY_UPDATES, {
    variables: () => ({ after }),
    next({ myUpdates }) {
      after = myUpdates.cursor;
      if (myUpdates.notice) notice.set(myUpdates.notice.text);
      updates.set(myUpdates);
    },
    refused(code) {
      after = null;
      if (code === "UNAUTHENTICATED") request("query Check { me { id } }", {}, { token, signal }).catch(() => {});
    },
  });
  const look = () => !document.hidden && updates.set({});
  const poll = setInterval(() => link.get() !== "open" && look(), POLL_MS);
  document.addEventListener("visibilitychange", look, { signal });
  stayConnected(token, signal);
  return () => {
    unsubscribe();
    clearInterval(poll);
    stop.abort();
  };
}
