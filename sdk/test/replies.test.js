// What a reply changes on the device.

import assert from "node:assert/strict";
import { test } from "node:test";
import { start, storedProfiles } from "./fake-service.js";

test("the service's meta sets the clock and the notice", async (t) => {
  const serverTime = "2030-03-04T12:00:00Z";
  const { ohno } = await start(t, { meta: () => ({ serverTime, maintenanceNotice: "Back soon" }) });

  await ohno.api.meta();

  assert.equal(new Date(ohno.serverNow()).toISOString().slice(0, 16), "2030-03-04T12:00");
  assert.equal(ohno.status.get().notice, "Back soon");
});

test("a game in a reply reaches only its own profile's copy, and never replaces a newer revision", async (t) => {
  const replies = [
    { id: "mine", revision: 2 },
    { id: "mine", revision: 1 },
    { id: "bobs", revision: 1 },
  ];
  const resign = () => ({ mySeat: 0, ...replies.shift() });
  const { ohno } = await start(t, { resign }, storedProfiles({ id: "ann" }, { id: "bob" }));

  for (const as of ["ann", "ann", "bob"]) await ohno.api.resign({ gameId: "any" }, { as });

  assert.deepEqual(ohno.home.get().games, [{ mySeat: 0, id: "mine", revision: 2 }]);
});

test("a reply about the player renames their profile", async (t) => {
  const updateMe = ({ variables }) => ({ id: "ann", avatar: "OWL", ...variables });
  const { ohno } = await start(t, { updateMe }, storedProfiles({ id: "ann" }));

  await ohno.api.updateMe({ displayName: "Annie" });

  assert.deepEqual([ohno.profiles.current().displayName, ohno.home.get().me.avatar], ["Annie", "OWL"]);
});
