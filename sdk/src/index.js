// Everything that the package promises. Its other modules may change.

export { createClient } from "./client.js";
export { OhNoError } from "./errors.js";
export { applyEvent } from "./events.js";
export * as selections from "./generated/selections.js";
export { cardLink, groupLink, routeLink, routePush } from "./links.js";
export { createStore } from "./store.js";
