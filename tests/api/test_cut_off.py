"""Nothing that follows a write is lost: not to a crash after its commit, and not to a row that is busy."""

import os
import random
import re
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import timedelta

import psycopg
import pytest
from django.db import connection

from games.models import Game, Hand, Rating
from games.play import propagation
from ohno_service.api.http import idempotency
from ohno_service.base.jobs import followups
from ohno_service.base.jobs.followups import Consumer
from ohno_service.base.models import Fact, Followup, Setback
from ohno_service.flows import departures
from ohno_service.seasons.models import Season
from ohno_service.staff.models import Role
from players.accounts.models import Departure
from tests.accounts.test_providers import issuer  # noqa: F401
from tests.dashboard.desk import Desk
from tests.support import commits, machines
from tests.support.clients import Person, Refused, refused
from tests.support.clock import follow_up, sweep, when
from tests.support.people import consent, matched
from tests.support.tables import USUAL, actions, start
from tests.support.writes import WALK, WRITES, Scene, everything, key, soon

AN_ID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")


@contextmanager
def cut_off():
    """The process dies as soon as a keyed write has been committed."""
    once = idempotency.once

    def lose_hooks(connection):
        connection.run_on_commit = []

    def once_and_die(*arguments, **named):
        with pytest.MonkeyPatch.context() as dying:
            dying.setattr(commits, "run_hooks", lose_hooks)
            once(*arguments, **named)
        raise SystemError

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(idempotency, "once", once_and_die)
        yield


def let_the_worker_finish(clock):
    for _ in range(2):  # What the worker does may call for more.
        for waiting in (Followup, Departure, Season):  # Their head start is over. The clock is still, so times agree.
            waiting.objects.filter(due_at__lte=clock.now + timedelta(minutes=1)).update(due_at=clock.now)
        departures.settle_due(now=clock.now)
        sweep()


def rows(known):
    """Every row, with each id masked that was made after `known`.

    How often a game was written depends on the order of the steps, so only its `updated_at` is compared.
    """
    texts = (f"{table} {row}" for table, found in everything().items() if table != "Receipt" for row in found)
    texts = (re.sub(r"'(revision|public_changes)': \d+", "", text) for text in texts)
    counts = Counter(AN_ID.sub(lambda found: found[0] if found[0] in known else "new", text) for text in texts)
    # Whether a new entry is sent again depends on whether it was written before a name in it changed, or after.
    counts = {text: n for text, n in counts.items() if "'REVISED_ENTRY', 'row_id': UUID('new')" not in text}
    return Counter({text: 1 if "'number': None" in text else count for text, count in counts.items()})  # Signs fold.


def busy_scene(api):
    """Whoever is deleted, merged, renamed, blocked or paused has games, lobbies and an inbox to show it."""
    scene = Scene(api)
    consent(scene.mum, scene.kit, "STRANGERS")
    start(scene.mum, scene.bob, deck=USUAL)
    matched(scene.kit, api.guest("Zed"))
    scene.bob.join_game(invite_code=scene.mum.create_game(seats=4, invite=[scene.kit.id])["invite_code"])
    for person in (scene.mum, scene.kit, scene.bob):
        person.get_updates()
    return scene


@pytest.mark.parametrize("name", WRITES)
def test_a_write_that_is_cut_off_and_sent_again_ends_in_the_same_rows(name, db, settings, clock, monkeypatch, issuer):  # noqa: F811
    settings.SANDBOX = True
    scene = busy_scene(Person(("rest", "graphql")[WRITES.index(name) % 2]))
    arguments = WALK[name](scene) | key()
    sweep()
    clock.jump(seconds=1)
    known = {found[0] for found in AN_ID.finditer(repr(everything()))}

    def ending(*, cut):
        with machines.undone(), monkeypatch.context() as patch:
            machines.seeded(patch)
            for module, function in ((os, "urandom"), (random, "_urandom")):
                patch.setattr(module, function, random.Random(function).randbytes)
            if cut:
                with cut_off(), suppress(Refused):
                    getattr(scene.sender, name)(**arguments)
            getattr(scene.sender, name)(**arguments)
            let_the_worker_finish(clock)
            assert not Followup.objects.exists() and not Departure.objects.exists()
            return rows(known)

    clean, after_a_cut = ending(cut=False), ending(cut=True)

    assert (clean - after_a_cut, after_a_cut - clean) == (Counter(), Counter())


def go_on_vacation_and_die(person):
    with cut_off(), refused("INTERNAL"):
        person.start_vacation(**(asked := {"until": soon(), **key()}))
    return asked


def test_a_repeated_vacation_answers_only_once_the_clock_has_stopped(clock, ann, bob):
    game = start(ann, bob, deck=USUAL)
    asked = go_on_vacation_and_die(ann)
    assert bob.get_game(game)["paused_until"] is None

    ann.start_vacation(**asked)

    assert when(bob.get_game(game)["paused_until"]) == when(asked["until"])


