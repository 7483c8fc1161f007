"""Nobody can flood another player with friend requests or invitations."""

import pytest

from tests.support.clients import refused
from tests.support.people import befriend, child_of, matched
from tests.support.tables import kinds


def test_asking_to_be_friends_again_and_again_alerts_once_a_week(clock, ann, bob):
    code = bob.get_friend_code()["code"]
    for days in (0, 0, 1, 1, 6):
        clock.jump(days=days, seconds=1)
        ann.add_friend(friend_code=code)
        bob.remove_friend(player_id=ann.id)

    assert kinds(bob) == ["FRIEND_REQUEST"] * 2


def test_a_child_cannot_flood_their_parent_nor_many_guests_one_player(api, settings, ann, bob):
    kid, code = child_of(ann), bob.get_friend_code()["code"]
    settings.RATE_LIMITS = True

    for _ in range(3):
        kid.add_friend(friend_code=code)
        kid.remove_friend(player_id=bob.id)
    for _ in range(25):
        api.guest().add_friend(friend_code=code)

    assert (len(kinds(ann)), len(kinds(bob)), len(bob.list_friends()["items"])) == (1, 20, 25)


@pytest.mark.parametrize("way", ["invitation", "rematch"])
def test_after_three_refusals_no_more_invitations_come_for_a_week(clock, settings, ann, bob, way):
    over = ann.resign(matched(ann, bob))
    settings.RATE_LIMITS = True

    def ask():
        clock.jump(hours=9)
        return ann.rematch(over) if way == "rematch" else ann.create_game(seats=2, invite=[bob.id])

    for _ in range(3):
        ask()
        bob.decline_invitation(invitation_id=bob.list_invitations()["items"][0]["id"])

    with refused("RATE_LIMITED", "several times"):
        ask()
    assert kinds(bob).count("INVITED") == 3
    clock.jump(days=7)
    assert ask()


def test_invitations_that_are_ignored_are_capped_and_those_that_are_accepted_are_not(clock, settings, ann, bob):
    befriend(ann, bob)
    settings.RATE_LIMITS = True

    def invite():
        clock.jump(seconds=1)
        return ann.create_game(seats=2, invite=[bob.id])

    for _ in range(8):
        invite()
        bob.accept_invitation(invitation_id=bob.list_invitations()["items"][0]["id"])
    for _ in range(5):
        ann.leave_game(invite())

    with refused("RATE_LIMITED"):
        invite()
