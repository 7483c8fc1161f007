// Many apps on the client library, each with a guest of its own. Every second it prints how many are live,
// and how many of those have heard of the operator's notice.

import { readFileSync } from "node:fs";
import { Agent, request } from "node:https";
import { text } from "node:stream/consumers";
import { createSecureContext } from "node:tls";
import { createClient } from "../sdk/src/index.js";

const [url, count] = [process.argv[2], Number(process.argv[3])];
const AT_ONCE = 4;

const ca = readFileSync(String(process.env.NODE_EXTRA_CA_CERTS));
const secureContext = createSecureContext({ ca, ecdhCurve: "X25519" });

/** @type {Awaited<ReturnType<typeof createClient>>[]} */
const apps = [];
const isLive = (/** @type {(typeof apps)[0]} */ app) => app.status.get().connection === "live";
setInterval(() => {
  const live = apps.filter(isLive);
  console.log(live.length, live.filter((app) => app.status.get().notice).length);
}, 1000);

/** @type {Map<string, string>} */
const answers = new Map();
const SAME_FOR_ALL = /^{"query":"(query meta|mutation describeDevice)\b/;

/**
 * Make one app's `fetch`, with a TLS connection of its own. The apps share the server's cores, so it is far lighter
 * than Node's. Two requests of a new guest get the first guest's answers, so that measuring can begin sooner.
 * @returns {any}
 */
function newFetch() {
  const agent = new Agent({ keepAlive: true, maxFreeSockets: 1, secureContext });
  return async (/** @type {string} */ address, /** @type {any} */ { body, ...options }) => {
    const name = body?.match(SAME_FOR_ALL)?.[0];
    const reply = (/** @type {string} */ json, status = 200, headers = {}) => ({
      status,
      headers: new Headers(headers),
      json: async () => JSON.parse(json),
    });
    if (answers.has(name)) return reply(String(answers.get(name)));
    /** @type {import("node:http").IncomingMessage} */
    const answer = await new Promise((resolve, reject) =>
      request(address, { ...options, agent }, resolve)
        .on("error", reject)
        .end(body),
    );
    const json = await text(answer);
    if (name) answers.set(name, json);
    return reply(json, answer.statusCode, answer.headers);
  };
}

let begun = 0;
async function openApps() {
  while (begun++ < count) {
    const app = await createClient({ url, fetch: newFetch() });
    while (!app.profiles.current()) await app.playAsGuest({ displayName: "Guest" }).catch(() => {});
    await new Promise((live) => app.status.subscribe(() => isLive(app) && live(null)));
    apps.push(app);
  }
}
await Promise.all(Array.from({ length: AT_ONCE }, openApps));
