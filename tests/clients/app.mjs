// An app on the installed package, with files for storage. It runs each line of code that a test sends it.

import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import * as library from "ohno-client";

const [folder, options] = [process.argv[2], JSON.parse(process.argv[3])];
const file = (key) => `${folder}/${key}`;
const note = (...words) => appendFileSync(file("journal"), `${JSON.stringify(words)}\n`);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const storage = {
  getItem: async (key) => (existsSync(file(key)) ? readFileSync(file(key), "utf8") : null),
  removeItem: async (key) => rmSync(file(key), { force: true }),
  async setItem(key, value) {
    writeFileSync(file("new"), value);
    renameSync(file("new"), file(key));
  },
};

// React Native lacks these, so the library must do without.
const randomBytes = crypto.getRandomValues.bind(crypto);
await fetch("data:,"); // Node's own fetch loads now, while they are there.
Object.defineProperty(globalThis, "crypto", { value: undefined });
for (const name of ["any", "timeout"]) delete AbortSignal[name];

const ohno = await library.createClient({
  storage,
  randomBytes: (count) => randomBytes(new Uint8Array(count)),
  ...options,
});
ohno.onRefusal(({ args, error }) => note("refused", args.gameId, error.code, args.expectedVersion));

const tables = {};
function open(id, pause = 0) {
  tables[id] = ohno.openGame(id, {
    async onAction({ number }) {
      note("action", id, number);
      await sleep(pause);
    },
  });
  return tables[id];
}

const AsyncFunction = (async () => {}).constructor;
const scope = { ohno, library, tables, open, note, sleep, options };
for await (const line of createInterface({ input: process.stdin })) {
  const answer = await new AsyncFunction(...Object.keys(scope), JSON.parse(line))(...Object.values(scope)).then(
    (value) => ({ value: value ?? null }),
    (error) => ({ error: { ...error, name: error.name, message: error.message } }),
  );
  console.log(JSON.stringify(answer));
}
