"""One call keeps a copy true."""

import json
from dataclasses import fields
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from games.lobby import services as lobby
from ohno_service.base import paging
from ohno_service.base.models import ServiceState
from ohno_service.flows import retention
from ohno_service.updates import cursors, discovery, numbering, sync, sync_tokens, windows
from players.accounts.models import Player
from players.accounts.selectors import actors
from players.accounts.selectors.actors import Reader
from players.accounts.selectors.profiles import Me
from players.notifications import inbox
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification
from tests.support.clients import refused
from tests.support.clock import when
from tests.support.sync_app import LISTS, SyncApp
from tests.support.tables import start

pytestmark = pytest.mark.usefixtures("db")


def synced(person):
    app = SyncApp(person)
    app.sync()
    return app


def tell(person, count, now):
    inbox.write([inbox.entry(person.id, NotificationKind.NO_LONGER_GUARDIAN, now=now) for _ in range(count)])


def pass_the_turn(game, *people):
    """Play until the other player is the Caller, and return who has played."""
    caller = next(each for each in people if each.get_game(game)["my_turn"])
    while (seen := caller.get_game(game))["my_turn"]:
        caller.make_move(game, move=seen["legal_moves"][0], expected_version=seen["version"])
    return caller


def test_a_first_sync_gives_a_whole_copy(ann, bob):
    game = start(ann, bob)
    app = SyncApp(ann)

    (reply,) = app.sync()

    assert (reply["reset"], reply["order"], reply["meta"]["version"]) == (True, [game["id"]], ann.get_meta()["version"])
    app.check()


def test_a_sync_gives_only_what_has_changed(ann, bob):
    game, _ = start(ann, bob), start(ann, bob)
    app = synced(ann)
    pass_the_turn(game, ann, bob)

    (reply,) = app.sync()

    assert [each["id"] for each in reply["games"]] == [game["id"]]
    assert (reply["reset"], reply["me"], reply["meta"]) == (False, None, None)
    app.check()


def test_a_sync_that_is_sent_twice_gives_the_same_again(ann, bob):
    app = synced(ann)
    start(ann, bob)

    first, second = (ann.sync(since=app.token) | {"server_time": None, "token": None} for _ in range(2))

    assert first == second and first["games"]


@pytest.mark.both_databases
def test_a_sync_with_nothing_new_takes_one_statement_besides_the_token(ann, bob):
    start(ann, bob)
    app = synced(ann)

    with CaptureQueriesContext(connection) as statements:
        (reply,) = app.sync()

    assert len(statements) == 2
    assert not any(reply[name] for name in (*LISTS, "removed_ids", "me", "meta", "order", "table", "news"))


def test_the_longest_sync_with_nothing_new_is_under_400_bytes(ann, clock):
    reply, now = ann.sync(since=synced(ann).token), clock.now
    held = sync_tokens.Held(cursors.Cursor(1), now, refresh_at=now, floors=(now,) * len(windows.ALL))
    token = sync_tokens.write(held, Reader(uuid4(), False, None))

    longest = reply | {"token": token, "badge": 200, "unread": 50_000, "refresh_at": reply["server_time"]}

    assert len(json.dumps(longest, separators=(",", ":"))) < 400


def test_an_open_game_comes_with_its_recap_and_only_to_its_players(ann, bob, cat):
    game = start(ann, bob)
    other = bob if pass_the_turn(game, ann, bob) is ann else ann

    table = other.sync(since=synced(other).token, open=game["id"])["table"]

    assert table == {"game": other.get_game(game), "recap": other.get_recap(game)}
    assert table["recap"]["actions"]
    assert [cat.sync(open=each)["table"] for each in (game["id"], "no id", "")] == [None] * 3


def test_a_token_that_cannot_be_used_gives_a_reset(ann, bob, clock):
    token = synced(ann).token
    flipped = token[:9] + ("B" if token[9] == "A" else "A") + token[10:]
    bad = ["", "é", "=", token[:-3], flipped, token * 50, synced(bob).token, ann.get_updates()["cursor"]]
    assert [ann.sync(since=each)["reset"] for each in bad] == [True] * len(bad)
    assert not ann.sync(since=f" {token}\n")["reset"]

    numbering.end_every_cursor(now=clock.now)
    assert (after_a_restore := ann.sync(since=token))["reset"]
    clock.jump(days=sync_tokens.LIFE.days + 1)
    assert ann.sync(since=after_a_restore["token"])["reset"]


@pytest.mark.once
@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.text(), st.uuids())
def test_no_text_reads_as_a_token(text, player_id):
    assert sync_tokens.read(text, Reader(player_id, False, None), now=paging.EPOCH) is None


