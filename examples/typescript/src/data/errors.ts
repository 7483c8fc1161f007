// Tells a refusal, which is final, from a failure that is worth another try.
import { CombinedGraphQLErrors, ServerError } from "@apollo/client";

export interface Refusal {
  code: string;
  reason?: string;
  /** Words for the player, in their language. */
  userMessage?: string;
}

const PASSING = new Set(["RATE_LIMITED", "UNAVAILABLE", "INTERNAL"]);
// These are RATE_LIMITED too, but the wait is hours or days, so tell the player.
const LASTING = new Set<unknown>(["ALREADY_NUDGED", "INVITED_TOO_OFTEN"]);

/** Undefined when the request may or may not have been done: send it again, with the same key. */
export function refusalIn(error: unknown): Refusal | undefined {
  const { code, reason, userMessage } = extensionsOf(error) ?? {};
  if (typeof code !== "string" || (PASSING.has(code) && !LASTING.has(reason))) return undefined;
  return { code, reason: text(reason), userMessage: text(userMessage) };
}

function extensionsOf(error: unknown): Record<string, unknown> | undefined {
  if (CombinedGraphQLErrors.is(error)) return error.errors[0]?.extensions;
  if (!ServerError.is(error)) return undefined;
  try {
    return JSON.parse(error.bodyText).errors[0].extensions;
  } catch {
    return undefined; // A gateway's page, and not the service's answer.
  }
}

function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
