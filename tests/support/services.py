"""Real processes for tests and benchmarks: Postgres, Redis and `ohno`, each on a free loopback port."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import httpx
import psutil
import psycopg
import redis

ROOT = Path(__file__).parents[2]
OHNO = [sys.executable, str(ROOT / "manage.py")]
_NOT_ROOT = {"user": "postgres", "cwd": "/"} if os.geteuid() == 0 else {}


def as_the_units_run_it(folder, ohno=OHNO, hard_files=""):
    """Wrap a command to run with no privileges, an unreadable home, and systemd's soft limit on open files.

    Root keeps its user id, since Python may be installed in its home, but loses every capability.
    """
    (home := folder / "unreadable").mkdir(mode=0, exist_ok=True)
    ordinary = ["setpriv", "--bounding-set=-all", "--inh-caps=-all", "--no-new-privs"] if _NOT_ROOT else []
    return [
        "prlimit",
        f"--nofile={min(1024, hard_files or 1024)}:{hard_files}",
        *ordinary,
        "env",
        f"HOME={home}",
        *ohno,
    ]


def ohno_at(moment):
    """Return the `ohno` command, with its clock started at this moment."""
    return [sys.executable, "-P", str(ROOT / "tests/support/at_time.py"), moment.isoformat()]


def ohno_of(commit, folder):
    """Put the files of a commit in this folder, and return the command that runs its `ohno`."""
    source = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=source, check=True)
    return [sys.executable, str(folder / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(check, seconds=60, what="a condition"):
    """Wait until a condition holds. The time limit only stops a hang: no test asserts how long something took."""
    give_up_at = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < give_up_at, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return found


def clean_environment(**settings):
    """Return this process's environment, without the settings that a test must choose for itself."""
    ours = ("OHNO_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PYTHONPATH", "MAKE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**kept, **{name: str(value) for name, value in settings.items()}}


class Process:
    """A command that can be stopped, killed with all its children, and started again."""

    def __init__(self, command, **options):
        self.command, self._options, self.process = [str(word) for word in command], options, None
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdin=subprocess.DEVNULL, stdout=self._log, stderr=self._log, **self._options
        )
        return self

    def set(self, **settings):
        """Change settings for the next start."""
        self._options["env"].update(settings)

    def wait(self):
        def ready():
            assert self.process.poll() is None, f"{self.command} ended:\n{self.log}"
            return self.is_ready()

        wait_for(ready, 120, self.command)
        return self

    def is_ready(self):
        return True

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def family(self):
        try:
            parent = psutil.Process(self.process.pid)
            return [parent, *parent.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def signal_all(self, number):
        family = self.family()
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)
        return family

    def kill(self):
        if self.running:
            self.signal_all(signal.SIGSTOP)  # So that it starts no new child meanwhile.
            family = self.signal_all(signal.SIGKILL)
            self.process.wait()
            wait_for(lambda: not any(map(is_alive, family)), what="killed processes to go")

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(60)

    def __enter__(self):
        try:
            return self.start().wait()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *error):
        self.kill()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server(Process):
    """An `ohno serve` process with these settings and no others.

    A new SQLite database is already migrated, unless `from_nothing` is set.
    """

    def __init__(self, *arguments, ohno=OHNO, cwd=None, from_nothing=False, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_folder = settings.get("OHNO_DATA_DIR")
        folder = None if from_nothing or "DATABASE_URL" in settings else Path(settings["OHNO_DATA_DIR"])
        if folder and not (folder / "ohno.sqlite3").exists():
            folder.mkdir(mode=0o700, exist_ok=True)
            (folder / "ohno.sqlite3").write_bytes(_migrated_database())
        super().__init__([*ohno, "serve", "--port", self.port, *arguments], env=clean_environment(**settings), cwd=cwd)

    def is_ready(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/readyz", trust_env=False, verify=False).status_code == 200


def migrate(**settings):
    subprocess.run(
        [*OHNO, "migrate", "--skip-checks"], env=clean_environment(**settings), check=True, capture_output=True
    )


@cache
def _migrated_database():
    """Return a migrated database to copy, because migrating takes longer than the rest of a start."""
    with tempfile.TemporaryDirectory() as folder:
        migrate(OHNO_DATA_DIR=folder)
        with closing(sqlite3.connect(f"{folder}/ohno.sqlite3")) as database:
            return database.serialize()


class Worker(Process):
    def __init__(self, ohno=OHNO, **settings):
        super().__init__([*ohno, "worker"], env=clean_environment(**settings))


class Redis(Process):
    """A Redis server that keeps nothing on disk, so a restart empties it."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        super().__init__(["redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", ""], cwd="/")

    def is_ready(self):
        with suppress(redis.RedisError), socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0 and redis.from_url(self.url).ping()


class Postgres(Process):
    """A new cluster with durability on. Postgres refuses to run as root, so root runs it as `postgres`."""

    def __init__(self, *settings, replica_of=None):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="ohno-postgres-"))
        if _NOT_ROOT:
            shutil.chown(self.folder, "postgres")
        if replica_of:
            make = [postgres_tool("pg_basebackup"), "-d", replica_of.url(), "-R", "-c", "fast", "--no-sync", "-D"]
        else:
            make = [postgres_tool("initdb"), "-A", "trust", "-U", "ohno", "-E", "UTF8", "--no-sync"]
        subprocess.run([*make, self.folder], check=True, capture_output=True, **_NOT_ROOT)
        if "ssl=on" in settings and not replica_of:
            certify = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=localhost"]
            files = ["-keyout", self.folder / "server.key", "-out", self.folder / "server.crt"]
            subprocess.run([*certify, *files], check=True, capture_output=True, **_NOT_ROOT)
        options = [word for setting in ("listen_addresses=127.0.0.1", *settings) for word in ("-c", setting)]
        command = [postgres_tool("postgres"), "-D", self.folder, "-p", self.port, "-k", self.folder, *options]
        super().__init__(command, **_NOT_ROOT)

    def url(self, name="postgres"):
        return f"postgres://ohno@127.0.0.1:{self.port}/{name}"

    def create_database(self, name, template="template1"):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url(), connect_timeout=2):
            return True

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.stop(signal.SIGQUIT)  # Unlike a kill, this frees its shared memory.
        shutil.rmtree(self.folder, ignore_errors=True)


class PgBouncer(Process):
    """A PgBouncer that pools by transaction and rotates its connections, so that nothing can rely on a session."""

    def __init__(self, postgres):
        self.port = free_port()
        settings = postgres.folder / f"pgbouncer-{self.port}.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=ohno\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )
        super().__init__(["pgbouncer", settings], **_NOT_ROOT)

    url = Postgres.url
    is_ready = Postgres.is_ready


def postgres_tool(name):
    """Find one of Postgres's programs, which Debian keeps off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    path = found[-1] if found else shutil.which(name)
    assert path, f"{name} is not installed"
    return str(path)
