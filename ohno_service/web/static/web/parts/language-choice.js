// Choosing the language, and saving it to the player so that their alerts follow.

import { LANGUAGES, language, t } from "../language.js";
import { api, profiles } from "../net/client.js";
import { preferences } from "../store.js";
import { html, useAct } from "../ui.js";
import { Choice } from "./controls.js";

/** @typedef {{ id: string, token: string, language?: string }} Profile */

/**
 * @param {Profile} profile
 * @param {string} chosen
 */
async function save({ id }, chosen) {
  await api.updateMe({ language: chosen }, { as: id });
  profiles.update(id, { language: chosen });
}

/**
 * Once for each profile on a device. A language that the player has set elsewhere is left alone.
 * @param {Profile} profile
 */
export function saveLanguage(profile) {
  if (profile.language || language === "en") return;
  api
    .me({}, { as: profile.id, effort: "patiently" })
    .then((me) =>
      me.language === "en" ? save(profile, language) : profiles.update(profile.id, { language: me.language }),
    )
    .catch((error) => console.warn("The language was not saved.", error));
}

export function LanguageChoice() {
  const choose = useAct()(async (/** @type {string} */ chosen) => {
    const profile = profiles.current();
    if (profile) await save(profile, chosen);
    preferences.change({ language: chosen });
    location.reload();
  });
  return html`<${Choice} label=${t`Language`} kind="wrapped" options=${Object.entries(LANGUAGES)} value=${language} set=${choose} />`;
}
