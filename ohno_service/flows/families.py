"""What guardians do that touches a child's games: coming, going, and ending a game for the child."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.lists import children
from games.lists.children import ChildGame
from games.lobby import hosting, reviews
from games.play import absences
from ohno_service.base import ids
from ohno_service.base.errors import Forbidden, NotFound
from ohno_service.base.reasons import Reason
from ohno_service.flows import rechecks
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.families import guardians, guardianships, news
from players.families import selectors as family_selectors
from players.families import services as family_services
from players.families.selectors import ChildView
from players.notifications.kinds import ChildChange


def accept(actor: Actor, typed: str, *, now: datetime) -> ChildView:
    """Become the guardian of the child whom a code was made for."""
    code = guardianships.find_code(actor, typed, now=now)
    with transaction.atomic():
        guardianships.join(actor, code, guardianships.lock(code.child_id, actor.player_id), now=now)
        return family_selectors.child(actor, code.child_id, now=now)


def remove(actor: Actor, child_id: str | UUID, player_id: str | UUID, *, now: datetime) -> None:
    """Stop being a child's guardian or, as the first guardian, remove another."""
    child, adult_id = family_selectors.own_child(actor, child_id), ids.parse(player_id, "guardian")
    with transaction.atomic():
        guardianships.lock(child.id)
        child = family_selectors.own_child(actor, child.id)  # The actor may have been removed while we waited.
        if adult_id != actor.player_id:
            require_first(actor, child)
            if actor.suspended:
                raise Forbidden("A suspended guardian may leave, but not remove another.", reason=Reason.SUSPENDED)
        part(child, adult_id, by=actor.player_id, now=now)


def part(child: Player, adult_id: UUID, *, by: UUID | None, now: datetime) -> None:
    """End one adult's guardianship of a child. The caller must have locked the child and all their guardians."""
    adult = next((each for each in guardians.of(child.id) if each.id == adult_id), None)
    if adult is None:
        raise NotFound("This child has no such guardian.")
    # The guardian could read the lobbies' invite codes with the child's token, so renew them. This comes first, because
    # games are locked before deliveries.
    hosting.renew_codes(child.id, reviews.flag([child.id], now=now), now=now)
    guardianships.leave(child, adult, by=by, now=now)
    rechecks.apply(child.id, now=now)


@transaction.atomic
def resign_for_child(actor: Actor, child_id: str | UUID, game_id: str | UUID, *, now: datetime) -> ChildGame:
    """Resign a child from a running game, as their guardian. Doing so twice changes nothing."""
    child = family_services.lock_child(actor, child_id)
    table, is_news = absences.resign_player(child.id, game_id, now=now)
    if is_news:
        news.changed(child.id, actor.player_id, ChildChange.GAME_RESIGNED, now=now)
        news.maybe_dealt_with(child.id, now=now)
    return children.of_tables([table], actor, child.id)[0]


def require_first(actor: Actor, child: Player) -> None:
    if guardians.of(child.id)[0].id != actor.player_id:
        raise Forbidden("Only the child's first guardian may do this.", reason=Reason.FIRST_GUARDIAN_ONLY)
