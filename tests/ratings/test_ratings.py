"""Ratings and the leaderboard."""

from tests.support.clock import follow_up
from tests.support.people import allow, child_of


def rated_game(winner, loser):
    winner.find_game(seats=2, rated=True)
    game = loser.find_game(seats=2, rated=True)
    loser.resign(game)
    for _ in range(2):
        follow_up()
    return game


def test_only_rated_games_change_ratings_once_each_and_have_no_hints(ann, bob, cat):
    ann.find_game(seats=2)
    bob.resign(bob.find_game(seats=2))

    game = rated_game(ann, bob)

    assert (game["rated"], game["rules"]["hints"], ann.rematch(game)["rated"]) == (True, False, False)
    won, lost, none = (person.get_rating() for person in (ann, bob, cat))
    assert won["points"] > none["points"] == 1000 > lost["points"]
    assert (won["games"], lost["games"], none["games"]) == (1, 1, 0)


def test_the_leaderboard_leaves_out_children_and_those_who_ask(ann, bob, cat):
    kid = child_of(ann)
    allow(kid, "STRANGERS")
    rated_game(kid, bob)
    rated_game(cat, bob)

    def board():
        return [each["player"]["id"] for each in ann.list_leaderboard()["items"]]

    assert board() == [cat.id, bob.id]
    allow(kid, "PUBLIC_LISTS")
    cat.set_listed(listed=False)
    assert board() == [kid.id, bob.id]
