"""Friend requests and nudges that are sent at the same instant."""

from functools import partial

import pytest

from players.social.models import Friendship
from tests.support.races import at_once, committed_api  # noqa: F401
from tests.support.tables import kinds, start

pytestmark = pytest.mark.both_databases


def test_two_who_ask_each_other_at_once_become_friends(ann, bob):
    codes = [person.get_friend_code()["code"] for person in (bob, ann)]

    at_once(partial(ann.add_friend, friend_code=codes[0]), partial(bob.add_friend, friend_code=codes[1]))

    assert Friendship.objects.get().stands


def test_two_nudges_at_once_are_one(ann, bob, cat):
    game = start(ann, bob, cat)

    assert at_once(partial(bob.nudge, game), partial(cat.nudge, game)).count("RATE_LIMITED") == 1
    assert kinds(ann).count("NUDGED") == 1
