"""The `ohno` command: Django's manage.py, with settings that fail in one line."""

import argparse
import gc
import os
import sys
from importlib import import_module

from django.core.management import execute_from_command_line
from django.db import OperationalError

from ohno_service import __version__
from ohno_service.base import disk, limits
from ohno_service.config.environment import WrongSetting


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own.
        print(__version__)
        return
    # Reference counting frees nearly everything, so collect cycles less often. For `serve`, collection is all but off
    # while the code loads, and `asgi` then lowers the threshold.
    gc.set_threshold(1_000_000 if sys.argv[1:2] == ["serve"] else limits.OBJECTS_BETWEEN_COLLECTIONS)
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ohno_service.settings")
    if sys.argv[1:2] == ["serve"]:
        os.environ["OHNO_LISTEN"] = _listen_address(sys.argv[2:])
    if sys.argv[1:2] == ["restore"]:
        os.environ["OHNO_RESTORING"] = "on"
    try:
        import_module(settings)
        execute_from_command_line(["ohno", *sys.argv[1:]])
    except WrongSetting as error:
        sys.exit(f"ohno: {error}")
    except OperationalError as error:
        name = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "OHNO_DATA_DIR"
        cause = "disk full" if disk.note_failure(error) else str(error).splitlines()[0]
        sys.exit(f"ohno: the database of {name} cannot be used: {cause}")


def _listen_address(arguments: list[str]) -> str:
    """Return the host and port given to `ohno serve`. They are read early, because the settings are built from them."""
    parser = argparse.ArgumentParser(prog="ohno serve", add_help=False)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", default=8000, type=int)
    options, _ = parser.parse_known_args(arguments)
    if not 0 < options.port < 65536:
        sys.exit("ohno: --port must be from 1 to 65535.")
    return f"[{options.host}]:{options.port}" if ":" in options.host else f"{options.host}:{options.port}"


if __name__ == "__main__":
    main()
