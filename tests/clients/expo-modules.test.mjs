// Runs the Expo example's own modules on fakes of the phone's. Start it in the example's folder, once that is installed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { mock, test } from "node:test";
import { createStore } from "../../sdk/src/index.js";

const typescript = createRequire(`${process.cwd()}/`)("typescript");
const settled = () => new Promise(setImmediate);

function load(name, modules) {
  const compilerOptions = { module: "commonjs", target: "es2022" };
  const { outputText } = typescript.transpileModule(readFileSync(`src/${name}.ts`, "utf8"), { compilerOptions });
  const exports = {};
  new Function("require", "exports", outputText)((wanted) => modules[wanted] ?? {}, exports);
  return exports;
}

/** As in expo-secure-store, an item keeps the setting that it was made with. */
function iPhone(items) {
  const phone = {
    isLocked: true,
    AFTER_FIRST_UNLOCK: 0,
    async getItemAsync(key) {
      if (phone.isLocked && items[key] && items[key].setting !== phone.AFTER_FIRST_UNLOCK) throw new Error("Locked.");
      return items[key]?.value ?? null;
    },
    async setItemAsync(key, value, options) {
      items[key] = { setting: options?.keychainAccessible, ...items[key], value };
    },
    deleteItemAsync: async (key) => delete items[key],
  };
  return phone;
}

test("an older item can be read on a locked iPhone once it has been read on an unlocked one", async () => {
  const items = { "ohno.profiles": { value: "tokens" } };
  const phone = iPhone(items);
  const { keychain } = load("keychain", { "expo-secure-store": phone });
  await assert.rejects(keychain.getItem("ohno.profiles"), /Locked/);

  phone.isLocked = false;
  assert.equal(await keychain.getItem("ohno.profiles"), "tokens");
  phone.isLocked = true;

  assert.deepEqual([await keychain.getItem("ohno.profiles"), Object.keys(items).length], ["tokens", 1]);
  await keychain.removeItem("ohno.profiles");
  assert.deepEqual(items, {});
});

test("a client that could not be made is made again", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(console, "warn", () => {});
  const [ohno, refusals] = [{ setActive() {} }, [new Error("Locked.")]];
  const { started } = load("client", {
    "ohno-client": { createStore, createClient: async () => (refusals.length ? Promise.reject(refusals.pop()) : ohno) },
    "expo-constants": { default: {} },
    "./network": { onNetworkChange() {} },
    react: { createContext() {} },
    "react-native": { AppState: { addEventListener() {} }, Platform: { select() {} } },
  });
  await settled();
  assert.deepEqual(started.get(), { hasFailed: true });

  t.mock.timers.runAll();
  await settled();

  assert.deepEqual(started.get(), { ohno });
});

test("only a real change of network refreshes the client", async () => {
  const wifi = { type: "WIFI", isConnected: true, isInternetReachable: true };
  const listeners = [];
  const ohno = { setActive() {}, refresh: mock.fn() };
  const phone = { getNetworkStateAsync: async () => wifi, addNetworkStateListener: (each) => listeners.push(each) };
  load("client", {
    "ohno-client": { createStore, createClient: async () => ohno },
    "expo-constants": { default: {} },
    "./network": load("network", { "expo-network": phone }),
    react: { createContext() {} },
    "react-native": { AppState: { addEventListener() {} }, Platform: { select() {} } },
  });
  await settled();
  const refreshesAfter = (state) => {
    ohno.refresh.mock.resetCalls();
    for (const listener of listeners) listener({ ...state });
    return ohno.refresh.mock.callCount();
  };
  const mobile = { ...wifi, type: "CELLULAR" };
  const none = { type: "NONE", isConnected: false, isInternetReachable: false };
  const behindALoginPage = { ...wifi, isInternetReachable: false };

  const refreshes = [wifi, wifi, mobile, mobile, none, behindALoginPage, wifi, wifi].map(refreshesAfter);

  assert.deepEqual(refreshes, [0, 0, 1, 0, 1, 1, 1, 0]);
});

for (const [OS, alerts, badges] of [
  ["android", ["an invitation"], []],
  ["android", [], [0]],
  ["ios", ["an invitation"], [0]],
])
  test(`on ${OS} with ${alerts.length} open alerts, a badge of 0 is set ${badges.length} times`, async () => {
    const set = [];
    const { handlePushes } = load("pushes", {
      expo: { isRunningInExpoGo: () => false },
      "expo-constants": { default: { expoConfig: { extra: { eas: { projectId: "ours" } } } } },
      "react-native": { Platform: { OS } },
      "expo-notifications": {
        getLastNotificationResponse() {},
        addNotificationResponseReceivedListener() {},
        addNotificationReceivedListener() {},
        getPresentedNotificationsAsync: async () =>
          alerts.map((identifier) => ({ request: { identifier, content: {} } })),
        setBadgeCountAsync: (count) => set.push(count),
      },
    });
    const [home, status] = [createStore({}), createStore({ badge: 0 })];
    handlePushes({ home, status, profiles: { ...createStore({ all: [] }), current() {} }, isDealtWith: () => false });

    home.set({ ready: true });
    await settled();

    assert.deepEqual(set, badges);
  });
