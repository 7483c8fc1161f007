"""One read serves everyone who watches a game or follows a season, and each still gets only what they may see."""

from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.watching import following as games
from games.watching import selectors
from ohno_service.base.errors import Refusal
from ohno_service.seasons import following as seasons
from ohno_service.updates.models import FeedItem
from players.accounts.selectors import actors
from players.social.models import Acquaintance
from tests.support import audiences
from tests.support.clients import Person
from tests.support.clock import sweep
from tests.support.families import adult, child_of, guardian_code
from tests.support.groups import group_of, let_in, pupils_of, running_game, season_of
from tests.support.people import befriend, consent
from tests.support.tables import play_turn, start

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def api(db):
    return Person("rest")


@pytest.fixture
def teacher(api):
    return adult(api, "Teacher")


def class_of(teacher, size):
    group = group_of(teacher)
    pupils = pupils_of(teacher, group, *(f"Pupil {number}" for number in range(size)))
    return group, pupils, season_of(teacher, group, *pupils)


def read_season(season, people, clock, sights=None, *, with_tables=True):
    asked = [(actors.by_token(each.token), sight) for each, sight in zip(people, sights or [None] * len(people))]  # noqa: B905
    with CaptureQueriesContext(connection) as statements:
        found = seasons.read(UUID(season["id"]), asked, with_tables=with_tables, now=clock.now)
    return found, len(statements)


def read_game(game, people, clock):
    asked = [(actors.by_token(each.token), 0) for each in people]
    with CaptureQueriesContext(connection) as statements:
        found = games.read(UUID(game["id"]), asked, now=clock.now)
    return found, len(statements)


def test_a_whole_class_costs_as_many_statements_as_two_of_it_and_shares_one_update(teacher, clock):
    _, pupils, season = class_of(teacher, 12)

    (_, for_two), (found, for_all) = (read_season(season, some, clock) for some in (pupils[:2], [*pupils, teacher]))

    assert for_all == for_two
    assert len({id(updates[0]) for updates, _ in found}) == 1


def test_many_friends_watch_a_game_for_as_many_statements_as_two(api, ann, bob, clock):
    friends = [api.guest(f"Friend {number}") for number in range(6)]
    for person in (ann, bob):
        person.update_me(friends_may_watch=True)
        for each in friends:
            befriend(each, person)
    game = start(ann, bob)

    (_, for_two), (found, for_all) = (read_game(game, some, clock) for some in (friends[:2], friends))

    assert for_all == for_two
    assert len({id(actions[0]) for actions, _ in found}) == 1


def test_a_follower_is_sent_only_what_has_changed(teacher, clock):
    _, pupils, season = class_of(teacher, 4)
    game = running_game(pupils[0])
    sight = None

    def update():
        nonlocal sight
        [(updates, sight)], _ = read_season(season, [teacher], clock, [sight])
        return [(bool(each.season), [str(table.id) for table in each.tables], bool(each.table_ids)) for each in updates]

    assert [(bool(shown), len(tables), order) for shown, tables, order in update()] == [(True, 2, True)]
    assert update() == []
    play_turn(
        next(each for each in pupils if (mine := running_game(each))["id"] == game["id"] and mine["my_turn"]), game
    )
    assert update() == [(False, [game["id"]], False)]
    pupils[0].resign(game)
    sweep()
    assert update() == [(True, [game["id"]], False)]


def test_the_members_apps_are_told_of_a_round_and_not_of_each_table(teacher):
    _, pupils, _ = class_of(teacher, 6)
    teacher.get_updates()
    told = []

    for _ in range(3):
        playing = next(each for each in pupils if each.list_games(status="FINISHED")["items"] == [])
        playing.resign(running_game(playing))
        sweep()
        told.append(FeedItem.objects.filter(player=teacher.id, kind="GROUP").exists())

    assert told == [False, False, True]


def test_everyone_with_an_unusual_tie_gets_what_a_read_of_their_own_gives(api, teacher, ann, bob, cat, clock):
    mum, dad, gran, other_mum = (adult(api, name) for name in ("Mum", "Dad", "Gran", "Other"))
    kit, sis, lee = child_of(mum, "Kit"), child_of(mum, "Sis"), child_of(other_mum, "Lee")
    dad.accept_guardianship(code=guardian_code(mum, kit, dad))
    kit_at_dads = dad.signed_in(dad.sign_in_child(child_id=kit.id))
    group = let_in(
        teacher, let_in(teacher, group_of(teacher, ann, bob, cat, gran), kit, sis, by=mum), lee, by=other_mum
    )
    season = season_of(teacher, group, ann, bob, kit, sis, lee, cat)
    everyone = [teacher, ann, bob, cat, gran, mum, dad, other_mum, kit, kit_at_dads, sis, lee, api.guest("Stranger")]

    def check():
        audiences.check_season(everyone, season["id"], clock.now)
        for table in teacher.list_season_tables(season_id=season["id"])["items"]:
            audiences.check_game(everyone, table["id"], clock.now)

    check()
    gran.block_player(player_id=ann.id)
    bob.block_player(player_id=other_mum.id)
    check()
    befriend(cat, ann)
    cat.resign(running_game(cat))
    sweep()
    cat.remove_member(group_id=group["id"], player_id=cat.id)
    consent(mum, sis, "WATCHERS")
    check()


def test_a_right_that_one_watcher_gains_during_a_read_is_given_to_no_other(api, ann, bob, cat, clock, monkeypatch):
    for person in (ann, bob):
        person.update_me(friends_may_watch=True)
    game, stranger, real = start(ann, bob), api.guest("Stranger"), selectors.require_may_watch

    def meet_first(actor, *more, **now):
        for person in (ann, bob):
            Acquaintance.objects.get_or_create(player_id=cat.id, other_id=person.id)
        real(actor, *more, **now)

    monkeypatch.setattr(selectors, "require_may_watch", meet_first)
    found, _ = read_game(game, [cat, stranger], clock)

    assert [isinstance(each, Refusal) for each in found] == [False, True]


def test_a_token_that_has_stopped_working_is_refused_alone(teacher, clock):
    _, pupils, season = class_of(teacher, 2)
    asked = [(actors.by_token(each.token), None) for each in pupils]
    pupils[0].sign_out()

    gone, staying = seasons.read(UUID(season["id"]), asked, with_tables=False, now=clock.now)

    assert (gone.code, len(staying[0])) == ("UNAUTHENTICATED", 1)
