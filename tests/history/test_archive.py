"""Nothing that anyone can read of a game changes when its log is packed."""

from hashlib import sha256

import pytest
from django.core.management import call_command

from games.engine.cards import Card
from games.history import archiving
from games.models import Action, Archive, archive, shorthand
from ohno_service.base.models import Setback
from ohno_service.staff.models import Role
from tests.dashboard.desk import Desk, game_url
from tests.support.clients import refused
from tests.support.tables import USUAL, actions, ask, play_out, start


@pytest.fixture(autouse=True)
def packing(settings, clock):
    settings.ARCHIVE_AFTER_DAYS, settings.REQUIRE_SECOND_FACTOR = 30, False


def pack(clock):
    while archiving.pack_due(now=clock.now):
        pass


def test_players_staff_the_export_and_an_old_key_get_the_same_answers(clock, ann, bob):
    game = start(ann, bob, deck=USUAL)
    first = {"move": ask(1, "fox"), "expected_version": game["version"], "idempotency_key": "first"}
    answer = ann.make_move(game, **first)["action"]
    play_out([ann, bob], game)
    clock.jump(days=31)
    young, desk = ann.resign(start(ann, bob)), Desk.of("vera", Role.VIEWER)

    def read():
        late = ann.list_actions(game, after=10)
        seen = [
            (actions(each, game), each.get_record(game), each.get_recap(game), each.get_export()) for each in (ann, bob)
        ]
        return late, seen, desk.read(game_url(game), step=5)

    before = read()
    pack(clock)

    assert {str(each) for each in Action.objects.values_list("game_id", flat=True)} == {young["id"]}
    assert (Archive.objects.get().log[0], read()) == (2, before)
    assert ann.make_move(game, **first)["action"] == answer
    with refused("IDEMPOTENCY_KEY_REUSED"):
        ann.make_move(game, **first | {"move": ask(1, "owl")})
    with refused("GAME_NOT_ACTIVE"):
        bob.make_move(game, **first)
    call_command("verify_games")
    ann.delete_me()
    assert actions(bob, game) == before[1][1][0]


def test_a_log_that_would_not_unpack_the_same_is_kept_and_holds_up_no_other(clock, monkeypatch, ann, bob):
    odd = ann.resign(start(ann, bob))
    clock.jump(minutes=1)
    ann.resign(start(ann, bob))
    clock.jump(days=31)
    unpack = archive.unpack
    with monkeypatch.context() as patch:
        patch.setattr(archive, "unpack", lambda game_id, log: unpack(game_id, log)[str(game_id) == odd["id"] :])
        pack(clock)
    assert (Archive.objects.count(), Setback.objects.get().error) == (1, "NotTheSame")
    assert len(actions(ann, odd)) == odd["version"]

    clock.jump(minutes=2)
    pack(clock)
    assert (Archive.objects.count(), Action.objects.count()) == (2, 0)


def test_nothing_is_packed_unless_the_operator_asks(settings, clock, ann, bob):
    settings.ARCHIVE_AFTER_DAYS = 0
    ann.resign(start(ann, bob))
    clock.jump(days=4000)

    assert archiving.pack_due(now=clock.now) == 0


def test_the_shorthand_of_format_2_never_changes():
    assert sha256(shorthand.USUAL).hexdigest()[:16] == "ca45e5a22c3e2c5c"
    assert shorthand.spell_out("abcdefghijklm") == list(Card)[:13]


def test_a_deck_that_would_not_read_the_same_keeps_its_game_unpacked(clock, monkeypatch, ann, bob):
    game = ann.resign(start(ann, bob))
    clock.jump(days=31)
    monkeypatch.setattr(shorthand, "shorten", lambda cards: "a" * len(cards))
    pack(clock)

    assert (Archive.objects.count(), Action.objects.count()) == (0, game["version"])
    call_command("verify_games")
