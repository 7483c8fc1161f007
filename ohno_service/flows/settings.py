"""Changing a player's settings and vacation, and updating their games to match."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.db import transaction

from ohno_service.base.errors import Forbidden
from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from ohno_service.base.reasons import Reason
from ohno_service.base.unset import UNSET
from ohno_service.flows import people, rechecks
from ohno_service.updates import change_records
from players import contact, locales
from players.accounts.models import Platform, Player
from players.accounts.selectors import profiles
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import Me
from players.accounts.services import devices, locks, vacations
from players.accounts.services import profiles as profile_services
from players.accounts.services.profiles import Changes
from players.families import news
from players.families import selectors as family_selectors
from players.families.models import ConsentKind
from players.families.selectors import ChildView
from players.notifications.kinds import ChildChange

# Each fact is recorded when the value that its function reads from the player changes.
_PARTS: dict[Fact, Callable[[Player, datetime], object]] = {
    Fact.CLOCK_SETTINGS_CHANGED: lambda player, now: (player.pauses, player.play_forced_moves),
    Fact.WATCHING_SWITCHED: lambda player, now: (player.friends_may_watch,),
    Fact.PROFILE_CHANGED: lambda player, now: (
        player.display_name,
        player.named_by_id,
        player.avatar,
        contact.is_minor(player, now=now),
    ),
    Fact.READER_CHANGED: lambda player, now: (player.language, contact.is_minor(player, now=now)),
}
# What a child's other guardians are told when one of these columns changes.
_TOLD = {
    ChildChange.PROFILE: ("display_name", "avatar"),
    ChildChange.BIRTH_YEAR: ("birth_year",),
    ChildChange.QUIET_HOURS: ("quiet_start", "quiet_end", "time_zone"),
    ChildChange.SETTINGS: ("language", "play_forced_moves"),
}


def update_me(actor: Actor, changes: Changes, *, now: datetime) -> Me:
    if actor.is_child:
        profile_services.check_childs_own(changes)
        if changes.display_name is not UNSET and Player.objects.get(id=actor.player_id).pupil_of:
            raise Forbidden("Only an organiser renames a pupil.", reason=Reason.NOT_FOR_PUPILS, field="display_name")
    return update(actor.player_id, changes, now=now)


def update_child(actor: Actor, child_id: str | UUID, changes: Changes, *, now: datetime) -> ChildView:
    update(
        family_selectors.own_child(actor, child_id).id,
        replace(changes, friends_may_watch=UNSET),
        by=actor.player_id,
        now=now,
    )
    if changes.friends_may_watch is not UNSET:
        people.set_consent(actor, str(child_id), ConsentKind.WATCHERS, changes.friends_may_watch, now=now)
    return family_selectors.child(actor, child_id, now=now)


def update(player_id: UUID, changes: Changes, *, by: UUID | None = None, now: datetime) -> Me:
    """Save a player's settings, and bring their games in line once that has been committed.

    `by` is the guardian or organiser who changes a child's.
    """
    with transaction.atomic():
        before = locks.player(player_id)
        player = profile_services.update(player_id, changes, by=by, now=now)
        as_before = (player.birth_year, player.friends_may_watch) == (before.birth_year, before.friends_may_watch)
        if not as_before:
            rechecks.apply(player_id, now=now)
        for fact, part in _PARTS.items():
            if part(player, now) != part(before, now):
                followups.note(fact, player_id, now=now)
        for change, names in _TOLD.items():
            if by and any(getattr(player, name) != getattr(before, name) for name in names):
                news.changed(player_id, by, change, now=now)
        if profiles.private(player, now=now) != profiles.private(before, now=now):
            change_records.write_for_each(change_records.Kind.ME, Player.objects.filter(id=player_id), "id", now=now)
    return profiles.own(player, now=now)


def describe_device(
    actor: Actor,
    name: str,
    platform: Platform | None,
    installation_id: str | None,
    *,
    language: str | None,
    time_zone: str | None,
    now: datetime,
) -> None:
    """Save what an app says of its device. Its language and time zone go to a player who has none of their own."""
    language = locales.read_language(language) if language else None
    time_zone = locales.read_zone(time_zone) if time_zone else None
    with transaction.atomic():
        player = locks.player(actor.player_id)
        devices.describe(actor, name, platform, installation_id)
        changes = Changes(
            language=language if language and player.language_is_default else UNSET,
            # Another zone would move quiet hours that the player has set.
            time_zone=time_zone if time_zone and player.time_zone_is_default and not player.quiet_start else UNSET,
        )
        if changes != Changes():
            update(player.id, changes, now=now)


def set_vacation(player_id: UUID, until: datetime | None, *, now: datetime) -> Me:
    with rechecks.around(player_id, now=now):
        player = vacations.set_vacation(player_id, until, now=now)
        followups.note(Fact.CLOCK_SETTINGS_CHANGED, player_id, now=now)
    return profiles.own(player, now=now)
