"""Seasons, as a group's members and their guardians see them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet

from games.engine.rules import Rules
from games.models import codec
from games.watching import selectors as watching_selectors
from games.watching.selectors import WatchedGame
from ohno_service.base import budget, ids, paging
from ohno_service.base.db import rows
from ohno_service.base.errors import InvalidInput, NotFound
from ohno_service.seasons import standings
from ohno_service.seasons.models import Entry, Season, SeasonPairing, SeasonStatus, Sitting
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.groups import selectors as group_selectors
from players.groups.selectors import Place

# A page is small, because each season holds up to 200 standings.
SEASONS_PER_PAGE = 10
_PRICE_OF_A_STANDING = 15


@dataclass(frozen=True, slots=True)
class SeasonStanding:
    """One player's line in the table of stars."""

    player: PlayerView
    """Who it is."""
    rank: int
    """From 1. Equal stars are ranked by the sum of their games' scores, and then share a rank."""
    stars: int
    """3 for a win, and 1 for any other game in which they still played their own seat at the end."""
    games: int
    """How many of their games have been counted. One in which they never moved is not, and earns nothing."""
    wins: int
    """How many of those they won."""
    playing: bool
    """Whether they are in the next round."""
    score: int = 0
    """The sum of their games' scores, which ranks those with equal stars."""


@dataclass(frozen=True, slots=True)
class SeasonView:
    """A number of rounds that a group plays. Nobody is knocked out."""

    id: UUID
    """The season's id."""
    group_id: UUID
    """The group."""
    status: SeasonStatus
    """Where it stands."""
    round: int
    """The present round, from 1, or the last one played."""
    rounds: int
    """How many there are."""
    table_size: int
    """The size that its tables come as near to as they can."""
    pairing: SeasonPairing
    """How its tables are made up."""
    turn_seconds: int | None
    """The time for each move. Null for no clock."""
    round_seconds: int | None
    """The time for each round. Null for no limit."""
    round_ends_at: datetime | None
    """From when bots play out what is left of this round. Null if it runs until its games are over."""
    standings: tuple[SeasonStanding, ...]
    """Best first. Someone who has left keeps their line, if they have played."""
    created_at: datetime
    """When it started."""
    ended_at: datetime | None
    """When it finished or was cancelled."""
    table_count: int = 0
    """How many tables of that round have been dealt, those that I may not watch too."""
    tables_over: int = 0
    """How many of those have ended and been counted."""
    rules: Rules = field(default_factory=Rules)
    """The house rules of its games."""


def entries(season_ids: Sequence[UUID]) -> QuerySet[Entry]:
    """Return the entries of these seasons, with their players loaded.

    Each is annotated with `member`, which says whether the player is still in the group.
    """
    member = group_selectors.memberships().filter(
        player=OuterRef("player"), group=OuterRef("season__group"), joined=True
    )
    return Entry.objects.filter(season__in=season_ids).select_related("player").annotate(member=Exists(member))


def entrants(season_id: UUID) -> QuerySet[Entry]:
    return entries([season_id]).filter(playing=True, member=True).order_by("number")  # type: ignore[misc]


def find(actor: Actor, season_id: str | UUID) -> tuple[Season, Place]:
    """Return a season and the actor's place in its group. Raise NotFound if the actor has no tie to that group."""
    row = row_of(ids.parse(season_id, "season"))
    return row, place_in(actor, row)


def row_of(season_id: UUID) -> Season:
    for row in Season.objects.filter(id=season_id):
        return row
    raise _no_such_season()


def place_in(actor: Actor, row: Season) -> Place:
    try:
        return group_selectors.inside(actor, row.group_id)
    except NotFound:
        raise _no_such_season() from None


def season(actor: Actor, season_id: str | UUID) -> SeasonView:
    row, mine = find(actor, season_id)
    return views_of([row], lines_of([row]), mine)[0]


