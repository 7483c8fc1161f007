// React hooks over the client's stores. They work in React Native too.

import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import { createStore } from "./store.js";
import { NO_TABLE } from "./table.js";

/** @import { Client } from "./client.js" */
/** @import { Store } from "./store.js" */
/** @import { Table, TableOptions, TableState } from "./table.js" */

const UNOPENED = createStore(NO_TABLE);

/**
 * Give a store's value, and draw again when it changes.
 * @template T
 * @param {Store<T>} store
 * @returns {T}
 */
export function useStore(store) {
  return useSyncExternalStore(store.subscribe, store.get, store.get);
}

/**
 * Give the profile in use, or null.
 * @param {Client} client
 */
export function useProfile(client) {
  useStore(client.profiles);
  return client.profiles.current();
}

/**
 * Give the current profile's games, invitations and inbox.
 * @param {Client} client
 */
export function useHome(client) {
  return useStore(client.home);
}

/**
 * Keep a game open for as long as the component is shown.
 * @param {Client} client
 * @param {string} id
 * @param {TableOptions} [options]
 * @returns {TableState & Pick<Table, "play" | "dismissRecap">}
 */
export function useTable(client, id, options = {}) {
  const token = useProfile(client)?.token;
  const [opened, setOpened] = useState(/** @type {{ table: Table, id: string, token: string } | null} */ (null));
  const latest = useRef(options);
  useEffect(() => {
    latest.current = options;
  });
  useEffect(() => {
    if (!token) return;
    const table = client.openGame(id, { onAction: (action, before) => latest.current.onAction?.(action, before) });
    setOpened({ table, id, token });
    return () => table.close();
  }, [client, id, token]);
  // Not for one frame may a new profile be shown the hand of the last.
  const table = opened?.id === id && opened.token === token ? opened.table : null;
  return {
    ...useStore(table ?? UNOPENED),
    play: async (move) => (await table?.play(move)) ?? false,
    dismissRecap: () => table?.dismissRecap(),
  };
}

/**
 * Give the server's time, and draw again as it passes.
 * @param {Client} client
 */
export function useServerNow(client, everyMs = 1000) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return client.serverNow();
}
