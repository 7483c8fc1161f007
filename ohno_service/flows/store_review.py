"""A demo family for a store's reviewer, and the code that opens it until it is revoked."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.engine.events import BotLevel
from games.lists import selectors as list_selectors
from games.lobby import services as lobby
from games.lobby.setups import Setup
from games.play import absences
from ohno_service.base import ids
from ohno_service.flows import erase
from players.accounts.models import Player
from players.accounts.selectors import actors
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, guests
from players.families import services as families
from players.sign_in.models import ReviewCode

# 100 bits, so a plain digest is enough and guessing needs no limit of its own.
CODE_LENGTH = 20

_CHILDREN = {"Demo Robin": 9, "Demo Sam": 6}


@transaction.atomic
def create(*, now: datetime) -> tuple[ReviewCode, str]:
    """Make a demo family, and return its row and its sign-in code. Only the code's digest is stored."""
    code = ids.new_code(CODE_LENGTH)
    row = ReviewCode.objects.create(digest=ids.digest(code), parent=_new_family(now), created_at=now)
    return row, "-".join(code[start : start + 4] for start in range(0, CODE_LENGTH, 4))


def parent_for(typed: str, *, now: datetime) -> UUID | None:
    """Return the id of the demo parent whom a reviewer's code signs in, or None for any other code.

    If an earlier reviewer deleted the account or ended every game, a new family or game is made.
    """
    code = ids.read_code(typed, length=CODE_LENGTH)
    if len(code) != CODE_LENGTH:
        return None
    with transaction.atomic():
        row = ReviewCode.objects.select_for_update(no_key=True).filter(digest=ids.digest(code)).first()
        if row is None:
            return None
        row.parent_id, row.last_used_at = row.parent_id or _new_family(now).id, now
        row.save()
    if not list_selectors.unfinished_ids(row.parent_id):
        with transaction.atomic():
            parent = _act_as(Player.objects.get(id=row.parent_id), now)
            _play_a_bot(parent, now)
            devices.sign_out(parent)
    return row.parent_id


def revoke(code_id: UUID, *, now: datetime) -> None:
    """End a code, and delete its family, which signs the reviewer out."""
    for row in ReviewCode.objects.filter(id=code_id):
        if row.parent_id:
            erase.delete_player(row.parent_id, now=now)
        row.delete()


def _new_family(now: datetime) -> Player:
    """Make a parent and two children, with games that have no clock, and one that is over."""
    player = guests.new_player("Demo Parent", now.year - 35, now=now)
    Player.objects.filter(id=player.id).update(vouched=True)
    parent = _act_as(player, now)
    older, younger = (
        actors.by_token(families.add_child(parent, name, now.year - age, now=now).token)
        for name, age in _CHILDREN.items()
    )
    absences.resign(younger, _play_together(parent, younger, now), now=now)
    _play_together(parent, older, now)
    for each in (parent, younger):
        _play_a_bot(each, now)
    for each in (parent, older, younger):
        devices.sign_out(each)
    return player


def _act_as(player: Player, now: datetime) -> Actor:
    return actors.by_token(devices.sign_in(player, now=now).token)


def _play_a_bot(host: Actor, now: datetime) -> None:
    lobby.create_game(host, Setup(2, bots=(BotLevel.EASY,)), now=now)


def _play_together(host: Actor, other: Actor, now: datetime) -> UUID:
    game = lobby.create_game(host, Setup(2, turn_seconds=None), now=now)
    return lobby.join_game(other, game.invite_code or "", now=now).id
