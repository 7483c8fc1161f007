// React hooks over the client's stores. They work in React Native too.

import { useCallback, useEffect, useRef, useState, useSyncExternalStore } from "react";
import { NO_SEASON } from "./season.js";
import { createStore } from "./store.js";
import { NO_TABLE } from "./table.js";
import { NOT_WATCHING } from "./watch.js";

/** @import { Client } from "./client-interface.js" */
/** @import { Store } from "./store.js" */
/** @import { Table } from "./table.js" */
/** @import { SeasonOptions, SeasonState, TableOptions, TableState, WatchOptions, WatchState } from "./types.js" */
/** @import { Watch } from "./watch.js" */

const UNOPENED = createStore(NO_TABLE);
const UNWATCHED = createStore(NOT_WATCHING);
const UNFOLLOWED = createStore(NO_SEASON);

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
  const table = useOpened(client, id, options, client.openGame);
  return {
    ...useStore(table ?? UNOPENED),
    play: async (move) => (await table?.play(move)) ?? false,
    dismissRecap: () => table?.dismissRecap(),
  };
}

/**
 * Watch a game for as long as the component is shown.
 * @param {Client} client
 * @param {string} id
 * @param {WatchOptions} [options]
 * @returns {WatchState & Pick<Watch, "cheer" | "dismissRecap">}
 */
export function useWatch(client, id, options = {}) {
  const watch = useOpened(client, id, options, client.watchGame);
  return {
    ...useStore(watch ?? UNWATCHED),
    cheer: async (emote) => watch?.cheer(emote),
    dismissRecap: () => watch?.dismissRecap(),
  };
}

/**
 * Follow a season's standings and tables for as long as the component is shown.
 * @param {Client} client
 * @param {string} id
 * @param {SeasonOptions} [options]
 * @returns {SeasonState}
 */
export function useSeason(client, id, { tables } = {}) {
  const open = useCallback(
    (/** @type {string} */ seasonId) => client.watchSeason(seasonId, { tables }),
    [client, tables],
  );
  return useStore(useOpened(client, id, {}, open) ?? UNFOLLOWED);
}

/**
 * @template {{ close: () => void }} T
 * @param {Client} client
 * @param {string} id
 * @param {{ onAction?: (action: any, before: any) => unknown }} options
 * @param {(id: string, options: { onAction: (action: unknown, before: unknown) => unknown }) => T} open
 */
function useOpened(client, id, options, open) {
  const token = useProfile(client)?.token;
  const [opened, setOpened] = useState(/** @type {{ game: T, id: string, token: string } | null} */ (null));
  const latest = useRef(options);
  useEffect(() => {
    latest.current = options;
  });
  useEffect(() => {
    if (!token) return;
    const game = open.call(client, id, { onAction: (action, before) => latest.current.onAction?.(action, before) });
    setOpened({ game, id, token });
    return () => game.close();
  }, [client, id, token, open]);
  // After a switch of profile, the previous profile's hand must not be shown, even for one frame.
  return opened?.id === id && opened.token === token ? opened.game : null;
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