@pytest.mark.both_databases
def test_entries_fall_off_the_end_and_come_back_even_when_their_times_are_equal(ann, clock):
    app = synced(ann)
    for count in (99, 1, 1, 30):
        tell(ann, count, clock.now)
        app.sync()
        app.check()
    assert (len(app.held("notifications")), app.facts["unread"]) == (100, 131)

    inbox.erase(Notification.objects.filter(id__in=list(app.held("notifications"))[:5]))
    app.sync()
    app.check()
    ann.mark_notifications_read()
    app.sync()
    app.check()


def test_a_long_backlog_comes_in_several_replies(ann, clock):
    app = synced(ann)
    for _ in range(5):
        clock.jump(seconds=1)
        tell(ann, 90, clock.now)

    assert [each["more"] for each in app.sync()] == [True, True, False]
    app.check()


def test_only_a_wait_straight_after_a_whole_reply_goes_without_a_read(ann, bob, clock):
    actor, game, token = actors.by_token(ann.token), start(ann, bob), synced(ann).token
    tell(ann, paging.MAX_LIMIT + 1, clock.now)
    unfinished = ann.sync(since=token)["token"]

    def needs_a_read(since, game_id=None):
        return sync.just_read(actor, sync.Asked(since, game_id, waits=True), now=clock.now) is None

    assert [needs_a_read(token), needs_a_read(token, game["id"]), needs_a_read(unfinished)] == [False, True, True]
    clock.jump(seconds=sync.A_MOMENT.seconds + 1)
    assert needs_a_read(token)


def test_a_backlog_that_would_name_too_many_ids_gives_a_reset(ann, clock, monkeypatch):
    monkeypatch.setattr(windows, "MOST_FALLEN", 5)
    app = synced(ann)
    tell(ann, 110, clock.now)

    assert app.sync()[0]["reset"]
    app.check()


@pytest.mark.both_databases
def test_a_read_entry_leaves_the_copy_when_it_is_too_old_to_keep(ann, clock, settings):
    tell(ann, 2, clock.now)
    ann.mark_notifications_read()
    clock.jump(days=settings.KEEP_DAYS["notifications"] - 1)
    app = synced(ann)
    clock.jump(days=2)
    retention.sweep(now=clock.now)

    (reply,) = app.sync()

    assert (reply["reset"], len(reply["removed_ids"]), app.held("notifications")) == (False, 2, {})


def test_a_pause_that_starts_or_ends_comes_with_a_sync_after_refresh_at(ann, bob, clock):
    hours = {name: f"{clock.now + timedelta(hours=ahead):%H:00}" for name, ahead in (("start", 2), ("end", 5))}
    for each in (ann, bob):
        each.update_me(quiet_hours=hours, time_zone="UTC")
    game, app = start(ann, bob, turn_seconds=86_400), SyncApp(ann)
    (reply,) = app.sync()

    for is_paused in (True, False):
        clock.jump(seconds=(when(reply["refresh_at"]) - clock.now).total_seconds())
        (reply,) = app.sync()
        assert bool(app.held("games")[game["id"]]["paused_until"]) == is_paused
        app.check()


def test_the_end_of_a_vacation_comes_with_a_sync_after_refresh_at(ann, clock):
    app = synced(ann)
    ann.start_vacation(until=(clock.now + timedelta(days=2)).isoformat())
    (reply,) = app.sync()
    assert reply["refresh_at"] == reply["me"]["vacation_until"]

    clock.jump(days=2, seconds=1)

    assert app.sync()[0]["me"]["vacation_until"] is None


@pytest.mark.both_databases
def test_meta_comes_again_when_the_operator_changes_it(ann):
    app = synced(ann)
    changes = {"maintenance_notice": "Soon", "app_config": {"a": 1}, "min_app_version": "2", "links": {"terms": "x"}}
    for name, value in changes.items():
        ServiceState.objects.update(**{name: value})
        assert app.sync()[0]["meta"] | {"server_time": None} == ann.get_meta() | {"server_time": None}


@pytest.mark.once
def test_each_field_of_me_is_in_the_stamp():
    elsewhere = {"id", "support_code", "vacation_until", "name_is_made_up"}
    made_from = {
        "quiet_hours": "quiet_start",
        "vacation_seconds_left": "allowance_year",
        "made_up_name": "name_language",
    }

    assert {made_from.get(each.name, each.name) for each in fields(Me)} - elsewhere <= set(discovery._OF_THE_PLAYER)


def test_a_suspended_player_gets_no_sync(ann, clock):
    Player.objects.filter(id=ann.id).update(suspended_at=clock.now)

    with refused("FORBIDDEN", reason="SUSPENDED"):
        ann.sync()


@pytest.mark.full
@pytest.mark.once
def test_the_largest_copy_fits_in_one_reply(ann, bob):
    for _ in range(windows.ENDED_GAMES.most):
        ann.resign(start(ann, bob))
    for _ in range(lobby.MAX_UNFINISHED_GAMES):
        start(ann, bots=["EASY"] * 4)

    assert len(ann.sync()["games"]) == windows.ENDED_GAMES.most + lobby.MAX_UNFINISHED_GAMES
