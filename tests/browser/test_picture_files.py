"""The pictures, at their stable addresses."""

import re
from xml.etree import ElementTree

import pytest

from games.engine.cards import Card
from games.models import Emote
from ohno_service.web.app import FOLDER
from players.accounts.models import Avatar

pytestmark = pytest.mark.once

NAMES = {"cards": [*Card, "BACK"], "avatars": list(Avatar), "emotes": list(Emote)}


@pytest.mark.parametrize("folder", NAMES)
def test_each_value_in_the_api_has_a_picture_of_its_own_that_any_site_may_show(client, folder):
    replies = [client.get(f"/pictures/{folder}/{name}.svg") for name in NAMES[folder]]

    assert {(each.status_code, each["Content-Type"], each["Access-Control-Allow-Origin"]) for each in replies} == {
        (200, "image/svg+xml", "*")
    }
    assert all(ElementTree.fromstring(each.content).get("viewBox") for each in replies)
    assert len({each.content for each in replies}) == len(replies)


@pytest.mark.parametrize("path", ["cards/DRAGON.svg", "avatars/FOX.svg", "signs/POINT.svg"])
def test_no_other_picture_is_promised(client, path):
    assert client.get(f"/pictures/{path}").status_code == 404


def test_the_app_shows_no_emoji_and_uses_each_of_its_signs():
    source = "".join(path.read_text() for path in FOLDER.rglob("*.[jc]s*") if path.parent.name != "vendor")
    signs = {path.stem for path in (FOLDER / "pictures/signs").iterdir()}

    assert re.findall("[\u2600-\u27bf\u2b50\U0001f300-\U0001faff]", source) == []
    assert {each for each in signs if not re.search(f'["/]{each}"', source)} == set()
    assert set(re.findall(r'Sign} of="([A-Z_]+)"', source)) <= signs
