"""No route, command, flag, setting, make target or documented name of the client library may go unannounced."""

import json

import pytest

from ohno_service import __version__
from tests.support.services import ROOT
from tests.upgrade import client_library, surface
from tests.upgrade.releases import RELEASES

pytestmark = pytest.mark.once

# Names that a release had, and that were removed on purpose. The changelog must say what to do about each.
REMOVED = {"OHNO_ARCHIVE_FORMAT", "OHNO_BLOCKED_WORDS", "OHNO_HIDE_STRANGERS_NAMES"}


def pinned(release):
    return json.loads((release / "names.json").read_text())


def test_every_released_name_is_still_there(release):
    then = pinned(release)

    for kind, now in surface.names().items():
        assert then[kind]
        assert set(then[kind]) - set(now) - REMOVED == set(), kind


@pytest.mark.node
def test_the_client_library_has_every_name_that_a_release_documented():
    documented = {name for release in RELEASES for name in pinned(release).get("client library", ())}

    assert documented
    assert documented - client_library.names() - REMOVED == set()


def test_the_changelog_speaks_of_this_version_and_of_each_removed_name():
    changelog = (ROOT / "CHANGELOG.md").read_text()

    assert f"\n## {__version__}\n" in changelog
    assert [name for name in REMOVED if name not in changelog] == []
