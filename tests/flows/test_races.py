"""Deletions and merges that happen at the same instant as another write."""

from functools import partial

import pytest
from django.core.management import call_command

from games.models import Seat
from players.accounts.models import Device, Player
from tests.support.families import adult, child_of, code_for
from tests.support.races import at_once, committed_api  # noqa: F401
from tests.support.tables import USUAL, ask, start

pytestmark = pytest.mark.both_databases

EMAIL = "mum@example.com"


def test_nothing_that_is_added_during_a_deletion_survives_it(api, bob):
    for number in range(4):
        mum = adult(api, f"Mum{number}")
        kit = child_of(mum)
        code, lobby = mum.create_pairing_code(child_id=kit.id)["code"], bob.create_game(seats=3)

        replies = at_once(
            mum.delete_me,
            mum.delete_me,
            partial(mum.add_child, display_name="Lou"),
            partial(api.pair_device, code=code),
            partial(kit.join_game, invite_code=lobby["invite_code"]),
        )

        assert {each for each in replies if isinstance(each, str)} <= {"UNAUTHENTICATED", "NOT_FOUND"}
        assert (Player.objects.filter(deleted_at=None).count(), Device.objects.count()) == (1, 1)
        assert not Seat.objects.exclude(player_id=bob.id).exists()


def test_a_move_that_meets_a_merge_is_played_or_refused_and_the_game_goes_on(api, bob):
    mum = adult(api, "Mum")
    for _ in range(4):
        guest = api.guest()
        game = start(guest, bob, deck=USUAL)
        guest.start_email_login(email=EMAIL)

        _, moved = at_once(
            partial(guest.confirm_email_login, email=EMAIL, code=code_for(EMAIL)),
            partial(guest.make_move, game, move=ask(1, "fox"), expected_version=game["version"]),
        )

        after = mum.get_game(game)
        assert after["my_turn"]
        assert after["version"] == game["version"] + (moved not in ("UNAUTHENTICATED", "NOT_FOUND"))
    call_command("verify_games")
