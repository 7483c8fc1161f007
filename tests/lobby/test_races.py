"""Matches, rematches and invitations that are asked for at the same instant."""

from functools import partial

import pytest

from games.models import Game
from tests.support.people import befriend
from tests.support.races import at_once, committed_api  # noqa: F401
from tests.support.tables import start

pytestmark = pytest.mark.both_databases


def test_asking_for_a_match_four_times_at_once_gives_one_game(ann):
    assert len({game["id"] for game in at_once(*[partial(ann.find_game, seats=2)] * 4)}) == 1


def test_everyone_asking_for_a_rematch_at_once_gets_the_same_game(ann, bob, cat):
    old = start(ann, bob, cat)
    bob.resign(old)
    cat.resign(old)

    replies = at_once(*(partial(person.rematch, old) for person in (ann, bob, cat) * 2))

    assert ({game["id"] for game in replies}, Game.objects.count()) == ({ann.get_game(old)["rematch_id"]}, 2)
    assert ann.get_game(replies[0])["status"] == "ACTIVE"


def test_an_invitation_accepted_as_it_is_withdrawn_is_one_or_the_other(ann, bob):
    befriend(ann, bob)
    game = ann.create_game(seats=2)
    sent = {"invitation_id": ann.invite_player(game, player_id=bob.id)["id"]}

    reply, _ = at_once(partial(bob.accept_invitation, **sent), partial(ann.withdraw_invitation, **sent))

    assert ann.get_game(game)["status"] == ("WAITING" if reply == "NOT_FOUND" else "ACTIVE")
