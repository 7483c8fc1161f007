// Signing profiles in and out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { refusal, signedIn, start, storedProfiles } from "./fake-service.js";

const ids = (ohno) => ohno.profiles.get().all.map(({ id }) => id);

test("a guest is made without the device's time zone if the service refuses it", async (t) => {
  const createGuest = ({ variables }) =>
    variables.timeZone ? Promise.reject(refusal("INVALID_INPUT", { field: "timeZone" })) : signedIn("ann");
  const handlers = { createGuest, nameSuggestions: () => ({ names: ["Cosy Otter"] }) };
  const { ohno, sent } = await start(t, handlers, {}, { timeZone: "Mars/Olympus" });

  await ohno.playAsGuest();

  assert.deepEqual(sent("createGuest").at(-1).variables, { displayName: "Cosy Otter" });
  assert.equal(ohno.profiles.current().id, "ann");
});

test("a sign-in sends the guest's token, and replaces the guest, only for a merge", async (t) => {
  const account = ({ token }) =>
    token === "mum-token" ? {} : Promise.reject(refusal("UNAUTHENTICATED", { reason: "PLAYER_MERGED" }));
  for (const [merge, token, left] of [
    [false, undefined, ["guest", "mum"]],
    [true, "guest-token", ["mum"]],
  ]) {
    const { ohno, sent } = await start(
      t,
      { confirmEmailLogin: () => signedIn("mum"), account },
      storedProfiles({ id: "guest" }),
    );

    await ohno.signIn("confirmEmailLogin", { email: "mum@example.com", code: "1" }, { merge });

    assert.equal(sent("confirmEmailLogin")[0].token, token);
    assert.deepEqual(ids(ohno), left);
  }
});

test("a guest whom the service did not merge stays on the device", async (t) => {
  const handlers = { confirmEmailLogin: () => signedIn("mum"), account: () => ({ isGuest: true }) };
  const { ohno, sent } = await start(t, handlers, storedProfiles({ id: "guest" }));

  await ohno.signIn("confirmEmailLogin", { email: "mum@example.com", code: "1" }, { merge: true });

  assert.deepEqual([ids(ohno), sent("signOut")], [["guest", "mum"], []]);
});

test("a paired profile counts as a child's if the service does not say whose it is", async (t) => {
  const handlers = { pairDevice: () => signedIn("kit"), account: () => Promise.reject(refusal("FORBIDDEN")) };
  const { ohno } = await start(t, handlers);

  assert.equal((await ohno.signIn("pairDevice", { code: "1" })).isChild, true);
});

test("a pupil leaves the device before the service has answered", async (t) => {
  const { ohno, sent } = await start(t, { signOut: () => true }, storedProfiles({ id: "mia", isPupil: true }));

  const signingOut = ohno.signOut();

  assert.deepEqual(ids(ohno), []);
  await signingOut;
  assert.equal(sent("signOut")[0].token, "mia-token");
});

test("a revoked token removes its profile, and no other profile takes its place", async (t) => {
  const stats = () => Promise.reject(refusal("UNAUTHENTICATED", { reason: "SIGNED_OUT" }));
  const { ohno } = await start(t, { stats }, storedProfiles({ id: "kit", isChild: true }, { id: "mum" }));

  await assert.rejects(ohno.api.stats(), { code: "UNAUTHENTICATED" });

  assert.deepEqual(ids(ohno), ["mum"]);
  assert.equal(ohno.profiles.current(), null);
});

test("deleting an account removes only those children whose tokens were revoked with it", async (t) => {
  const handlers = {
    children: () => [signedIn("kit"), signedIn("kat")],
    deleteMe: () => true,
    account: ({ token }) =>
      token === "kat-token"
        ? { isChild: true, isMinor: true }
        : Promise.reject(refusal("UNAUTHENTICATED", { reason: "SIGNED_OUT" })),
  };
  const { ohno } = await start(t, handlers, storedProfiles({ id: "mum" }, { id: "kit" }, { id: "kat" }));

  await ohno.deleteAccount();

  assert.deepEqual(ids(ohno), ["kat"]);
});
