"""Changing a player's settings, with their running clocks following."""

from contextlib import nullcontext
from datetime import datetime
from uuid import UUID

from games.services import clocks
from ohno_service.base.unset import UNSET
from ohno_service.flows import rechecks
from players.selectors import families, profiles
from players.selectors.actors import Actor
from players.selectors.families import ChildView
from players.selectors.profiles import Me
from players.services import profiles as profile_services
from players.services import vacations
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
    with nullcontext() if changes.birth_year is UNSET else rechecks.around(player_id, now=now):
        player = profile_services.update(player_id, changes, now=now)
    renamed = changes.display_name is not UNSET or changes.avatar is not UNSET
    clocks.follow_player(player_id, renamed=renamed, now=now)
    return profiles.private(player, now=now)


def set_vacation(player_id: UUID, until: datetime | None, *, now: datetime) -> Me:
    with rechecks.around(player_id, now=now):
        player = vacations.set_vacation(player_id, until, now=now)
    clocks.follow_player(player_id, now=now)
    return profiles.private(player, now=now)
