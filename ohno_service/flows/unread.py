"""Reading the inbox and the home screen, after marking as read the entries that have been dealt with.

That marking is done here, on reading, so that a move costs no extra write.
"""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from games.lists import home as list_home
from games.lists import selectors as list_selectors
from games.lists.selectors import Home
from games.selectors import conditions
from ohno_service.base import paging
from players.accounts.selectors.actors import Actor
from players.notifications import inbox
from players.notifications.inbox import NotificationView, Unread
from players.notifications.models import Notification


def mark_dealt_with(player_id: UUID, *, now: datetime) -> None:
    """Mark as read the entries that have been dealt with, among a player's newest thousand unread ones."""
    if done := conditions.dealt_with_ids(player_id):
        inbox.set_read(player_id, done, now=now)


def rows(actor: Actor, *, now: datetime) -> QuerySet[Notification]:
    mark_dealt_with(actor.player_id, now=now)
    return inbox.rows(actor)


def page(actor: Actor, cursor: str | None, limit: int | None, *, now: datetime) -> paging.Page[NotificationView]:
    mark_dealt_with(actor.player_id, now=now)
    return inbox.page(actor, cursor, limit)


def mark_read(actor: Actor, notification_ids: list[str] | None, *, now: datetime) -> Unread:
    mark_dealt_with(actor.player_id, now=now)
    return inbox.mark_read(actor, notification_ids, now=now)


def home(actor: Actor, known_etag: str | None, *, now: datetime) -> Home | None:
    glance = list_home.glance(actor.player_id)
    if glance.has_dealt_with:
        mark_dealt_with(actor.player_id, now=now)
        glance = list_home.glance(actor.player_id)
    return list_selectors.home_from(glance, actor, known_etag, now=now)
