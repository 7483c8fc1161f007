// Registering for pushes, opening them, and taking them down. The web build has pushes.web.ts instead.

import { isRunningInExpoGo } from "expo";
import Constants from "expo-constants";
import type { NotificationResponse } from "expo-notifications";
import { type Client, OhNoError, routePush } from "ohno-client";
import { Platform } from "react-native";
import { follow } from "./navigation";

const projectId: string | undefined = Constants.expoConfig?.extra?.eas?.projectId;

/** Pushes need a build of your own, and the project id that `eas init` writes. */
export const canPush = Boolean(projectId) && !isRunningInExpoGo();

// Expo Go on Android objects to the very import.
const load = (): typeof import("expo-notifications") => require("expo-notifications");

export async function registerForPushes(ohno: Client, profileId: string) {
  const Notifications = load();
  // Android shows each kind on the channel of its name, and asks for permission only once there is one.
  for (const kind of new Set((await ohno.api.alertPreferences()).map((each) => each.kind.toLowerCase())))
    await Notifications.setNotificationChannelAsync(kind, {
      name: kind.replaceAll("_", " "),
      importance: Notifications.AndroidImportance.HIGH,
    });
  if (!(await Notifications.requestPermissionsAsync()).granted)
    throw new OhNoError("Alerts are off. Allow them in the phone's settings.");
  const { data: token } = await Notifications.getExpoPushTokenAsync({ projectId });
  await ohno.registerPush({ channel: "EXPO", token }, { as: profileId });
}

/** Call it once at launch. Gives a function that stops. */
export function handlePushes(ohno: Client): () => void {
  if (!canPush) return () => {};
  const Notifications = load();
  for (const { id, pushes } of ohno.profiles.get().all) if (pushes) registerForPushes(ohno, id).catch(console.warn);

  const open = (response: NotificationResponse | null) => {
    if (!response) return;
    Notifications.clearLastNotificationResponse();
    follow(ohno, routePush(response.notification.request.content.data ?? {}));
  };
  async function tidy() {
    for (const { request } of await Notifications.getPresentedNotificationsAsync())
      if (ohno.isDealtWith(request.content.data ?? {}))
        await Notifications.dismissNotificationAsync(request.identifier);
    if (ohno.profiles.current() && !ohno.home.get().ready) return;
    const { badge } = ohno.status.get();
    // On Android a badge of 0 takes down every alert, so it waits until none is left.
    if (badge || Platform.OS !== "android" || !(await Notifications.getPresentedNotificationsAsync()).length)
      await Notifications.setBadgeCountAsync(badge);
  }

  open(Notifications.getLastNotificationResponse());
  const taps = Notifications.addNotificationResponseReceivedListener(open);
  const arrivals = Notifications.addNotificationReceivedListener(() => ohno.refresh());
  const stops = [ohno.home, ohno.profiles].map((store) => store.subscribe(() => tidy().catch(console.warn)));
  return () => {
    taps.remove();
    arrivals.remove();
    for (const stop of stops) stop();
  };
}
