// The app's one client, joined to the browser.

import { createClient } from "../sdk/index.js";
import { deviceName } from "./device.js";

const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A browser that blocks cookies throws at the very name of its storage.  */
function allowedStorage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

export const storage = allowedStorage();
export const ohno = await createClient({
  url: location.origin,
  timeZone,
  platform: "WEB",
  deviceName,
  opensAGame: /^#?\/games\/[^/]+$/.test(location.hash || location.pathname),
});
export const { api, profiles, values } = ohno;
