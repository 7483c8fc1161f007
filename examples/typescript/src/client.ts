// An Apollo client for one token: persisted queries and retries over HTTP, and subscriptions over a WebSocket.
import { createHash } from "node:crypto";
import { ApolloClient, ApolloLink, HttpLink, InMemoryCache } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { RetryLink } from "@apollo/client/link/retry";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import WebSocket from "ws";

export const server = process.env.OHNO_URL ?? "http://127.0.0.1:8000";

export function connect(token?: string): ApolloClient {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const http = ApolloLink.from([
    // It retries only what got no answer, or a 429 or 503. Our mutations carry a key, so that is safe.
    new RetryLink({ attempts: { max: 8 } }),
    new PersistedQueryLink({ sha256: (query) => createHash("sha256").update(query).digest("hex") }),
    new HttpLink({ uri: `${server}/graphql`, headers }),
  ]);
  const socket = new GraphQLWsLink(
    createClient({
      url: `${server.replace(/^http/, "ws")}/graphql`,
      connectionParams: headers,
      webSocketImpl: WebSocket,
      shouldRetry: () => true,
    }),
  );
  const link = ApolloLink.split((operation) => operation.operationType === "subscription", socket, http);
  return new ApolloClient({ link, cache: new InMemoryCache() });
}
