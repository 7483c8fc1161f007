"""A player's results, streaks and totals."""

from tests.support.people import befriend, child_of
from tests.support.tables import USUAL, actions, play_out, start


def test_my_results_streaks_head_to_head_and_the_family_table(ann, bob, cat):
    befriend(ann, bob)
    kid = child_of(ann)
    for winner, loser in [(ann, bob), (ann, bob), (bob, ann), (ann, cat)]:
        loser.resign(start(winner, loser))

    assert ann.get_stats() == {
        "games": 4,
        "wins": 3,
        "sets": ann.get_stats()["sets"],
        "oh_nos_played": 0,
        "streak": 1,
        "best_streak": 2,
    }
    scores = [(e["player"]["id"], e["games"], e["my_wins"], e["their_wins"]) for e in ann.list_head_to_head()["items"]]
    assert scores == [(cat.id, 1, 1, 0), (bob.id, 3, 2, 1)]
    table = [(each["player"]["id"], each["wins"]) for each in ann.list_standings()["items"]]
    assert table == [(ann.id, 3), (bob.id, 1), (kid.id, 0)]


def test_sets_and_oh_no_cards_are_counted_as_the_log_has_them(ann, bob):
    game = play_out([ann, bob], start(ann, bob, deck=USUAL))

    mine = [event["kind"] for action in actions(ann, game) for event in action["events"] if event.get("seat") == 0]
    stats = ann.get_stats()
    assert (stats["sets"], stats["oh_nos_played"]) == (mine.count("SET_LAID"), mine.count("SET_COVERED"))
    assert stats["sets"] > 0 < stats["oh_nos_played"]
