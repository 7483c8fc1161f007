// One WebSocket with one subscription (graphql-transport-ws), which ends at the first sign of trouble.

/** @import { Settings } from "./options.js" */

/**
 * @typedef {object} Listener
 * @property {number} [patienceMs] How much longer than usual to wait to be let in. A crowded server gains nothing by a new try.
 * @property {() => object} begin Gives the subscription's variables, once the socket is open.
 * @property {(data: any) => void} next
 * @property {(spreadMs: number, hungUp: boolean) => void} ended Gets the time over which a crowded server wants its apps back.
 *   A socket that only fell silent has not hung up, and the phone's own line is the likelier cause.
 */

/**
 * Open a socket, and give a function that closes it. A phone's dead socket can look open for minutes, so a silent one is pinged.
 * @param {Settings} settings
 * @param {object} headers
 * @param {string} query
 * @param {Listener} on
 */
export function openSocket({ url, WebSocket, timeoutMs }, headers, query, on) {
  if (!WebSocket) return null;
  const socket = new WebSocket(`ws${url.slice("http".length)}/graphql`, "graphql-transport-ws");
  const write = (/** @type {object} */ message) => socket.send(JSON.stringify(message));
  let spreadMs = 0;
  let timer = setTimeout(end, timeoutMs + (on.patienceMs ?? 0));

  function close() {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.onerror = () => {}; // Node's `ws` throws an error that nobody listens for.
    socket.close();
  }
  function end(hungUp = false) {
    close();
    on.ended(spreadMs, hungUp);
  }
  function ping() {
    timer = setTimeout(end, timeoutMs);
    write({ type: "ping" });
  }

  socket.onclose = socket.onerror = () => end(true);
  socket.onopen = () => {
    // It has a place in the server's line now, which a new try would lose.
    if (on.patienceMs) {
      clearTimeout(timer);
      timer = setTimeout(end, timeoutMs + 4 * on.patienceMs);
    }
    write({ type: "connection_init", payload: headers });
  };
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
