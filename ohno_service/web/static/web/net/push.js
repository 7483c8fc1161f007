// The service worker, and Web Push for each profile that has asked for it on this device.

import { t } from "../language.js";
import { OhNoError } from "../sdk/index.js";
import { api, ohno, profiles } from "./client.js";

export const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

export function installWorker() {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.register("/service-worker.js").catch((error) => console.warn("No offline copy.", error));
  navigator.serviceWorker.onmessage = ({ data }) => (location.hash = data.hash);
}

const bytesOf = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

async function register({ id }, effort) {
  const { publicKey } = await api.webPushKey({}, { effort });
  if (!publicKey) throw new OhNoError(t`This server sends no alerts to browsers.`);
  const applicationServerKey = bytesOf(publicKey);
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  if (old && `${new Uint8Array(old.options.applicationServerKey)}` !== `${applicationServerKey}`)
    await old.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }).catch(() => {
    throw new OhNoError(t`This browser could not reach its push service.`);
  });
  const { endpoint, keys } = subscription.toJSON();
  await ohno.registerPush({ channel: "WEB_PUSH", token: endpoint, p256dh: keys.p256dh, auth: keys.auth }, { as: id, effort });
}

export async function setPushes(wanted) {
  const profile = profiles.current();
  if (!wanted) await ohno.unregisterPush();
  else if ((await Notification.requestPermission()) === "granted") await register(profile);
  else throw new OhNoError(t`Alerts are blocked. Allow them in the browser’s settings for this site.`);
}

/** Takes down the alerts of profiles that have left, and gives up the push address if nobody here uses it. */
export async function dropAlerts() {
  const worker = canPush && (await navigator.serviceWorker.getRegistration());
  if (!worker) return;
  if (!profiles.current()) navigator.setAppBadge?.(0).catch(() => {});
  if (!profiles.get().all.some(({ pushes }) => pushes)) await (await worker.pushManager.getSubscription())?.unsubscribe();
  for (const alert of await worker.getNotifications()) if (ohno.isDealtWith(alert.data ?? {})) alert.close();
}

/** At each launch, because push services renew their addresses. */
export function renewPushes(profile) {
  if (!(canPush && profile.pushes && Notification.permission === "granted")) return;
  register(profile, "patiently").catch((error) => console.warn("Alerts were not renewed.", error));
}

/** Takes down each alert that has been dealt with, and keeps the icon's badge true, whatever screen is open. */
export function keepAlertsTrue() {
  const showBadge = () => ohno.home.get().ready && navigator.setAppBadge?.(ohno.status.get().badge).catch(() => {});
  ohno.home.subscribe(() => queueMicrotask(showBadge));
  ohno.status.subscribe(showBadge);
  ohno.onUpdate(async ({ read, caughtUp }) => {
    if (!(canPush && (read || caughtUp))) return;
    const shown = await (await navigator.serviceWorker.getRegistration())?.getNotifications();
    for (const alert of shown ?? []) if (ohno.isDealtWith(alert.data ?? {})) alert.close();
  });
}
