"""The drill of an operator's slips: the wrong database, an older backup, a full disk, and a revoked key."""

import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from benchmarks import rig
from benchmarks.drill import hosts
from benchmarks.drill.devices import Device
from tests.clients.apps import App
from tests.support.clients import OverHttp, Person
from tests.support.services import ROOT, clean_environment, wait_for
from tests.support.tables import start

# What the doctor must say of each slip, and must not say before it.
CAUSES = {
    "wrong database": "This may be the wrong database",
    "older backup": "It was restored",
    "full disk": "Disk full",
    "revoked key": "was revoked on",
}
CHECKS = ("accounts", "copies", "moves", "doctor")
_UNANNOUNCED = "from players.notifications.models import Notification; Notification.objects.all().delete()"


@dataclass
class Outcome:
    slips: list[str] = field(default_factory=list)
    taps: int = 0
    complaints: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    missed_plants: list[str] = field(default_factory=list)


def drill(database: str, seed: int) -> Outcome:
    """Make each slip on "embedded" or "Postgres". Only the embedded database's disk is filled."""
    with ExitStack() as stack:
        if database == "Postgres":
            host: hosts.Host = hosts.OnPostgres(stack.enter_context(rig.rig()))
        else:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            host = stack.enter_context(hosts.on_a_small_disk(folder))
        stack.callback(host.server.kill)
        host.start()
        run = _Run(host, Random(seed), stack)
        slips = [run.wrong_database, run.older_backup, run.revoked_key, *[run.full_disk] * (database != "Postgres")]
        for slip in slips:
            slip()
        run.outcome.missed_plants = run.missed_plants()
        return run.outcome


