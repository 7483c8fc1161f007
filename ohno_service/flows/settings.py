"""Changing a player's settings, with their running clocks following."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.services import clocks, reviews
from ohno_service.base.unset import UNSET
from ohno_service.flows import rechecks
from players.selectors import families, profiles
from players.selectors.actors import Actor
from players.selectors.families import ChildView
from players.selectors.profiles import Me
from players.services import locks, vacations
from players.services import profiles as profile_services
from players.services.profiles import Changes


def update_me(actor: Actor, changes: Changes, *, now: datetime) -> Me:
    if actor.is_child:
        profile_services.check_childs_own(changes)
    return update(actor.player_id, changes, now=now)


def update_child(actor: Actor, child_id: str | UUID, changes: Changes, *, now: datetime) -> ChildView:
    update(families.own_child(actor, child_id).id, changes, now=now)
    return families.child(actor, child_id, now=now)


def update(player_id: UUID, changes: Changes, *, now: datetime) -> Me:
    """Call outside a transaction: each game gets its own, after the settings have been committed."""
    with transaction.atomic():
        before = locks.player(player_id)
        player = profile_services.update(player_id, changes, now=now)
        lobbies = rechecks.begin(player_id, now=now) if player.birth_year != before.birth_year else []
    reviews.run(lobbies, now=now)
    if (player.display_name, player.avatar) != (before.display_name, before.avatar):
        clocks.show_again(player_id, now=now)
    # Sent again with no change, these still bring level a game that the first request did not get to.
    if any(each is not UNSET for each in (changes.time_zone, changes.quiet_hours, changes.play_forced_moves)):
        clocks.follow_player(player_id, now=now)
    return profiles.private(player, now=now)


def set_vacation(player_id: UUID, until: datetime | None, *, now: datetime) -> Me:
    with rechecks.around(player_id, now=now):
        player = vacations.set_vacation(player_id, until, now=now)
    clocks.follow_player(player_id, now=now)
    return profiles.private(player, now=now)
