"""Families of guests, some with push addresses and quiet hours."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random
from uuid import uuid4

from ohno_service.flows import settings
from players.accounts.selectors import actors
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import QuietHours
from players.accounts.services import devices, guests
from players.accounts.services.profiles import Changes
from players.notifications.channels import Channel
from players.notifications.delivery import addresses, readiness

NAMES = (
    *("Mum", "Dad", "Grandma", "Grandpa", "Oma", "Abuelo", "Auntie Jo", "Nana", "Papi", "Ada", "Ben", "Chloé"),
    *("Dev", "Emil", "Fatima", "Hana", "Ivy", "Jonas", "Kofi", "Lucía", "Mei", "Noor", "Otis", "Zoë 🦊"),
)
ZONES = ("Europe/London", "Europe/Berlin", "America/New_York", "America/Mexico_City", "Asia/Kolkata")
VERSIONS = ("1.2.0", "1.3.0", "1.3.0", "1.3.1", "1.3.1", "1.3.1", "1.4.0")


@dataclass(frozen=True, slots=True)
class Family:
    members: list[Actor]
    pace: timedelta
    forgetfulness: float


def found(random: Random, *, now: datetime) -> Family:
    zone = random.choice(ZONES)
    members = [new_member(name, zone, random, now) for name in random.sample(NAMES, random.randint(2, 5))]
    return Family(members, timedelta(minutes=random.choice((15, 45, 90, 180))), random.choice((0, 0.01, 0.04)))


def visit(member: Actor, *, now: datetime) -> None:
    devices.note_use(member, "", now=now)


def new_member(name: str, zone: str, random: Random, now: datetime) -> Actor:
    address = f"demo {uuid4()}"  # So that no real address's allowance is spent.
    actor = actors.by_token(guests.create_guest(name, address=address, now=now).token, address)
    devices.note_use(actor, version := random.choice(VERSIONS), now=now)
    night = QuietHours("21:00", "07:00") if random.random() < 0.3 else None
    settings.update(actor.player_id, Changes(time_zone=zone, quiet_hours=night), now=now)
    # Only on a channel that this server cannot send on, so that no made-up token ever reaches a real service.
    idle = [channel for channel in (Channel.FCM, Channel.APNS) if not readiness.configured(channel)]
    if idle and random.random() < 0.8:
        addresses.register(actor, random.choice(idle), uuid4().hex * 2, now=now)
    return replace(actor, app_version=version)
