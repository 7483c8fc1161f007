"""What an operator should know about the server keys and their webhooks, as plain sentences."""

from datetime import datetime, timedelta

from django.db.models import Max

from ohno_service.studio import events
from ohno_service.studio.models import Event, ServerKey, Webhook
from ohno_service.studio.services import keys, webhooks

LATELY = timedelta(days=7)


def findings(now: datetime) -> list[str]:
    """Return sentences on a missing key, on keys that were revoked lately, and on webhooks that get nothing."""
    return [*_missing_key(now), *_revoked_keys(now), *_ended_webhooks(), *map(of_turned_off, webhooks.turned_off())]


def of_turned_off(row: Webhook) -> str:
    return (
        f"The webhook at {webhooks.host(row)} is off, because {webhooks.why_off(row)}. Fix its receiver, and turn it "
        "on again on the dashboard's Studio page. What it misses stays in the feed for 30 days."
    )


def _missing_key(now: datetime) -> list[str]:
    stopped = ServerKey.objects.aggregate(last=Max("stopped_at"))["last"]
    if keys.live().exists() or stopped is None or stopped + events.KEPT <= now or not Event.objects.exists():
        return []
    return [
        f"No server key is live, and the feed holds {_count(Event.objects.count(), 'event')}. It is kept until "
        f"{stopped + events.KEPT:%Y-%m-%d}. Make a key with `ohno server_key NAME`."
    ]


def _revoked_keys(now: datetime) -> list[str]:
    return [
        f"The server key {key.label} was revoked on {key.revoked_at:%Y-%m-%d}, which ended "
        f"{_count(key.ended['tokens'], 'token')} and {_count(key.ended['webhooks'], 'webhook')}. "
        "Its players sign in again through another key."
        for key in ServerKey.objects.filter(revoked_at__gt=now - LATELY).order_by("revoked_at")
    ]


def _ended_webhooks() -> list[str]:
    return [
        f"The webhook at {webhooks.host(row)} ended with a revoked server key, and has no replacement. Add it again "
        "with a live key, and it is sent what it missed. If it is not yours, remove it on the dashboard's Studio page."
        for row in webhooks.awaiting_replacement()
    ]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
