// GraphQL over HTTP, sending again whatever is safe to send again.

import { t } from "../language.js";
import { current, forget } from "../profiles.js";
import { cell } from "../store.js";

const PATIENCE_MS = 15000;
const PASSING = ["OFFLINE", "UNAVAILABLE", "INTERNAL", "RATE_LIMITED"];

/** How many requests are waiting to be sent again. */
export const retrying = cell(0);

export class Refusal extends Error {
  constructor({ message, extensions }) {
    super(extensions?.userMessage ?? message);
    this.reason = extensions?.reason;
    this.code = extensions?.code;
    this.retryAfter = extensions?.retryAfter;
  }
}

/** `crypto.randomUUID` is missing on a plain-HTTP address, and this is not. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

/** Waits longer after each failure, but no longer once the network is back. */
export function backOff(failures, seconds = 0) {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      removeEventListener("online", done);
      resolve();
    };
    const timer = setTimeout(done, seconds * 1000 || Math.min(400 * 2 ** failures, 6000) * (0.5 + Math.random() / 2));
    addEventListener("online", done);
  });
}

async function post(query, variables, token, key) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch("/graphql", {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "Accept-Language": document.documentElement.lang,
        "X-App-Platform": "WEB",
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(key && { "Idempotency-Key": key }),
      },
      body: JSON.stringify({ query, variables }),
      signal: patience.signal,
    });
    const answer = await response.json();
    if (answer.data || answer.errors) return answer;
  } catch {
    // No answer, or a proxy's error page: both mean that the server is out of reach.
  } finally {
    clearTimeout(timer);
  }
  return { errors: [{ message: t`We can’t reach the game just now. Try again.`, extensions: { code: "OFFLINE" } }] };
}

/** Gives the data, or throws a Refusal. It is retried until it is answered: a mutation only a few times, unless `retry`. */
export async function request(query, variables = {}, options = {}) {
  const { token = current()?.token, retry = !query.startsWith("mutation"), signal } = options;
  const key = query.startsWith("mutation") && newKey();
  for (let failures = 0; ; failures++) {
    const { data, errors } = await post(query, variables, token, key);
    if (!errors) return data;
    const refusal = new Refusal(errors[0]);
    if (refusal.code === "UNAUTHENTICATED") forget(token);
    const hopeless =
      !PASSING.includes(refusal.code) || refusal.retryAfter > 60 || (refusal.code === "INTERNAL" && failures > 2);
    const replyLost = key && refusal.code === "OFFLINE" && failures < 2;
    if (!(retry || replyLost) || hopeless) throw refusal;
    retrying.set(retrying.get() + 1);
    await backOff(failures, refusal.retryAfter);
    retrying.set(retrying.get() - 1);
    if (signal?.aborted) throw refusal;
  }
}

/** `mutate("nudge", { gameId: ["ID!", id] })` runs one mutation and gives its result. Each argument has its type. */
export async function mutate(field, typed = {}, selection = "", options = {}) {
  const names = Object.keys(typed);
  const list = (write) => (names.length ? `(${names.map(write).join(", ")})` : "");
  const declared = list((name) => `$${name}: ${typed[name][0]}`);
  const query = `mutation ${field}${declared} { ${field}${list((name) => `${name}: $${name}`)} ${selection} }`;
  return (await request(query, Object.fromEntries(names.map((name) => [name, typed[name][1]])), options))[field];
}
