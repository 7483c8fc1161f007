"""REST: my inbox."""

from ohno_service.api.rest.inputs import CURSOR, LIMIT, Body
from ohno_service.api.rest.routing import Items, Request, Router, items
from ohno_service.flows import unread
from players.notifications.inbox import NotificationView, Unread

router = Router(tags=["Inbox"])


class Read(Body):
    """Which notifications I have read."""

    ids: list[str] | None = None
    """Up to 200. Left out, all of them."""


@router.get("/notifications")
def list_notifications(
    request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[NotificationView]:
    """My inbox, newest first."""
    return items(unread.page(request.auth, cursor, limit, now=request.now))


@router.post("/notifications/read")
def mark_notifications_read(request: Request, body: Read | None = None) -> Unread:
    """Mark notifications read."""
    return unread.mark_read(request.auth, body.ids if body else None, now=request.now)
