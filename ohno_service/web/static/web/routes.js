// The address after the #, which says what screen is shown.

import { cell } from "./store.js";

function read() {
  const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
  const [screen, id, part] = path.split("/");
  return { path, screen, id, part, as: new URLSearchParams(search).get("as") };
}

export const route = cell(read());
addEventListener("hashchange", () => route.set(read()));

export function go(path, { replace = false } = {}) {
  if (replace) location.replace(`#/${path}`);
  else location.hash = `#/${path}`;
}

export const openGame = (game, options) => go(`games/${game.id}`, options);
