"""Parse and check the environment. A wrong setting raises one line that names it."""

import os
import re
import secrets
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import redis
from filelock import FileLock
from psycopg import ProgrammingError, conninfo

from ohno_service import __version__
from ohno_service.base.db.postgres import Connection

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
MIN_SECRET_KEY_LENGTH = 16
_NOT_FOR_LIBPQ = {"assume_role", "isolation_level", "pool", "prepare_threshold", "server_side_binding"}


class WrongSetting(Exception):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str, default: str = "") -> list[str]:
    return [item.strip() for item in text(name, default).split(",") if item.strip()]


def flag(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value in {"1", "on", "true", "yes"}:
        return True
    if value in {"0", "off", "false", "no"}:
        return False
    if value:
        raise WrongSetting(name, f"must be on or off, not {value!r}.")
    return default


def number(name: str, default: int, *, least: int = 0, most: int = 10**9) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) < 12 and least <= int(value) <= most):
        raise WrongSetting(name, f"must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def fingerprints(name: str, *, required: bool) -> list[str]:
    found = [item.upper() for item in items(name)]
    if (required and not found) or not all(re.fullmatch(r"([0-9A-F]{2}:){31}[0-9A-F]{2}", item) for item in found):
        raise WrongSetting(name, "must list SHA-256 fingerprints: 32 pairs of hex digits with colons between.")
    return found


def hosts(name: str) -> list[str]:
    found = [item.lower().strip("[]").removesuffix(".") for item in items(name)]
    if not all(re.fullmatch(r"[a-z0-9_.-]+|[0-9a-f.]*(:[0-9a-f.]*){2,}", item) for item in found):
        raise WrongSetting(name, "must list names or IP addresses alone, with no scheme or port.")
    return found


def data_dir() -> Path:
    default = Path(text("XDG_DATA_HOME", "~/.local/share")) / "ohno"
    return Path(text("OHNO_DATA_DIR", str(default))).expanduser().resolve()


def make_data_dir() -> Path:
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise WrongSetting("OHNO_DATA_DIR", f"cannot be used: {folder}: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise WrongSetting("OHNO_DATA_DIR", f"cannot be used: {folder} is not writable.")
    return folder


def secret(name: str) -> str:
    if 0 < len(text(name)) < MIN_SECRET_KEY_LENGTH:
        raise WrongSetting(name, f"must have at least {MIN_SECRET_KEY_LENGTH} characters; use 50.")
    return text(name)


def secret_key() -> str:
    if key := secret("OHNO_SECRET_KEY"):
        return key
    path = make_data_dir() / "secret_key"
    with FileLock(path.with_suffix(".lock")):  # Several processes may start at once.
        if not (path.exists() and path.read_text().strip()):
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def old_secret_keys() -> list[str]:
    keys = items("OHNO_OLD_SECRET_KEYS")
    if any(len(key) < MIN_SECRET_KEY_LENGTH for key in keys):
        raise WrongSetting("OHNO_OLD_SECRET_KEYS", "must list whole secret keys, with commas between.")
    return keys


def embedded_database() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(make_data_dir() / "ohno.sqlite3"),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails at once when another has written.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            # secure_delete overwrites what is deleted, so an erased name does not stay in free pages.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }


def pool_size() -> int:
    return number("OHNO_DB_POOL_SIZE", 10, least=3, most=500)


def database() -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return embedded_database()
    parsed = _parse_url("DATABASE_URL", url, {"postgres", "postgresql", "psql", "pgsql"}, _read_postgres_url)
    if not parsed.get("NAME"):
        raise WrongSetting("DATABASE_URL", "must name a database, as in postgres://user:password@host:5432/ohno.")
    if not os.access(os.path.expanduser("~"), os.X_OK):  # noqa: PTH111 - Path raises for a user with no home.
        # libpq looks there for a client's certificate. If it may not, it gives up TLS, and by default says nothing.
        os.environ["PGSSLCERT"] = text("PGSSLCERT", f"{os.devnull}/none")
    parsed["CONN_HEALTH_CHECKS"] = True
    parsed["OPTIONS"] = {
        "connect_timeout": 3,
        # A server that vanishes in a failover closes no connection, and the system would wait for many minutes.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 20_000,
        **({"target_session_attrs": "read-write"} if "," in parsed["HOST"] else {}),
        "prepare_threshold": 2 if flag("OHNO_PREPARED_STATEMENTS", True) else None,
        # A short reconnect_timeout stops the pool's back-off from outlasting an outage.
        "pool": {
            "min_size": 1,
            "max_size": pool_size(),
            "timeout": 3,
            "reconnect_timeout": 2,
            "connection_class": Connection,
        },
        **parsed.get("OPTIONS", {}),
    }
    # By this name, the process that migrates tells this release's connections from an older release's.
    # Postgres keeps 63 bytes of it.
    given = str(parsed["OPTIONS"].get("application_name", text("PGAPPNAME")))
    parsed["OPTIONS"]["application_name"] = f"{given[:48]} ohno {__version__}".strip()
    return parsed


def _read_postgres_url(url: str) -> dict[str, Any]:
    parsed: dict[str, Any] = environ.Env.db_url_config(url)
    if "," in parsed["HOST"]:  # django-environ would give one host's port to another that names none.
        servers = conninfo.conninfo_to_dict(f"postgres://{urlsplit(url).netloc.rpartition('@')[2]}")
        parsed |= {"HOST": servers["host"], "PORT": servers.get("port", "")}
    for option in parsed.get("OPTIONS", {}).keys() - _NOT_FOR_LIBPQ:
        try:
            conninfo.make_conninfo(**{option: "1"})
        except ProgrammingError:
            raise WrongSetting("DATABASE_URL", f"has an option that Postgres does not know: {option}.") from None
    return parsed


def redis_url() -> str:
    url = text("REDIS_URL")
    if url:
        _parse_url("REDIS_URL", url, {"redis", "rediss"}, redis.connection.parse_url)
        try:
            redis.ConnectionPool.from_url(url).make_connection()  # This opens no socket.
        except (TypeError, AttributeError, redis.RedisError):
            raise WrongSetting("REDIS_URL", "has an option after its ? that the Redis client does not take.") from None
    return url


def email() -> dict[str, Any]:
    schemes = {"smtp", "smtps", "smtp+tls", "smtp+ssl", "consolemail", "filemail", "memorymail", "dummymail"}
    url = text("EMAIL_URL", "consolemail://")
    parsed = _parse_url("EMAIL_URL", url, schemes, environ.Env.email_url_config)
    if url.startswith("smtp") and url.count("@") > urlsplit(url).netloc.count("@"):
        raise _invalid_url("EMAIL_URL", url)  # The password 12/ab would be read as a port and a path.
    if url.startswith("smtps:") and parsed.get("EMAIL_PORT") == 465:  # That port speaks TLS from the first byte.
        parsed |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return parsed


def listen_address() -> str:
    """Return the address on which `ohno serve` listens, which it passes on to its own processes."""
    return text("OHNO_LISTEN", "127.0.0.1:8000")


def public_url() -> str:
    local = listen_address().replace("0.0.0.0", "127.0.0.1").replace("[::]", "[::1]")
    url = text("OHNO_PUBLIC_URL", f"http://{local}").rstrip("/")
    _parse_url("OHNO_PUBLIC_URL", url, {"http", "https"}, lambda _: {})
    parts = urlsplit(url)
    if not parts.hostname or parts.path or parts.query or parts.fragment or parts.username:
        raise WrongSetting("OHNO_PUBLIC_URL", "must be a scheme and a host alone, as in https://play.example.com.")
    return url.lower()


def allowed_hosts() -> list[str]:
    if not text("OHNO_PUBLIC_URL") and listen_address().rpartition(":")[0] not in LOOPBACK_HOSTS:
        return ["*"]  # Told to listen on a network, but not under which name. No link is built from the Host header.
    host = urlsplit(public_url()).hostname or ""
    return [f"[{host}]" if ":" in host else host, *LOOPBACK_HOSTS]


def _parse_url(name: str, url: str, schemes: set[str], parse: Any) -> dict[str, Any]:
    """Check and parse a setting that is a URL. An error never repeats the value, which may hold a password."""
    try:
        parts = urlsplit(url)
        if parts.scheme not in schemes:
            raise WrongSetting(name, f"must start with {' or '.join(f'{s}://' for s in sorted(schemes))}")
        for server in parts.netloc.rpartition("@")[2].split(",") if name == "DATABASE_URL" else [parts.netloc]:
            _ = urlsplit(f"//{server}").port
        with warnings.catch_warnings(action="ignore"):
            return dict(parse(url))
    except (ValueError, ProgrammingError):
        raise _invalid_url(name, url) from None


def _invalid_url(name: str, url: str) -> WrongSetting:
    advice = " In a password, write / as %2F, # as %23 and ? as %3F." if "@" in url else ""
    return WrongSetting(name, f"is not a valid URL.{advice}")
