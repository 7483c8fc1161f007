"""An app that reads the games to watch only when an update tells it to always has the true list."""

import pytest

from tests.support.clock import sweep
from tests.support.families import adult, child_of
from tests.support.groups import group_of, pupils_of, running_game, season_of
from tests.support.people import befriend, consent
from tests.support.tables import USUAL, ask, play, start
from tests.watching.test_watching import gran, kit, mum  # noqa: F401

pytestmark = pytest.mark.usefixtures("clock")


class Home:
    """The list on one person's Home."""

    def __init__(self, person):
        self.person, self.cursor = person, person.get_updates()["cursor"]
        self.shown = self.read()

    def read(self):
        games = [each for ended in (False, True) for each in self.person.list_watchable(ended=ended)["items"]]
        return [(game["status"], [seat["player"]["display_name"] for seat in game["seats"]]) for game in games]

    def told(self, field="watchable"):
        """Return whether an update with this field has come since the last call."""
        sweep()
        page = self.person.get_updates(after=self.cursor, limit=200)
        self.cursor = page["cursor"]
        return any(each[field] for each in page["items"])

    def follow(self):
        if self.told():
            self.shown = self.read()
        assert self.shown == self.read()
        return self.shown


def test_a_friend_is_told_of_a_deal_a_new_name_and_an_end_but_not_of_a_move(ann, bob, gran):  # noqa: F811
    home = Home(gran)

    game = start(ann, bob, deck=USUAL)
    assert home.follow() == [("ACTIVE", ["Ann", "Bob"])]
    play(ann, game, ask(1, "fox"))
    assert not home.told()
    bob.update_me(display_name="Rob")
    assert home.follow() == [("ACTIVE", ["Ann", "Rob"])]
    bob.resign(game)
    assert home.follow() == [("FINISHED", ["Ann", "Rob"])]


def test_a_friend_is_told_when_watching_is_switched_off_and_on(ann, bob, gran):  # noqa: F811
    start(ann, bob)
    home = Home(gran)

    for may_watch in (False, True):
        bob.update_me(friends_may_watch=may_watch)
        assert bool(home.follow()) == may_watch


def test_a_new_friend_is_told_of_a_game_that_is_under_way(ann, bob, cat):
    start(ann, bob)
    befriend(cat, ann)
    for person in (ann, bob):
        person.update_me(friends_may_watch=True)
    home = Home(cat)

    befriend(cat, bob)

    assert home.follow() == [("ACTIVE", ["Ann", "Bob"])]


def test_nobody_is_told_of_a_game_that_they_may_not_watch(ann, cat, gran):  # noqa: F811
    cat.update_me(friends_may_watch=True)
    home = Home(gran)

    cat.resign(start(ann, cat))

    assert not home.told()


def test_a_guardian_is_told_of_a_childs_game_and_a_sibling_once_there_is_consent(mum, kit, bob):  # noqa: F811
    bob.update_me(friends_may_watch=True)
    sis = child_of(mum, "Sis")
    start(sis, bob)
    mums, sisters = Home(mum), Home(sis)

    start(kit, bob)
    assert (len(mums.follow()), sisters.follow()) == (2, [])
    consent(mum, kit, "WATCHERS")
    assert len(sisters.follow()) == 1


def test_a_class_is_not_told_of_each_table(api):
    group = group_of(teacher := adult(api, "Teacher"))
    pupils = pupils_of(teacher, group, "Mia", "Leo", "Zoe", "Sam")
    season_of(teacher, group, *pupils)
    home = Home(teacher)

    pupils[0].resign(running_game(pupils[0]))

    assert not home.told()


def test_a_guardian_is_told_when_her_own_code_pairs_a_device(api, mum, kit):  # noqa: F811
    code, home = mum.create_pairing_code(child_id=kit.id)["code"], Home(mum)

    api.pair_device(code=code)

    assert home.told("child_id")
