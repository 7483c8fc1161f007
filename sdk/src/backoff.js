// Waiting between tries.

/** @import { Store } from "./store.js" */

const FIRST_MS = 400;
const LONGEST_MS = 15000;
// Only an operator can put a wrong service right, so it is asked less often.
const WRONG_SERVICE_FACTOR = 4;

/**
 * Give a wait that doubles with each failure. It is partly random, so that apps do not all come back at once.
 * @param {number} failures
 */
export const backOff = (failures) => Math.min(FIRST_MS * 2 ** failures, LONGEST_MS) * (0.5 + Math.random() / 2);

/**
 * Wait this long, or until the signal is aborted, or until the `wakeUp` store is set.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {Store<unknown>} [wakeUp]
 * @returns {Promise<void>}
 */
export function sleep(ms, signal, wakeUp) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const timer = setTimeout(done, ms);
    const unsubscribe = wakeUp?.subscribe(done);
    signal.addEventListener("abort", done);
    function done() {
      clearTimeout(timer);
      unsubscribe?.();
      signal.removeEventListener("abort", done);
      resolve();
    }
  });
}

/**
 * Wait after a failure. Setting `wakeUp` ends the backoff early, but never a wait that the service asked for.
 * @param {{ code: string, retryAfter: number }} error
 * @param {number} failures
 * @param {AbortSignal} signal
 * @param {Store<unknown>} wakeUp
 */
export async function sleepAfter({ code, retryAfter }, failures, signal, wakeUp) {
  if (retryAfter) await sleep(retryAfter * 1000, signal);
  await sleep(backOff(failures) * (code === "WRONG_SERVICE" ? WRONG_SERVICE_FACTOR : 1), signal, wakeUp);
}