class _Run:
    """Two guests, and a studio's user with two devices, who each have a game with the other two."""

    def __init__(self, host: hosts.Host, random: Random, stack: ExitStack) -> None:
        self.host, self.random, self.stack, self.outcome = host, random, stack, Outcome()
        self.url, self.installed = host.server.url, _install_library(host.folder / "app")
        self.nobody = Person("rest", OverHttp(self.url))
        self.key = host.ohno("server_key", "shop").strip()
        ann, bob, cat = self.nobody.guest("Ann"), self.nobody.guest("Bob"), self.nobody.signed_in(self._studio_user())
        for pair in ((ann, bob), (bob, cat), (cat, ann)):
            start(*pair)
        self.spare = self._device("Cat's tablet", self.nobody.signed_in(self._studio_user()))
        self.players = [self._device(f"{each.get_me()['display_name']}'s phone", each) for each in (ann, bob, cat)]
        self.devices = [*self.players, self.spare]
        self.taps: list[tuple[Device, list[dict[str, Any]]]] = []

    def wrong_database(self) -> None:
        with self._slip("wrong database"):
            self.host.server.stop()
            wrong = self.host.empty_database()
            right = {name: self.host.settings[name] for name in wrong}
            self.host.start(**wrong)
            self._tap()
            for device in self.random.sample(self.devices, 2):
                device.wake()
            for device in self.devices:
                device.app.until("ohno.status.get().connection === 'wrongService'")
            self._ask_the_doctor("wrong database")
            self.host.server.stop()
            self.host.start(**right)

    def older_backup(self) -> None:
        with self._slip("older backup"):
            self.host.back_up()
            newcomer = self._device("Dot's phone", self.nobody.guest("Dot"))
            start(self.players[0].person, newcomer.person)
            self._play(2)
            self.host.server.stop()
            self.host.restore()
            self._come_back_one_by_one()
            self._ask_the_doctor("older backup")
            newcomer.app.until("ohno.status.get().connection === 'wrongService'")
            self._check("older backup")
            # The backup does not hold the newcomer, whose account is back once the operator undoes the restore.
            self.host.server.stop()
            self.host.undo_restore()
            self.devices.append(newcomer)
            self.players.append(newcomer)
            self._come_back_one_by_one()

    def full_disk(self) -> None:
        with self._slip("full disk"):
            ballast = Path(self.host.settings["OHNO_DATA_DIR"]).with_name("ballast")
            self.host.run("dd", "if=/dev/zero", f"of={ballast}", "bs=4k", check=False)
            # SQLite still has room in its log for a while.
            wait_for(self._tap_in_vain, 120, "a move that does not fit")
            self.random.choice(self.players).wake()
            self._ask_the_doctor("full disk")
            self.host.run("rm", ballast)

    def revoked_key(self) -> None:
        with self._slip("revoked key"):
            self.host.ohno("server_key", "shop", "--revoke")
            self._ask_the_doctor("revoked key")
            self.key = self.host.ohno("server_key", "new shop").strip()
            for device in (each for each in self.devices if each.person.id == self.spare.person.id):
                device.app.until("!ohno.profiles.current()")
                device.person.token = (reply := self._studio_user())["token"]
                device.app.do("await ohno.profiles.add(reply)", reply=reply)
                device.wake()

    def missed_plants(self) -> list[str]:
        """Plant one fault for each check, and return the checks that do not complain."""
        first, second, *_ = self.devices
        self.host.ohno("shell", "-c", _UNANNOUNCED)
        never_played = {"id": first.app.home["games"][0]["id"], "version": 0, "move": {"type": "NEVER"}}
        (second.app.kill().folder / "ohno.profiles").unlink()
        second.app.start()
        found = {
            "accounts": list(second.lost_account()),
            "copies": list(first.false_copy(self.url, tries=1)),
            "moves": list(first.lost_moves([never_played])),
            "doctor": list(self._unnamed("wrong database")),
        }
        return [check for check in CHECKS if not found[check]]

    @contextmanager
    def _slip(self, name: str) -> Iterator[None]:
        print(f"Slip: {name}", flush=True)
        self._play(1)
        if not list(self._unnamed(name)):
            self.outcome.complaints["doctor"].append(f"{name}: The doctor names it before it has happened")
        yield
        self._check(name)
        self.outcome.slips.append(name)

    def _check(self, slip: str) -> None:
        self._play(0)
        found = {
            "accounts": [text for device in self.devices for text in device.lost_account()],
            "copies": [text for device in self.devices for text in device.false_copy(self.url)],
            "moves": [text for device, taps in self.taps for text in device.lost_moves(taps)],
        }
        self.taps.clear()
        for check, texts in found.items():
            for text in texts:
                self.outcome.complaints[check].append(f"{slip}: {text}")

    def _come_back_one_by_one(self) -> None:
        """Start the service with every app closed. Each then opens and plays before the next one does."""
        self.taps.clear()  # A restore undoes moves, and says so.
        for device in self.devices:
            device.app.kill()
        self.host.start()
        for device in self.random.sample(self.devices, len(self.devices)):
            device.app.start()
            device.open_tables()
            self._tap([device] if device in self.players else [])
            device.wait_until_sent()

    def _play(self, rounds: int) -> None:
        for left in range(rounds, -1, -1):
            for device in self.devices:
                device.open_tables()
                device.wait_until_sent()
            if left:
                self._tap()

    def _tap(self, among: list[Device] | None = None) -> None:
        for device in self.players if among is None else among:
            self.taps.append((device, taps := device.tap()))
            self.outcome.taps += len(taps)

    def _tap_in_vain(self) -> bool:
        self._tap()
        return "Disk full" in self.host.server.log and any(
            each.app.get("ohno.countUnsent(id)", id=each.person.id) for each in self.players
        )

    def _ask_the_doctor(self, slip: str) -> None:
        for text in self._unnamed(slip):
            self.outcome.complaints["doctor"].append(f"{slip}: {text}")

    def _unnamed(self, slip: str) -> Iterator[str]:
        if CAUSES[slip] not in " ".join((said := self.host.ohno("doctor", check=False)).split()):
            yield f"The doctor does not name the cause:\n{said}"

    def _studio_user(self) -> dict[str, Any]:
        """Sign the studio's one user in on another device, as the studio's server does."""
        studio, path = Person("rest", self.nobody.transport, self.key), "/api/v1/server/players/user-1"
        studio.send("PUT", path, {"display_name": "Cat", "is_parent": True}).raise_for_status()
        return dict(studio.send("POST", f"{path}/tokens").raise_for_status().json())

    def _device(self, name: str, person: Person) -> Device:
        app = App(self.installed, self.host.folder / name, self.url, [person], {}).start()
        self.stack.callback(app.kill)
        return Device(name, person, app)


def _install_library(folder: Path) -> Path:
    folder.mkdir()
    make = ["make", "--silent", "sdk", f"DIST={folder}"]
    packed = subprocess.run(make, cwd=ROOT, env=clean_environment(), check=True, capture_output=True, text=True)
    rig.npm_install(folder, packed.stdout.split()[-1])
    return folder
