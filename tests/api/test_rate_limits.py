"""Many people behind one address can play, one client cannot lock them out, and guessing gains nothing."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby import services as lobby
from ohno_service.api.http import auth
from ohno_service.base import throttle
from ohno_service.base.errors import RateLimited, Refusal
from players.families import services as family_services
from players.sign_in import codes
from players.sign_in.models import Purpose
from players.social.services import friends
from tests.support import families
from tests.support.clients import OverHttp, Person, Refused, refused
from tests.support.services import Server


@pytest.fixture(autouse=True)
def limits_on(no_rate_limits, settings, clock):
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""


@pytest.fixture
def api(db):
    return Person("rest")


def test_a_class_of_thirty_signs_up_signs_in_pairs_and_joins_with_two_slips_each(api):
    for number in range(30):
        host, pupil, email = api.guest(f"Host {number}"), api.guest(f"Pupil {number}"), f"p{number}@example.com"
        invite, paired = host.create_game(seats=2)["invite_code"], host.create_my_pairing_code()["code"]
        api.start_email_login(email=email)
        api.start_email_login(email=email)
        for slip in (f"{number:07}A", f"{number:07}B"):
            with refused("NOT_FOUND"):
                pupil.join_game(invite_code=slip)
            with refused("NOT_FOUND"):
                api.pair_device(code=slip)
            with refused("INVALID_INPUT"):
                api.confirm_email_login(email=email, code=slip)

        assert pupil.join_game(invite_code=invite)["status"] == "ACTIVE"
        assert api.pair_device(code=paired)["token"]
        assert api.confirm_email_login(email=email, code=families.code_for(email))["token"]


def test_a_phone_that_loops_on_a_wrong_code_locks_out_only_itself(api, ann, bob, cat):
    loops = [
        lambda: cat.join_game(invite_code="WRNGC0DE"),
        lambda: family_services.find_pairing("WRNGC0DE", address="127.0.0.1", now=timezone.now()),
        lambda: codes.start("cat@example.com", Purpose.SIGN_IN, None, address="127.0.0.1", now=timezone.now()),
        lambda: codes.check("cat@example.com", "1", Purpose.SIGN_IN, address="127.0.0.1", now=timezone.now()),
    ]
    for loop in loops * 310:
        with suppress(Refused, Refusal):
            loop()

    assert bob.join_game(invite_code=ann.create_game(seats=2)["invite_code"])["status"] == "ACTIVE"
    assert api.pair_device(code=ann.create_my_pairing_code()["code"])["token"]
    assert families.sign_in(api, "bob@example.com").token


@pytest.mark.parametrize("authorization", ["Bearer looping", ""])
def test_a_phone_that_floods_locks_out_only_itself(clock, api, authorization):
    admitted = 0
    for _ in range(15_000):
        with suppress(RateLimited):
            auth.admit("127.0.0.1", authorization, "LoopingApp/1", now=clock.now)
            admitted += 1

    assert (admitted, api.guest("Ann").get_me()["display_name"]) == (600, "Ann")


@pytest.mark.parametrize(
    ("limit", "a_day_in_1_0_0"),
    [
        (lobby.WRONG_CODES_PER_ADDRESS, 60 * 144),
        (family_services.WRONG_PAIRING_CODES, 20 * 144),
        (codes.WRONG_CODES, 30 * 144),
        (codes.CODES_PER_CLIENT, 30 * 24),
        (friends.REQUESTS_PER_ADDRESS, 200 * 24),
    ],
    ids=lambda each: getattr(each, "what", each),
)
def test_an_address_gets_no_more_guesses_in_a_day_than_it_did(clock, limit, a_day_in_1_0_0):
    midnight, guesses = clock.now.replace(hour=0, minute=0, second=0), 0
    for second in range(0, 86400, limit.seconds):
        with suppress(RateLimited):
            while True:
                throttle.spend(limit, "guesser", now=midnight + timedelta(seconds=second))
                guesses += 1

    assert guesses == a_day_in_1_0_0


@pytest.mark.once
@pytest.mark.slow
def test_a_limit_is_a_setting(tmp_path):
    with (
        Server("--no-background", OHNO_DATA_DIR=tmp_path, OHNO_LIMIT_SIGN_UPS_A_DAY=1) as server,
        refused("RATE_LIMITED"),
    ):
        for name in ("Ann", "Bob", "Cat"):
            Person("rest", OverHttp(server.url)).guest(name)
