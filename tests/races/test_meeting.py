"""Matches, rematches, invitations, friendships and ratings, all at once."""

from functools import partial

from django.utils import timezone

from games.models import Game
from games.services import ratings
from players.models import Friendship
from tests.support.people import befriend
from tests.support.races import at_once
from tests.support.tables import kinds, start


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


def test_two_who_ask_each_other_at_once_become_friends(ann, bob):
    codes = [person.get_friend_code()["code"] for person in (bob, ann)]

    at_once(partial(ann.add_friend, friend_code=codes[0]), partial(bob.add_friend, friend_code=codes[1]))

    assert Friendship.objects.get().stands


def test_two_nudges_at_once_are_one(ann, bob, cat):
    game = start(ann, bob, cat)

    assert at_once(partial(bob.nudge, game), partial(cat.nudge, game)).count("RATE_LIMITED") == 1
    assert kinds(ann).count("NUDGED") == 1


def test_workers_at_once_settle_each_rated_game_exactly_once(ann, bob):
    for _ in range(3):
        ann.find_game(seats=2, rated=True)
        bob.resign(bob.find_game(seats=2, rated=True))

    at_once(*[partial(ratings.settle_due, now=timezone.now())] * 4)

    assert (ann.get_rating()["games"], bob.get_rating()["games"]) == (3, 3)
