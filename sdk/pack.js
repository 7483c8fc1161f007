// Writes ohno-client-VERSION.tgz into a folder: the modules as they are, and declarations made from their comments.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const here = import.meta.dirname;
const tools = join(here, "../.ci/javascript/node_modules");
const destination = resolve(process.argv[2]);
const staged = mkdtempSync(join(tmpdir(), "ohno-client-"));

try {
  for (const name of ["package.json", "README.md", "src"])
    cpSync(join(here, name), join(staged, name), { recursive: true });
  const declare = ["--allowJs", "--checkJs", "--strict", "--declaration", "--emitDeclarationOnly", "--skipLibCheck"];
  const platform = ["--target", "es2022", "--module", "nodenext", "--typeRoots", join(tools, "@types")];
  const entries = ["src/index.js", "src/react.js"];
  execFileSync(join(tools, ".bin/tsc"), [...declare, ...platform, ...entries], { cwd: staged, stdio: "inherit" });
  mkdirSync(destination, { recursive: true });
  const pack = ["pack", "--silent", "--pack-destination", destination];
  console.log(join(destination, execFileSync("npm", pack, { cwd: staged, encoding: "utf8" }).trim()));
} finally {
  rmSync(staged, { recursive: true });
}
