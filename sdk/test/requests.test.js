// Which token and idempotency key a request carries, and when it is retried.

import assert from "node:assert/strict";
import { test } from "node:test";
import { refusal, signedIn, start, storedProfiles, until } from "./fake-service.js";

test("a call uses the current profile's token, another profile's, or none", async (t) => {
  const { ohno, sent } = await start(t, { stats: () => ({}) }, storedProfiles({ id: "ann" }, { id: "bob" }));

  for (const options of [{}, { as: "bob" }, { as: null }]) await ohno.api.stats({}, options);

  assert.deepEqual(
    sent("stats").map(({ token, key }) => [token, key]),
    [
      ["ann-token", undefined],
      ["bob-token", undefined],
      [undefined, undefined],
    ],
  );
});

test("a write keeps its idempotency key through a retry, and the next write gets a new one", async (t) => {
  let tries = 0;
  const deleteMe = () => (tries++ ? true : Promise.reject(refusal("UNAVAILABLE")));
  const { ohno, sent } = await start(t, { deleteMe });

  await ohno.api.deleteMe();
  await ohno.query("mutation { deleteMe }");

  const [first, retry, next] = sent("deleteMe").map(({ key }) => key);
  assert.match(first, /^[0-9a-f]{32}$/);
  assert.equal(retry, first);
  assert.match(next, /^[0-9a-f]{32}$/);
  assert.notEqual(next, first);
});

test("a document that the service cannot read is refused without a retry", async (t) => {
  const nonsense = () => Promise.reject({ ...refusal("MALFORMED"), message: "Cannot query field 'nonsense'." });
  const { ohno, sent } = await start(t, { nonsense });

  await assert.rejects(ohno.query("{ nonsense }"), { code: "MALFORMED" });

  assert.equal(sent("nonsense").length, 1);
});

test("a guest's queued write follows them into the account that they are merged into", async (t) => {
  const resign = ({ token }) =>
    token === "mum-token"
      ? { id: "game", mySeat: null }
      : Promise.reject(refusal("UNAUTHENTICATED", { reason: "SIGNED_OUT" }));
  const confirmEmailLogin = () => until(() => sent("resign").length).then(() => signedIn("mum"));
  const account = ({ token }) =>
    token === "mum-token" ? {} : Promise.reject(refusal("UNAUTHENTICATED", { reason: "PLAYER_MERGED" }));
  const { ohno, sent } = await start(t, { resign, confirmEmailLogin, account }, storedProfiles({ id: "guest" }));

  const signingIn = ohno.signIn("confirmEmailLogin", { email: "mum@example.com", code: "1" }, { merge: true });
  const result = await ohno.enqueue("resign", { gameId: "game" }, { key: "one" });
  await signingIn;

  assert.equal(result.id, "game");
  assert.deepEqual(
    sent("resign").map(({ token, key }) => [token, key]),
    [
      ["guest-token", "one"],
      ["mum-token", "one"],
    ],
  );
});
