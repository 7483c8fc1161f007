"""The pinned releases: a folder each in tests/released."""

import gzip
import json

from ohno_service import __version__
from tests.support.services import ROOT

FOLDER = ROOT / "tests/released"
RELEASES = sorted(FOLDER.glob("*.*.*"), key=lambda folder: tuple(map(int, folder.name.split("."))))
# The newest release whose database has to be upgraded.
PREVIOUS = [folder for folder in RELEASES if folder.name != __version__][-1]


def read(path):
    return gzip.decompress(path.read_bytes())


def write(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def read_json(path):
    return json.loads(read(path))


def write_json(path, value):
    write(path, json.dumps(value).encode())
