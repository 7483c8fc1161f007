"""Reading games as a watcher sees them.

No hand or deck is loaded for a watcher, so none can leak.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.engine.rules import Rules
from games.engine.state import Result
from games.models import Game, GameStatus, Seat, codec
from games.selectors import log, stored, tables
from games.selectors.log import ActionView
from games.selectors.tables import Table
from games.selectors.views import SeatView, seat_views
from ohno_service.base import budget, ids, paging
from ohno_service.base.db.functions import JsonLength
from ohno_service.base.errors import InvalidInput
from ohno_service.base.shared import Shared
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.families import guardians
from players.groups import selectors as group_selectors
from players.social.models import Acquaintance
from players.social.selectors import blocks, friends

LATELY = timedelta(days=7)
_PRICE_OF_A_TABLE = 110


@dataclass(frozen=True, slots=True)
class WatchedGame:
    """A game, as someone who stands beside the table sees it."""

    id: UUID
    """The game's id."""
    status: GameStatus
    """Where the game stands."""
    version: int
    """The number of the last action."""
    seats: tuple[SeatView, ...]
    """The filled seats, in order."""
    caller_seat: int | None
    """Whose turn it is. Null unless ACTIVE."""
    deadline: datetime | None
    """When the Caller's time runs out. Null when no clock runs."""
    pile_count: int
    """Cards left in the pile. 0 before the deal."""
    result: Result | None
    """Null unless FINISHED."""
    updated_at: datetime = paging.EPOCH
    """When it last changed. In a running game, the Caller has been awaited about this long."""
    season_id: UUID | None = None
    """The season whose round it is part of, if any."""
    rules: Rules = field(default_factory=Rules)
    """The house rules."""


@dataclass(frozen=True, slots=True)
class WatchedAction(Shared):
    """An action, with the game as it stands now, which may be ahead of it."""

    game: WatchedGame
    """The game."""
    action: ActionView
    """The action, cut down to what lies open on the table."""


def game(actor: Actor, game_id: str | UUID, *, now: datetime) -> WatchedGame:
    return views_of([table_for(actor, game_id, now=now)], actor)[0]


def table_for(actor: Actor, game_id: str | UUID, *, now: datetime) -> Table:
    """Return a game's public rows. If the actor may not watch it, raise the same NotFound as for an unknown game."""
    for table in load([ids.parse(game_id, "game")]):
        require_may_watch(actor, table, now=now)
        return table
    raise tables.no_such_game()


def require_may_watch(actor: Actor, table: Table, *, now: datetime) -> None:
    if not contact.may_watch(actor, table.seated, now=now, group_id=table.game.group_id):
        raise tables.no_such_game()


def actions(watched: WatchedGame, after: int = 0) -> list[ActionView]:
    if after < 0:
        raise InvalidInput("after must be 0 or more.", field="after")
    log.require_reached(watched, after)
    found = stored.of_game(watched.id, after, watched.version)
    budget.spend(log.PRICE_OF_A_VIEW * len(found))
    return [log.view(action, None) for action in found]


def watchable(
    actor: Actor, cursor: str | None, limit: int | None, *, ended: bool, now: datetime
) -> paging.Page[WatchedGame]:
    """Return a page of the running games that a player may watch and has no seat in.

    With `ended`, list the games that ended in the last seven days instead. This is `contact.may_watch` as a query.
    """
    me = Player.objects.get(id=actor.player_id)
    children = list(guardians.children_of(me.id).values_list("id", flat=True))
    groups = list(group_selectors.memberships().filter(player=me, joined=True).values_list("group", flat=True))
    willing = [each for some in acquainted_with(me) for each in some.filter(friends_may_watch=True)]
    hosts = contact.let_watch(actor, willing, now=now)

    when = Q(ended_at__gt=now - LATELY) if ended else Q(ended_at=None)
    # Filter by `when` here too. Otherwise a long history makes the plan look so expensive that Postgres compiles it,
    # which takes longer than running it.
    seats = Game.objects.filter(when, seats__player__in=[*children, *hosts]).values("id")
    near = seats.union(Game.objects.filter(when, group_id__in=groups).values("id")) if groups else seats
    allowed = _open_to(me.id, children, groups) | _played_only_by(hosts)
    chosen = Game.objects.filter(
        when, allowed, ~Exists(_people().filter(player=me)), id__in=near, dealt_at__isnull=False
    )
    page = paging.newest_first(chosen.only("dealt_at", "ended_at"), cursor, limit, "ended_at" if ended else "dealt_at")
    return paging.Page(views(actor, [each.id for each in page.items]), page.cursors, page.more)


