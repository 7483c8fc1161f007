"""The doctor's checks for an operator's slips: a full disk, the wrong database, a restore, and unsafe settings."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings

from ohno_service.base import disk, identity
from ohno_service.base.models import Heartbeat, ServiceState
from ohno_service.config import environment
from ohno_service.management.findings import Finding, Verdict
from players.accounts.models import Player

_LOW_BYTES = 200 * 2**20
_LATELY = timedelta(days=7)
_JUST_NOW = timedelta(hours=1)


def of_the_disk() -> Iterator[Finding]:
    if disk.is_full():
        yield Finding(Verdict.FIX, "Disk", disk.FULL)
    elif (free := disk.free_bytes()) is not None and free < _LOW_BYTES:
        yield Finding(Verdict.NOTE, "Disk", f"Only {free // 2**20} MB are free in OHNO_DATA_DIR.")


def of_the_database(*, now: datetime) -> Iterator[Finding]:
    state, beats = ServiceState.objects.first() or ServiceState(), dict(Heartbeat.objects.values_list("name", "at"))
    unknown = identity.UNKNOWN_TOKEN in beats and now - beats[identity.UNKNOWN_TOKEN] < _JUST_NOW
    where = "Check DATABASE_URL and OHNO_DATA_DIR."
    if state.restored_at and now - state.restored_at < _LATELY:
        since = f"{state.restored_from:%Y-%m-%d %H:%M} UTC" if state.restored_from else "the backup"
        text = (
            f"It was restored or moved on {state.restored_at:%Y-%m-%d}. A restore undoes all that came after {since}."
        )
        yield Finding(Verdict.NOTE, "Restore", text + " Some apps hold sign-ins that are newer than that." * unknown)
    elif unknown and state.created_at and now - state.created_at < _LATELY:
        text = f"This may be the wrong database: it was made on {state.created_at:%Y-%m-%d}, and apps send tokens that"
        yield Finding(Verdict.FIX, "Tokens", f"{text} it has never held. {where} The apps keep their tokens meanwhile.")
    elif unknown:
        text = f"In the last hour, an app sent a token that this database does not know. If many do: {where}"
        yield Finding(Verdict.NOTE, "Tokens", text)
    elif not Player.objects.exists():
        yield Finding(Verdict.NOTE, "Players", f"There are none yet. If there should be: {where}")
    if replaced := sorted(environment.data_dir().glob("replaced-*")):
        text = f"What a restore replaced still holds players' data. Delete it when you are sure: {replaced[0]}"
        yield Finding(Verdict.NOTE, "Restore", text)


def of_a_public_service() -> Iterator[Finding]:
    if not settings.HTTPS:
        return
    if settings.SANDBOX:
        yield Finding(Verdict.FIX, "Settings", "OHNO_SANDBOX is on, so anyone can sign in as anyone. Turn it off.")
    if not settings.RATE_LIMITS:
        yield Finding(Verdict.FIX, "Settings", "OHNO_RATE_LIMITS is off, so codes can be guessed. Turn it on.")
    if not settings.REQUIRE_SECOND_FACTOR:
        text = "OHNO_REQUIRE_SECOND_FACTOR is off, so one password opens the dashboard. Turn it on."
        yield Finding(Verdict.FIX, "Settings", text)
