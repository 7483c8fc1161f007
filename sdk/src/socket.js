// One WebSocket with one subscription (graphql-transport-ws), which closes on any error.

/** @import { SocketListener } from "./internal-types.js" */
/** @import { Settings } from "./options.js" */

/**
 * Open a socket, and give a function that closes it. A phone's dead socket can look open for minutes, so a silent one is pinged.
 * @param {Settings} settings
 * @param {object} headers
 * @param {string} query
 * @param {SocketListener} on
 */
export function openSocket({ url, WebSocket, timeoutMs }, headers, query, on) {
  if (!WebSocket) return null;
  const socket = new WebSocket(`ws${url.slice("http".length)}/graphql`, "graphql-transport-ws");
  const write = (/** @type {object} */ message) => socket.send(JSON.stringify(message));
  let spreadMs = 0;
  let timer = setTimeout(end, timeoutMs);

  function close() {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.onerror = () => {}; // Node's `ws` throws an error that nobody listens for.
    socket.close();
  }
  function end(closedByServer = false) {
    close();
    on.ended(spreadMs, closedByServer);
  }
  function ping() {
    timer = setTimeout(end, timeoutMs);
    write({ type: "ping" });
  }

  socket.onclose = socket.onerror = () => end(true);
  socket.onopen = () => write({ type: "connection_init", payload: headers });
  socket.onmessage = (/** @type {{ data: string }} */ { data }) => {
    const { type, payload } = JSON.parse(data);
    clearTimeout(timer);
    timer = setTimeout(ping, timeoutMs);
    if (type === "connection_ack" || type === "pong") spreadMs = payload?.reconnectWithinMs ?? 0;
    if (type === "ping") write({ type: "pong" });
    else if (type === "connection_ack")
      write({ id: "1", type: "subscribe", payload: { query, variables: on.begin() } });
    else if (type === "next" && !payload.errors) on.next(payload.data);
    else if (type !== "pong") end();
  };
  return close;
}
