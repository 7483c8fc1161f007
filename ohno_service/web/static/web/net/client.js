// The app's one client, joined to the browser.

import { language, t } from "../language.js";
import { createClient } from "../sdk/index.js";
import { tell } from "../store.js";
import { deviceName } from "./device.js";

const OVERTAKEN = ["STALE_VERSION", "NOT_YOUR_TURN", "GAME_NOT_ACTIVE"];
const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A browser that blocks cookies throws at the very name of its storage. Everything then lasts for the visit. */
function allowedStorage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

const storage = allowedStorage();
export const ohno = await createClient({
  url: location.origin,
  storage,
  language,
  timeZone,
  platform: "WEB",
  deviceName,
});
export const { api, profiles } = ohno;

ohno.setActive(!document.hidden);
document.addEventListener("visibilitychange", () => ohno.setActive(!document.hidden));
for (const change of ["online", "offline"]) addEventListener(change, () => ohno.refresh());
addEventListener("storage", ({ key }) => key?.startsWith("ohno.copy.") || ohno.reload());
ohno.onRefusal(({ error }) =>
  tell(OVERTAKEN.includes(error.code) ? t`The game had moved on. Here it is now.` : error.userMessage),
);

/** Give the queue the moves that a page of release 1.2.0 or earlier left unsent, with the keys that they had. */
async function adoptUnsentMoves() {
  const stored = storage?.getItem("ohno.unsent");
  if (!stored) return;
  for (const [slot, { move, version, key }] of Object.entries(JSON.parse(stored))) {
    const [as, gameId] = slot.split(" ");
    if (profiles.find(as)) ohno.enqueue("makeMove", { gameId, move, expectedVersion: version }, { as, key });
  }
  await ohno.reload();
  storage?.removeItem("ohno.unsent");
}

await adoptUnsentMoves().catch((error) => console.warn("An unsent move could not be read.", error));