def acquainted_with(player: Player, *, but_group: UUID | None = None) -> list[QuerySet[Player]]:
    """Return lists that between them hold everyone whom a player knows, and perhaps others.

    Those whom the player knows only as members of `but_group` are left out.
    """
    met = Acquaintance.objects.filter(player=player).values("other")
    groups = group_selectors.memberships().filter(player=player, joined=True).exclude(group=but_group).values("group")
    mates = group_selectors.memberships().filter(group__in=groups).values("player")
    return [friends.circle(player), Player.objects.filter(id__in=met), Player.objects.filter(id__in=mates)]


def among(watcher: Actor, group_id: UUID, game_ids: Sequence[UUID], *, now: datetime) -> list[UUID]:
    """Return those of a group's games that a player may watch or sits in, in the order given.

    This is `contact.may_watch` as a query. The player need not be a member: they may be the guardian of one.
    """
    watcher_id = watcher.player_id
    children = list(guardians.children_of(watcher_id).values_list("id", flat=True))
    groups = list(group_selectors.members(group_id).filter(player=watcher_id).values_list("group", flat=True))
    allowed = _open_to(watcher_id, [watcher_id, *children], groups)
    if not groups:  # A member can already watch everyone who would let them.
        willing = Player.objects.filter(seats__game__in=game_ids, friends_may_watch=True)
        allowed |= Exists(_people()) & _played_only_by(contact.let_watch(watcher, list(willing), now=now))
    found = set(Game.objects.filter(allowed, id__in=game_ids).values_list("id", flat=True))
    return [each for each in game_ids if each in found]


def views(watcher: Actor, game_ids: Sequence[UUID]) -> list[WatchedGame]:
    """Return the watcher's view of these games, in the order given. The caller must check that they may watch."""
    shown = {each.id: each for each in views_of(load(game_ids), watcher)}
    return [shown[each] for each in game_ids]


def _people() -> QuerySet[Seat]:
    return Seat.objects.filter(game=OuterRef("id"), player__isnull=False, player__deleted_at=None)


def _played_only_by(player_ids: Collection[UUID]) -> Q:
    """Return a filter for the games that have no other people. Bots and deleted players do not count."""
    return Q(~Exists(_people().exclude(player__in=player_ids)))


def _open_to(watcher_id: UUID, children: Sequence[UUID], groups: Sequence[UUID]) -> Q:
    """Return a filter for the games that a watcher may see as a guardian or as a member of the game's group."""
    apart = blocks.apart_from([watcher_id]) if groups else set()
    in_group = Q(group_id__in=groups) & ~Exists(_people().filter(player__in=apart))
    return in_group | Exists(_people().filter(player__in=children))


def load(game_ids: Sequence[UUID]) -> list[Table]:
    """Load these games in one statement, without hands. Each seat gets `held`, the number of cards in its hand."""
    budget.spend(_PRICE_OF_A_TABLE * len(game_ids))
    seats = Seat.objects.filter(game__in=game_ids).select_related("game", "player").order_by("number")
    found: dict[UUID, Table] = {}
    for seat in seats.annotate(held=JsonLength("hand__cards")):
        table = found.setdefault(seat.game_id, Table(seat.game))
        table.seats.append(seat)
        if seat.player:
            table.people[seat.player.id] = seat.player
    return list(found.values())


def _visible(found: Sequence[Table], watcher: Actor) -> dict[UUID, dict[UUID, PlayerView]]:
    """Return the profiles to show at each table, by its game's id. A guardian also sees what their child there sees."""
    seated = {each.id for table in found for each in table.seated if each.is_child and not each.pupil_of}
    own = set(guardians.children_of(watcher.player_id).values_list("id", flat=True)) if seated else set()
    by_child = defaultdict(list)
    for table in found:
        by_child[next((key for key in table.people if key in own), None)].append(table)
    visible: dict[UUID, dict[UUID, PlayerView]] = {}
    for child_id, some in by_child.items():
        profiles = contact.visible_profiles((each for table in some for each in table.seated), watcher, child_id)
        visible |= {table.game.id: profiles for table in some}
    return visible


def views_of(found: Sequence[Table], watcher: Actor) -> list[WatchedGame]:
    """Return the watcher's view of tables from `load`. The caller must check that they may watch."""
    visible = _visible(found, watcher)
    return [
        WatchedGame(
            id=table.game.id,
            status=GameStatus(table.game.status),
            version=table.game.version,
            seats=seat_views(table, visible[table.game.id], [vars(seat)["held"] or 0 for seat in table.seats]),
            caller_seat=table.game.caller,
            deadline=table.game.deadline,
            pile_count=table.game.pile_count,
            result=codec.RESULT.load(table.game.result),
            updated_at=table.game.updated_at,
            season_id=table.game.season_id,
            rules=codec.RULES.load(table.game.rules),
        )
        for table in found
    ]
