"""Guests, tokens, names and settings."""

import pytest

from players.accounts.models import Device
from tests.support.clients import Person, refused


def test_a_token_is_stored_hashed_and_outlives_months_of_silence(ann, clock):
    clock.jump(weeks=30)

    assert ann.get_me()["display_name"] == "Ann"
    assert ann.token not in str(list(Device.objects.values()))


@pytest.mark.parametrize("token", [None, "junk", "ohno_é"])
def test_a_missing_or_unknown_token_is_refused_but_meta_needs_none(api, token):
    stranger = Person(api.style, token=token)

    with refused("UNAUTHENTICATED"):
        stranger.get_me()
    assert stranger.get_meta()["limits"]["max_unfinished_games"] == 200


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoe\u0308 \t Ann\n", "Zoë Ann"),
        ("\ufeff\u202eAnn", "Ann"),
        *(
            (name, name)
            for name in ["👨‍👩‍👧‍👦" * 40, "می\u200cخواهم", "おばあちゃん", "<b>Al</b>", "'; --", "❤️", "\U0001fae8"]
        ),
    ],
)
def test_names_are_trimmed_and_kept_in_nfc_in_any_script(api, typed, kept):
    assert api.guest(typed).get_me()["display_name"] == kept


@pytest.mark.parametrize(
    "name", ["", " ", "\u3164", "\u2800\u200d", "\u0301", "a\x00", "a\ud800", "a\x1b", "a" * 41, "a" + "\u0301" * 500]
)
def test_a_name_with_nothing_visible_or_too_much_is_refused(api, name):
    with refused("INVALID_INPUT"):
        api.create_guest(display_name=name)
    assert not Device.objects.exists()


def test_settings_change_one_at_a_time_and_null_clears(ann):
    night = {"start": "21:00", "end": "08:00"}
    ann.update_me(birth_year=1990, language=" pt_BR", time_zone="asia/calcutta ", quiet_hours=night)

    me = ann.update_me(display_name="Annie")
    assert [me[key] for key in ("birth_year", "language", "time_zone", "quiet_hours")] == [
        1990,
        "pt-br",
        "Asia/Calcutta",
        night,
    ]
    me = ann.update_me(birth_year=None, quiet_hours=None)
    assert (me["display_name"], me["birth_year"], me["quiet_hours"]) == ("Annie", None, None)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        *(({"time_zone": zone}, "IANA") for zone in ["Mars/Olympus", "", "America", "../etc", "GMT+05:30", "x" * 999]),
        ({"quiet_hours": {"start": "08:00", "end": "08:00"}}, "same time"),
        ({"quiet_hours": {"start": "18:00", "end": "08:01"}}, "14 hours"),
        ({"quiet_hours": {"start": "24:00", "end": "8"}}, "HH:MM"),
        ({"birth_year": 1800}, "1900"),
        ({"language": "Klingon!"}, "tag"),
        ({"time_zone": None}, "null"),
    ],
)
def test_a_bad_setting_is_refused_and_changes_nothing(ann, changes, words):
    before = ann.get_me()

    with refused("INVALID_INPUT", words):
        ann.update_me(display_name="Other", **changes)
    assert ann.get_me() == before
