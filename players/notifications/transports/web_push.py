"""Web Push (RFC 8030), encrypted for the browser that subscribed (RFC 8291)."""

import json
from datetime import datetime

from players.notifications.delivery import tokens, vapid
from players.notifications.models import Outcome
from players.notifications.transports import http
from players.notifications.transports.parcel import TTL_SECONDS, NotSent, Parcel


def send(parcel: Parcel, now: datetime) -> None:
    # Checked again, because the operator may have shortened the list since the address was registered.
    if not (origin := tokens.known_origin(parcel.to)):
        raise NotSent(Outcome.REFUSED, "Host not in OHNO_WEB_PUSH_HOSTS")
    headers = {
        "Authorization": vapid.authorization(origin, now=now, key=parcel.vapid_key),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(TTL_SECONDS),
        "Topic": parcel.alert.collapse_key,
        "Urgency": "high",  # Or a sleeping Android phone gets it minutes late.
    }
    reply = http.post(parcel.to, content=_encrypt(parcel), headers=headers)
    if reply.status_code in (404, 410):
        raise NotSent(Outcome.DEAD_ADDRESS, http.describe(reply))
    if not reply.is_success:
        raise http.failure(reply, throttled=reply.status_code == 406, now=now)  # As Edge's service throttles.


def _encrypt(parcel: Parcel) -> bytes:
    """Return the encrypted payload. Apart from the title, its keys are the options of `showNotification`."""
    from pywebpush import WebPusher  # It brings two HTTP libraries, which would slow the start of every process.

    alert = parcel.alert
    shown = {"title": alert.title, "body": alert.body, "lang": alert.language, "data": alert.data}
    payload = json.dumps({**shown, "tag": alert.collapse_key, "renotify": True, "silent": False}).encode()
    pusher = WebPusher({"endpoint": parcel.to, "keys": {"p256dh": parcel.p256dh, "auth": parcel.auth}})
    return bytes(pusher.encode(payload, "aes128gcm")["body"])
