"""Telling players that their list of games to watch has changed.

The update names no game and no player, so it does no harm if someone gets one that they did not need.
"""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import Game
from games.watching import selectors
from ohno_service.base.db import sql
from ohno_service.updates import change_records
from ohno_service.updates.models import Feed
from players import contact
from players.accounts.models import Player
from players.families import guardians

_HAS_A_CHILD_OR_A_HOST = """SELECT 1 FROM games_seat s JOIN players_player p ON p.id = s.player_id
    WHERE s.game_id = %s AND (p.is_child AND p.pupil_of IS NULL OR p.friends_may_watch) LIMIT 1"""


def may_be_listed(game: Game) -> bool:
    """Return whether anyone outside a game's group may have it in their list."""
    return game.dealt_at is not None and bool(sql.run(sql.database(), _HAS_A_CHILD_OR_A_HOST, [game.id.hex]))


def of_game(game: Game, people: Collection[Player], *, now: datetime) -> None:
    """Tell those who may watch a game that it has been dealt or has ended.

    The members of its group are not told. They get one update for each round, and not one for each of its tables.
    """
    present = [each for each in people if not each.deleted_at]
    told = _guardians_of(present)
    if present and all(each.friends_may_watch for each in present):
        friends = _ids(selectors.acquainted_with(present[0], but_group=game.group_id))
        for each in present:
            friends = contact.known_to(each.id, friends)
        told |= friends
    _tell(told - {each.id for each in people}, now)


def of_player(player_id: UUID, *, has_switched: bool = False, now: datetime) -> None:
    """Tell those who may watch a player that the player looks different, or `has_switched` watching on or off."""
    for player in Player.objects.filter(id=player_id) if _listed_games(player_id, now).exists() else ():
        is_open = has_switched or player.friends_may_watch
        friends = _ids(selectors.acquainted_with(player)) if is_open else set()
        _tell((_guardians_of([player]) | friends) - {player_id}, now)


def of_pair(one: UUID, other: UUID, *, now: datetime) -> None:
    """Tell each of two players who have met or parted, if the other has a game that this may show or hide."""
    for watcher, player in ((one, other), (other, one)):
        if _listed_games(player, now).exclude(seats__player=watcher).exists():
            _tell([watcher], now)


def _listed_games(player_id: UUID, now: datetime) -> QuerySet[Game]:
    lately = Q(ended_at=None) | Q(ended_at__gt=now - selectors.LATELY)
    return Game.objects.filter(lately, seats__player=player_id, dealt_at__isnull=False)


def _guardians_of(people: Collection[Player]) -> set[UUID]:
    children = [each.id for each in people if each.is_child and not each.pupil_of]
    return {each.id for adults in guardians.of_each(children).values() for each in adults} if children else set()


def _ids(lists: Collection[QuerySet[Player]]) -> set[UUID]:
    return {each for players in lists for each in players.values_list("id", flat=True)}


def _tell(player_ids: Collection[UUID], now: datetime) -> None:
    if player_ids:
        feeds = Feed.objects.filter(player__in=player_ids)
        change_records.write_for_each(change_records.Kind.WATCHABLE, feeds, about="player_id", now=now)
