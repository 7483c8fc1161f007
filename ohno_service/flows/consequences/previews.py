"""What a player's destructive action would do, with the names that this player may see."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import partial
from uuid import UUID

from django.utils import translation

from ohno_service.base import throttle
from ohno_service.base.errors import InvalidInput
from ohno_service.flows import blocks, erase, families, groups, people
from ohno_service.flows.consequences import effects, rehearsal, snapshots
from ohno_service.flows.consequences.effects import Change, Effect
from ohno_service.seasons import selectors as season_selectors
from ohno_service.seasons import services as seasons
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor, Reader
from players.accounts.selectors.profiles import PlayerView
from players.families.models import ConsentKind
from players.groups import pupils

PREVIEWS = throttle.Limit("previews of consequences", most=300, seconds=3600)


class DestructiveAction(StrEnum):
    """Each is the write of the same name. WITHDRAW_PLAY is a guardian's no to the consent PLAY."""

    DELETE_ME = "DELETE_ME"
    DELETE_CHILD = "DELETE_CHILD"
    REMOVE_GUARDIAN = "REMOVE_GUARDIAN"
    WITHDRAW_PLAY = "WITHDRAW_PLAY"
    REMOVE_MEMBER = "REMOVE_MEMBER"
    DELETE_GROUP = "DELETE_GROUP"
    NEW_LOGIN_CODE = "NEW_LOGIN_CODE"
    END_ROUND = "END_ROUND"
    CANCEL_SEASON = "CANCEL_SEASON"
    REMOVE_FRIEND = "REMOVE_FRIEND"
    BLOCK_PLAYER = "BLOCK_PLAYER"


OPEN_TO_THE_SUSPENDED = {
    DestructiveAction.DELETE_ME,
    DestructiveAction.DELETE_CHILD,
    DestructiveAction.REMOVE_GUARDIAN,
    DestructiveAction.WITHDRAW_PLAY,
    DestructiveAction.REMOVE_MEMBER,
}


@dataclass(frozen=True, slots=True)
class Target:
    """The ids that the write itself would be given."""

    child_id: str | None = None
    player_id: str | None = None
    group_id: str | None = None
    season_id: str | None = None

    def need(self, name: str) -> str:
        given: str | None = getattr(self, name)
        if given is None:
            raise InvalidInput(f"This action needs a {name}.", field=name)
        return given


@dataclass(frozen=True, slots=True)
class Consequence:
    """One thing that an action would do, if it were done now."""

    effect: Effect
    """What happens."""
    text: str
    """The same as a sentence, in the request's language. It holds names, so show it as text."""
    players: tuple[PlayerView, ...]
    """To whom it happens."""
    others: tuple[PlayerView, ...]
    """Their opponents, friend or guardians, where the effect has any."""
    group_name: str | None
    """The group that it happens to or in, if any."""
    device_count: int
    """For SIGNED_OUT, on how many devices. Otherwise 0."""
    consent: ConsentKind | None
    """For CONSENT_WITHDRAWN, which one."""


def of_action(
    actor: Actor, action: DestructiveAction, target: Target, *, language: str, now: datetime
) -> list[Consequence]:
    """Return what an action would do, or raise the refusal that it would get. Nothing is changed."""
    throttle.spend(PREVIEWS, str(actor.player_id), now=now)
    return _preview(actor, partial(_do, actor, action, target, now), language, now)


def of_deleting(adult: Player, *, language: str, now: datetime) -> list[Consequence]:
    """Return what deleting an adult's account would do, for someone who has proved that it is theirs."""
    reader = Reader(adult.id, is_child=False, made_by=None)
    return _preview(reader, partial(erase.delete_player, adult.id, now=now), language, now)


def _do(actor: Actor, action: DestructiveAction, target: Target, now: datetime) -> None:
    need = target.need
    match action:
        case DestructiveAction.DELETE_ME:
            erase.delete_me(actor, now=now)
        case DestructiveAction.DELETE_CHILD:
            erase.delete_child(actor, need("child_id"), now=now)
        case DestructiveAction.REMOVE_GUARDIAN:
            families.remove(actor, need("child_id"), need("player_id"), now=now)
        case DestructiveAction.WITHDRAW_PLAY:
            people.set_consent(actor, need("child_id"), ConsentKind.PLAY, False, now=now)
        case DestructiveAction.REMOVE_MEMBER:
            groups.remove(actor, need("group_id"), need("player_id"), now=now)
        case DestructiveAction.DELETE_GROUP:
            groups.delete(actor, need("group_id"), now=now)
        case DestructiveAction.NEW_LOGIN_CODE:
            pupils.renew_code(actor, need("group_id"), need("player_id"), now=now)
        case DestructiveAction.END_ROUND:
            season, _ = season_selectors.find(actor, need("season_id"))
            seasons.end_round(actor, season.id, season.round, now=now)
        case DestructiveAction.CANCEL_SEASON:
            seasons.cancel(actor, need("season_id"), now=now)
        case DestructiveAction.REMOVE_FRIEND:
            people.remove_friend(actor, need("player_id"), target.child_id, now=now)
        case DestructiveAction.BLOCK_PLAYER:
            blocks.block(actor, need("player_id"), target.child_id, now=now)
            throttle.refund(blocks.BLOCKS, str(actor.player_id), now=now)  # A rollback does not undo the count.


def _preview(reader: Reader, action: Callable[[], object], language: str, now: datetime) -> list[Consequence]:
    reader_id = reader.player_id
    scope = replace(snapshots.household_of(reader_id), blocked=contact.blocked_by(reader_id), language=language)
    children = set(scope.household) - {reader_id}
    changes = rehearsal.rehearse(scope, action, now=now)

    # A guardian reads what happens to a child with the names that either of the two may see.
    through = [next((each for each in (*one.players, *one.others) if each in children), None) for one in changes]
    named = defaultdict[UUID | None, set[UUID]](set)
    for child_id, change in zip(through, changes, strict=True):
        named[child_id].update(change.players, change.others)
    visible = {
        child_id: contact.visible_profiles(Player.objects.filter(id__in=ids), reader, child_id)
        for child_id, ids in named.items()
    }
    with translation.override(language):
        return [_view(change, visible[child_id]) for child_id, change in zip(through, changes, strict=True)]


def _view(change: Change, visible: dict[UUID, PlayerView]) -> Consequence:
    someone = translation.gettext("Someone")
    return Consequence(
        effect=change.effect,
        text=effects.sentence(change, {key: each.display_name or someone for key, each in visible.items()}),
        players=tuple(visible[each] for each in change.players),
        others=tuple(visible[each] for each in change.others),
        group_name=change.group_name,
        device_count=change.device_count,
        consent=change.consent,
    )
