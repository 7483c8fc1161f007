/** Waits longer after each failure in a row, up to half a minute, and not in step with other phones. */
export function backOff(failures: number): Promise<void> {
  const longest = Math.min(30_000, 200 * 2 ** failures);
  return new Promise((resolve) => setTimeout(resolve, longest * (0.5 + Math.random() / 2)));
}
