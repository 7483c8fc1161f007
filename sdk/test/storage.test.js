// A storage that refuses writes, and two clients on one storage.

import assert from "node:assert/strict";
import { test } from "node:test";
import { signedIn, start, storageIn, storedProfiles, until } from "./fake-service.js";

const ids = (ohno) => ohno.profiles.get().all.map(({ id }) => id);
const storedIds = (stored) => JSON.parse(stored["ohno.profiles"]).all.map(({ id }) => id);

function diskThatFills(stored) {
  const working = storageIn(stored);
  const disk = {
    ...working,
    isFull: true,
    setItem: (key, value) => (disk.isFull ? Promise.reject(new Error("Full.")) : working.setItem(key, value)),
  };
  return disk;
}

/** Two clients on one storage, whose every call takes a while. */
async function pair(t, stored) {
  const slowly = (call) => (key, value) => new Promise(setImmediate).then(() => call(key, value));
  const storage = Object.fromEntries(Object.entries(storageIn(stored)).map(([name, call]) => [name, slowly(call)]));
  return [(await start(t, {}, stored, { storage })).ohno, (await start(t, {}, stored, { storage })).ohno];
}

test("a guest whom the storage refuses is reported, and is written once it has room", async (t) => {
  const stored = storedProfiles({ id: "mum" });
  const storage = diskThatFills(stored);
  const { ohno } = await start(t, { createGuest: () => signedIn("new") }, stored, { storage });

  await ohno.playAsGuest({ displayName: "New" });
  await ohno.reload();

  assert.deepEqual([ohno.status.get().unsaved, ids(ohno)], [{ profileIds: ["new"] }, ["mum", "new"]]);
  storage.isFull = false;
  await ohno.refresh();
  await until(() => !ohno.status.get().unsaved);
  assert.deepEqual(storedIds(stored), ["mum", "new"]);
});

test("a refused write of the queue is reported, and names no profile", async (t) => {
  const stored = storedProfiles({ id: "mum" });
  const { ohno } = await start(t, {}, stored, { storage: diskThatFills(stored) });

  ohno.enqueue("resign", { gameId: "g" });

  await until(() => ohno.status.get().unsaved);
  assert.deepEqual([ohno.status.get().unsaved, ohno.countUnsent("mum")], [{ profileIds: [] }, 1]);
});

test("a keychain that cannot be read is not taken for an empty one", async (t) => {
  const stored = { "ohno.profile.mum.queue": '{"entries":[]}' };
  const locked = { ...storageIn({}), getItem: () => Promise.reject(new Error("Locked.")) };

  await assert.rejects(start(t, {}, stored, { secureStorage: locked }), /Locked/);

  assert.deepEqual(Object.keys(stored), ["ohno.profile.mum.queue"]);
});

test("two clients that write at once keep each other's profiles, values and unsent writes", async (t) => {
  const stored = storedProfiles({ id: "mum" });
  const clients = await pair(t, stored);

  for (const [index, ohno] of clients.entries()) {
    ohno.enqueue("resign", { gameId: `game${index}` });
    ohno.values.change("mum", { plans: { [index]: ["FOX"] } });
    ohno.profiles.add(signedIn(`guest${index}`), { select: false });
  }
  await Promise.all(clients.map((ohno) => ohno.reload()));

  const { ohno } = await start(t, {}, stored);
  assert.deepEqual(ids(ohno), ["mum", "guest0", "guest1"]);
  assert.deepEqual([ohno.countUnsent("mum"), ohno.values.get("mum").plans], [2, { 0: ["FOX"], 1: ["FOX"] }]);
});

test("a client that has not heard of a sign-out does not bring the profile back", async (t) => {
  const stored = storedProfiles({ id: "mum" }, { id: "kit" });
  const [first, second] = await pair(t, stored);

  await first.signOut();
  second.profiles.update("mum", { displayName: "Mother" });
  await second.values.change("mum", { theme: "sea" });

  await until(() => !JSON.stringify({ ...stored, "ohno.revoking": "" }).includes("mum"));
  assert.deepEqual([ids(second), second.profiles.current()], [["kit"], null]);
});

test("a write that another process has overwritten is made again", async (t) => {
  const before = storedProfiles({ id: "mum" }, { id: "gran" });
  const { ohno, stored } = await start(t, {}, { ...before });
  ohno.profiles.forget("gran");
  await ohno.profiles.add(signedIn("guest"));

  Object.assign(stored, before);
  await ohno.reload();

  assert.deepEqual(storedIds(stored), ["mum", "guest"]);
});

test("a token that was forgotten can be added again", async (t) => {
  const [first, second] = await pair(t, storedProfiles({ id: "mum" }));
  first.profiles.forget("mum");
  await second.reload();

  await first.profiles.add(signedIn("mum"));
  await second.reload();

  assert.deepEqual([ids(first), ids(second)], [["mum"], ["mum"]]);
});

test("a sign-in in one client holds, though the other finds at that moment that the guest has gone", async (t) => {
  const [first, second] = await pair(t, storedProfiles({ id: "guest" }));

  first.profiles.add(signedIn("mum"), { replacing: "guest" });
  second.profiles.forget("guest", "PLAYER_MERGED");
  await Promise.all([first.reload(), second.reload()]);

  assert.deepEqual([first.profiles.current()?.id, second.profiles.current()?.id], ["mum", "mum"]);
});

test("a switch holds, though another tab then writes that the profile before it has left", async (t) => {
  const { ohno, stored } = await start(t, {}, storedProfiles({ id: "ada" }, { id: "ben" }));
  ohno.profiles.forget("ada");
  await ohno.reload();
  const writtenLate = stored["ohno.profiles"];
  ohno.profiles.switchTo("ben");
  await ohno.reload();

  stored["ohno.profiles"] = writtenLate;
  await ohno.reload();

  assert.deepEqual([ohno.profiles.current()?.id, JSON.parse(stored["ohno.profiles"]).currentId], ["ben", "ben"]);
});

test("a child who signs out is not left in a parent's profile by a tab that missed the switch", async (t) => {
  const [first, second] = await pair(t, storedProfiles({ id: "mum" }, { id: "kit", isChild: true }));
  first.profiles.switchTo("kit");
  first.profiles.forget("kit");

  for (const each of [first, second, first]) await each.reload();

  assert.deepEqual([first.profiles.current(), second.profiles.current()], [null, null]);
});
