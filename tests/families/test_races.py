"""Guardians who join, leave or are removed at the same instant."""

from functools import partial

import pytest

from players.accounts.models import Device, Player
from tests.support.families import add_guardian, adult, child_of, guardian_code
from tests.support.races import at_once, committed_api  # noqa: F401

pytestmark = pytest.mark.both_databases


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


@pytest.mark.parametrize("going", ["removed", "deleted", "first deleted", "child deleted"])
def test_an_adult_who_joins_while_another_goes_meets_no_deadlock(api, going):
    for number in range(12):
        mum, dad, gran = (adult(api, f"{name}{number}") for name in ("Mum", "Dad", "Gran"))
        add_guardian(mum, kit := child_of(mum), dad)
        join = partial(gran.accept_guardianship, code=guardian_code(mum, kit, gran))
        go = {
            "removed": partial(mum.remove_guardian, child_id=kit.id, player_id=dad.id),
            "deleted": dad.delete_me,
            "first deleted": mum.delete_me,
            "child deleted": partial(mum.delete_child, child_id=kit.id),
        }[going]

        joined, joined_again, gone = at_once(join, join, go)

        assert not isinstance(gone, str)
        assert {each for each in (joined, joined_again) if isinstance(each, str)} <= {"NOT_FOUND"}