@pytest.mark.parametrize("first", [follow_up, sweep], ids=["follow-ups", "timeouts"])
def test_a_vacation_counts_from_when_it_was_set_whichever_sweep_comes_first(clock, ann, bob, first):
    game = start(ann, bob, deck=USUAL, turn_seconds=60)
    asked = go_on_vacation_and_die(ann)
    clock.jump(seconds=90)

    first()
    sweep()

    assert when(bob.get_game(game)["deadline"]) == when(asked["until"]) + timedelta(seconds=60)
    assert actions(bob, game, game["version"]) == []


@pytest.mark.postgres
def test_a_vacation_that_meets_a_locked_game_pauses_it_once_it_is_free(transactional_db, settings, clock):
    settings.SANDBOX = True
    ann, bob = (Person("rest").guest(name) for name in ("Ann", "Bob"))
    game, asked = start(ann, bob, deck=USUAL), {"until": soon(), **key()}
    where = {name: connection.settings_dict[name.upper()] for name in ("host", "port", "user", "password")}

    with psycopg.connect(dbname=connection.settings_dict["NAME"], **where) as other:
        other.execute("SELECT 1 FROM games_game FOR UPDATE")
        assert ann.start_vacation(**asked)["vacation_until"]
    clock.jump(seconds=1)
    sweep()

    assert when(bob.get_game(game)["paused_until"]) == when(asked["until"])


def test_a_rename_by_staff_that_is_cut_off_reaches_the_table(clock, settings, monkeypatch, ann, bob):
    settings.REQUIRE_SECOND_FACTOR = False
    game = bob.get_game(start(ann, bob))
    with monkeypatch.context() as patch:
        patch.setattr(followups, "_finish", lambda *_: None)
        Desk.of("sam", Role.SUPPORT).repair("rename_player", ann.id, new_name="Annie")

    let_the_worker_finish(clock)

    now = bob.get_game(game)
    assert (now["seats"][0]["player"]["display_name"], now["revision"]) == ("Annie", game["revision"] + 1)


def test_what_a_request_leaves_of_a_long_history_is_done_once_by_the_sweep(clock, monkeypatch, ann, bob):
    monkeypatch.setattr(propagation, "_GAMES_AT_ONCE", 2)
    monkeypatch.setattr(followups, "_BATCHES_AT_ONCE", 1)
    games = [bob.resign(start(ann, bob)) for _ in range(5)]

    def risen():
        return sorted(bob.get_game(game)["revision"] - game["revision"] for game in games)

    ann.update_me(display_name="Annie")
    assert risen() == [0, 0, 0, 1, 1]
    let_the_worker_finish(clock)
    assert risen() == [1] * 5


def test_each_consumer_of_an_end_counts_it_once_and_one_that_fails_holds_up_no_other(clock, monkeypatch, ann, bob):
    counted, broken = [], [True]

    def count(row, after, now):
        assert not broken
        counted.append(str(row.subject))

    consumers = [Consumer("count game", count), *followups.CONSUMERS[Fact.GAME_ENDED]]
    monkeypatch.setitem(followups.CONSUMERS, Fact.GAME_ENDED, consumers)
    ended = [bob.resign(matched(ann, bob, rated=True))["id"], ann.leave_game(ann.create_game(seats=2))["id"]]

    sweep()
    assert (ann.get_rating()["games"], set(Setback.objects.values_list("sweep", flat=True))) == (1, {"count game"})

    broken.clear()
    for _ in range(2):
        clock.jump(minutes=1)
        ann.mark_seen(ended[0])
        sweep()
    assert (sorted(counted), ann.get_rating()["games"], Setback.objects.count()) == (sorted(ended), 1, 0)


def test_a_damaged_game_keeps_neither_a_rating_nor_another_clock_waiting(clock, ann, bob):
    ann.update_me(quiet_hours={"start": "21:00", "end": "08:00"})
    ended = [bob.resign(matched(ann, bob, rated=True)) for _ in range(2)]
    damaged, sound = start(ann, bob), start(ann, bob)
    Hand.objects.filter(game_id=ended[0]["id"]).update(cards=["DRAGON"])
    Game.objects.filter(id=damaged["id"]).update(pauses={"quiet_start": "dusk"})

    ann.start_vacation(until=soon())
    sweep()

    assert ann.get_game(sound)["paused_until"] and set(Rating.objects.values_list("games", flat=True)) == {1}
    assert set(Setback.objects.values_list("sweep", flat=True)) == {"rate game", "bring in line the clock of game"}


@pytest.mark.once
def test_every_fact_has_a_consumer():
    assert set(followups.CONSUMERS) == set(Fact)
