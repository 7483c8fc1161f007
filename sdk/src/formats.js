// Reads a reply of either API as the same data, or the same refusal.

/** @import { ReadReply } from "./internal-types.js" */

// These hold someone else's JSON, whose names stay as they are.
const OPAQUE = ["app_data", "family_data", "app_config", "params"];

const inCamelCase = (/** @type {string} */ name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @type {(value: any) => any} */
function renamed(value) {
  if (Array.isArray(value)) return value.map(renamed);
  if (!value || typeof value !== "object") return value;
  const fields = Object.entries(value);
  return Object.fromEntries(
    fields.map(([name, each]) => [inCamelCase(name), OPAQUE.includes(name) ? each : renamed(each)]),
  );
}

/** @type {ReadReply} */
export function fromGraphql(reply) {
  const error = reply?.errors?.[0];
  return error ? { message: error.message, about: error.extensions } : { data: reply?.data };
}

/**
 * JSON that is neither a problem, a sync nor a move is some proxy's, and gives nothing.
 * @type {ReadReply}
 */
export function fromRest(reply) {
  const found = renamed(reply) ?? {};
  if (found.userMessage)
    return { message: found.detail, about: { ...found, field: found.field && inCamelCase(found.field) } };
  return found.serverTime || found.action ? { data: found } : {};
}
