"""Stickers come from games that have ended, and each only once."""

from games.engine.cards import KINDS
from games.models import Game
from ohno_service.seasons.models import StickerKind
from tests.support.clock import sweep
from tests.support.families import sign_in
from tests.support.groups import resign_round, season_of
from tests.support.tables import ask, deck, kinds, play, start

FOXES = deck("fox fox fox owl bear frog lion", "fox oh_no panda panda tiger zebra monkey", pile="penguin giraffe")


def earned(person):
    return {each["sticker"]: each for each in person.list_stickers()["items"] if each["earned_at"]}


def lay_foxes(ann, bob):
    game = start(ann, bob, deck=FOXES)
    play(ann, game, ask(1, "fox"))
    return game


def test_the_album_has_a_place_for_every_animal(ann):
    album = ann.list_stickers()["items"]

    assert [each["sticker"] for each in album] == list(StickerKind) and set(KINDS) < set(StickerKind)
    assert earned(ann) == {}


def test_a_game_gives_its_stickers_when_it_ends_with_an_update_and_no_alert(clock, ann, bob):
    game, cursor = lay_foxes(ann, bob), ann.get_updates()["cursor"]
    play(ann, game, ask(1, "owl"))
    play(bob, game, {"type": "OH_NO", "target_seat": 0, "card": "FOX"})
    sweep()
    assert earned(ann) == {}

    bob.resign(game)
    inbox = kinds(ann)
    sweep()

    first = earned(ann)
    assert (first.keys(), earned(bob).keys()) == ({"FOX", "FIRST_GAME", "FIRST_WIN"}, {"FIRST_OH_NO"})
    assert {each["game_id"] for each in first.values()} == {game["id"]} and kinds(ann) == inbox
    told = [each["sticker"] for each in ann.get_updates(after=cursor)["items"] if each["sticker"]]
    assert {each["sticker"]: each for each in told} == first
    clock.jump(days=1)
    bob.resign(lay_foxes(ann, bob))
    sweep()
    assert earned(ann) == first


def test_a_guests_stickers_follow_them_also_those_still_on_their_way(mum, ann, bob):
    play(ann, won := start(ann, bob, deck=FOXES), ask(1, "owl"))
    bob.resign(won)
    sweep()
    ann.resign(lay_foxes(ann, bob))

    sign_in(ann, "mum@example.com")
    sweep()

    assert earned(mum).keys() == {"FOX", "FIRST_GAME", "FIRST_WIN"}
    assert len(mum.get_export()["player"]["stickers"]) == 3


def test_a_season_gives_a_sticker_to_those_who_played_to_its_end(gran, mum, kit, bob, league, clock):
    season = season_of(gran, league, mum, kit, bob, rounds=1)
    bob.remove_season_player(season_id=season["id"], player_id=bob.id)

    resign_round(gran, season, mum, bob, kit)
    clock.run(seconds=1)

    assert ["FINISHED_SEASON" in earned(each) for each in (gran, mum, kit, bob)] == [False, True, True, False]


def test_an_upgrade_gives_none_for_games_that_ended_long_ago(clock, ann, bob):
    bob.resign(lay_foxes(ann, bob))
    clock.jump(days=31)

    sweep()

    assert earned(ann) == {} and Game.objects.get().end_noted
