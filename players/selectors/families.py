"""A parent's children, and what the parent has agreed to."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from ohno_service.base import ids, kinds, paging
from ohno_service.base.errors import NotFound
from players.models import Consent, ConsentKind, Player
from players.selectors import contact, profiles
from players.selectors.actors import Actor
from players.selectors.profiles import Me


@dataclass(frozen=True, slots=True)
class ChildView:
    """A child, as their parent sees them."""

    player: Me
    """Their profile and settings."""
    may_play: bool
    """Whether they can be signed in at all."""
    may_meet_strangers: bool
    """Whether they can be matched with people who have no invite code."""
    may_be_listed: bool
    """Whether they can appear in public lists."""
    mail_reminders: bool
    """Whether their reminders are mailed to me."""


@dataclass(frozen=True, slots=True)
class ConsentView:
    """One thing that a parent agreed to."""

    kind: ConsentKind
    """What was agreed to."""
    device_id: UUID | None
    """For PUSHES: the device."""
    given_at: datetime
    """When it was given."""
    withdrawn_at: datetime | None
    """When it was withdrawn. Null while it stands."""


def own_child(actor: Actor, child_id: str | UUID) -> Player:
    """Return one of the actor's children. Another family's child raises NotFound, just as an unknown id does."""
    contact.require_adult(actor)
    found = Player.objects.filter(id=ids.parse(child_id, "child"), account_id=actor.account_id, is_child=True).first()
    if found is None:
        raise NotFound("There is no such child.")
    return found


def children(actor: Actor, *, now: datetime) -> list[ChildView]:
    contact.require_adult(actor)
    rows = Player.objects.filter(account_id=actor.account_id, is_child=True).order_by("created_at", "id")
    return _views(list(rows), now)


def child(actor: Actor, child_id: str | UUID, *, now: datetime) -> ChildView:
    return _views([own_child(actor, child_id)], now)[0]


def consents(actor: Actor, child_id: str | UUID, cursor: str | None, limit: int | None) -> paging.Page[ConsentView]:
    rows = Consent.objects.filter(child=own_child(actor, child_id), kind__in=kinds.known(ConsentKind))
    return paging.newest_first(rows, cursor, limit, "given_at").map(
        lambda row: ConsentView(ConsentKind(row.kind), row.device_id, row.given_at, row.withdrawn_at)
    )


def _views(rows: list[Player], now: datetime) -> list[ChildView]:
    agreed = set(contact.standing().filter(child__in=rows).values_list("child_id", "kind"))
    return [
        ChildView(
            player=profiles.private(row, now=now),
            may_play=(row.id, ConsentKind.PLAY) in agreed,
            may_meet_strangers=(row.id, ConsentKind.STRANGERS) in agreed,
            may_be_listed=(row.id, ConsentKind.PUBLIC_LISTS) in agreed,
            mail_reminders=(row.id, ConsentKind.MAIL) in agreed,
        )
        for row in rows
    ]
