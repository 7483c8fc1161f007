// The number on the app's icon.

import assert from "node:assert/strict";
import { test } from "node:test";
import { start, storedProfiles, until } from "./fake-service.js";

test("the badge adds up the other profiles that get pushes here, until one leaves", async (t) => {
  const counts = { "bob-token": 2, "cat-token": 3, "dan-token": 40 };
  const stored = storedProfiles({ id: "ann" }, { id: "bob", pushes: true }, { id: "cat", pushes: true }, { id: "dan" });
  const { ohno, sent } = await start(t, { home: ({ token }) => ({ badge: counts[token] }) }, stored);

  await until(() => ohno.status.get().badge === 5);
  ohno.profiles.forget("bob");

  assert.equal(ohno.status.get().badge, 3);
  assert.deepEqual(
    sent("home").map(({ token }) => token),
    ["bob-token", "cat-token"],
  );
});
