"""When the database goes back in time, every device with a cursor from the lost time is told to start afresh."""

from itertools import permutations

import pytest

from ohno_service.base.models import ServiceState
from ohno_service.upgrades import pause, restores
from tests.support import machines
from tests.support.clients import Refused
from tests.support.clock import sweep, when
from tests.support.tables import USUAL, ask, play, start


def resumes(person, cursor):
    try:
        person.get_updates(after=cursor)
    except Refused as refusal:
        assert refusal.reason == "FETCH_AGAIN"
        return False
    return True


@pytest.mark.parametrize("order", list(permutations(["kept", "lost", "lost later"])), ids=", ".join)
def test_a_cursor_from_lost_time_is_refused_whichever_device_comes_first(clock, ann, bob, order):
    game = start(ann, bob, deck=USUAL)
    cursors = {"kept": bob.get_updates()["cursor"]}
    with machines.undone():  # As a snapshot or a failover would, of which the service hears nothing.
        for name, card in (("lost", "fox"), ("lost later", "owl")):
            clock.jump(minutes=1)
            play(ann, game, ask(1, card))
            cursors[name] = bob.get_updates(after=cursors["kept"])["cursor"]

    found = {}
    for name in order:
        clock.jump(minutes=1)
        found[name] = resumes(bob, cursors[name])
        for _ in range(2):  # The second change replaces the first one's item.
            bob.give_time(game)
            cursors[clock.now] = bob.get_updates()["cursor"]
            clock.jump(seconds=1)

    assert found == {"kept": True, "lost": False, "lost later": False}
    assert [name for name, cursor in cursors.items() if not resumes(bob, cursor)] == ["lost", "lost later"]


def test_a_feed_that_began_in_lost_time_is_not_resumed(clock, ann):
    with machines.undone():
        cursor = ann.get_updates()["cursor"]
    clock.jump(minutes=1)

    assert not resumes(ann, cursor)


def test_a_restore_ends_even_the_cursors_that_its_backup_knew_and_gives_the_time_back(clock, ann, bob):
    game = start(ann, bob)
    sweep()
    restores.notice(now=clock.now)
    cursor = ann.get_updates()["cursor"]
    restores.notice(now=clock.now)
    assert resumes(ann, cursor)

    ServiceState.objects.update(location=restores.IN_A_BACKUP)
    clock.jump(minutes=2)
    restores.notice(now=clock.now), pause.end(now=clock.now)

    assert not resumes(ann, cursor) and resumes(ann, ann.get_updates()["cursor"])
    assert (when(ann.get_game(game)["deadline"]) - when(game["deadline"])).total_seconds() == 120
