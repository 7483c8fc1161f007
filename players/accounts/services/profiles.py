"""Changing a player's own settings."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time
from uuid import UUID

from django.db import transaction

from ohno_service.base import ids, pauses, text
from ohno_service.base.errors import Forbidden, InvalidInput
from ohno_service.base.reasons import Reason
from ohno_service.base.unset import UNSET, Unset
from players import contact, locales
from players.accounts.models import Avatar, Player
from players.accounts.selectors import accounts
from players.accounts.selectors.profiles import QuietHours
from players.accounts.services import locks
from players.names import word_lists

EARLIEST_BIRTH_YEAR = 1900


@dataclass(frozen=True, slots=True)
class Changes:
    """The changes to make to a player's settings. A field that is UNSET stays as it is."""

    display_name: str | Unset = UNSET
    avatar: Avatar | Unset = UNSET
    birth_year: int | Unset | None = UNSET
    language: str | Unset = UNSET
    time_zone: str | Unset = UNSET
    quiet_hours: QuietHours | Unset | None = UNSET
    play_forced_moves: bool | Unset = UNSET
    friends_may_watch: bool | Unset = UNSET


@transaction.atomic
def update(player_id: UUID, changes: Changes, *, by: UUID | None, now: datetime) -> Player:
    """Lock a player, check and save changes to their settings, and return them.

    `by` is the guardian or organiser who changes a child's. It does not update their running clocks, so entrances
    should call `ohno_service.flows.settings`, which does both.
    """
    player = locks.player(player_id)
    if changes.display_name is not UNSET:
        player.display_name, player.named_by_id = text.clean_name(changes.display_name), by
    if changes.avatar is not UNSET:
        player.avatar = changes.avatar
    if changes.birth_year is not UNSET:
        if player.birth_year and accounts.unproven().filter(id=player.id).exists():
            player.latest_birth_year = max(player.birth_year, player.latest_birth_year or 0)
        player.birth_year = check_birth_year(changes.birth_year, now)
    if changes.language is not UNSET:
        player.language, player.language_is_default = locales.read_language(changes.language), False
    if changes.time_zone is not UNSET:
        player.time_zone, player.time_zone_is_default = locales.read_zone(changes.time_zone), False
    if changes.quiet_hours is not UNSET:
        player.quiet_start, player.quiet_end = _read_quiet_hours(changes.quiet_hours)
    if changes.play_forced_moves is not UNSET:
        player.play_forced_moves = changes.play_forced_moves
    if changes.friends_may_watch is True and contact.is_minor(player, now=now):
        raise Forbidden(
            "A minor is watched only with a guardian's consent.",
            reason=Reason.NEEDS_A_PARENT,
            field="friends_may_watch",
        )
    if changes.friends_may_watch is not UNSET and not player.is_child:
        player.friends_may_watch = changes.friends_may_watch
    player.save()
    return player


def check_childs_own(changes: Changes) -> None:
    """Raise Forbidden if a child may not make these changes to their own profile.

    A child may not change the time zone, because that would move their quiet hours. They may not type a name, because
    it could tell others who or where they are.
    """
    for name in ("birth_year", "quiet_hours", "time_zone", "friends_may_watch"):
        if getattr(changes, name) is not UNSET:
            raise Forbidden(f"Only a parent may change {name}.", reason=Reason.PARENT_ONLY, field=name)
    if changes.display_name is not UNSET and not word_lists.holds(text.clean_name(changes.display_name)):
        raise Forbidden(
            "Only a parent may type a name. Pick one of the suggested names.",
            reason=Reason.PICK_A_NAME,
            field="display_name",
        )


def check_birth_year(year: int | None, now: datetime) -> int | None:
    """Return a birth year, or refuse one that is out of range. 0 means None, for apps that cannot send null."""
    if year and not EARLIEST_BIRTH_YEAR <= year <= now.year:
        raise InvalidInput(
            f"birth_year must be from {EARLIEST_BIRTH_YEAR} to {now.year}.",
            reason=Reason.BIRTH_YEAR_WRONG,
            field="birth_year",
            params={"first": EARLIEST_BIRTH_YEAR, "last": now.year},
        )
    return year or None


def _read_quiet_hours(hours: QuietHours | None) -> tuple[time | None, time | None]:
    if hours is None or hours.start == hours.end == "":
        return None, None
    start, end = _read_time(hours.start), _read_time(hours.end)
    if start == end:
        raise InvalidInput(
            "quiet_hours must not start and end at the same time. Send null for none.",
            reason=Reason.QUIET_HOURS_WRONG,
            field="quiet_hours",
        )
    if (datetime.combine(date.min, end) - datetime.combine(date.min, start)) % pauses.DAY > pauses.MAX_QUIET:
        raise InvalidInput(
            "quiet_hours may last at most 14 hours.", reason=Reason.QUIET_HOURS_WRONG, field="quiet_hours"
        )
    return start, end


def _read_time(typed: str) -> time:
    if found := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(:00(\.0+)?)?", ids.ascii_digits(typed).strip()):
        return time(int(found[1]), int(found[2]))
    raise InvalidInput(
        "quiet_hours takes times of day as HH:MM, such as '21:00'.",
        reason=Reason.QUIET_HOURS_WRONG,
        field="quiet_hours",
    )
