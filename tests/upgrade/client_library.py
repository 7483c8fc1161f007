"""The names of the client library. They are read from the running library, so its files may be arranged in any way."""

import json
import re
import subprocess

from tests.support.services import ROOT

SOURCE = ROOT / "sdk/src"
# The client is offline, so it needs no service.
_LIST_MEMBERS = """
import * as library from "./index.js";

const members = (object) =>
  object === Object.prototype || object === null
    ? []
    : [...Object.getOwnPropertyNames(object), ...members(Object.getPrototypeOf(object))];
const offline = () => Promise.reject(new TypeError("offline"));
const ohno = await library.createClient({ url: "http://127.0.0.1", fetch: offline, WebSocket: null });
await ohno.profiles.add({ token: "token", player: { id: "player", displayName: "Ann" } });
const held = {
  library, ohno, "ohno.api": ohno.api, "ohno.profiles": ohno.profiles, "ohno.home": ohno.home,
  "ohno.status": ohno.status, table: ohno.openGame("game"), watch: ohno.watchGame("game"),
  season: ohno.watchSeason("season"), error: new library.OhNoError(""),
};
const names = Object.entries(held).flatMap(([owner, object]) => members(object).map((name) => `${owner}.${name}`));
process.stdout.write(JSON.stringify(names), () => process.exit());
"""


def names():
    """Return the exports, the members of the objects that an app holds, the hooks, and the options and fields."""
    command = ["node", "--input-type=module", "--eval", _LIST_MEMBERS]
    members = json.loads(subprocess.run(command, cwd=SOURCE, check=True, stdout=subprocess.PIPE).stdout)
    hooks = re.findall(r"export function (\w+)", (SOURCE / "react.js").read_text())
    return {*members, *(f"react.{name}" for name in hooks), *(f"field.{name}" for name in _fields())}


def _fields():
    """Yield the fields of the types that the package exports, whichever module declares them."""
    exported = re.findall(r"\w+", (SOURCE / "public.d.ts").read_text())
    source = "".join(path.read_text() for path in SOURCE.rglob("*.js"))
    for name, body in re.findall(r"@typedef \{object\} (\w+)(.*?)\*/", source, re.DOTALL):
        if name.removesuffix("Fields") in exported:  # `Profile` is `ProfileFields` and the app's own.
            yield from re.findall(r"@property \{(?:[^{}]|\{[^{}]*\})*\} \[?(\w+)", body)


def documented_names():
    """Return the names that the library's README shows as code, or that a page of the manual shows on `ohno`."""
    readme = re.sub(r"(?m)^.*AppState\.addEventListener.*$", "", (ROOT / "sdk/README.md").read_text())  # Not ours.
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    shown = [*re.findall(r"```js\n.*?```|`[^`\n]+`", readme, re.DOTALL), *re.findall(r"\bohno\.[\w.]+\(", manual)]
    words = set(re.findall(r"\w+", " ".join(shown)))
    return sorted(name for name in names() if name.rpartition(".")[2] in words)
