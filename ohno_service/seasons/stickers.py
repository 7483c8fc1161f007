"""Stickers: each is earned once, from a game or a season that has ended."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models.functions import Coalesce
from django.utils import timezone

from games.engine.events import SeatStatus
from games.models import Game, GameStatus, Seat, codec
from games.selectors import stored
from ohno_service.seasons.models import Sticker, StickerKind
from ohno_service.updates import change_records
from players.accounts.services import locks

# Only recent games earn stickers. An upgrade reports the end of every stored game, which would delay today's.
_LATELY = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class StickerView:
    """One place in my album."""

    sticker: StickerKind
    """Which it is."""
    earned_at: datetime | None
    """When I earned it. Null if that is still to come."""
    game_id: UUID | None = None
    """The game that earned it, if one did."""


def album(player_id: UUID) -> tuple[StickerView, ...]:
    mine = {each.sticker: each for each in earned_by(player_id).values()}
    return tuple(mine.get(kind) or StickerView(kind, None) for kind in StickerKind)


def earned_by(player_id: UUID) -> dict[UUID, StickerView]:
    """Return the stickers that a player has earned, by the ids of their rows."""
    rows = Sticker.objects.filter(player=player_id)
    return {row.id: StickerView(StickerKind(row.kind), row.earned_at, row.game_id) for row in rows}


def may_earn(game: Game) -> bool:
    return game.dealt_at is not None and game.ended_at is not None and game.ended_at > timezone.now() - _LATELY


def award_for(game_id: UUID, *, now: datetime) -> None:
    """Award what a finished game has earned for those who moved. A merged guest's go to their heir."""
    seats = Seat.objects.filter(game=game_id, player__isnull=False).select_related("game")
    seats = seats.annotate(owner=Coalesce("player__departure__heir", "player"))
    locks.players(*seats.values_list("owner", flat=True))
    # Read again, because a merge may have come before the lock.
    for_each = {vars(seat)["owner"]: seat for seat in seats}
    at = next((seat.game.ended_at for seat in for_each.values()), None) or now
    moved = stored.seats_that_moved([seat.game for seat in for_each.values()][:1]).get(game_id, set())
    earned = {owner: list(_earned(seat)) for owner, seat in for_each.items() if seat.number in moved}
    award(earned, game_id, at=at, now=now)


def award(earned: Mapping[UUID, Sequence[StickerKind]], game_id: UUID | None, *, at: datetime, now: datetime) -> None:
    """Give players those of these stickers that they lack. Call it in a transaction."""
    present = locks.players(*earned)
    held = set(Sticker.objects.filter(player__in=present).values_list("player", "kind"))
    new = Sticker.objects.bulk_create(
        Sticker(player_id=player_id, kind=kind.value, game_id=game_id, earned_at=at)
        for player_id in present
        for kind in earned[player_id]
        if (player_id, kind) not in held
    )
    change_records.write_for_each(
        change_records.Kind.STICKER, Sticker.objects.filter(id__in=[each.id for each in new]), now=now
    )


def _earned(seat: Seat) -> Iterator[StickerKind]:
    yield from (StickerKind(each.card) for each in codec.SETS.load(seat.sets))
    if seat.oh_nos_played:
        yield StickerKind.FIRST_OH_NO
    if seat.game.status == GameStatus.FINISHED and seat.status != SeatStatus.RESIGNED:
        yield StickerKind.FIRST_GAME
    if seat.game.winner == seat.number:
        yield StickerKind.FIRST_WIN
