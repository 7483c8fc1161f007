"""Languages and time zones as devices give them, and a guest who starts with their own."""

import pytest

from players import languages, locales
from players.accounts.models import Player
from tests.accounts.test_languages import speaking
from tests.support.clients import Person, refused
from tests.support.tables import start

LOCALES = {
    "fr_FR@rg=bezzzz": "fr-fr",
    "de_DE@calendar=gregorian;currency=EUR": "de-de",
    "fr-FR-u-rg-bezzzz": "fr-fr",
    "de_DE.UTF-8@euro": "de-de",
    "es_419": "es-419",
    "es_MX_#u-ms-metric": "es-mx",
    " FR ": "fr",
}


@pytest.mark.parametrize(("typed", "tag"), LOCALES.items())
def test_a_devices_locale_is_read_alike_as_a_setting_and_in_the_header(typed, tag):
    assert locales.read_language(typed) == tag
    for header in (typed, f"{typed}, en", f"en;q=0.5, {typed};q=0.8", f"tlh,{typed}"):
        assert languages.choose(header) == tag[:2]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("en_US, de", "en"),
        ("fr_FR@rg=bezzzz;q=0, de;q=0.1", "de"),
        ("??, ,de;q=x, fr;Q=0.5", "fr"),
        ("de;q=0.5, fr;q=0.5", "de"),
        ("*", "es"),
        ("x" * 9000, "es"),
    ],
    ids=range(6),
)
def test_one_odd_entry_spoils_no_other_and_the_players_own_language_comes_last(header, language):
    assert languages.choose(header, own="es-mx") == language


def test_a_guest_starts_with_their_language_and_time_zone(api):
    def made(header, **given):
        me = speaking(header, api).create_guest(display_name="Ann", **given)["player"]
        return me["language"], me["time_zone"]

    assert made("de", language="fr_FR@rg=bezzzz", time_zone="europe/paris") == ("fr-fr", "Europe/Paris")
    assert made("tlh, es-MX;q=0.9", language=None, time_zone=None) == ("es", "UTC")
    assert made("") == made("tlh") == ("en", "UTC")


def test_a_guest_made_with_a_spanish_header_gets_spanish_alerts(api, bob):
    ana = speaking("es", api).guest("Ana")
    ana.update_me(birth_year=1950)
    start(bob, ana)

    assert "Te toca" in " ".join(each["title"] for each in ana.list_notifications()["items"])


@pytest.mark.parametrize(("field", "camel"), [("language", "language"), ("time_zone", "timeZone")])
def test_a_wrong_language_or_time_zone_is_named_and_makes_no_guest(db, field, camel):
    api = Person("rest")
    for wrong in ("", "Mars/Olympus", "@", "x" * 999):
        rest = api.send("POST", "/api/v1/guests", {"display_name": "Ann", field: wrong}).json()
        query = f'mutation($it: String) {{ createGuest(displayName: "Ann", {camel}: $it) {{ token }} }}'
        (error,) = api.query(query, it=wrong)["errors"]
        assert (rest["code"], rest["field"], error["extensions"]["field"]) == ("INVALID_INPUT", field, camel)
    with refused("INVALID_INPUT", field):
        api.create_guest(display_name="Ann", **{field: 5})
    assert not Player.objects.exists()
