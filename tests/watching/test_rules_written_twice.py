"""Who may watch is written both in Python and as queries. These tests compare the forms over many kinds of table."""

from itertools import combinations, product
from types import SimpleNamespace

import pytest

from games.models import Game, Seat
from games.watching import selectors
from players import contact
from players.accounts.selectors import actors
from players.accounts.services import devices
from players.groups.models import Group, Membership
from players.social.models import Block
from players.social.services import acquaintances
from tests.support import rows

pytestmark = pytest.mark.django_db


def people_around(me, groups, now):
    """Return one player for each way of being tied to the watcher, and None for a bot."""
    willing = {"friends_may_watch": True}
    met, mate, asking = (rows.player(name, **willing) for name in ("met", "groupmate", "asking to join"))
    blocked, blocker = rows.friend("blocked", me, **willing), rows.friend("blocker", me, **willing)
    blocked_child = rows.child("my child who blocks me", rows.player("first guardian"), me)
    acquaintances.introduce(me.id, [met.id])
    for one, other in ((me, blocked), (blocker, me), (blocked_child, me)):
        Block.objects.create(blocker=one, blocked=other, created_at=now)
    for player, group, joined in (
        (me, "mine", True),
        (me, "asked", False),
        (mate, "mine", True),
        (asking, "mine", False),
    ):
        Membership.objects.create(player=player, group=groups[group], joined=joined, created_at=now)
    return [
        *(me, met, mate, asking, blocked, blocker, blocked_child, None),
        rows.child("my child", me),
        rows.friend("friend", me, **willing),
        rows.friend("unwilling friend", me),
        rows.friend("not yet a friend", me, accepted=False, **willing),
        rows.friend("child with consent", me, is_child=True, **willing),
        rows.friend("young guest", me, birth_year=now.year - 8, **willing),
        rows.player("stranger", **willing),
        rows.deleted_player("deleted"),
    ]


@pytest.fixture
def scene(clock):
    """A running game for every pair of those people, in no group, in the watcher's, and in one they asked to join."""
    now, me = clock.now, rows.player("me")
    groups = {name: Group.objects.create(name=name, created_at=now) for name in ("mine", "asked")}
    actor = actors.by_token(devices.sign_in(me, now=now).token)
    running = {"status": "ACTIVE", "seat_count": 2, "caller": 0, "pile_count": 1, "rules": {}}
    times = dict.fromkeys(("created_at", "updated_at", "dealt_at", "due_at"), now)
    games, seats, names, allowed, seated = [], [], {}, set(), set()
    for pair, group in product(combinations(people_around(me, groups, now), 2), (None, *groups.values())):
        games.append(game := Game(group_id=group and group.id, **running, **times))
        seats += [Seat(game=game, number=n, player=each, bot="" if each else "EASY") for n, each in enumerate(pair)]
        names[game.id] = name = (group and group.name, *(each.display_name if each else "bot" for each in pair))
        if me in pair:
            seated.add(name)
        elif contact.may_watch(actor, list(filter(None, pair)), now=now, group_id=game.group_id):
            allowed.add(name)
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seats)
    assert {name[0] for name in allowed} == {None, "mine", "asked"}
    return SimpleNamespace(actor=actor, groups=groups, names=names, allowed=allowed, seated=seated)


def test_the_list_of_games_to_watch_holds_exactly_those_that_may_be_watched(clock, scene):
    page = selectors.watchable(scene.actor, None, 200, ended=False, now=clock.now)

    assert not page.more
    assert {scene.names[each.id] for each in page.items} == scene.allowed


@pytest.mark.parametrize("group", ["mine", "asked"])
def test_a_groups_tables_are_exactly_those_that_one_may_watch_or_sits_at(clock, scene, group):
    game_ids = [key for key, name in scene.names.items() if name[0] == group]

    found = selectors.among(scene.actor, scene.groups[group].id, game_ids, now=clock.now)

    assert {scene.names[each] for each in found} == {each for each in scene.allowed | scene.seated if each[0] == group}
