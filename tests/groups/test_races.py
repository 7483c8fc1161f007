"""Organisers, members and workers, all at once."""

from functools import partial

import pytest
from django.utils import timezone

from games.models import Game, Seat
from ohno_service.seasons import rounds
from ohno_service.seasons.models import Season
from players.groups import services as groups
from tests.support.families import adult
from tests.support.groups import group_of, let_in, members, move_once, pupils_of, read, season_of, stars, tables
from tests.support.races import at_once, committed_api  # noqa: F401

pytestmark = pytest.mark.both_databases


@pytest.fixture
def organisers(api):
    return adult(api, "Gran"), adult(api, "Mum")


@pytest.fixture
def group(organisers):
    made = group_of(*organisers)
    organisers[0].set_member_role(group_id=made["id"], player_id=organisers[1].id, role="ORGANISER")
    return made


def test_two_organisers_start_one_season_and_workers_at_once_count_and_deal_once(organisers, group):
    pupils = pupils_of(organisers[0], group, "Mia", "Leo", "Zoe", "Sam", "Ida", "Max")

    replies = at_once(*(partial(season_of, each, group, *pupils) for each in organisers))

    (season,) = (each for each in replies if each != "INVALID_INPUT")
    by_id, work = (
        {each.id: each for each in pupils},
        partial(rounds.advance, Season.objects.get().id, now=timezone.now()),
    )
    move_once(*pupils)
    for table in tables(organisers[0], season):
        by_id[table["seats"][0]["player"]["id"]].resign(table)
    ends = [partial(each.end_round, season_id=season["id"], round=1) for each in organisers]
    at_once(*ends, work, work, work)
    assert (read(pupils[0], season)["round"], sorted(stars(pupils[0], season).values())) == (2, [0, 0, 0, 3, 3, 3])
    assert (Game.objects.count(), Game.objects.filter(bots_finish=True).count()) == (6, 0)


def test_two_organisers_who_remove_each_other_or_both_leave_leave_one(organisers, group):
    (one, other), (mia,) = organisers, pupils_of(organisers[0], group, "Mia")
    calls = [
        partial(by.remove_member, group_id=group["id"], player_id=whom.id) for by in organisers for whom in (one, other)
    ]

    assert "INTERNAL" not in at_once(*calls)

    assert sorted(members(mia, group).values()) == [("ORGANISER", "JOINED"), ("PUPIL", "JOINED")]


def test_approvals_at_once_do_not_overfill_a_group(organisers, group, bob, cat, monkeypatch):
    for person in (bob, cat):
        person.join_group(code=group["join_code"])
    monkeypatch.setattr(groups, "MAX_MEMBERS", 3)

    pairs = zip(organisers, (bob, cat), strict=True)
    replies = at_once(*(partial(by.approve_member, group_id=group["id"], player_id=whom.id) for by, whom in pairs))

    assert replies.count("INVALID_INPUT") == 1


def test_whoever_is_deleted_or_removed_during_the_deal_is_left_at_no_table(organisers, group, ann, bob, cat):
    let_in(organisers[0], group, ann, bob, cat)
    removal = partial(organisers[1].remove_member, group_id=group["id"], player_id=bob.id)

    replies = at_once(partial(season_of, organisers[0], group), ann.delete_me, removal)

    seats = Seat.objects.filter(player__in=[ann.id, bob.id], game__ended_at=None)
    assert "INTERNAL" not in replies and not seats.exclude(status="RESIGNED").exists()
    assert len(cat.list_games()["items"]) == 1
