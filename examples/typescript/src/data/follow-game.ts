// One game's actions, in order and each once, across cut sockets and restarts.
import type { ApolloClient } from "@apollo/client";
import { concatMap, defer, filter, map, type Observable, repeat, retry } from "rxjs";
import { type ActionViewFragment, FollowGameDocument, type GameViewFragment } from "../generated/graphql.js";
import { backOff } from "./backoff.js";
import { forgetGame, storeGame } from "./cache.js";
import { load, type Storage, save } from "./device.js";
import { refusalIn } from "./errors.js";

export interface Played {
  action: ActionViewFragment;
  /** As it stood when the update was sent, so it may be ahead of the action. */
  game: GameViewFragment;
}

const BAD_TOKEN = /\b4403\b/;

/** It goes on until it is unsubscribed, and fails only when the token or the seat is gone. */
export function followGame(client: ApolloClient, storage: Storage, gameId: string): Observable<Played> {
  const key = `shown:${gameId}`;

  async function recover(error: unknown, failures: number): Promise<void> {
    const refusal = refusalIn(error);
    if (refusal?.code === "STALE_VERSION") {
      // The server was restored from a backup, and is behind this phone.
      forgetGame(client.cache, gameId);
      await save(storage, key, 0);
    } else if (refusal || BAD_TOKEN.test(String(error))) {
      throw error;
    }
    await backOff(failures - 1);
  }

  return defer(() => load<number>(storage, key)).pipe(
    concatMap((after = 0) =>
      client.subscribe({ query: FollowGameDocument, variables: { gameId, after }, fetchPolicy: "no-cache" }),
    ),
    // Errors wait their turn here, so that all that came before a cut is counted before resuming.
    concatMap(async ({ data, error }) => {
      if (error) throw error;
      if (data) {
        storeGame(client.cache, data.gameUpdates.game);
        await save(storage, key, data.gameUpdates.action.number);
      }
      return data;
    }),
    map((data) => data?.gameUpdates),
    filter((played) => played !== undefined),
    retry({ delay: recover, resetOnSuccess: true }),
    repeat({ delay: () => backOff(2) }),
  );
}
