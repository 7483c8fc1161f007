"""Sign-ins, merges and deletions that meet each other, or a move."""

from functools import partial

from django.core.management import call_command

from games.models import Seat
from players.models import Account, Device, EmailCode, Player
from players.sign_in import codes
from tests.support.families import add_guardian, adult, child_of, code_for, guardian_code
from tests.support.races import at_once
from tests.support.tables import USUAL, ask, start

EMAIL = "mum@example.com"


def test_a_code_sent_many_times_at_once_signs_in_once(api):
    api.start_email_login(email=EMAIL)

    replies = at_once(*[partial(api.confirm_email_login, email=EMAIL, code=code_for(EMAIL))] * 4)

    assert (replies.count("INVALID_INPUT"), Account.objects.count(), Device.objects.count()) == (3, 1, 1)


def test_guesses_sent_at_once_do_not_pass_the_limit(api):
    api.start_email_login(email=EMAIL)

    at_once(*[partial(api.confirm_email_login, email=EMAIL, code="1")] * 8)

    assert EmailCode.objects.get().tries == codes.MAX_TRIES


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


def test_two_guardians_who_go_at_once_leave_no_child_without_one(api):
    for number in range(4):
        mum, dad = (adult(api, f"{name}{number}") for name in ("Mum", "Dad"))
        add_guardian(mum, kit := child_of(mum), dad)
        leaving = [partial(each.remove_guardian, child_id=kit.id, player_id=each.id) for each in (mum, dad)]
        assert at_once(*leaving).count("INVALID_INPUT") == 1
        first, other = (mum, dad) if mum.list_children()["items"] else (dad, mum)
        add_guardian(first, kit, other)

        assert not [each for each in at_once(mum.delete_me, dad.delete_me) if isinstance(each, str)]
        assert not Player.objects.filter(deleted_at=None).exists()


def test_no_token_or_guardian_gets_past_a_removal_or_the_limit(api):
    mum, dad, *others = (adult(api, f"Adult{number}") for number in range(6))
    add_guardian(mum, kit := child_of(mum), dad)
    joining = [partial(each.accept_guardianship, code=guardian_code(mum, kit, each)) for each in others]
    assert at_once(*joining).count("INVALID_INPUT") == 2

    removal = partial(mum.remove_guardian, child_id=kit.id, player_id=dad.id)
    at_once(removal, *[partial(dad.sign_in_child, child_id=kit.id)] * 4)

    assert Device.objects.filter(player=kit.id).count() == 1
