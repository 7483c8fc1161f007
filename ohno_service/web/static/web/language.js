// The app's name and language, and `t`, which puts a sentence into it. A change of language loads the page again.

import { keptFor } from "./kept.js";
import { ohno, profiles } from "./net/client.js";
import { addMessages } from "./sdk/index.js";

/** @type {{ name: string, languages: Record<string, { hasCatalogue: boolean }> }} */
const product = JSON.parse(document.getElementById("product")?.textContent ?? "");

export const APP_NAME = product.name;
export const LANGUAGES = Object.keys(product.languages);

/** A tag, and then each shorter start of it. */
const startsOf = (/** @type {string} */ tag) =>
  tag
    .toLowerCase()
    .split("-")
    .map((_, at, parts) => parts.slice(0, parts.length - at).join("-"));

/**
 * Return the language to show now: that of the profile in use, or else the browser's.
 * @returns {string}
 */
export const wantedLanguage = () =>
  [keptFor(profiles.owner()?.id).language ?? "", ...navigator.languages]
    .flatMap(startsOf)
    .find((each) => LANGUAGES.includes(each)) ?? "en";

export const language = wantedLanguage();
ohno.setLanguage(language);
/** For dates: the browser's own variety of the language, if it has one. */
export const locale = navigator.languages.find((tag) => startsOf(tag).includes(language)) ?? language;
document.documentElement.lang = language;

/** @type {{ sentences: Record<string, string | string[]>, plural?: (count: number) => number }} */
const { sentences, plural } = product.languages[language].hasCatalogue
  ? await import(`./locale/${language}.js`)
  : { sentences: {} };

/**
 * Translate a sentence. The English, with {0} and so on for its values, is its id in the `djangojs` catalogues.
 * A | parts the singular from the plural. Both must have the same values, and the first value is the count.
 * @param {TemplateStringsArray} parts
 * @param {unknown[]} values
 */
export function t(parts, ...values) {
  const [one, other] = parts.reduce((whole, part, index) => `${whole}{${index - 1}}${part}`).split("|");
  const [said, count] = [sentences[one], Number(values[0])];
  const english = count === 1 || other === undefined ? one : other;
  const form = (Array.isArray(said) ? said[plural?.(count) ?? 0] : said) || english;
  return form.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

addMessages(language, {
  offline: t`We can’t reach the game just now. Try again.`,
  wrongService: t`We can’t reach the right service just now. Try again later.`,
  gameChanged: t`The game has changed. Choose again.`,
});
