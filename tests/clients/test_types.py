"""The package's types, as an app in TypeScript meets them."""

import re

import pytest

from tests.clients.programs import run
from tests.support.services import ROOT

TYPED = """
import { createClient, OhNoError, type Game, type HomeState } from "ohno-client";
import { useTable, useWatch } from "ohno-client/react";

const ohno = await createClient({ url: "http://localhost", storage: localStorage });
const game: Game = await ohno.api.createGame({ seats: 2, bots: ["EASY"] });
const home: HomeState = ohno.home.get();
const name: string = (await ohno.api.me()).displayName;
await ohno.signIn("pairDevice", { code: "ABC" });
await ohno.enqueue("resign", { gameId: game.id });
ohno.openGame(game.id, { onAction: ({ events }) => events.map((event) => event.kind === "ASKED" && event.targetSeat) });
const move = useTable(ohno, game.id).game?.legalMoves[0];
await useWatch(ohno, game.id).cheer("WOW");
const words: string = new OhNoError("").userMessage;
// @ts-expect-error
await ohno.api.createGame({ seats: 2, bots: ["SLEEPY"] });
// @ts-expect-error
await ohno.api.createGame();
// @ts-expect-error
await ohno.signIn("resign", { gameId: game.id });
// @ts-expect-error
await ohno.enqueue("me", {});
// @ts-expect-error
ohno.watchGame(game.id).get().game?.hand;
// @ts-expect-error
home.games[0].secrets;
const error = new OhNoError("");
const known = error.code === "STALE_VERSION" || error.code === "OFFLINE" || error.reason === "GAME_MOVED_ON";
// @ts-expect-error
error.code === "STALE_VERSON";
// @ts-expect-error
error.reason === "GAME_MOVED";
// @ts-expect-error
ohno.onRefusal(({ operation }) => operation === "makeMov");
// @ts-expect-error
ohno.profiles.get().curentId;
// @ts-expect-error
ohno.profiles.update("id", { displayNam: "Ann" });
// @ts-expect-error
ohno.profiles.change({ curentId: null });
const { me } = await ohno.query<{ me: { id: string } }, { n: number }>("{ me { id } }", { n: 1 });
const id: string = me.id;
// @ts-expect-error
await ohno.query<unknown, { n: number }>("", { m: 1 });
// @ts-expect-error
(await ohno.query("{ me { id } }")).me.id;
// @ts-expect-error
const undeclared: number = (await ohno.api.me()).appData.coins;
"""

WITH_ITS_OWN_TYPES = """
import { createClient } from "ohno-client";

declare module "ohno-client" {
  interface AppTypes {
    appData: { coins: number };
    appConfig: { shop: boolean };
    values: { theme: "sea" | "sky" };
    profile: { colour: string };
    profiles: { tutorialSeen: boolean };
  }
}

const ohno = await createClient({ url: "http://localhost" });
const coins: number | undefined = ohno.home.get().me?.appData.coins;
const shop: boolean = (await ohno.api.meta()).appConfig.shop;
const theme: "sea" | "sky" | undefined = ohno.values.get("id").theme;
const colour: string | undefined = ohno.profiles.current()?.colour;
const seen: boolean | undefined = ohno.profiles.get().tutorialSeen;
await ohno.values.change("id", { theme: undefined });
ohno.profiles.update("id", { colour: "red" });
ohno.profiles.change({ tutorialSeen: true });
// @ts-expect-error
ohno.home.get().me?.appData.conis;
// @ts-expect-error
await ohno.values.change("id", { theme: "land" });
// @ts-expect-error
ohno.profiles.get().tutorialSen;
"""


@pytest.mark.parametrize("code", [TYPED, WITH_ITS_OWN_TYPES], ids=["plain", "with its own types"])
@pytest.mark.parametrize("resolution", ["nodenext", "preserve"])
def test_its_types_take_right_code_and_refuse_wrong_code(installed, resolution, code):
    (installed / "typed.mts").write_text(code)
    options = ["--strict", "--noEmit", "--target", "es2022", "--module", resolution]

    assert run(ROOT / ".ci/javascript/node_modules/.bin/tsc", *options, "typed.mts", cwd=installed) == []


def test_nothing_that_an_app_is_given_has_the_type_any(installed):
    """The one `any` is the socket that an app passes in, so that every platform's kind is accepted."""
    source = installed / "node_modules/ohno-client/src"
    entries = [source / name for name in ("public.d.ts", "index.d.ts", "react.d.ts")]
    exported = {name for each in entries for name in re.findall(r'export .*"\./(.+)\.js"', each.read_text())}
    files = [*entries, *(source / f"{name}.d.ts" for name in exported)]
    code = re.sub(r"/\*.*?\*/|//.*?\n", "", "".join(each.read_text() for each in files), flags=re.DOTALL)

    assert {"types", "profiles", "values", "client-interface", "errors"} <= exported
    assert [line for line in code.splitlines() if re.search(r"\bany\b", line) and "WebSocket" not in line] == []
