// The package's public exports. Its other modules are private.

export { createClient } from "./client.js";
export { addMessages, OhNoError } from "./errors.js";
export { applyEvent } from "./events.js";
export * as selections from "./generated/selections.js";
export { cardLink, groupLink, routeLink, routePush } from "./links.js";
export { createStore } from "./store.js";
