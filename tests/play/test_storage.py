"""The rows: their constraints, their cost, their audit, and the sweep's care of them."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction
from django.db.models import F

from games.models import Action, Deck, Game, Hand, Seat
from games.play import absences, autoplay
from players.notifications import inbox
from tests.support.clients import Person
from tests.support.tables import USUAL, ask, deck, kinds, play, play_turn, start

pytestmark = pytest.mark.both_databases


@pytest.fixture
def api(db, settings):
    settings.SANDBOX = True
    return Person("rest")


def statements(call):
    """Django's own log of queries has no text for one that Postgres has prepared."""
    run = []
    with connection.execute_wrapper(lambda execute, sql, *rest: run.append(sql) or execute(sql, *rest)):
        reply = call()
    return reply, sum("SAVEPOINT" not in sql for sql in run)


def test_a_move_takes_at_most_3_statements_on_postgres_and_reading_a_game_2(ann, bob):
    game = start(ann, bob)
    costs = []
    while game["status"] == "ACTIVE":
        caller = [ann, bob][game["caller_seat"]]
        game, cost = statements(lambda: caller.get_game(game))  # noqa: B023
        assert cost == 2
        asked = {"move": game["legal_moves"][-1], "expected_version": game["version"]}
        played, cost = statements(lambda: caller.make_move(game, **asked, idempotency_key=str(len(costs))))  # noqa: B023
        game, costs = played["game"], [*costs, cost]

    assert max(costs) <= (3 if connection.vendor == "postgresql" else 7)


def test_a_move_and_its_notifications_are_written_together_or_not_at_all(ann, bob, monkeypatch):
    game = start(ann, bob, deck=USUAL)
    monkeypatch.setattr(inbox, "write", lambda entries: 1 / 0)

    assert (
        ann.send("POST", f"/api/v1/games/{game['id']}/moves", {**ask(1, "bear"), "expected_version": 3}).status_code
        == 500
    )
    assert (ann.get_game(game), kinds(bob)) == (game, ["GAME_STARTED"])


@pytest.mark.parametrize(
    "change",
    [
        lambda: Game.objects.update(caller=None),
        lambda: Game.objects.update(caller=2),
        lambda: Game.objects.update(due_at=None),
        lambda: Game.objects.update(status="FINISHED", caller=None),
        lambda: Seat.objects.update(number=0),
        lambda: Seat.objects.update(bot="EASY"),
        lambda: Action.objects.filter(number=2).update(number=1),
        lambda: Action.objects.update(key="k", seat=0),
    ],
)
def test_the_database_itself_refuses_impossible_rows(ann, bob, change):
    start(ann, bob)

    with pytest.raises(IntegrityError), transaction.atomic():
        change()


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda: Hand.objects.filter(seat__number=0).update(cards=["FOX"]), "rows differ"),
        (lambda: Game.objects.update(pile_count=F("pile_count") - 1), "rows differ"),
        (lambda: Action.objects.filter(number=4).delete(), "gaps"),
        (lambda: Action.objects.filter(number=4).update(move=ask(1, "zebra")), "cannot be replayed"),
        (lambda: Action.objects.filter(number=4).update(events=[]), "events differ"),
        (lambda: Deck.objects.update(cards=deck()), "commitment"),
    ],
)
def test_verify_games_finds_damage(ann, bob, damage, words):
    game = start(ann, bob, deck=USUAL)
    play_turn(ann, game)
    damage()
    report = StringIO()

    with pytest.raises(CommandError, match="1 of 1"):
        call_command("verify_games", stderr=report)
    assert game["id"] in report.getvalue()
    assert words in report.getvalue()


def test_a_broken_game_is_put_off_and_does_not_jam_the_rest(ann, clock):
    broken, sound = (start(ann, bots=["EASY"], deck=USUAL) for _ in range(2))
    for game in (broken, sound):
        play(ann, game, ask(1, "bear"))
    Hand.objects.filter(game_id=broken["id"]).update(cards=["DRAGON"])

    while autoplay.sweep_bots(now=clock.now):
        pass

    assert ann.get_game(sound)["my_turn"]
    row = Game.objects.get(id=broken["id"])
    assert (row.failures, row.held_until) == (1, clock.now + timedelta(minutes=1))


def test_a_column_that_a_move_changes_and_save_does_not_list_fails_the_test(ann, bob, monkeypatch, lost_changes):
    game = start(ann, bob, deck=USUAL)
    monkeypatch.setattr(absences, "note_move", lambda table, *_, now: setattr(table.game, "nudged_turn", 9) or [])

    play(ann, game, ask(1, "fox"))

    assert lost_changes == ["Game.nudged_turn"]
    lost_changes.clear()
