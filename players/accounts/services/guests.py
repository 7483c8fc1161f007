"""Creating a new player, such as a guest who signs up with only a name."""

from datetime import datetime
from zlib import crc32

from django.contrib.auth.hashers import make_password
from django.db import transaction

from ohno_service.base import ids, text, throttle
from players import locales
from players.accounts.models import Account, Avatar, Player
from players.accounts.selectors import accounts
from players.accounts.services import devices, profiles, studio_events
from players.names import word_lists
from players.sign_in.models import Identity

SIGN_UPS = throttle.by_address("sign-ups", "sign_ups", 3600)
_SAME_NAME = throttle.Limit("sign-ups with this name", most=60, seconds=3600)


def create_guest(
    display_name: str,
    birth_year: int | None = None,
    *,
    address: str,
    now: datetime,
    language: str = "en",
    time_zone: str | None = None,
) -> devices.SignedIn:
    name = text.clean_name(display_name)
    profiles.check_birth_year(birth_year, now)
    language, zone = locales.read_language(language), None if time_zone is None else locales.read_zone(time_zone)
    throttle.spend(_SAME_NAME, ids.digest(f"{address} {name}"), now=now)
    throttle.spend(SIGN_UPS, address, now=now)
    with transaction.atomic():
        return devices.sign_in(new_player(name, birth_year, now=now, language=language, time_zone=zone), now=now)


def new_player(
    name: str,
    birth_year: int | None = None,
    *,
    now: datetime,
    language: str | None = None,
    time_zone: str | None = None,
    external_id: str | None = None,
) -> Player:
    """Create a player who is not a child, with an account of their own. Call it in a transaction.

    Without a language or a time zone they get English or UTC, until one of their devices names its own.
    """
    account = Account.objects.create(password=make_password(None), created_at=now)
    if external_id:
        Identity.objects.create(account=account, provider=accounts.STUDIO, subject=external_id, created_at=now)
    player = Player.objects.create(
        account=account,
        display_name=name,
        avatar=first_avatar(name),
        birth_year=birth_year,
        language=language or "en",
        language_is_default=language is None,
        name_language=word_lists.nearest(language or "en"),
        time_zone=time_zone or "UTC",
        time_zone_is_default=time_zone is None,
        created_at=now,
        last_seen_at=now,
    )
    studio_events.created(player, now=now)
    return player


def first_avatar(name: str) -> Avatar:
    """Pick an avatar from a hash of the name, so that the members of a family tend to start with different ones."""
    return list(Avatar)[crc32(name.encode()) % len(Avatar)]
