"""Making up a round's tables, and dealing them. Both are safe to run many times at once."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from games.models import codec
from games.play import season_games
from ohno_service.base import paging
from ohno_service.base.db import sql
from ohno_service.seasons import pairing, selectors
from ohno_service.seasons.models import Entry, Season, SeasonPairing, Sitting
from players import contact
from players.accounts.models import Player
from players.accounts.services import locks
from players.families.models import ConsentKind
from players.social.models import Block


def lock(season_id: UUID) -> Season | None:
    """Lock and return a season, or None if it has been deleted. Take any locks on players and on its group first."""
    return Season.objects.select_for_update(no_key=True).filter(id=season_id).first()


def tables_for(season: Season, entrants: Sequence[Entry], *, now: datetime) -> list[tuple[int, ...]]:
    """Pair the current round, and return its tables as tuples of entry numbers.

    If only one player is available, they get a table of their own and play a bot.
    """
    present = {each.player_id: each for each in _able(entrants) if not is_away(each.player, now)}
    if len(present) == 1:
        return [(each.number,) for each in present.values()]
    earlier: dict[int, list[list[int]]] = defaultdict(list)
    for number, entries in season.sittings.order_by("round", "number").values_list("round", "entries"):
        earlier[number] += [entries] if len(entries) > 1 else []
    blocked = Block.objects.filter(blocker__in=present, blocked__in=present).values_list("blocker", "blocked")
    by_stars = season.pairing == SeasonPairing.SWISS
    return pairing.pair(
        [each.number for each in present.values()],
        list(earlier.values()),
        table_size=season.table_size,
        stars={each.number: each.stars for each in present.values()} if by_stars else None,
        apart={frozenset(present[each].number for each in pair) for pair in blocked},
        seed=paging.microseconds(season.created_at) + season.round,
        rounds_left=season.rounds - season.round + 1,
    )


def store(season: Season, tables: Sequence[Sequence[int]], *, now: datetime) -> None:
    """Save the tables of a season's current round, and start the round's clock. The season must be locked."""
    Sitting.objects.bulk_create(
        Sitting(season=season, round=season.round, number=number, entries=list(entries))
        for number, entries in enumerate(tables)
    )
    season.round_ends_at = now + timedelta(seconds=season.round_seconds) if season.round_seconds else None
    season.save()


@transaction.atomic
def deal(season_id: UUID, sittings: Sequence[Sitting], *, now: datetime) -> None:
    """Deal the games of these sittings.

    A player who has left or been blocked since the pairing is left out. A bot joins a player who is then alone.
    """
    wanted = {"season": season_id, "number__in": [number for each in sittings for number in each.entries]}
    locked = locks.players(*Entry.objects.filter(**wanted).values_list("player", flat=True))
    season, entries = lock(season_id), list(selectors.entrants(season_id).filter(**wanted))
    # A merge may have changed an entry's player before the lock. The next try then locks the heir.
    if not (season and season.running) or any(each.player_id not in locked for each in entries):
        return
    able = {each.number: each.player for each in _able(entries)}
    undealt = list(
        Sitting.objects.filter(id__in=[each.id for each in sittings], game_id=None, done=False).order_by("number")
    )
    for sitting in undealt:
        seated: dict[int, Player] = {}
        for number in filter(able.__contains__, sitting.entries):
            # Members of a group know each other, so only a block can keep two apart.
            if contact.may_meet(able[number], list(seated.values()), introduced=True, now=now):
                seated[number] = able[number]
        sitting.entries, sitting.done = list(seated), not seated
        if seated:
            sitting.game_id = season_games.deal(
                [*seated.values()],
                season.id,
                season.group_id,
                season.turn_seconds,
                codec.RULES.load(season.rules),
                now=now,
            )
    sql.update(sql.database(), undealt, ("entries", "game_id", "done"))


def is_away(player: Player, now: datetime) -> bool:
    return player.vacation_until is not None and player.vacation_until > now


def _able(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries whose players can play: all but the suspended, and children without consent to play."""
    children = [each.player_id for each in entries if each.player.is_child and not each.player.pupil_of]
    allowed = contact.standing().filter(child__in=children, kind=ConsentKind.PLAY.value).values_list("child", flat=True)
    barred = set(children) - set(allowed)
    return [each for each in entries if not each.player.suspended_at and each.player_id not in barred]
