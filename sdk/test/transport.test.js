// What is tried again, what is given up, and what has an idempotency key.

import assert from "node:assert/strict";
import { test } from "node:test";
import { refusal, start, storedProfiles, until } from "./fake-service.js";

const never = () => new Promise(() => {});

for (const [what, fetch] of Object.entries({
  "never answers": never,
  "never ends its body": async () => ({ status: 200, headers: new Headers(), json: never }),
}))
  test(`the timeout holds with a fetch that ignores its signal and ${what}`, async (t) => {
    const { ohno } = await start(t, {}, {}, { fetch, timeoutMs: 5 });

    await assert.rejects(ohno.api.meta({}, { effort: "once" }), { code: "OFFLINE" });
  });

test("a mutation has a key wherever it stands in its document", async (t) => {
  const { ohno, sent } = await start(t, { id: () => true });
  const starts = ["fragment F on Game { id } ", "fragment F on Game{id}", "# A note.\r", ", ", "query A { id } "];

  for (const before of starts) await ohno.query(`${before}mutation M { id }`);

  assert.equal(new Set(sent("id").map(({ key }) => key ?? assert.fail("It has no key."))).size, starts.length);
});

test("a service with no mail server is not asked again", async (t) => {
  const startEmailLogin = () => Promise.reject(refusal("UNAVAILABLE", { reason: "NO_MAIL", retryAfter: 2 }));
  const { ohno, sent } = await start(t, { startEmailLogin });

  await assert.rejects(ohno.api.startEmailLogin({ email: "a@example.com" }, { effort: "patiently" }), {
    reason: "NO_MAIL",
  });

  assert.equal(sent("startEmailLogin").length, 1);
});

for (const [what, answer, isGivenUp] of [
  ["a fault of the service", () => Promise.reject(refusal("INTERNAL")), true],
  ["a busy service", () => Promise.reject(refusal("UNAVAILABLE")), false],
  ["a proxy's 502", () => new Response("Bad gateway", { status: 502 }), false],
  ["no network", undefined, false],
])
  test(`a queued write that always meets ${what} is ${isGivenUp ? "given up" : "kept"}`, async (t) => {
    const { ohno, sent } = await start(t, { resign: answer }, storedProfiles({ id: "ann" }));
    const refused = [];
    ohno.onRefusal(({ error }) => refused.push(error.code));

    ohno.enqueue("resign", { gameId: "g" });
    await until(() => ohno.refresh() && (refused.length || sent("resign").length > 20));

    assert.deepEqual([refused, ohno.countUnsent("ann")], isGivenUp ? [["INTERNAL"], 0] : [[], 1]);
  });

test("a write whose key may have expired is not sent, and goes to onRefusal", async (t) => {
  const { ohno, sent } = await start(t, {}, storedProfiles({ id: "ann" }));
  const refused = [];
  ohno.onRefusal(({ error }) => refused.push(error.code));
  const result = ohno.enqueue("resign", { gameId: "g" });
  await until(() => ohno.status.get().retrying);

  const tomorrow = Date.now() + 24 * 3600 * 1000;
  t.mock.method(Date, "now", () => tomorrow);
  const tries = sent("resign").length;

  assert.deepEqual([await result, refused, sent("resign").length], [null, ["EXPIRED"], tries]);
});
