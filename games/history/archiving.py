"""Packing the logs of games that ended long ago."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction

from games.models import Action, Archive, Deck, Game, archive, shorthand
from games.writes import locks
from ohno_service.base import paging
from ohno_service.base.jobs import sweeps
from ohno_service.base.models import Heartbeat

BATCH_SIZE = 50
_SWEEP = "pack game"
# Every game that ended before this mark is packed, so no sweep looks at those again.
_MARK = "packed until"


class NotTheSame(Exception):
    """Raised when the packed form of a game would not read back as the same rows."""


def pack_due(*, now: datetime) -> int:
    if not settings.ARCHIVE_AFTER_DAYS:
        return 0
    mark, _ = Heartbeat.objects.get_or_create(name=_MARK, defaults={"at": paging.EPOCH})
    until = now - timedelta(days=settings.ARCHIVE_AFTER_DAYS)
    due = Game.objects.filter(ended_at__range=(mark.at, until), dealt_at__isnull=False, archive=None).order_by(
        "ended_at"
    )
    Heartbeat.objects.filter(name=_MARK).update(at=due.values_list("ended_at", flat=True).first() or until)
    return sweeps.each(_SWEEP, sweeps.due(_SWEEP, due, BATCH_SIZE, now=now), _pack, now=now)


@transaction.atomic
def _pack(game_id: UUID) -> None:
    locks.several([game_id])
    if Archive.objects.filter(game_id=game_id).exists():
        return
    rows = Action.objects.filter(game_id=game_id)
    log = list(rows.order_by("number"))
    Archive.objects.create(game_id=game_id, log=archive.pack(log))
    if _columns(archive.unpack(game_id, bytes(Archive.objects.get(game_id=game_id).log))) != _columns(log):
        raise NotTheSame
    rows.delete()
    _shorten_deck(game_id)


def _shorten_deck(game_id: UUID) -> None:
    deck, names = Deck.objects.filter(game_id=game_id), ("cards", "tie_break_cards")
    before = deck.values(*names).get()
    deck.update(**{name: shorthand.shorten(before[name]) for name in names})
    if {name: shorthand.spell_out(short) for name, short in deck.values(*names).get().items()} != before:
        raise NotTheSame


def _columns(log: list[Action]) -> list[list[object]]:
    """Return every column's value for each action.

    The list of columns comes from the model. If `pack` leaves one out, the comparison fails and the game is not packed.
    """
    return [[getattr(action, field.attname) for field in Action._meta.fields] for action in log]
