"""Which waiting apps a wake-up reaches."""

from contextlib import ExitStack
from datetime import timedelta
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.utils import timezone

from ohno_service.api.streams.hub import Hub
from ohno_service.base.jobs import wake
from tests.support.tables import USUAL, ask, start

pytestmark = pytest.mark.once

ACTOR = SimpleNamespace(player_id=uuid4(), device_id=uuid4())
TOPIC = wake.topic("player", ACTOR.player_id)


def test_a_wake_up_reaches_every_client_but_the_one_that_caused_it():
    hub = Hub()
    with ExitStack() as waits:
        bells = [waits.enter_context(hub.watch(ACTOR, TOPIC, client=client)) for client in ("a", "b", "")]
        hub.ring([wake.topic("player", ACTOR.player_id, "a")])

    assert [each.is_set() for each in bells] == [False, True, True]


def test_a_wake_up_between_reading_and_listening_is_not_missed():
    hub, before = Hub(), timezone.now()
    hub.ring([TOPIC])

    with (
        hub.watch(ACTOR, TOPIC, since=before) as late,
        hub.watch(ACTOR, TOPIC, since=timezone.now() + timedelta(seconds=1)) as fresh,
    ):
        assert (late.is_set(), fresh.is_set()) == (True, False)


def test_a_move_names_its_client_in_its_own_players_wake_up_only(db, settings, ann, bob, monkeypatch):
    settings.SANDBOX = True
    game, rung = start(ann, bob, deck=USUAL), []
    monkeypatch.setattr(wake, "topic_listeners", [rung.extend])
    move = ask(1, "fox") | {"expected_version": game["version"]}

    ann.send("POST", f"/api/v1/games/{game['id']}/moves", move, {"Sync-Client": "a"})

    assert {each for each in rung if each.startswith("player")} == {f"player:{ann.id}!a", f"player:{bob.id}"}
