// Turning an operation's name and arguments into a GraphQL document.

import { OPERATIONS } from "./generated/operations.js";
import * as selections from "./generated/selections.js";

/** @type {Record<string, string | undefined>} */
const SELECTIONS = { ...selections };

/** Say whether a document may hold a mutation, wherever it stands. Taking a query for one does no harm. */
export const mayWrite = (/** @type {string} */ document) => /\bmutation\b/.test(document);

/**
 * Write the document for an operation. It names only the arguments that are given, so the rest keep their defaults.
 * @param {string} name
 * @param {Record<string, unknown>} args
 */
export function documentFor(name, args) {
  if (!OPERATIONS[name]) throw new TypeError(`There is no operation called ${name}.`);
  const { kind, result, path } = OPERATIONS[name];
  const steps = Object.keys(path);
  /** @type {Record<string, string>} */
  const types = Object.assign({}, ...Object.values(path));
  const given = Object.keys(args).filter((each) => args[each] !== undefined);
  const unknown = given.find((each) => !types[each]);
  if (unknown) throw new TypeError(`${name} takes ${Object.keys(types).join(", ") || "nothing"}, and not ${unknown}.`);
  const missing = Object.keys(types).find((each) => types[each].endsWith("!") && !given.includes(each));
  if (missing) throw new TypeError(`${name} needs ${missing}.`);

  const list = (/** @type {string[]} */ parts) => (parts.length ? `(${parts.join(", ")})` : "");
  const passed = (/** @type {string} */ step) =>
    list(given.filter((each) => path[step][each]).map((each) => `${each}: $${each}`));
  const body = steps.reduceRight((inner, step) => `{ ${step}${passed(step)} ${inner} }`, SELECTIONS[result] ?? "");
  return {
    query: `${kind} ${name}${list(given.map((each) => `$${each}: ${types[each]}`))} ${body}`,
    isWrite: kind === "mutation",
    result,
    resultIn: (/** @type {any} */ data) => steps.reduce((inner, step) => inner[step], data),
  };
}
