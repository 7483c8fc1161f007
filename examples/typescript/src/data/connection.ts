// An Apollo client for one token, which repeats any request that got no answer.
import { ApolloClient, ApolloLink, HttpLink } from "@apollo/client";
import { SetContextLink } from "@apollo/client/link/context";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { RetryLink } from "@apollo/client/link/retry";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import { createCache } from "./cache.js";
import type { Device } from "./device.js";
import { refusalIn } from "./errors.js";

export function openConnection(device: Device, token?: string): ApolloClient {
  const credentials: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const headers = { ...credentials, "x-app-platform": device.platform, "x-app-version": device.appVersion };

  // It comes before the retries, so that every try of one mutation has the same key. A move brings its own.
  const key = new SetContextLink((context, { operationType, variables }) =>
    operationType === "mutation"
      ? { headers: { "idempotency-key": variables?.key ?? device.randomUUID(), ...context.headers } }
      : {},
  );
  const http = ApolloLink.from([
    key,
    new RetryLink({ delay: { initial: 100 }, attempts: { max: 5, retryIf: (error) => !refusalIn(error) } }),
    new PersistedQueryLink({ sha256: device.sha256 }),
    new HttpLink({ uri: `${device.server}/graphql`, headers }),
  ]);
  const socket = new GraphQLWsLink(
    createClient({
      url: `${device.server.replace(/^http/, "ws")}/graphql`,
      connectionParams: headers,
      // Its own retry would subscribe with the old `after`. `followGame` resumes from the newest.
      retryAttempts: 0,
    }),
  );
  const link = ApolloLink.split((operation) => operation.operationType === "subscription", socket, http);
  return new ApolloClient({ link, cache: createCache() });
}
