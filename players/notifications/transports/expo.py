"""Sending pushes through Expo, which answers with a ticket at once and has a receipt ready later."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings

from players.notifications.models import Outcome
from players.notifications.transports import http
from players.notifications.transports.parcel import TTL_SECONDS, NotSent, Parcel

MAX_RECEIPTS = 1000


def send(parcel: Parcel, now: datetime) -> str:
    """Send a push through Expo, and return the id of its receipt, or "" if Expo gave no usable id."""
    alert = parcel.alert
    message = {"to": parcel.to, "title": alert.title, "body": alert.body, "data": alert.data, "sound": "default"}
    options = {"ttl": TTL_SECONDS, "priority": "high", "collapseId": alert.collapse_key, "tag": alert.collapse_key}
    shown = {"badge": alert.badge, "categoryId": alert.category, "channelId": alert.category.lower()}
    tickets = _call("send", [{**message, **options, **shown, "mutableContent": True}], now)
    ticket = tickets[0] if isinstance(tickets, list) and tickets else None
    if error := _error_in(ticket):
        raise error
    receipt_id = http.dig(ticket, "id")
    return receipt_id if isinstance(receipt_id, str) and re.fullmatch(r"[!-~]{1,100}", receipt_id) else ""


def receipts(receipt_ids: Sequence[str], now: datetime) -> dict[str, NotSent | None]:
    """Fetch receipts, and return each one's error, or None for a push that was passed on.

    A receipt that is not ready is left out.
    """
    found = _call("getReceipts", {"ids": list(receipt_ids)}, now)
    return {key: _error_in(receipt) for key in receipt_ids if (receipt := http.dig(found, key))}


def _call(action: str, body: Any, now: datetime) -> Any:
    headers = {"Authorization": f"Bearer {settings.EXPO_ACCESS_TOKEN}"} if settings.EXPO_ACCESS_TOKEN else {}
    reply = http.post(f"{settings.EXPO_URL}/--/api/v2/push/{action}", json=body, headers=headers)
    if not reply.is_success:
        errors = http.field(reply, "errors")
        raise http.failure(reply, http.dig(errors[0], "code") if isinstance(errors, list) and errors else None, now=now)
    return http.field(reply, "data")


def _error_in(ticket: Any) -> NotSent | None:
    status, reason = http.dig(ticket, "status"), http.code(http.dig(ticket, "details", "error"))
    if status == "ok":
        return None
    if status != "error":
        return NotSent(Outcome.RETRY, "Unreadable reply")
    if reason == "DeviceNotRegistered":
        return NotSent(Outcome.DEAD_ADDRESS, reason)
    if reason == "MessageRateExceeded":
        return NotSent(Outcome.RETRY, reason, http.THROTTLED_WAIT)
    return NotSent(Outcome.REFUSED, reason)
