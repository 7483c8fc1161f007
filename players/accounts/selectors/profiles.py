"""Building a player's public profile, and the private one that only they and their guardians see."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from players.accounts.models import Avatar, Player
from players.families.models import Guardian
from players.names import generated, word_lists

VACATION_PER_YEAR = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class PlayerView:
    """A player, as anyone at their table sees them."""

    id: UUID
    """The player's id."""
    display_name: str
    """Their name. Show it as text, never as markup. A stranger may get a made-up one. Empty once deleted."""
    avatar: Avatar
    """Their picture."""


@dataclass(frozen=True, slots=True)
class QuietHours:
    """The hours of each day in which a player's clocks stand still and no alert is sent."""

    start: str
    """Local time, as HH:MM."""
    end: str
    """Local time, as HH:MM. At most 14 hours after the start."""


@dataclass(frozen=True, slots=True)
class Me(PlayerView):
    """A player with their private settings."""

    birth_year: int | None
    """Decides who goes first. Never shown to another player."""
    language: str
    """The language of alerts, as a tag such as `en` or `pt-br`."""
    time_zone: str
    """The IANA zone in which quiet hours are read."""
    quiet_hours: QuietHours | None
    """Null for none."""
    vacation_until: datetime | None
    """The end of the vacation that is under way, if one is."""
    vacation_seconds_left: int
    """What is left of this calendar year's allowance."""
    play_forced_moves: bool
    """Whether the service plays my move when only one is legal."""
    support_code: str
    """Quote this to the operator, who can find the player by it. It opens nothing."""
    made_up_name: str = ""
    """The name that I have for those who may not see the typed one. It stays in the language that I started with."""
    friends_may_watch: bool = False
    """Whether those who know me may watch my games, if everyone else at the table lets them too."""
    pupil_of: UUID | None = None
    """For a pupil: the group that this profile belongs to. A pupil plays only there, and against bots."""
    app_data: dict[str, Any] = field(default_factory=dict, hash=False)
    """A JSON object that only the studio's own server writes, such as what I have bought."""
    name_is_made_up: bool = False
    """Whether `display_name` is one of the suggested names. An account that a sign-in made starts with such a name."""
    family_data: tuple[dict[str, Any], ...] = field(default=(), hash=False)
    """What the studio's server has written for a whole family: mine, or for a child each guardian's, without saying
    whose. A guardian who reads about their child gets only their own."""


def public(player: Player) -> PlayerView:
    """Return a player's profile, with the name that they typed.

    To show one player to another, use `contact.visible_profile`, which hides the name where it must.
    """
    return PlayerView(id=player.id, display_name=player.display_name, avatar=Avatar(player.avatar))


def private(player: Player, *, guardians: Iterable[Player] = (), now: datetime) -> Me:
    """Return a player with their private settings. A child gets the `family_data` of the given guardians alone."""
    shared = [each.family_data for each in (guardians if player.is_child else [player]) if each.family_data]
    start, end = player.quiet_start, player.quiet_end
    return Me(
        id=player.id,
        display_name=player.display_name,
        avatar=Avatar(player.avatar),
        birth_year=player.birth_year,
        language=player.language,
        time_zone=player.time_zone,
        quiet_hours=QuietHours(f"{start:%H:%M}", f"{end:%H:%M}") if start and end else None,
        vacation_until=player.vacation_until if player.vacation_until and player.vacation_until > now else None,
        vacation_seconds_left=int(vacation_left(player, now).total_seconds()),
        play_forced_moves=player.play_forced_moves,
        support_code=player.support_code,
        made_up_name=generated.made_up(player.id, player.name_language),
        friends_may_watch=player.friends_may_watch,
        pupil_of=player.pupil_of,
        app_data=player.app_data or {},
        name_is_made_up=word_lists.holds(player.display_name),
        family_data=tuple(sorted(shared, key=json.dumps)),  # The guardians' order would say whose each is.
    )


def own(player: Player, *, now: datetime) -> Me:
    """Return a player as they see themselves."""
    adults = Guardian.objects.filter(child=player).values("adult") if player.is_child else None
    return private(player, guardians=() if adults is None else Player.objects.filter(id__in=adults), now=now)


def me(player_id: UUID, *, now: datetime) -> Me:
    return own(Player.objects.get(id=player_id), now=now)


def vacation_left(player: Player, now: datetime) -> timedelta:
    used = player.vacation_seconds_used if player.vacation_year == now.year else 0
    return VACATION_PER_YEAR - timedelta(seconds=used)
