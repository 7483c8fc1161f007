// Each way in which a profile leaves a device, and what is left of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { refusal, signedIn, start, storageIn, storedProfiles, until } from "./fake-service.js";

const ids = (ohno) => ohno.profiles.get().all.map(({ id }) => id);
const tokensIn = (requests) => requests.map(({ token }) => token);
const everything = (id) => ({
  [`ohno.profile.${id}.copy`]: JSON.stringify({ readAt: 1, games: [{ id: `${id}-game`, revision: 1 }] }),
  [`ohno.profile.${id}.values`]: JSON.stringify({ plans: { [`${id}-game`]: ["FOX"] } }),
  [`ohno.profile.${id}.queue`]: JSON.stringify({
    entries: [{ key: id, profileId: id, operation: "resign", args: { gameId: `${id}-game` }, at: Date.now() }],
  }),
});
const holds = (stored, text) => JSON.stringify(stored).includes(text);

for (const reason of ["SIGNED_OUT", "PLAYER_DELETED", "PLAYER_MERGED"])
  test(`a profile that is not in use is checked at launch, and leaves nothing but the reason ${reason}`, async (t) => {
    const account = () => Promise.reject(refusal("UNAUTHENTICATED", { reason }));
    const before = { ...storedProfiles({ id: "mum" }, { id: "kit", isChild: true }), ...everything("kit") };
    const { ohno, stored } = await start(t, { account }, before);

    await until(() => !holds(stored, "kit"));

    assert.deepEqual([ids(ohno), ohno.profiles.get().left], [["mum"], { reason, isChild: true }]);
    assert.deepEqual([ohno.values.get("kit"), ohno.countUnsent("kit")], [{}, 0]);
  });

test("a sign-out with no network leaves only the bare token, which is revoked at a later launch", async (t) => {
  const secure = storedProfiles({ id: "mum", token: "secret" });
  const options = { secureStorage: storageIn(secure) };
  const offline = await start(t, {}, everything("mum"), options);

  await offline.ohno.signOut();
  await offline.ohno.close();

  assert.deepEqual(
    [holds([secure, offline.stored], "mum"), secure["ohno.revoking"]],
    [false, '{"tokens":[{"token":"secret"}]}'],
  );
  const { ohno, sent } = await start(t, { signOut: () => true }, offline.stored, options);
  await until(() => !holds(secure, "secret"));
  assert.deepEqual([ids(ohno), tokensIn(sent("signOut"))], [[], ["secret"]]);
});

test("a token is revoked as soon as the network is back, and is kept through a fault of the service", async (t) => {
  const handlers = { signOut: () => Promise.reject(refusal("FORBIDDEN")) };
  const { ohno, stored } = await start(t, handlers, storedProfiles({ id: "mum" }));
  await ohno.signOut();
  assert.ok(holds(stored, "mum-token"));

  handlers.signOut = () => Promise.reject(refusal("UNAUTHENTICATED", { reason: "SIGNED_OUT" }));
  await ohno.refresh();

  await until(() => !holds(stored, "mum-token"));
});

test("a sign-out that was cut short is finished at the next launch", async (t) => {
  const before = { ...storedProfiles({ id: "mum", token: "old" }), ...everything("mum") };
  const { ohno, stored } = await start(t, {}, { ...before, "ohno.revoking": '{"tokens":[{"token":"old"}]}' });

  assert.deepEqual(ids(ohno), []);
  await until(() => !holds(stored, "mum"));
});

test("a family signs out in one call, and a child can take nobody along", async (t) => {
  const [mum, gran] = [{ id: "mum" }, { id: "gran" }];
  const [kit, kat] = ["kit", "kat"].map((id) => ({ id, isChild: true }));
  for (const [profiles, gone] of [
    [
      [mum, kit, kat, gran],
      ["mum-token", "kit-token", "kat-token"],
    ],
    [[kit, mum, kat, gran], ["kit-token"]],
  ]) {
    const { ohno, sent } = await start(t, { signOut: () => true }, storedProfiles(...profiles));

    await ohno.signOut({ family: true });

    assert.deepEqual([tokensIn(sent("signOut")), ids(ohno).length], [gone, 4 - gone.length]);
  }
});

test("signing in again revokes the old token, and keeps the profile's values", async (t) => {
  const handlers = { confirmEmailLogin: () => signedIn("mum", "second"), signOut: () => true };
  const { ohno, sent } = await start(t, handlers, { ...storedProfiles({ id: "mum" }), ...everything("mum") });

  for (const _ of [1, 2]) await ohno.signIn("confirmEmailLogin", { email: "mum@example.com", code: "1" });

  await until(() => sent("signOut").length);
  assert.deepEqual([tokensIn(sent("signOut")), ohno.profiles.current().token], [["mum-token"], "second"]);
  assert.deepEqual(ohno.values.get("mum"), { plans: { "mum-game": ["FOX"] } });
});

test("a merged guest's values and unsent moves go to the account, and nothing stays under the guest", async (t) => {
  const before = { ...storedProfiles({ id: "guest" }, { id: "mum" }), ...everything("guest"), ...everything("mum") };
  const { ohno, stored } = await start(t, {}, before);

  await ohno.profiles.add(signedIn("mum"), { replacing: "guest" });

  await until(() => !Object.keys(stored).some((key) => key.includes("guest")));
  assert.deepEqual(Object.keys(ohno.values.get("mum").plans), ["guest-game", "mum-game"]);
  assert.equal(JSON.parse(stored["ohno.profile.mum.queue"]).entries.length, 2);
});

test("values belong to one profile, outlast a restart, and are not kept for someone who has left", async (t) => {
  const first = await start(t, {}, storedProfiles({ id: "ann" }, { id: "bob" }));
  await first.ohno.values.change("ann", { theme: "sea", sound: true });
  await first.ohno.values.change("ann", { sound: undefined });
  first.ohno.profiles.forget("bob");
  assert.equal(await first.ohno.values.change("bob", { theme: "sky" }), false);
  await first.ohno.close();

  const { ohno, stored } = await start(t, {}, first.stored);

  assert.deepEqual([ohno.values.get("ann"), holds(stored, "bob")], [{ theme: "sea" }, false]);
});

test("what a crash left behind of a profile is removed at launch, and another app's keys are not", async (t) => {
  const others = { "shop.profile.bob.copy": "{}", "ohno.beta.profile.cat.copy": "{}" };
  const { stored } = await start(t, {}, { ...storedProfiles({ id: "ann" }), ...everything("dan"), ...others });

  assert.deepEqual(Object.keys(stored), ["ohno.profiles", ...Object.keys(others)]);
});

test("a shared queue is kept until each profile's share of it has been written", async (t) => {
  const stored = { ...storedProfiles({ id: "ann" }), "ohno.queue": everything("ann")["ohno.profile.ann.queue"] };
  const full = { ...storageIn(stored), setItem: () => Promise.reject(new Error("The disk is full.")) };
  await (await start(t, {}, stored, { storage: full })).ohno.close();

  const { ohno } = await start(t, {}, stored);

  assert.deepEqual([ohno.countUnsent("ann"), stored["ohno.queue"]], [1, undefined]);
});
