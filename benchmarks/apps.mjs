// Many apps on the client library, each with a guest of its own. Every second it prints how many have a live socket.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createSecureContext } from "node:tls";
import { createClient } from "../sdk/src/index.js";

const [url, count] = [process.argv[2], Number(process.argv[3])];
const AT_ONCE = 4;

// The apps share the server's cores, so their side is kept cheap: `ws`, not Node's own WebSocket, with one reading of the
// certificate and one curve. Each socket still makes a whole TLS handshake.
const ca = readFileSync(String(process.env.NODE_EXTRA_CA_CERTS));
const secureContext = createSecureContext({ ca, ecdhCurve: "X25519" });
class WebSocket extends createRequire(`${process.cwd()}/`)("ws") {
  /**
   * @param {string} address
   * @param {string} protocol
   */
  constructor(address, protocol) {
    super(address, protocol, { secureContext });
  }
}

/** @type {Awaited<ReturnType<typeof createClient>>[]} */
const apps = [];
const isLive = (/** @type {(typeof apps)[0]} */ app) => app.status.get().connection === "live";
setInterval(() => console.log(apps.filter(isLive).length), 1000);

/** @type {Map<string, string>} */
const answers = new Map();
const SAME_FOR_ALL = /^{"query":"(query (meta|facts|games|invitations|restOfHome)|mutation describeDevice)\b/;
let opening = true;

/**
 * Give each new guest the first one's settings and empty lists, so that measuring can begin sooner.
 * @param {RequestInfo | URL} address
 * @param {RequestInit} [request]
 */
async function fetchOnce(address, request) {
  const name = opening && String(request?.body).match(SAME_FOR_ALL)?.[0];
  if (!name) return fetch(address, request);
  if (!answers.has(name)) answers.set(name, await (await fetch(address, request)).text());
  return new Response(answers.get(name), { headers: { "Content-Type": "application/json" } });
}

let begun = 0;
async function openApps() {
  while (begun++ < count) {
    const app = await createClient({ url, fetch: fetchOnce, WebSocket });
    await app.playAsGuest({ displayName: "Guest" });
    await new Promise((live) => app.status.subscribe(() => isLive(app) && live(null)));
    apps.push(app);
  }
}
await Promise.all(Array.from({ length: AT_ONCE }, openApps));
opening = false;
