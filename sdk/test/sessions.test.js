// What follows the current profile, and what stays on the device.

import assert from "node:assert/strict";
import { test } from "node:test";
import { start, storageIn, storedProfiles, until } from "./fake-service.js";

const copyWith = (id) => JSON.stringify({ readAt: 1, games: [{ id, myTurn: true, revision: 1 }] });
const gameIds = (ohno) => ohno.home.get().games.map(({ id }) => id);
const twoProfiles = () => ({
  ...storedProfiles({ id: "ann" }, { id: "bob" }),
  "ohno.profile.ann.copy": copyWith("anns"),
  "ohno.profile.bob.copy": copyWith("bobs"),
});

test("the stored copy is there at launch with no network, and a switch never shows the last profile's", async (t) => {
  const { ohno } = await start(t, {}, twoProfiles());
  assert.deepEqual([gameIds(ohno), ohno.status.get().badge], [["anns"], 1]);

  ohno.profiles.switchTo("bob");

  assert.deepEqual(gameIds(ohno), []);
  await until(() => ohno.home.get().ready);
  assert.deepEqual(gameIds(ohno), ["bobs"]);
});

test("a profile that leaves takes its copy and its unsent writes with it", async (t) => {
  const { ohno, stored } = await start(t, {}, twoProfiles());
  for (const as of ["ann", "bob"]) ohno.enqueue("resign", { gameId: `${as}s` }, { as });

  ohno.profiles.forget("ann");
  await until(() => !Object.keys(stored).some((key) => key.includes("ann")));

  assert.equal(stored["ohno.profile.bob.copy"], copyWith("bobs"));
  assert.deepEqual(
    JSON.parse(stored["ohno.profile.bob.queue"]).entries.map(({ profileId }) => profileId),
    ["bob"],
  );
  assert.throws(() => ohno.openGame("anns"), /Nobody is signed in/);
});

test("a write that was stored before a restart is sent with its key", async (t) => {
  const entry = { key: "one", profileId: "bob", operation: "resign", args: { gameId: "bobs" }, at: Date.now() };
  const before = { ...twoProfiles(), "ohno.profile.bob.queue": JSON.stringify({ entries: [entry] }) };
  const { sent, stored } = await start(t, { resign: () => ({}) }, before);

  await until(() => stored["ohno.profile.bob.queue"] === '{"entries":[]}');

  assert.deepEqual(sent("resign"), [{ name: "resign", variables: entry.args, token: "bob-token", key: "one" }]);
});

test("tokens go only to the secure storage, if there is one", async (t) => {
  const secure = {};
  const { ohno, stored } = await start(t, {}, {}, { secureStorage: storageIn(secure) });

  await ohno.profiles.add({ token: "secret", player: { id: "ann" } });
  await ohno.close();

  assert.match(secure["ohno.profiles"], /secret/);
  assert.doesNotMatch(JSON.stringify(stored), /secret/);
});
