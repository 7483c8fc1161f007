// The service worker, and Web Push for each profile that has asked for it on this device.

import { t } from "../language.js";
import { current, update } from "../profiles.js";
import { Refusal, mutate, request } from "./api.js";

export const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

export function installWorker() {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.register("/service-worker.js").catch((error) => console.warn("No offline copy.", error));
  navigator.serviceWorker.onmessage = ({ data }) => (location.hash = data.hash);
}

const bytesOf = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

async function register({ token }) {
  const { webPushKey } = await request("query PushKey { webPushKey { publicKey } }");
  if (!webPushKey.publicKey) throw new Refusal({ message: t`This server sends no alerts to browsers.` });
  const applicationServerKey = bytesOf(webPushKey.publicKey);
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  if (old && `${new Uint8Array(old.options.applicationServerKey)}` !== `${applicationServerKey}`)
    await old.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }).catch(() => {
    throw new Refusal({ message: t`This browser could not reach its push service.` });
  });
  const { endpoint, keys } = subscription.toJSON();
  const address = {
    channel: ["Channel!", "WEB_PUSH"],
    token: ["String!", endpoint],
    p256dh: ["String", keys.p256dh],
    auth: ["String", keys.auth],
  };
  await mutate("registerPushAddress", address, "{ channel }", { token, retry: true });
}

export async function setPushes(wanted) {
  const profile = current();
  if (!wanted) await mutate("removePushAddress", {}, "{ channel }");
  else if ((await Notification.requestPermission()) === "granted") await register(profile);
  else throw new Refusal({ message: t`Alerts are blocked. Allow them in the browser’s settings for this site.` });
  update(profile.id, { pushes: wanted });
}

/** At each launch, because push services renew their addresses. */
export function renewPushes(profile) {
  if (!(canPush && profile.pushes && Notification.permission === "granted")) return;
  register(profile).catch((error) => console.warn("Alerts were not renewed.", error));
}
