"""Reading the devices on which a family is signed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from ohno_service.base import paging
from ohno_service.base.db import rows as db_rows
from players import contact
from players.accounts.models import Device, Platform, Player
from players.accounts.selectors import accounts
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.families import guardians
from players.families.models import Guardian
from players.social.models import Acquaintance


@dataclass(frozen=True, slots=True)
class DeviceView:
    """One sign-in of one player."""

    id: UUID
    """The device's id."""
    player_id: UUID
    """Who is signed in: I, a child of mine, or a visitor."""
    current: bool
    """Whether this request came from it."""
    app_version: str
    """Its last `X-App-Version` header. Empty if it has sent none."""
    pushes_allowed: bool
    """Whether it may get pushes. A child's device needs the parent's approval."""
    created_at: datetime
    """When it signed in."""
    last_seen_at: datetime
    """When it was last used, to the hour."""
    name: str | None = None
    """What the app calls it. Show it as text. Null for a child on a grown-up's device, whose own sign-in has it."""
    platform: Platform | None = None
    """As the app gave it."""
    installation: str | None = None
    """The same for all the sign-ins on one device. Null if the app has sent no `installation_id`."""
    visitor: PlayerView | None = None
    """Set for a guest who was made on this device and has played with my family. Signing it out whole ends this too."""


def of_family(actor: Actor) -> QuerySet[Device]:
    """Return the sign-ins that an adult may see and end: their own, their children's, and their visitors'.

    A child's sign-in is left out if its device belongs to another guardian's household. A visitor is a guest who was
    made on a device after the family signed in there, and who has sat down with one of them. A guest who was there
    first is no visitor, because the device is likely to be theirs.
    """
    contact.require_adult(actor)
    children = list(guardians.children_of(actor.player_id).values_list("id", flat=True))
    family = [actor.player_id, *children]
    beside = Device.objects.filter(installation=OuterRef("installation"))
    adults = Guardian.objects.filter(child__in=children).values("adult")
    households = Q(player__in=adults) | Q(player__in=Guardian.objects.filter(adult__in=adults).values("child"))
    theirs = Exists(beside.filter(households).exclude(player__in=family))
    ours = Device.objects.filter(~theirs | Exists(beside.filter(player=actor.player_id)), player__in=family)

    met = accounts.guests().filter(id__in=Acquaintance.objects.filter(player__in=family).values("other"))
    made_here = ours.filter(installation=OuterRef("installation"), created_at__lte=OuterRef("player__created_at"))
    visitors = Device.objects.filter(Exists(made_here), player__in=met)
    return Device.objects.filter(id__in=[row[0] for row in ours.values_list("id").union(visitors.values_list("id"))])


def page(
    actor: Actor, cursor: str | None, limit: int | None, *, child_id: UUID | None = None, now: datetime
) -> paging.Page[DeviceView]:
    """Return a page of the family's sign-ins, or of one child's, newest first."""
    approved = Exists(contact.standing().filter(child=OuterRef("player"), device_id=OuterRef("id")))
    minor = Exists(contact.minors(now=now).filter(id=OuterRef("player")))
    rows = of_family(actor).annotate(current=Q(id=actor.device_id), pushes_allowed=approved | ~minor)
    found = paging.newest_first(rows.filter(player=child_id) if child_id else rows, cursor, limit)
    visitors = {} if child_id else _visitors(actor, found.items)
    return found.map(lambda row: _view(row, visitors.get(row.player_id)))


def _visitors(actor: Actor, rows: Sequence[Device]) -> dict[UUID, PlayerView]:
    """Return the visitors among these sign-ins by id, with the names that the adult or a child of theirs sees."""
    guests = list(Player.objects.filter(id__in={row.player_id for row in rows} - {actor.player_id}, is_child=False))
    hosts = Acquaintance.objects.filter(player__in=guardians.children_of(actor.player_id), other__in=guests)
    host_of = dict(hosts.values_list("other", "player")) if guests else {}
    visible: dict[UUID, PlayerView] = {}
    for child_id in {host_of.get(each.id) for each in guests}:
        visible |= contact.visible_profiles(
            (each for each in guests if host_of.get(each.id) == child_id), actor, child_id
        )
    return visible


def _view(row: Device, visitor: PlayerView | None) -> DeviceView:
    platform = Platform(row.platform) if row.platform else None
    # A visitor's app could put any words in these two.
    typed = {"name": None, "app_version": ""} if visitor else {}
    return db_rows.view(DeviceView, row, platform=platform, visitor=visitor, **typed)
