"""Sending a watcher's cheers, and taking them back."""

from datetime import datetime
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Cheer, Emote, Hand
from games.watching import selectors
from games.watching.cheers import CheerView
from ohno_service.base import errors, throttle
from ohno_service.base.jobs import wake
from ohno_service.updates import change_records
from players import contact
from players.accounts.selectors import profiles
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks

CHEERS = throttle.Limit("cheers", most=10, seconds=60)


@transaction.atomic
def cheer(actor: Actor, game_id: str, emote: Emote, *, now: datetime) -> CheerView:
    """Send a cheer to those at the table who know the watcher. The watcher cannot tell who has muted the game."""
    table = selectors.table_for(actor, game_id, now=now)
    if not table.dealt:
        raise errors.GameNotActive("Cheers start with the deal.")
    throttle.spend(CHEERS, str(actor.player_id), now=now)
    # Locked before the policy is asked, so that no cheer follows a block, a removal or a deletion.
    present = locks.players(actor.player_id, *table.people)
    if actor.player_id not in present:
        raise errors.Unauthenticated("This player has been deleted.")
    muted = Hand.objects.filter(game=table.game, muted=True).values_list("seat__player", flat=True)
    recipients = contact.may_cheer(actor.player_id, list(present)) - set(muted)
    said = CheerView(uuid4(), table.game.id, profiles.public(present[actor.player_id]), emote, now)
    about = {"cheer_id": said.id, "game": table.game, "sender_id": actor.player_id, "emote": emote.value}
    Cheer.objects.bulk_create(Cheer(recipient_id=each, created_at=now, **about) for each in sorted(recipients))
    wake.after_commit(topics=[wake.topic("player", each) for each in recipients])
    return said


def recheck(player_id: UUID, *, now: datetime) -> None:
    """Delete the unseen cheers, to or from a player, that the contact policy no longer allows."""
    theirs = Cheer.objects.filter(Q(sender=player_id) | Q(recipient=player_id))
    if others := {each for pair in theirs.values_list("sender", "recipient") for each in pair} - {player_id}:
        cut_off = others - contact.may_cheer(player_id, others)
        discard(theirs.filter(Q(sender__in=cut_off) | Q(recipient__in=cut_off)), now)


def discard(rows: QuerySet[Cheer], now: datetime) -> None:
    tell_again(rows, now)
    rows.delete()


def tell_again(rows: QuerySet[Cheer], now: datetime) -> None:
    """Write a change record for each of these cheers, so that its recipient's apps get it again or drop it."""
    change_records.write_for_each(change_records.Kind.CHEER, rows, "recipient_id", "cheer_id", now=now)
