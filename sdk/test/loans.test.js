// A profile that is borrowed for a game round one device.

import assert from "node:assert/strict";
import { test } from "node:test";
import { OPERATIONS } from "../src/generated/operations.js";
import { start, storedProfiles } from "./fake-service.js";

async function lent(t, handlers = {}) {
  const started = await start(t, handlers, storedProfiles({ id: "kit", isChild: true }, { id: "mum", isMinor: false }));
  started.ohno.profiles.lend("mum", "ours");
  return started;
}

const isRefused = (work) =>
  (async () => work())().then(
    () => false,
    ({ code }) => code === "BORROWED",
  );

test("of all the operations, a borrowed profile can call only those that play its own game", async (t) => {
  const { ohno } = await lent(t);
  async function allowed(id) {
    const names = [];
    for (const [name, { kind }] of Object.entries(OPERATIONS))
      if (!(await isRefused(() => ohno.api[name]({ id, gameId: id }))) && (kind === "mutation" || id !== "ours"))
        names.push(name);
    return names.sort().join(" ");
  }

  assert.equal(
    await allowed("ours"),
    "addBot leaveGame makeMove markSeen react removePlayer returnToGame setPlan startGame",
  );
  assert.equal(await allowed("another"), "");
});

test("no other member of the client acts for a borrowed profile", async (t) => {
  const { ohno } = await lent(t);
  const tries = [
    () => ohno.query("fragment F on Me { id } mutation ($id: ID!) { blockPlayer(playerId: $id) }", { id: "ours" }),
    () => ohno.query("{ friends { nodes { status } } }"),
    () => ohno.api.blockPlayer({ playerId: "bob" }, { as: "mum" }),
    () => ohno.enqueue("resign", { gameId: "ours" }),
    () => ohno.signIn("addChild", { displayName: "Sis" }),
    () => ohno.registerPush({ channel: "EXPO", token: "push" }),
    ...["signOut", "deleteAccount", "unregisterPush"].map((name) => ohno[name]),
    ...["openGame", "watchGame", "watchSeason", "playAsChild"].map((name) => () => ohno[name]("another")),
  ];

  for (const each of tries) assert.ok(await isRefused(each), String(each));
});

test("a borrowed profile moves with its own token", async (t) => {
  const { ohno, sent } = await lent(t, { makeMove: () => ({ game: { mySeat: null }, action: {} }) });

  await ohno.enqueue("makeMove", { gameId: "ours", move: { type: "DRAW" }, expectedVersion: 1 });

  assert.equal(sent("makeMove")[0].token, "mum-token");
});

test("another tab has only the lender, and a link for the borrowed profile needs a grown-up", async (t) => {
  const { ohno, stored } = await lent(t);
  await ohno.profiles.update("mum", { displayName: "Mum" });
  await ohno.reload();

  const otherTab = await start(t, {}, stored);

  assert.deepEqual([ohno.profiles.current().id, otherTab.ohno.profiles.current().id], ["mum", "kit"]);
  assert.deepEqual([ohno.open({ playerId: "mum" }).needs, ohno.profiles.current().id], ["grownUp", "kit"]);
});
