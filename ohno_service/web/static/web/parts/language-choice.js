// Choosing the language, and keeping the page, the profile and the player's alerts in the same one.

import { keep, keptFor } from "../kept.js";
import { LANGUAGES, language, t, wantedLanguage } from "../language.js";
import { api, ohno, profiles, storage, values } from "../net/client.js";
import { actsDone, html, useAct } from "../ui.js";
import { Choice } from "./controls.js";

/** @import { Me } from "../sdk/index.js" */

/** If a language could not be stored, loading the page again would not bring it, and would be done for ever. */
let isStored = Boolean(storage);

/**
 * @param {string} id
 * @param {string} chosen
 */
async function settle(id, chosen) {
  isStored = (await keep(id, { language: chosen, languageSettled: true })) && isStored;
}

/**
 * Follow the language that the service has for a player. English is also its default, so when a profile is first used
 * here, English gives way to the language that it was shown in.
 * @param {Me} me
 */
async function adopt(me) {
  const kept = keptFor(me.id);
  const chosen = me.language === "en" && !kept.languageSettled ? wantedLanguage() : me.language;
  if (chosen !== me.language) await api.updateMe({ language: chosen }, { as: me.id });
  if (chosen !== kept.language || !kept.languageSettled) await settle(me.id, chosen);
}

function reloadIfChanged() {
  if (wantedLanguage() === language) return;
  // The timer lets storage be written, and a sign-in or a sign-out go on to its next screen.
  setTimeout(async () => {
    await actsDone();
    if (isStored && wantedLanguage() !== language) location.reload();
  });
}

/** Show each profile in its own language, as it is set here or on another device. */
export function followLanguage() {
  ohno.onUpdate(({ me: changed, caughtUp }) => {
    const { me } = ohno.home.get();
    // Until the connection is made, `me` may be the stored one, which is older than a choice just made.
    const isFresh = ["polling", "live"].includes(ohno.status.get().connection);
    if ((changed || caughtUp) && isFresh && me && me.id === profiles.owner()?.id)
      adopt(me).catch((error) => console.warn("The language was not saved.", error));
  });
  for (const source of [profiles, values]) source.subscribe(reloadIfChanged);
  reloadIfChanged();
}

/** @param {string} tag */
function ownNameOf(tag) {
  const [first, ...rest] = new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? tag;
  return first.toLocaleUpperCase(tag) + rest.join("");
}

export function LanguageChoice() {
  const choose = useAct()(async (/** @type {string} */ chosen) => {
    const profile = profiles.owner();
    if (profile) await api.updateMe({ language: chosen }).then(() => settle(profile.id, chosen));
    else isStored = await keep(undefined, { language: chosen });
    reloadIfChanged();
  });
  return html`<${Choice} label=${t`Language`} kind="wrapped" options=${LANGUAGES.map((tag) => [tag, ownNameOf(tag)])} value=${language} set=${choose} />`;
}
