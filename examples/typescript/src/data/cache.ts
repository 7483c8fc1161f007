// The cache's policies, and the one way that a game gets into it.
import { type ApolloCache, InMemoryCache } from "@apollo/client";
import { type GameViewFragment, GameViewFragmentDoc } from "../generated/graphql.js";

export function createCache(): InMemoryCache {
  return new InMemoryCache({
    // Game, Seat and Player have ids, so the default policy stores each of them once.
    typePolicies: {
      Query: {
        fields: {
          // A game that came in a list or an update opens without a request.
          game: (_, { args, toReference }) => toReference({ __typename: "Game", id: args?.id }),
        },
      },
      Game: { fields: { seats: { merge: false }, legalMoves: { merge: false } } },
    },
  });
}

export function readGame(cache: ApolloCache, id: string): GameViewFragment | null {
  return cache.readFragment({ id: cacheId(cache, id), fragment: GameViewFragmentDoc });
}

export function readGames(cache: ApolloCache): GameViewFragment[] {
  const stored = Object.values(cache.extract() as Record<string, { __typename?: string; id: string }>);
  return stored.flatMap((entry) => (entry.__typename === "Game" && readGame(cache, entry.id)) || []);
}

/** A slow reply can arrive after a newer update, and must not turn the table back. */
export function storeGame(cache: ApolloCache, game: GameViewFragment): void {
  if (game.revision < (readGame(cache, game.id)?.revision ?? 0)) return;
  cache.writeFragment({ id: cacheId(cache, game.id), fragment: GameViewFragmentDoc, data: game });
}

export function forgetGame(cache: ApolloCache, id: string): void {
  cache.evict({ id: cacheId(cache, id) });
}

function cacheId(cache: ApolloCache, id: string): string | undefined {
  return cache.identify({ __typename: "Game", id });
}
