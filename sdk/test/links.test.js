// Which profile a push or a link opens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firstSync, signedIn, start, storedProfiles, until } from "./fake-service.js";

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

test("a profile whose age is not known yet counts as a minor, until the service says that it is none", async (t) => {
  const said = {};
  said.promise = new Promise((resolve) => Object.assign(said, { resolve }));
  const { ohno } = await start(
    t,
    { sync: ({ variables }) => (variables.since ? null : said.promise) },
    storedProfiles({ id: "mum", isMinor: false }),
  );
  await ohno.profiles.add(signedIn("new"));

  assert.deepEqual([ohno.open(to("mum")).needs, ohno.profiles.current().id], ["grownUp", "new"]);

  said.resolve(firstSync("new", { isChild: false, isMinor: false }));
  await until(() => ohno.profiles.current().isMinor === false);
  assert.equal(ohno.open(to("mum")).needs, null);
});

test("with nobody in use, an adult's profile needs a grown-up only if a minor may hold the device", async (t) => {
  const [adult, young] = [{ isMinor: false }, { isMinor: true }];
  for (const [leaver, others, needs] of [
    [adult, [], null],
    [young, [], "grownUp"],
    [{}, [], "grownUp"],
    [adult, [{ id: "kit", ...young }], "grownUp"],
  ]) {
    const { ohno } = await start(
      t,
      {},
      storedProfiles({ id: "leaver", ...leaver }, { id: "gran", ...adult }, ...others),
    );
    await ohno.signOut();

    assert.equal(ohno.open(to("gran")).needs, needs);
  }
});

test("a guest who gives a young birth year needs a grown-up from then on", async (t) => {
  const handlers = {
    updateMe: ({ variables }) => ({ id: "guest", ...variables }),
    account: ({ token }) => ({ isChild: false, isMinor: token === "guest-token" }),
  };
  const { ohno } = await start(t, handlers, storedProfiles({ id: "guest", isMinor: false }, { id: "mum" }));
  assert.equal(ohno.profiles.needsGrownUp("mum"), false);

  await ohno.api.updateMe({ birthYear: 2020 });

  await until(() => ohno.profiles.needsGrownUp("mum"));
});
