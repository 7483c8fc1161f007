// Which profile a push or a link opens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { start, storedProfiles } from "./fake-service.js";

const to = (playerId) => ({ screen: "inbox", id: null, playerId, notificationId: "entry" });

test("a link for an adult needs a grown-up while a child holds the device", async (t) => {
  const stored = storedProfiles({ id: "kit", isChild: true }, { id: "mum" });
  const { ohno, sent } = await start(t, { markNotificationsRead: () => ({}) }, stored);

  assert.deepEqual([ohno.open(to("mum")).needs, ohno.profiles.current().id], ["grownUp", "kit"]);
  assert.deepEqual([ohno.open(to("mum"), { grownUp: true }).needs, ohno.profiles.current().id], [null, "mum"]);
  assert.deepEqual(
    sent("markNotificationsRead").map(({ token, variables }) => [token, variables]),
    [["mum-token", { ids: ["entry"] }]],
  );
});

test("a child who signs out still needs a grown-up to open an adult's link", async (t) => {
  const { ohno } = await start(t, { signOut: () => true }, storedProfiles({ id: "kit", isChild: true }, { id: "mum" }));

  await ohno.signOut();

  assert.equal(ohno.open(to("mum")).needs, "grownUp");
});

test("a link for a profile that is not on the device needs a sign-in", async (t) => {
  const { ohno } = await start(t, {}, storedProfiles({ id: "ann" }));

  assert.deepEqual([ohno.open(to("bob")).needs, ohno.profiles.current().id], ["signIn", "ann"]);
});
