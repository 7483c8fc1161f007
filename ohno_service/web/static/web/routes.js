// The address after the #, which says what screen is shown.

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

export const route = cell(read());
addEventListener("hashchange", () => route.set(read()));

export function go(path, { replace = false } = {}) {
  if (replace) location.replace(`#/${path}`);
  else location.hash = `#/${path}`;
}

export const openGame = (game, options) => go(`games/${game.id}`, options);

/** The address of a screen that comes back to this one when it is done. */
export const byWayOf = (screen) => `#/${screen}?next=${encodeURIComponent(location.hash.replace(/^#\/?/, ""))}`;
