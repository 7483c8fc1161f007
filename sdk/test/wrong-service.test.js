// A token is given up only when the service that gave it revokes it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { refusal, signedIn, start, storedProfiles, until } from "./fake-service.js";

const refuse = (more) => () => Promise.reject(refusal("UNAUTHENTICATED", more));
const NO_REVOCATIONS = {
  "an unknown token at another service": refuse({ reason: "UNKNOWN_TOKEN", serviceId: "theirs" }),
  "an unknown token at the same service": refuse({ reason: "UNKNOWN_TOKEN", serviceId: "ours" }),
  "a sign-out at another service": refuse({ reason: "SIGNED_OUT", serviceId: "theirs" }),
  "a sign-out with no service id": refuse({ reason: "SIGNED_OUT" }),
  "a portal's page": () => new Response("<h1>Sign in to the hotel</h1>", { status: 401 }),
  "a proxy's JSON": () => Response.json({ errors: [{ message: "Unauthorized" }] }, { status: 401 }),
};
const always = (answer) => ({ me: answer, sync: answer, account: answer, resign: answer, signOut: answer });
const withAGame = (id) => ({
  [`ohno.profile.${id}.copy`]: JSON.stringify({ readAt: 1, games: [{ id: "g", revision: 1, hand: ["FOX"] }] }),
  [`ohno.profile.${id}.queue`]: JSON.stringify({
    entries: [{ key: id, profileId: id, operation: "resign", args: { gameId: id }, at: Date.now() }],
  }),
});
const ANN = { id: "ann", serviceId: "ours", isMinor: false };

for (const [what, answer] of Object.entries(NO_REVOCATIONS)) {
  test(`after ${what}, a profile keeps its games, and its unsent write goes later`, async (t) => {
    const handlers = always(answer);
    const { ohno, sent } = await start(t, handlers, { ...storedProfiles(ANN), ...withAGame("ann") });
    ohno.onRefusal(() => assert.fail("The write was given up."));

    await until(() => ohno.status.get().connection === "wrongService" && sent("resign").length);

    await assert.rejects(ohno.api.me(), { code: "WRONG_SERVICE" });
    assert.deepEqual(
      [ohno.home.get().games.length, ohno.countUnsent("ann"), ohno.status.get().retrying],
      [1, 1, false],
    );
    handlers.resign = () => ({ id: "ann", mySeat: null });
    await ohno.refresh();
    await until(() => !ohno.countUnsent("ann"));
    assert.equal(ohno.profiles.current().token, "ann-token");
  });

  test(`after ${what}, a token that waits to be revoked is kept for the right service`, async (t) => {
    const handlers = always(answer);
    const { ohno, stored } = await start(t, handlers, storedProfiles(ANN));

    await ohno.signOut();

    assert.deepEqual([ohno.profiles.get().all, stored["ohno.revoking"].includes("ann-token")], [[], true]);
    handlers.signOut = () => true;
    await ohno.refresh();
    await until(() => !stored["ohno.revoking"].includes("ann-token"));
  });
}

test("the service that gave a token revokes it", async (t) => {
  const { ohno } = await start(t, always(refuse({ reason: "SIGNED_OUT", serviceId: "ours" })), storedProfiles(ANN));

  await until(() => !ohno.profiles.current());
});

test("a profile learns its service's id again whenever its token works", async (t) => {
  const before = storedProfiles(ANN, { id: "bob", serviceId: "older" }, { id: "cy" });
  const { ohno } = await start(t, { account: () => ({ isChild: false }) }, before);

  await until(() => ohno.profiles.get().all.every(({ serviceId }) => serviceId === "ours"));
});

test("an unknown token of release 1.3.0 keeps its unsent writes, and loses its games and hands", async (t) => {
  const before = { ...storedProfiles({ id: "ann" }, { id: "bob" }), ...withAGame("ann"), ...withAGame("bob") };
  const { ohno, stored } = await start(t, always(NO_REVOCATIONS["an unknown token at another service"]), before);

  await until(() => !JSON.stringify(stored).includes("FOX"));

  assert.deepEqual([ohno.home.get().games, ohno.countUnsent("ann"), ohno.countUnsent("bob")], [[], 1, 1]);
  assert.equal(ohno.profiles.get().all.length, 2);
});

test("a new guest at the wrong service leaves the first profile as it was", async (t) => {
  const handlers = { ...always(refuse({ reason: "UNKNOWN_TOKEN" })), createGuest: () => signedIn("new") };
  const { ohno, sent } = await start(t, handlers, { ...storedProfiles(ANN), ...withAGame("ann") });

  await ohno.playAsGuest({ displayName: "New" });

  assert.deepEqual([ohno.profiles.find("ann").token, ohno.countUnsent("ann"), sent("signOut")], ["ann-token", 1, []]);
});

test("a guest is kept if a sign-in cannot find out whether they were merged", async (t) => {
  const handlers = { confirmEmailLogin: () => signedIn("mum") };
  const { ohno, sent } = await start(t, handlers, storedProfiles(ANN));

  await ohno.signIn("confirmEmailLogin", { email: "mum@example.com", code: "1" }, { merge: true });

  assert.deepEqual([ohno.profiles.find("ann").token, sent("signOut")], ["ann-token", []]);
});
