// Node in the place of a phone: a folder is its storage.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import type { Device } from "../data/device.js";

// Node 20 has no global WebSocket, and without one Apollo cannot report the refusal of a subscription.
Object.assign(globalThis, { WebSocket });

export function nodeDevice(server: string, folder: string): Device {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = (key: string) => join(folder, encodeURIComponent(key));
  return {
    server,
    platform: "ANDROID",
    appVersion: "1.0.0",
    randomUUID,
    sha256: (text) => createHash("sha256").update(text).digest("hex"),
    storage: {
      getItem: async (key) => (existsSync(file(key)) ? readFileSync(file(key), "utf8") : null),
      async setItem(key, value) {
        writeFileSync(`${file(key)}.new`, value);
        renameSync(`${file(key)}.new`, file(key));
      },
    },
  };
}
