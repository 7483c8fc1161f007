// The address after the #, which says what screen is shown.

import { profiles } from "./net/client.js";
import { cell } from "./store.js";

// A notification's link is a real path, so that an installed app can claim it.
if (location.pathname !== "/") history.replaceState(null, "", `/#${location.pathname}${location.search}`);

function read() {
  // A link picks up punctuation from the sentence around it.
  const [path, search] = location.hash.replace(/^#\/?|[^\w=]+$/g, "").split("?");
  const [screen, id, part] = path.split("/");
  const asked = new URLSearchParams(search);
  return { path, screen, id, part, as: asked.get("as"), entry: asked.get("n"), next: asked.get("next") };
}

// History cannot be erased, so it gets a number that tells profiles apart and does not hold their ids.
const markOf = (profile) => profile && [...profile.id].reduce((sum, each) => (sum * 31 + each.charCodeAt(0)) | 0, 7);

// An entry belongs to the profile that it was first shown to. For any other, it becomes Home.
function claim() {
  const [mark, claimed] = [markOf(profiles.owner()), history.state?.mark ?? null];
  if (claimed === mark || read().as) return false;
  history.replaceState({ mark }, "", claimed === null ? location.href : "/#/");
  return claimed !== null;
}

/** The code of a login card that has just been scanned. It signs in for good, so it is held only in memory. */
export const scannedCard = cell(null);

// This comes before any other change of the address, which the browser would record with the code in it.
function takeCard() {
  const { screen, id } = read();
  if (screen !== "card" || !id) return;
  history.replaceState(null, "", "/#/card");
  scannedCard.set(id);
}

takeCard();
claim();
export const route = cell(read());
addEventListener("hashchange", () => {
  takeCard();
  claim();
  route.set(read());
});
profiles.subscribe(() => claim() && route.set(read()));

export function go(path, { replace = false } = {}) {
  if (replace) location.replace(`#/${path}`);
  else location.hash = `#/${path}`;
}

export const openGame = (game, options) => go(`games/${game.id}`, options);

/** The address of a screen that comes back to this one when it is done. */
export const byWayOf = (screen) => `#/${screen}?next=${encodeURIComponent(location.hash.replace(/^#\/?/, ""))}`;
