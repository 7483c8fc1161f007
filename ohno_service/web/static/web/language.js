// The app's language, and `t`, which puts a sentence into it. A change of language loads the page again.

import { keptFor } from "./kept.js";
import { ohno, profiles } from "./net/client.js";

export const LANGUAGES = { en: "English", es: "Español", fr: "Français", de: "Deutsch" };

const baseOf = (/** @type {string} */ tag) => tag.split("-")[0];

/**
 * Return the language to show now: that of the profile in use, or else the browser's.
 * @returns {string}
 */
export const wantedLanguage = () =>
  [keptFor(profiles.owner()?.id).language ?? "", ...navigator.languages]
    .map(baseOf)
    .find((each) => Object.hasOwn(LANGUAGES, each)) ?? "en";

export const language = wantedLanguage();
ohno.setLanguage(language);
/** For dates: the browser's own variety of the language, if it has one. */
export const locale = navigator.languages.find((tag) => baseOf(tag) === language) ?? language;
document.documentElement.lang = language;

/** @type {{ sentences?: Record<string, string>, cardNames?: Record<string, string[]> }} */
const translated = language === "en" ? {} : await import(`./locale/${language}.js`);
const plurals = new Intl.PluralRules(language);

/** In French, nought is singular too. */
export const isSingular = (/** @type {number} */ count) => plurals.select(count) === "one";

/** For each card: one, many, and "a fox" as the object of a verb. */
export const cardNames = translated.cardNames ?? {};

/**
 * The English, with {0} and so on for its values, is the key in `locale/`. A | parts the singular from the plural,
 * and the first value chooses.
 * @param {TemplateStringsArray} parts
 * @param {unknown[]} values
 */
export function t(parts, ...values) {
  const english = parts.reduce((whole, part, index) => `${whole}{${index - 1}}${part}`);
  const [one, other] = (translated.sentences?.[english] ?? english).split("|");
  const form = other === undefined || isSingular(Number(values[0])) ? one : other;
  return form.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}
