"""Marking read the entries that have been dealt with, just before the inbox is looked at: no move pays for it."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from games.selectors import alerts, lists
from games.selectors.lists import Home
from ohno_service.base import paging
from players.notifications import inbox
from players.notifications.inbox import NotificationView, Unread
from players.notifications.models import Notification
from players.selectors.actors import Actor

_AT_ONCE = 1000


def tidy(player_id: UUID, *, now: datetime) -> None:
    """Looks at the newest thousand that are unread."""
    unread = inbox.unread(player_id).order_by("-created_at")
    if done := alerts.dealt_with(list(unread[:_AT_ONCE]), now=now):
        inbox.set_read(player_id, done, now=now)


def rows(actor: Actor, *, now: datetime) -> QuerySet[Notification]:
    tidy(actor.player_id, now=now)
    return inbox.rows(actor)


def page(actor: Actor, cursor: str | None, limit: int | None, *, now: datetime) -> paging.Page[NotificationView]:
    tidy(actor.player_id, now=now)
    return inbox.page(actor, cursor, limit)


def mark_read(actor: Actor, notification_ids: list[str] | None, *, now: datetime) -> Unread:
    tidy(actor.player_id, now=now)
    return inbox.mark_read(actor, notification_ids)


def home(actor: Actor, known_etag: str | None, *, now: datetime) -> Home | None:
    tidy(actor.player_id, now=now)
    return lists.home(actor, known_etag, now=now)
