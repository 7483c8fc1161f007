// Registering the device and its push address.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firstSync, signedIn, start, storedProfiles, until } from "./fake-service.js";

test("every profile registers its pushes under one installation id, which outlasts a restart", async (t) => {
  const handlers = { registerPushAddress: () => ({}), removePushAddress: () => true };
  const first = await start(t, handlers, storedProfiles({ id: "ann" }, { id: "bob" }));
  await first.ohno.registerPush({ channel: "EXPO", token: "push" });
  await first.ohno.close();
  const { ohno, sent, stored } = await start(t, handlers, first.stored);

  await ohno.registerPush({ channel: "EXPO", token: "push" }, { as: "bob" });
  await ohno.unregisterPush();

  const { installationId } = JSON.parse(stored["ohno.device"]);
  const registered = [...first.sent("registerPushAddress"), ...sent("registerPushAddress")];
  assert.match(installationId, /^[0-9a-f]{32}$/);
  assert.deepEqual(
    registered.map(({ token, variables }) => [token, variables.installationId]),
    [
      ["ann-token", installationId],
      ["bob-token", installationId],
    ],
  );
  assert.deepEqual(
    ohno.profiles.get().all.map(({ pushes }) => pushes),
    [false, true],
  );
});

test("the device is described once for each profile", async (t) => {
  const handlers = {
    createGuest: ({ variables }) => signedIn(variables.displayName),
    describeDevice: () => true,
    sync: ({ token, variables }) => (variables.since ? null : firstSync(token.split("-")[0], { isMinor: false })),
  };
  const { ohno, sent } = await start(t, handlers, {}, { deviceName: "Tablet" });

  for (const displayName of ["ann", "bob"]) await ohno.playAsGuest({ displayName });
  await until(() => ohno.profiles.find("bob").isMinor === false);

  assert.deepEqual(
    sent("describeDevice").map(({ token, variables }) => [token, variables.name]),
    [
      ["ann-token", "Tablet"],
      ["bob-token", "Tablet"],
    ],
  );
});