def page(actor: Actor, group_id: str | UUID, cursor: str | None, limit: int | None) -> paging.Page[SeasonView]:
    mine, limit = group_selectors.inside(actor, group_id), min(paging.check_limit(limit), SEASONS_PER_PAGE)
    found = paging.newest_first(Season.objects.filter(group=mine.group), cursor, limit)
    return paging.Page(views_of(found.items, lines_of(found.items), mine), found.cursors, found.more)


def tables(
    actor: Actor, season_id: str | UUID, number: int | None, cursor: str | None, limit: int | None, *, now: datetime
) -> paging.Page[WatchedGame]:
    """Return a page of a round's games that the actor may watch. Without `number`, use the current round."""
    row, mine = find(actor, season_id)
    if number is not None and not 1 <= number <= row.rounds:
        raise InvalidInput(f"round must be from 1 to {row.rounds}.", field="round")
    dealt = table_numbers(row, number or row.round)
    game_ids = watching_selectors.among(actor, mine.group.id, list(dealt), now=now)
    found = paging.of_all({paging.Position(0, dealt[each], each): each for each in game_ids}, cursor, limit)
    return paging.Page(watching_selectors.views(actor, found.items), found.cursors, found.more)


def table_numbers(row: Season, number: int) -> dict[UUID, int]:
    """Return the number of each table of a round that has been dealt, by its game's id, in order."""
    sittings = row.sittings.filter(round=number).order_by("number").values_list("game_id", "number")
    return {game_id: table for game_id, table in sittings if game_id}


def groups_showing(player_id: UUID, other_id: UUID | None) -> set[UUID]:
    """Return the ids of the groups whose members or standings show a player.

    With `other_id`, return only the groups in which the two may now see each other differently. Members know each
    other without being friends, so those are groups that one of the two has left while keeping a line in the standings.
    """
    people = [player_id, other_id] if other_id else [player_id]
    rows = group_selectors.memberships().filter(player__in=people)
    lines = Entry.objects.filter(player__in=people, games__gt=0)
    lines = lines.exclude(Exists(rows.filter(player=OuterRef("player"), group=OuterRef("season__group"), joined=True)))
    own = [] if other_id else rows.values_list("group", flat=True)
    return {*own, *lines.values_list("season__group", flat=True).distinct()}


def ranked(lines: Sequence[Entry]) -> list[tuple[int, Entry]]:
    """Return the entries that have a line in a season's standings, best first, each with its rank."""
    shown = [each for each in lines if each.games or is_in(each)]
    found = zip(standings.ranks([each.tally for each in shown]), shown, strict=True)
    return sorted(found, key=lambda pair: (pair[0], pair[1].number))


def is_in(entry: Entry) -> bool:
    """Return whether an entry's player is to be dealt into the next round. The entry must come from `entries`."""
    return entry.playing and bool(vars(entry)["member"])


def lines_of(seasons: Sequence[Season]) -> list[Entry]:
    """Return the entries of these seasons, with the columns that `views_of` reads."""
    columns = ("season", "number", "playing", "stars", "score", "games", "wins", *group_selectors.PROFILE_COLUMNS)
    lines = list(entries([each.id for each in seasons]).only(*columns))
    budget.spend(_PRICE_OF_A_STANDING * len(lines))
    return lines


def views_of(seasons: Sequence[Season], lines: Sequence[Entry], mine: Place) -> list[SeasonView]:
    visible = mine.visible_profiles(each.player for each in lines)
    dealt = Sitting.objects.filter(season__in=seasons, round=F("season__round"), game_id__isnull=False)
    counts = Counter(dealt.values_list("season", "done"))
    return [
        rows.view(
            SeasonView,
            row,
            status=SeasonStatus(row.status),
            pairing=SeasonPairing(row.pairing),
            rules=codec.RULES.load(row.rules),
            table_count=counts[row.id, True] + counts[row.id, False],
            tables_over=counts[row.id, True],
            standings=tuple(
                SeasonStanding(
                    visible[each.player_id], rank, each.stars, each.games, each.wins, is_in(each), each.score
                )
                for rank, each in ranked([each for each in lines if each.season_id == row.id])
            ),
        )
        for row in seasons
    ]


def _no_such_season() -> NotFound:
    return NotFound("There is no such season.")
