// The app's one client, joined to the phone.

import AsyncStorage from "@react-native-async-storage/async-storage";
import Constants from "expo-constants";
import { getRandomBytes } from "expo-crypto";
import { type Client, createClient, createStore } from "ohno-client";
import { createContext, useContext } from "react";
import { AppState, Platform } from "react-native";
import { keychain } from "./keychain";
import { onNetworkChange } from "./network";

// In development, the service is taken to run on the computer that serves this bundle.
const developmentHost = Constants.expoConfig?.hostUri?.split(":")[0] ?? "127.0.0.1";
export const SERVICE = process.env.EXPO_PUBLIC_OHNO_URL ?? `http://${developmentHost}:8000`;
const RETRY_MS = 3000;

async function connect(): Promise<Client> {
  const ohno = await createClient({
    url: SERVICE,
    storage: AsyncStorage,
    secureStorage: Platform.OS === "web" ? undefined : keychain,
    randomBytes: getRandomBytes,
    language: "en",
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: Platform.select({ ios: "IOS", android: "ANDROID", default: "WEB" } as const),
    appVersion: Constants.expoConfig?.version,
    deviceName: Constants.deviceName,
  });
  ohno.setActive(AppState.currentState !== "background");
  AppState.addEventListener("change", (state) => ohno.setActive(state === "active"));
  onNetworkChange(() => ohno.refresh());
  return ohno;
}

/** The keychain can refuse, as on an iPhone that has not been unlocked yet, so the client is made again until it works. */
export const started = createStore<{ ohno?: Client; hasFailed?: boolean }>({});
function start() {
  connect().then(
    (ohno) => started.set({ ohno }),
    (error) => {
      if (!started.get().hasFailed) console.warn(error);
      started.set({ hasFailed: true });
      setTimeout(start, RETRY_MS);
    },
  );
}
start();

export const ClientContext = createContext<Client | null>(null);
export const useClient = () => useContext(ClientContext) as Client;
