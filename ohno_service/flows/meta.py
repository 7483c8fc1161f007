"""The server's version, limits and notices, which an app may read without a token."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from django.conf import settings

from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.lobby import services as lobby
from games.lobby import setups
from games.play import advice
from ohno_service import __version__
from ohno_service.base import identity, limits, paging, pauses, text
from ohno_service.base.models import ServiceState
from ohno_service.flows import old_apps
from ohno_service.flows.old_apps import PlatformApp
from ohno_service.flows.operator_links import Links
from ohno_service.seasons import services as seasons
from players.accounts.selectors import profiles
from players.groups import services as groups


@dataclass(frozen=True, slots=True)
class Limits:
    """Input past any of these is refused."""

    min_seats: int
    """The smallest table."""
    max_seats: int
    """The largest table."""
    min_turn_seconds: int
    """The shortest clock."""
    max_turn_seconds: int
    """The longest clock."""
    max_unfinished_games: int
    """For each player."""
    max_plan_moves: int
    """In one plan."""
    max_name_length: int
    """In characters as people count them."""
    max_quiet_hours: int
    """In each day."""
    vacation_days_per_year: int
    """For each player."""
    max_page_size: int
    """Items in one page of a list."""
    max_body_bytes: int
    """In one request or WebSocket message."""
    max_streams: int
    """Subscriptions and event streams that one player may have open."""
    max_query_depth: int
    """Nested fields in a GraphQL document."""
    max_query_aliases: int
    """Aliases in a GraphQL document."""
    max_query_tokens: int
    """Tokens in a GraphQL document."""
    max_query_cost: int
    """Fields in a GraphQL operation, each counted once for every item of the lists around it."""
    max_group_members: int = groups.MAX_MEMBERS
    """In one group, pupils included."""
    max_groups: int = groups.MAX_GROUPS
    """That one player is in, or has asked to join."""
    max_season_rounds: int = seasons.MAX_ROUNDS
    """In one season."""


@dataclass(frozen=True, slots=True)
class Meta:
    """Facts about this server."""

    server_time: datetime
    """Count down to a deadline from this, not from the phone's clock."""
    version: str
    """The server's version."""
    min_app_version: str | None
    """The oldest app version still served. An older app should ask to be updated. Null for any."""
    maintenance_notice: str | None
    """A message from the operator, to be shown as text."""
    sandbox: bool
    """Whether this server is a sandbox for tests, where decks can be chosen."""
    limits: Limits
    """The limits."""
    service_id: UUID
    """A random id that is made with the database. Store it with each token: a 401 carries it too."""
    platforms: tuple[PlatformApp, ...] = ()
    """Each platform's oldest version and store link."""
    links: Links = field(default_factory=Links)
    """The operator's pages, which an app should link to."""
    app_config: dict[str, Any] = field(default_factory=dict, hash=False)
    """A JSON object that the operator sets, such as which features are on."""
    strangers: bool = True
    """False on a server where nobody meets a stranger. An app should then hide matchmaking and the leaderboard."""


def meta(*, now: datetime) -> Meta:
    return of_state(identity.state(), now=now)


def of_state(state: ServiceState, *, now: datetime) -> Meta:
    return Meta(
        server_time=now,
        version=__version__,
        min_app_version=state.min_app_version or None,
        maintenance_notice=state.maintenance_notice or None,
        sandbox=settings.SANDBOX,
        service_id=state.service_id,
        strangers=settings.STRANGERS,
        platforms=old_apps.apps(state),
        links=Links.of(state),
        app_config=state.app_config,
        limits=Limits(
            min_seats=MIN_SEATS,
            max_seats=MAX_SEATS,
            min_turn_seconds=settings.MIN_TURN_SECONDS,
            max_turn_seconds=setups.MAX_TURN_SECONDS,
            max_unfinished_games=lobby.MAX_UNFINISHED_GAMES,
            max_plan_moves=advice.MAX_PLAN_MOVES,
            max_name_length=text.MAX_NAME_LENGTH,
            max_quiet_hours=pauses.MAX_QUIET.seconds // 3600,
            vacation_days_per_year=profiles.VACATION_PER_YEAR.days,
            max_page_size=paging.MAX_LIMIT,
            max_body_bytes=limits.BODY_BYTES,
            max_streams=limits.STREAMS_PER_PLAYER,
            max_query_depth=limits.QUERY_DEPTH,
            max_query_aliases=limits.QUERY_ALIASES,
            max_query_tokens=limits.QUERY_TOKENS,
            max_query_cost=limits.QUERY_COST,
        ),
    )
