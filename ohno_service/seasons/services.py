"""Starting, changing and cancelling seasons. Each write saves its rows, and `rounds` then does the dealing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import transaction

from games.engine.rules import MAX_SEATS, MIN_SEATS, Rules
from games.lobby import setups
from games.models import codec
from ohno_service.base import ids, throttle
from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason
from ohno_service.base.unset import UNSET, Unset
from ohno_service.seasons import dealing, rounds, selectors
from ohno_service.seasons.models import Entry, Season, SeasonPairing, SeasonStatus
from ohno_service.seasons.selectors import SeasonView
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks
from players.groups import news
from players.groups import selectors as group_selectors
from players.groups import services as groups

MAX_ROUNDS = 50
MAX_ROUND_SECONDS = 90 * 86400
NEW_SEASONS = throttle.Limit("new seasons", most=30, seconds=3600)


@dataclass(frozen=True, slots=True)
class Terms:
    rounds: int
    table_size: int | None = None
    pairing: SeasonPairing | None = None
    player_ids: Sequence[str] | None = None
    turn_seconds: int | Unset | None = UNSET
    round_seconds: int | None = None
    rules: Rules = field(default_factory=Rules)


def start(actor: Actor, group_id: str | UUID, terms: Terms, *, now: datetime) -> SeasonView:
    """Start a season, and deal its first round."""
    with transaction.atomic():
        group = groups.hold(actor, group_id).group
        season = _checked(terms, now)
        if Season.objects.filter(group=group, status=SeasonStatus.RUNNING.value).exists():
            raise InvalidInput("This group has a season running. One runs at a time.", reason=Reason.SEASON_IS_RUNNING)
        players = _chosen(group.id, terms.player_ids)
        throttle.spend(NEW_SEASONS, str(actor.player_id), now=now)
        season.group = group
        season.save(force_insert=True)
        Entry.objects.bulk_create(Entry(season=season, player_id=each, number=at) for at, each in enumerate(players))
        news.changed(group.id, now=now)
        rounds.advance_now(season.id, now=now)
    return selectors.season(actor, season.id)


def end_round(actor: Actor, season_id: str | UUID, number: int, *, now: datetime) -> SeasonView:
    """End a round now, and have bots play out its games.

    Ending a round that is already over changes nothing, so two organisers may click at once.
    """
    with transaction.atomic():
        season = _hold(actor, season_id)
        if not 1 <= number <= season.round:
            raise InvalidInput(f"The season is in round {season.round}.", field="round")
        if season.running and number == season.round:
            season.round_ends_at = min(season.round_ends_at or now, now)
            _save(season, now)
        rounds.advance_now(season.id, now=now)
    return selectors.season(actor, season.id)


def cancel(actor: Actor, season_id: str | UUID, *, now: datetime) -> SeasonView:
    """Call a season off, with the games that it has running. Doing so twice changes nothing."""
    with transaction.atomic():
        season = _hold(actor, season_id)
        if season.status != SeasonStatus.CANCELLED:
            _require_running(season)
            _call_off(season, now)
        rounds.advance_now(season.id, now=now)
    return selectors.season(actor, season.id)


def call_off_all(group_id: UUID, *, now: datetime) -> bool:
    """Cancel the running season of a group that has closed. Return whether all its games are over."""
    unsettled = Season.objects.filter(group=group_id, due_at__isnull=False)
    for season_id in unsettled.values_list("id", flat=True):
        with transaction.atomic():
            if (season := dealing.lock(season_id)) and season.running:
                _call_off(season, now)
        rounds.advance(season_id, now=now)
    return not unsettled.exists()


@transaction.atomic
def set_playing(
    actor: Actor, season_id: str | UUID, player_id: str | UUID, playing: bool, *, now: datetime
) -> SeasonView:
    """Add a member to a season or take them out, from the next round on.

    Only an organiser may do so, except that anyone may take out themselves or their own child.
    """
    (season, mine), member_id = selectors.find(actor, season_id), ids.parse(player_id, "member")
    if playing or all(row.player_id != member_id for row in mine.rows):
        group_selectors.organised(actor, season.group_id)
    locks.players(member_id)
    season = dealing.lock(season.id) or season
    _require_running(season)
    if not group_selectors.members(season.group_id).filter(player=member_id).exists():
        raise groups.no_such_member()
    if not Entry.objects.filter(season=season, player=member_id).update(playing=playing) and playing:
        Entry.objects.create(season=season, player_id=member_id, number=season.entries.count())
    _save(season, now)
    return selectors.season(actor, season.id)


def _hold(actor: Actor, season_id: str | UUID) -> Season:
    season, _ = selectors.find(actor, season_id)
    groups.hold(actor, season.group_id)
    return dealing.lock(season.id) or season


def _save(season: Season, now: datetime) -> None:
    season.due_at = now
    season.save()
    news.changed(season.group_id, now=now)


def _call_off(season: Season, now: datetime) -> None:
    season.status, season.ended_at, season.round_ends_at = SeasonStatus.CANCELLED.value, now, None
    _save(season, now)


def _require_running(season: Season) -> None:
    if not season.running:
        raise InvalidInput("This season is over.", reason=Reason.SEASON_OVER)


def _checked(terms: Terms, now: datetime) -> Season:
    if not 1 <= terms.rounds <= MAX_ROUNDS:
        raise InvalidInput(
            f"rounds must be from 1 to {MAX_ROUNDS}.",
            reason=Reason.ROUNDS_WRONG,
            field="rounds",
            params={"most": MAX_ROUNDS},
        )
    size = MIN_SEATS if terms.table_size is None else terms.table_size
    if not MIN_SEATS <= size <= MAX_SEATS:
        raise InvalidInput(
            f"table_size must be from {MIN_SEATS} to {MAX_SEATS}.", reason=Reason.SEATS_WRONG, field="table_size"
        )
    if terms.round_seconds and not settings.MIN_TURN_SECONDS <= terms.round_seconds <= MAX_ROUND_SECONDS:
        raise InvalidInput(
            f"round_seconds must be from {settings.MIN_TURN_SECONDS} to {MAX_ROUND_SECONDS} (90 days), or null.",
            field="round_seconds",
        )
    setups.check(setup := setups.Setup(size, terms.turn_seconds))
    return Season(
        rounds=terms.rounds,
        table_size=size,
        pairing=(terms.pairing or SeasonPairing.ROUND_ROBIN).value,
        turn_seconds=setups.turn_seconds(setup),
        round_seconds=terms.round_seconds or None,
        rules=codec.RULES.dump(terms.rules),
        due_at=now + rounds.CLAIM,
        created_at=now,
    )


def _chosen(group_id: UUID, player_ids: Sequence[str] | None) -> list[UUID]:
    in_order = group_selectors.members(group_id).order_by("created_at", "id").values_list("player", flat=True)
    members = {str(each): each for each in in_order}
    wanted = members.keys() if player_ids is None else {each.strip().lower() for each in player_ids}
    if not wanted <= members.keys():
        raise InvalidInput("player_ids names someone who is not a member of this group.", field="player_ids")
    if len(wanted) < MIN_SEATS:
        raise InvalidInput("A season needs at least two players.", reason=Reason.NEEDS_TWO_PLAYERS, field="player_ids")
    return [each for typed, each in members.items() if typed in wanted]
