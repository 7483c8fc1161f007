// Brings the cache up to date in requests that end: at launch, on a push, or in a background refresh.
import type { ApolloClient } from "@apollo/client";
import { ChangesDocument, GamePageDocument, type GameViewFragment, MaybeGameDocument } from "../generated/graphql.js";
import { forgetGame, readGames, storeGame } from "./cache.js";
import { load, type Storage, save } from "./device.js";
import { refusalIn } from "./errors.js";

/** The cursor is stored in one write with the games that it stands for. */
interface Snapshot {
  cursor: string;
  games: GameViewFragment[];
}

const fetchPolicy = "no-cache";

/** Fills the cache from the last run, so that the app has something to show offline. */
export async function restore(client: ApolloClient, storage: Storage): Promise<void> {
  for (const game of (await load<Snapshot>(storage, "snapshot"))?.games ?? []) storeGame(client.cache, game);
}

/** Call `restore` once before it. */
export async function catchUp(client: ApolloClient, storage: Storage): Promise<void> {
  const last = await load<Snapshot>(storage, "snapshot");
  let cursor: string;
  try {
    cursor = last ? await applyChanges(client, last.cursor) : await fetchEverything(client);
  } catch (error) {
    // The cursor is too old, or the server was restored from a backup.
    if (refusalIn(error)?.code !== "INVALID_INPUT") throw error;
    cursor = await fetchEverything(client);
  }
  await save(storage, "snapshot", { cursor, games: readGames(client.cache) } satisfies Snapshot);
}

/** For the game that a push names. The push may be old, and the game gone. */
export async function refreshGame(client: ApolloClient, id: string): Promise<void> {
  const { node } = answered(await client.query({ query: MaybeGameDocument, variables: { id }, fetchPolicy }));
  if (node?.__typename === "Game") storeGame(client.cache, node);
  else forgetGame(client.cache, id);
}

async function applyChanges(client: ApolloClient, after: string | null): Promise<string> {
  const { updates } = answered(await client.query({ query: ChangesDocument, variables: { after }, fetchPolicy }));
  for (const { game, goneGameId } of updates.items) {
    if (game) storeGame(client.cache, game);
    if (goneGameId) forgetGame(client.cache, goneGameId);
  }
  return updates.next ? applyChanges(client, updates.next) : updates.cursor;
}

async function fetchEverything(client: ApolloClient): Promise<string> {
  // The cursor comes first, so that a change made during the paging is not missed.
  const cursor = await applyChanges(client, null);
  const games = await fetchGames(client, null);
  for (const { id } of readGames(client.cache)) forgetGame(client.cache, id);
  for (const game of games) storeGame(client.cache, game);
  return cursor;
}

async function fetchGames(client: ApolloClient, after: string | null): Promise<GameViewFragment[]> {
  const { games } = answered(await client.query({ query: GamePageDocument, variables: { after }, fetchPolicy }));
  const next = games.pageInfo.hasNextPage && games.pageInfo.endCursor;
  return next ? [...games.nodes, ...(await fetchGames(client, next))] : games.nodes;
}

function answered<Data>({ data }: { data: Data | undefined }): Data {
  if (!data) throw new Error("The reply has no data.");
  return data;
}
