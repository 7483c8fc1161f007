// Saves an export as a file.

import { api } from "../net/client.js";

/**
 * @param {"meExport" | "childExport"} operation
 * @param {any} args
 */
export async function download(operation, args = {}) {
  const everything = await api[operation](args, { effort: "once", timeoutMs: 120000 });
  const href = URL.createObjectURL(new Blob([JSON.stringify(everything, null, 2)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "oh-no.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
