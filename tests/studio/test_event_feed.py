"""The events that a studio's server pulls."""

import json
import threading

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.engine.cards import Card
from ohno_service.flows import retention
from ohno_service.studio.models import Event, ServerKey
from ohno_service.studio.services import keys
from players.accounts.services import guests
from tests.support.clients import refused
from tests.support.clock import follow_up, sweep
from tests.support.groups import group_of, pupils_of, resign_round, season_of
from tests.support.studio import Studio
from tests.support.tables import play_out, start


def test_a_game_is_told_from_its_deal_to_its_scores_with_no_name_or_card(api, studio):
    ann, bob = studio.user(api, "u1", display_name="Annabel"), api.guest("Bobby")

    game = play_out([ann, bob], start(ann, bob, bots=["EASY"]), between=sweep)
    for _ in range(2):
        bob.report_player(player_id=ann.id, reason="BAD_NAME", game_id=game["id"])

    events = studio.events()
    types = ["player.created", "player.created", "game.started", "game.finished", "report.filed"]
    assert [each["type"] for each in events] == types
    created, _, started, finished, report = (each["data"] for each in events)
    assert created == {"player_id": ann.id, "external_id": "u1"}
    people = {ann.id: "u1", bob.id: None, None: None}
    assert {seat["player_id"]: seat["external_id"] for seat in started["seats"]} == people
    assert [seat["score"] for seat in finished["seats"]] == game["result"]["scores"]
    assert (finished["game_id"], finished["winner_seat"]) == (game["id"], game["result"]["winner_seat"])
    assert events[3]["timestamp"] == game["ended_at"]
    assert (report["external_id"], report["reason"], bob.id in str(report)) == ("u1", "BAD_NAME", False)
    assert not [word for word in ("Annabel", "Bobby", *Card) if word in json.dumps(events)]


def test_a_cancelled_game_says_whether_it_had_started(studio, ann, bob, support):
    lobby, game = ann.create_game(seats=2), start(ann, bob)

    ann.leave_game(lobby)
    support.repair("cancel_game", game["id"])

    told = {each["data"]["game_id"]: each["data"]["started"] for each in studio.events("game.cancelled")}
    assert told == {lobby["id"]: False, game["id"]: True}


def test_a_class_is_told_from_its_pupils_to_its_season_and_its_deletion(api, studio):
    teacher = studio.user(api, "teacher", is_parent=True)
    group = group_of(teacher)
    kit, kat = pupils_of(teacher, group, "Kit", "Kat")

    season = season_of(teacher, group, kit, kat, rounds=1)
    resign_round(teacher, season, kit, kat)
    unfinished = season_of(teacher, group, kit, kat)
    teacher.delete_group(group_id=group["id"])
    sweep()

    def told(kind, name):
        return [each["data"][name] for each in studio.events(kind)]

    assert told("player.created", "player_id") == [teacher.id, kit.id, kat.id]
    assert sorted(told("player.deleted", "player_id")) == sorted([kit.id, kat.id])
    assert told("game.started", "season_id") == [season["id"], unfinished["id"]]
    assert told("game.finished", "season_id") + told("game.cancelled", "season_id") == [season["id"], unfinished["id"]]
    assert (told("season.finished", "season_id"), len(studio.events("game.cancelled"))) == ([season["id"]], 1)
    (standings,) = told("season.finished", "standings")
    assert [(each["player_id"], each["rank"], each["stars"]) for each in standings] == [(kat.id, 1, 3), (kit.id, 2, 0)]


def test_a_change_that_is_rolled_back_leaves_no_event(studio):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        guests.new_player("Ann", now=timezone.now())
        raise ZeroDivisionError

    assert studio.events() == []


def test_events_are_written_and_kept_until_thirty_days_after_the_last_key(clock, api, ann, bob):
    ann.resign(start(ann, bob))
    follow_up()
    studio = Studio.with_new_key()
    assert studio.events() == []

    api.guest("Cat")
    assert len(studio.events()) == 1
    clock.jump(days=10)
    keys.retire(ServerKey.objects.get().id, now=clock.now)
    clock.jump(days=29)
    api.guest("Dan")
    retention.sweep(now=clock.now)
    assert Event.objects.count() == 2

    clock.jump(days=2)
    api.guest("Eve")
    assert Event.objects.count() == 2
    retention.sweep(now=clock.now)
    assert Event.objects.count() == 0


def test_a_cursor_resumes_and_is_refused_only_once_events_after_it_are_gone(clock, api, studio):
    empty = studio.call("GET", "/events")
    made = [api.guest().id for _ in range(3)]

    first = studio.call("GET", f"/events?limit=2&cursor={empty['cursor']}")
    last = studio.call("GET", f"/events?limit=2&cursor={first['next']}")

    assert [each["data"]["player_id"] for each in first["items"] + last["items"]] == made
    assert (empty["next"], last["next"]) == (None, None)
    clock.jump(days=29)
    retention.sweep(now=clock.now)
    assert len(studio.events()) == 3
    clock.jump(days=2)
    retention.sweep(now=clock.now)
    newest = api.guest().id
    for cursor in (last["cursor"], ""):
        assert [each["data"]["player_id"] for each in studio.call("GET", f"/events?cursor={cursor}")["items"]] == [
            newest
        ]
    for cursor, words in ((first["next"], "no longer kept"), ("nonsense", "not one that")):
        with refused("INVALID_INPUT", words):
            studio.call("GET", f"/events?cursor={cursor}")


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_an_event_whose_commit_comes_late_is_not_missed():
    studio, written, may_commit = Studio.with_new_key(), threading.Event(), threading.Event()

    def slow():
        with transaction.atomic():
            guests.new_player("Slow", now=timezone.now(), external_id="slow")
            written.set()
            may_commit.wait(30)
        connection.close()

    (thread := threading.Thread(target=slow)).start()
    written.wait(30)
    studio.put("quick")
    before = studio.call("GET", "/events")
    may_commit.set()
    thread.join()
    after = studio.call("GET", f"/events?cursor={before['cursor']}")

    assert [[each["data"]["external_id"] for each in page["items"]] for page in (before, after)] == [
        ["quick"],
        ["slow"],
    ]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_the_same_writes_sent_at_once_make_one_player_and_one_of_each_event():
    studio, guest, replies = Studio.with_new_key(), Studio("rest").guest(), []

    def sign_in():
        replies.append(studio.put("u1", is_parent=True)["player"]["id"])
        replies.append(studio.call("POST", "/players/u1/tokens", {"guest_token": guest.token})["player"]["id"])
        studio.events()
        connection.close()

    threads = [threading.Thread(target=sign_in) for _ in range(4)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)

    assert (len(replies), len(set(replies))) == (8, 1)
    assert [each["type"] for each in studio.events()] == ["player.created", "player.created", "player.merged"]
