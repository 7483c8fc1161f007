"""A player's statistics over their finished games, summed from the seats without reading any log."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from uuid import UUID

from django.db.models import Count, F, Max, OuterRef, Q, QuerySet, Subquery

from games.models import GameStatus, Seat
from ohno_service.base import paging
from ohno_service.base.db.functions import JsonLength
from ohno_service.base.paging import Page, Position
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.social.selectors import friends

_WON = Q(game__winner=F("number"))


@dataclass(frozen=True, slots=True)
class Stats:
    """My results in finished games, those against bots too."""

    games: int
    """Games finished."""
    wins: int
    """Games won."""
    sets: int
    """Sets laid."""
    oh_nos_played: int
    """Oh NO! cards put on other players' sets."""
    streak: int
    """Wins in a row, up to my last game."""
    best_streak: int
    """The most wins in a row."""


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """My results in the finished games that I shared with one player."""

    player: PlayerView
    """The other player."""
    games: int
    """Games that we finished together."""
    my_wins: int
    """How many of them I won."""
    their_wins: int
    """How many of them they won."""
    last_played_at: datetime
    """When the last one ended."""


@dataclass(frozen=True, slots=True)
class Standing:
    """One line of the table of my family and friends."""

    player: PlayerView
    """Me, one of my family, or a friend."""
    games: int
    """Games that they have finished, with anyone."""
    wins: int
    """Games that they have won."""


def stats(actor: Actor) -> Stats:
    seats = _finished().filter(player_id=actor.player_id).order_by("game__ended_at")
    rows = list(seats.values_list("number", "game__winner", JsonLength("sets"), "oh_nos_played"))
    runs = [len(list(run)) * won for won, run in groupby(row[0] == row[1] for row in rows)]
    return Stats(
        games=len(rows),
        wins=sum(runs),
        sets=sum(row[2] for row in rows),
        oh_nos_played=sum(row[3] for row in rows),
        streak=runs[-1] if runs else 0,
        best_streak=max(runs, default=0),
    )


def head_to_head(actor: Actor, cursor: str | None, limit: int | None) -> Page[HeadToHead]:
    """Return a page of the player's results against each opponent, the most recent opponent first."""
    mine = Seat.objects.filter(player_id=actor.player_id)
    theirs = _finished().filter(game__in=mine.values("game"), player__isnull=False, player__deleted_at=None)
    my_number = Subquery(mine.filter(game=OuterRef("game")).values("number"))
    sums = (
        theirs.exclude(player_id=actor.player_id)
        .values_list("player_id")
        .annotate(Count("id"), mine=Count("id", filter=Q(game__winner=my_number)), theirs=Count("id", filter=_WON))
        .annotate(last=Max("game__ended_at"))
    )
    page = paging.of_all({Position(0, -paging.microseconds(row[4]), row[0]): row for row in sums}, cursor, limit)
    visible = contact.visible_profiles(Player.objects.filter(id__in=[row[0] for row in page.items]), actor)
    return page.map(lambda row: HeadToHead(visible[row[0]], *row[1:]))


def standings(actor: Actor, cursor: str | None, limit: int | None) -> Page[Standing]:
    """Return a page of the standings of the player, their family and their friends, with the most wins first."""
    people = list(friends.circle(Player.objects.get(id=actor.player_id)).exclude(id__in=contact.out_of_sight(actor)))
    visible = contact.visible_profiles(people, actor)
    seats = _finished().filter(player__in=people).values_list("player_id")
    sums: dict[UUID | None, tuple[int, int]] = {
        row[0]: row[1:] for row in seats.annotate(games=Count("id"), wins=Count("id", filter=_WON))
    }
    lines = [Standing(visible[player.id], *sums.get(player.id, (0, 0))) for player in people]
    return paging.of_all({Position(0, -line.wins, line.player.id): line for line in lines}, cursor, limit)


def _finished() -> QuerySet[Seat]:
    return Seat.objects.filter(game__status=GameStatus.FINISHED.value)
