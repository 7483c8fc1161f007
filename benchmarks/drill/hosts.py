"""The service as its operator sees it in the drill of slips: on the embedded database, or on Postgres."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks import rig
from tests.support.services import OHNO, Process, Server, clean_environment, postgres_tool, wait_for

_DISK_MEGABYTES = 64


class Host:
    """One `ohno serve`, which keeps its port when it is started with other settings."""

    def __init__(self, folder: Path, settings: dict[str, Any], inside: tuple[str, ...] = ()) -> None:
        self.folder, self.settings, self._inside = folder, settings, inside
        self.server = Server(ohno=[*inside, *OHNO], from_nothing=True, **settings)

    def start(self, **changed: str) -> None:
        self.settings |= changed
        self.server.set(**changed)
        self.server.start().wait()

    def run(self, *command: object, check: bool = True) -> str:
        words, env = [*self._inside, *map(str, command)], clean_environment(**self.settings)
        done = subprocess.run(words, env=env, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done.stdout + done.stderr * (not check)

    def ohno(self, *arguments: object, check: bool = True) -> str:
        return self.run(*OHNO, *arguments, check=check)

    def empty_database(self) -> dict[str, str]:
        """Return the settings that point at a database which nobody has used."""
        return {"OHNO_DATA_DIR": str(self.folder / "empty")}

    def back_up(self) -> None:
        self.ohno("backup", self.folder / "backup")

    def restore(self) -> None:
        self.ohno("restore", self.folder / "backup")

    def undo_restore(self) -> None:
        self.ohno("restore", self.run("find", self.settings["OHNO_DATA_DIR"], "-name", "replaced-*").strip())


class OnPostgres(Host):
    def __init__(self, own: rig.Rig) -> None:
        super().__init__(own.folder, own.deployment(OHNO_SANDBOX=0))
        self._rig, self._first = own, self.settings["DATABASE_URL"]

    def empty_database(self) -> dict[str, str]:
        return {"DATABASE_URL": self._rig.deployment()["DATABASE_URL"]}

    def back_up(self) -> None:
        self.run(postgres_tool("pg_dump"), "--format=custom", f"--file={self.folder}/dump", self._first)

    def restore(self) -> None:
        url = self._use(self.empty_database()["DATABASE_URL"])
        self.run(postgres_tool("pg_restore"), "--no-owner", "-1", f"--dbname={url}", self.folder / "dump")

    def undo_restore(self) -> None:
        self._use(self._first)

    def _use(self, url: str) -> str:
        self.settings["DATABASE_URL"] = url
        self.server.set(DATABASE_URL=url)
        return url


@contextmanager
def on_a_small_disk(folder: Path) -> Iterator[Host]:
    """Give a host on the embedded database, whose folder is a small file system that only its own commands see."""
    (disk := folder / "disk").mkdir()
    mount = f'mount -t tmpfs -o size={_DISK_MEGABYTES}m tmpfs "$0" && echo mounted && exec sleep infinity'
    with Process(["unshare", "--map-root-user", "--mount", "sh", "-c", mount, disk]) as holder:
        assert wait_for(lambda: holder.log) == "mounted\n", holder.log
        inside = ("nsenter", f"--target={holder.process.pid}", "--user", "--mount", "--preserve-credentials")
        yield Host(folder, {"OHNO_DATA_DIR": str(disk / "data"), "OHNO_RATE_LIMITS": "off"}, inside)
