// Runs Biome on every JavaScript and TypeScript file that is not exempt, and `tsc --checkJs` on those that are source.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const here = import.meta.dirname;
const root = process.argv[2] ?? join(here, "../..");
const exempt = new Set(readFileSync(join(here, "exempt.txt"), "utf8").split("\n"));
const patterns = ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"].map((ending) => `*.${ending}`);
const listing = ["ls-files", "--cached", "--others", "--exclude-standard", ...patterns];
const files = execFileSync("git", listing, { cwd: root, encoding: "utf8" })
  .split("\n")
  .filter((file) => file && !exempt.has(file) && existsSync(join(root, file)));

/**
 * @param {string} tool
 * @param {string[]} words
 */
function run(tool, words) {
  const done = spawnSync(join(here, "node_modules/.bin", tool), words, { cwd: root, encoding: "utf8" });
  if (done.error) throw done.error;
  return { failed: done.status !== 0, said: done.stdout + done.stderr };
}

// The examples are compiled by their own builds, which have their libraries.
const source = files.filter((file) => !/^(tests|examples)\/|\.test\./.test(file));
const options = ["--checkJs", "--allowJs", "--noEmit", "--strict", "--skipLibCheck", "--pretty", "false"];
const platform = ["--target", "es2023", "--module", "preserve", "--types", "node"];
const types = run("tsc", [...options, ...platform, "--typeRoots", join(here, "node_modules/@types"), ...source]);
// tsc also reads the exempt files that new ones import, and what it says of those is dropped.
const faults = types.said.split(/\n(?=\S)/).filter((fault) => fault.trim() && !exempt.has(fault.split("(")[0]));
const settings = ["--config-path", join(here, "biome-settings.json"), "--error-on-warnings", "--colors=off"];
const lint = run("biome", [...(process.env.FIX ? ["check", "--write"] : ["ci"]), ...settings, ...files]);

console.log([lint.said.trim(), ...faults, `tsc: ${source.length} files, ${faults.length} faults`].join("\n"));
process.exit(lint.failed || faults.length ? 1 : 0);
