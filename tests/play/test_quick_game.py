"""The quick game, everywhere that a game goes."""

from collections import Counter
from hashlib import sha256
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.cards import KINDS, PACK
from games.history import archiving
from games.models import Deck, Game
from ohno_service.staff.models import Role
from tests.dashboard.desk import Desk, game_url
from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.groups import group_of, read, running_game, season_of, tables
from tests.support.people import matched
from tests.support.studio import Studio
from tests.support.tables import ask, play_out, start

QUICK = {"quick": True}


def pack_for(seats):
    """Return a quick game's cards, in an order that deals no set."""
    return [*map(str, KINDS[: seats + 4] * 4), "OH_NO", "OH_NO"]


def test_a_quick_game_is_played_checked_packed_and_played_again(settings, clock, ann, bob):
    settings.ARCHIVE_AFTER_DAYS, settings.REQUIRE_SECOND_FACTOR, studio = 30, False, Studio.with_new_key()
    dealt = start(ann, bob, bots=["EXPERT"], rules=QUICK)
    assert (dealt["rules"]["quick"], dealt["rated"], dealt["pile_count"]) == (True, False, 15)

    game = play_out([ann, bob], dealt, between=sweep)

    record = bob.get_record(game)
    text = ":".join([record["salt"], ",".join(record["deck"]), ",".join(record["tie_break_deck"])])
    assert sha256(text.encode()).hexdigest() == dealt["commitment"]
    assert (Counter(record["deck"]), Counter(record["tie_break_deck"])) == (Counter(pack_for(3)), Counter(PACK))
    assert ann.get_stats()["games"] == 1
    assert [each["rules"]["quick"] for each in ann.get_export()["player"]["games"]] == [True]
    assert [each["data"]["quick"] for each in studio.events("game.")] == [True, True]

    clock.jump(days=31)
    archiving.pack_due(now=clock.now)
    assert (len(Deck.objects.get().cards), type(Deck.objects.get().cards), bob.get_record(game)) == (30, str, record)
    page = Desk.of("vera", Role.VIEWER).read(game_url(game), step=2)
    assert "quick" in page.lower() and "Damaged" not in page
    call_command("verify_games", stdout=StringIO())

    ann.rematch(game)
    again = bob.rematch(game)
    assert (again["rules"], again["pile_count"]) == (dealt["rules"], 15)


def test_the_sheets_game_is_the_default_and_a_key_tells_the_two_apart(ann):
    asked = {"seats": 2, "bots": ["EASY"], "idempotency_key": "once"}

    game = ann.create_game(**asked)

    assert (game["rules"]["quick"], game["pile_count"]) == (False, 38)
    assert ann.create_game(**asked, rules={"quick": False})["id"] == game["id"]
    with refused("IDEMPOTENCY_KEY_REUSED"):
        ann.create_game(**asked, rules=QUICK)


@pytest.mark.parametrize("chosen", [{}, {"deck": pack_for(5)}], ids=["shuffled", "chosen"])
def test_the_pack_is_for_those_who_are_dealt_in(ann, bob, chosen):
    game = ann.start_game(start(ann, bob, seats=5, rules=QUICK, **chosen))

    deck = ann.get_record(ann.resign(game))["deck"]

    assert (game["pile_count"], Counter(deck)) == (16, Counter(pack_for(2)))
    assert not chosen or deck == pack_for(2)
    call_command("verify_games", stdout=StringIO())


@pytest.mark.parametrize(
    ("decks", "cause"),
    [
        ({"deck": list(map(str, PACK))}, "the 26 cards: 4 of each kind from BEAR to LION, and 2 OH_NO"),
        ({"deck": pack_for(3)}, "the 26 cards"),
        ({"tie_break_deck": pack_for(2)}, "the 52 cards"),
    ],
)
def test_a_chosen_deck_must_be_the_right_pack(ann, decks, cause):
    with refused("INVALID_INPUT", cause):
        ann.create_game(seats=2, rules=QUICK, **decks)


def test_verify_games_finds_a_game_that_was_dealt_from_the_wrong_pack(ann, bob):
    start(ann, bob, bots=["EASY"])
    Game.objects.update(rules=QUICK)
    report = StringIO()

    with pytest.raises(CommandError, match="1 of 1"):
        call_command("verify_games", stderr=report)
    assert "not the pack" in report.getvalue()


def test_advice_and_plans_know_only_the_kinds_in_the_pack(ann, bob):
    game = start(ann, bob, rules=QUICK, deck=pack_for(2))

    assert ann.get_hint(game)["move"] in game["legal_moves"]
    assert ann.list_known_hands(game)["items"] == [{"seat": 1, "holds": [], "lacks": [], "unknown_count": 5}]
    moves = bob.get_suggested_plan(game)["moves"]
    assert bob.set_plan(game, moves=moves, sure_moves_first=True)["plan"] == moves
    with refused("INVALID_INPUT", "this game's pack"):
        bob.set_plan(game, moves=[ask(0, "monkey")])


def test_matchmaking_seats_those_who_want_a_quick_game_together_and_never_rates_it(ann, bob, cat):
    full = cat.find_game(seats=2)

    game = matched(ann, bob, rules=QUICK)

    assert (game["status"], game["rated"], game["pile_count"]) == ("ACTIVE", False, 16)
    assert cat.get_game(full)["status"] == "WAITING"
    with refused("INVALID_INPUT", "never rated", reason="QUICK_IS_NOT_RATED"):
        ann.find_game(seats=2, rated=True, rules=QUICK)


def test_every_round_of_a_quick_season_is_quick_and_earns_stars_and_stickers(mum, ann, bob, clock):
    season = season_of(mum, group_of(mum, ann, bob), ann, bob, rules=QUICK)
    assert season["rules"] == {"any_set_plays_again": True, "hints": True, "quick": True}

    for _ in range(2):
        assert [(each["rules"], each["pile_count"]) for each in tables(mum, season)] == [(season["rules"], 16)]
        play_out([ann, bob], running_game(ann))
        sweep()

    over = read(mum, season)
    assert over["status"] == "FINISHED" and all(each["stars"] for each in over["standings"])
    assert "FIRST_GAME" in {each["sticker"] for each in ann.list_stickers()["items"] if each["earned_at"]}
