// A client whose `fetch` and storage are in memory, so that a test chooses each reply and reads each request.

import { createClient } from "../src/index.js";

/** @import { TestContext } from "node:test" */
/** @typedef {{ name: string, variables: any, token: string | undefined, key: string | undefined }} Request */
/** @typedef {Record<string, (request: Request) => unknown>} Handlers */

export const META = { serviceId: "ours", serverTime: "2030-01-01T00:00:00Z" };

/**
 * Throw this from a handler to refuse the request.
 * @param {string} code
 * @param {object} [more]
 */
export const refusal = (code, more = {}) => ({ message: code, extensions: { code, ...more } });

/**
 * Return the reply to a player's first sync.
 * @param {string} id
 * @param {object} account
 */
export function firstSync(id, account) {
  const lists = { games: [], invitations: [], notifications: [], reactions: [], cheers: [], removedIds: [] };
  return { ...lists, token: "1", reset: true, me: { id }, meta: META, serverTime: META.serverTime, news: { account } };
}

/** @param {string} id */
export const signedIn = (id, token = `${id}-token`) => ({ token, player: { id, displayName: id, avatar: "FOX" } });

/**
 * Return what a device stores for these profiles. The first is the current one.
 * @param {({ id: string } & Record<string, unknown>)[]} profiles
 */
export function storedProfiles(...profiles) {
  const all = profiles.map((each) => ({ token: `${each.id}-token`, isChild: false, ...each }));
  return { "ohno.profiles": JSON.stringify({ all, currentId: all[0].id, childLeft: false }) };
}

/**
 * Wait until a condition holds. The limit only stops a hang.
 * @param {() => unknown} condition
 */
export async function until(condition) {
  for (const giveUpAt = Date.now() + 10000; !condition(); ) {
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
}

/**
 * Start a client, which is closed when the test ends.
 * @param {TestContext} test
 * @param {Handlers} handlers By the first field of a request, or `sync` or `makeMove`. A request with no handler fails as if offline.
 * @param {Record<string, string>} stored The device's storage, which the client changes in place.
 * @param {Partial<import("../src/types.js").ClientOptions>} options
 */
export async function start(test, handlers = {}, stored = {}, options = {}) {
  /** @type {Request[]} */
  const requests = [];
  /** @type {(url: unknown, init: any) => Promise<Response>} */
  const fetch = async (url, { body, headers }) => {
    const { pathname, searchParams } = new URL(String(url));
    const isRest = pathname !== "/graphql";
    const sent = body ? JSON.parse(body) : Object.fromEntries(searchParams);
    const name = isRest ? (body ? "makeMove" : "sync") : (/\{\s*(\w+)/.exec(sent.query)?.[1] ?? "");
    const variables = isRest ? sent : sent.variables;
    const request = { name, variables, token: headers.Authorization?.split(" ")[1], key: headers["Idempotency-Key"] };
    requests.push(request);
    try {
      const reply = await handlers[name](request);
      return reply instanceof Response
        ? reply
        : Response.json(isRest ? reply : { data: { meta: META, [name]: reply } });
    } catch (error) {
      if (error instanceof Error) throw error;
      const { message, extensions } = /** @type {ReturnType<typeof refusal>} */ (error);
      return Response.json(isRest ? { detail: message, userMessage: message, ...extensions } : { errors: [error] });
    }
  };
  const storage = storageIn(stored);
  const ohno = await createClient({ url: "http://127.0.0.1", fetch, WebSocket: null, storage, ...options });
  test.after(() => ohno.close());
  return { ohno, stored, sent: (/** @type {string} */ name) => requests.filter((each) => each.name === name) };
}

/**
 * @param {Record<string, string>} items
 * @returns {import("../src/types.js").Storage}
 */
export function storageIn(items) {
  return {
    getAllKeys: () => Object.keys(items),
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => Object.assign(items, { [key]: value }),
    removeItem: (key) => delete items[key],
  };
}
