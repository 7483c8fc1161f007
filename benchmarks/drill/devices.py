"""The players' devices in the drill of slips. Each is an app on the client library, in a process of its own."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tests.clients import copies
from tests.clients.apps import App
from tests.support.clients import Person, Refused
from tests.support.tables import actions

_OPEN = "for (const { id } of ohno.home.get().games) if (!tables[id]) open(id);"
_TAP = """const table = tables[id];
    table.dismissRecap();
    const { game, canPlay } = table.get();
    if (!canPlay) return null;
    const move = game.legalMoves[game.version % game.legalMoves.length];
    table.play(move);
    await sleep(200);
    return { id, version: game.version, move }"""


@dataclass
class Device:
    name: str
    person: Person
    app: App

    def wake(self) -> None:
        """Start the app again, as after the phone has closed it."""
        self.app.kill().start()

    def open_tables(self) -> None:
        self.app.live().do(_OPEN)
        self.app.until("Object.values(tables).every(({ get }) => get().confirmed)")

    def tap(self) -> list[dict[str, Any]]:
        """Tap a move at each table where the app offers one, without waiting for the service."""
        return [tap for game_id in self.app.get("Object.keys(tables)") if (tap := self.app.do(_TAP, id=game_id))]

    def wait_until_sent(self) -> None:
        self.app.until("ohno.countUnsent(id) === 0", id=self.person.id)

    def holds_its_token(self) -> bool:
        return bool(self.app.get("ohno.profiles.current()?.token ?? null") == self.person.token)

    def lost_account(self) -> Iterator[str]:
        if not self.holds_its_token():
            yield f"{self.name} has lost its token"
        with suppress(Refused):
            if self.person.get_me()["id"] == self.person.id:
                return
        yield f"The service does not know the player of {self.name}"

    def false_copy(self, url: str, tries: int = 30) -> Iterator[str]:
        if parts := copies.differences(self.app, self.person, url, tries):
            yield f"The copy on {self.name} is false: {', '.join(parts)}"

    def lost_moves(self, taps: list[dict[str, Any]]) -> Iterator[str]:
        for tap in taps:
            log = actions(self.person, tap["id"], after=tap["version"])
            if not (log and list((log[0]["move"] or {}).values()) == list(tap["move"].values())):
                yield f"The move that {self.name} tapped at version {tap['version']} of game {tap['id']} is lost"
