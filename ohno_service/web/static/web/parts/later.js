// Loading a module when it is first needed, so that a newcomer's first game does not wait for it.

import { t } from "../language.js";
import { html, useEffect, useState } from "../ui.js";
import { Page, Panel, Waiting } from "./frame.js";

/** @type {Map<string, any>} */
const loaded = new Map();

/** @param {string} name */
async function load(name) {
  const { href } = new URL(`../${name}`, import.meta.url);
  // After an upgrade, the server answers with the new release's files, which must not be mixed with ours.
  const answer = await fetch(href);
  await answer.text();
  if (answer.ok && answer.headers.get("Cache-Control") === "no-store") location.reload();
  else loaded.set(name, await import(href));
}

/**
 * Give a module's exports once they have come.
 * @param {string} name Its path from the app's root.
 * @returns {{ exports?: any, failed: boolean, retry: () => void }}
 */
export function useModule(name) {
  const [outcome, setOutcome] = useState(null);
  const attempt = () => {
    if (loaded.has(name)) return;
    setOutcome(null);
    load(name).then(
      () => setOutcome("loaded"),
      () => setOutcome("failed"),
    );
  };
  useEffect(attempt, []);
  return { exports: loaded.get(name), failed: outcome === "failed", retry: attempt };
}

const Failed = () => html`
  <${Panel}>
    <p class="problem" role="alert">${t`This could not be loaded. Check the connection.`}</p>
    <button class="button primary" onClick=${() => location.reload()}>${t`Try again`}</button>
  <//>`;

/**
 * Make a screen that loads its module when it is first shown.
 * @param {string} name The module's path from the app's root.
 * @param {string} screen The export to show.
 */
export const later = (name, screen) => (/** @type {object} */ props) => {
  const { exports, failed } = useModule(name);
  if (exports) return html`<${exports[screen]} ...${props} />`;
  return html`<${Page} title=${t`One moment`}><${failed ? Failed : Waiting} /><//>`;
};
