"""Finding the game or player that an id names, if the caller may see it."""

from contextlib import suppress
from datetime import datetime
from uuid import UUID

from games.lobby import selectors as lobby_selectors
from games.models import Seat
from games.selectors import views
from games.selectors.views import GameView
from ohno_service.base import ids
from ohno_service.base.errors import NotFound
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.families import guardians
from players.social.selectors import friends


def find(actor: Actor, node_id: str, *, now: datetime) -> GameView | PlayerView | None:
    with suppress(NotFound):
        wanted = ids.parse(node_id, "thing")
        player = Player.objects.filter(id=wanted).first()
        if player is None:
            return views.game(actor, wanted, now=now)
        is_family = actor.player_id in guardians.family_ids(player) and wanted not in contact.out_of_sight(actor)
        if is_family or _has_met(actor, wanted, now):
            return contact.visible_profiles([player], actor)[wanted]
    return None


def _has_met(actor: Actor, other: UUID, now: datetime) -> bool:
    me, invited = actor.player_id, lobby_selectors.invitations_of(actor, now=now)
    return (
        Seat.objects.filter(player_id=me, game__seats__player_id=other).exists()
        or (friends.visible_to(me) & friends.between(me, other)).exists()
        or (invited.filter(inviter_id=other) | invited.filter(invitee_id=other)).exists()
    )
