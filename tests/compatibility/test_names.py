"""No route, flag, setting, task, migration or public Python name of a release may go or change."""

import json

import pytest

from ohno_service import __version__
from tests.compatibility import releases, surface
from tests.support.services import ROOT

pytestmark = pytest.mark.once

BEFORE = """
from dataclasses import dataclass
LIMIT = 1
def deal(seats, *, now): ...
def _shuffle(): ...
@dataclass
class Seat:
    number: int
"""


def test_every_released_name_is_still_there(release):
    now = surface.names()

    then = json.loads((release / "names.json").read_text())

    assert [(kind, name) for kind, names in then.items() for name in names if name not in now[kind]] == []
    assert all(then.values())


def test_every_released_python_name_takes_the_same_arguments(release):
    assert surface.python_breaks(releases.read_json(release / "python.json.gz"), surface.python_api()) == []


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        ("LIMIT = 1", "", True),
        ("def deal(", "def give(", True),
        ("seats, *", "players, *", True),
        ("*, now", "*, now, rules", True),
        ("number: int", "number: int\n    bot: str", True),
        ("LIMIT = 1", "LIMIT = 2", False),
        ("def _shuffle(): ...", "", False),
        ("*, now", "*, now, rules=None", False),
        ("number: int", "number: int\n    bot: str = ''", False),
    ],
)
def test_the_python_check_tells_breaks_from_additions(tmp_path, old, new, breaks):
    def api(source):
        (tmp_path / "cards.py").write_text(source)
        return surface.python_api(tmp_path, ["cards"])

    assert bool(surface.python_breaks(api(BEFORE), api(BEFORE.replace(old, new)))) == breaks


def test_the_changelog_speaks_of_this_version():
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text()
