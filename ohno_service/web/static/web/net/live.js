// Subscriptions over one WebSocket (graphql-transport-ws), which resume from where they were when it breaks.

import { cell } from "../store.js";
import { backOff, request } from "./api.js";

const BAD_TOKEN = 4403;
const PING_MS = 15000;

/** "opening" at first, then "open" or "lost". */
export const link = cell("opening");

const subscriptions = new Map();
let lastId = 0;
let send = null;

function start(id) {
  const subscription = subscriptions.get(id);
  if (!subscription) return;
  send?.({ id, type: "subscribe", payload: { query: subscription.query, variables: subscription.variables() } });
}

/** `variables` is called at each start, so that it can give the latest cursor. Gives a function that unsubscribes. */
export function subscribe(query, { variables, next, refused }) {
  const id = String(++lastId);
  subscriptions.set(id, { query, variables, next, refused, failures: 0 });
  start(id);
  return () => subscriptions.delete(id) && send?.({ id, type: "complete" });
}

async function deliver({ id, type, payload }) {
  const subscription = subscriptions.get(id);
  if (!subscription) return;
  if (type === "next") return payload.data && subscription.next(payload.data);
  if (type === "error") subscription.refused?.(payload[0].extensions?.code);
  const socketThen = send;
  await backOff(subscription.failures++, payload?.[0]?.extensions?.retryAfter);
  if (send === socketThen) start(id); // A new socket has started it already.
}

/** Resolves with the close code. A phone's dead socket can look open for minutes, so pings test it. */
function hold(token, signal, opened) {
  return new Promise((resolve) => {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/graphql`, "graphql-transport-ws");
    const write = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
    let heard = true;
    const pings = setInterval(() => {
      if (!heard) return end({});
      heard = false;
      write({ type: "ping" });
    }, PING_MS);
    function end({ code }) {
      clearInterval(pings);
      removeEventListener("offline", end);
      signal.removeEventListener("abort", end);
      socket.onclose = socket.onmessage = send = null;
      socket.close();
      resolve(code);
    }
    addEventListener("offline", end);
    signal.addEventListener("abort", end);
    socket.onclose = end;
    socket.onopen = () => write({ type: "connection_init", payload: { authorization: `Bearer ${token}` } });
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      heard = true;
      if (message.type === "ping") return write({ type: "pong" });
      if (message.type !== "connection_ack") return deliver(message);
      send = write;
      for (const id of subscriptions.keys()) start(id);
      opened();
    };
  });
}

export async function stayConnected(token, signal) {
  link.set("opening");
  for (let failures = 0; !signal.aborted; failures++) {
    const opened = () => {
      failures = 0;
      link.set("open");
    };
    const code = navigator.onLine ? await hold(token, signal, opened) : null;
    if (signal.aborted) return;
    link.set("lost");
    // A guest's token is their only way in, so it is dropped only if a request is refused too.
    if (code === BAD_TOKEN) await request("query Check { me { id } }", {}, { token, signal }).catch(() => {});
    await backOff(failures);
  }
}
