"""Apple's push service, over HTTP/2 with a provider token."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any

import jwt
from django.conf import settings

from players.notifications.delivery.render import Alert
from players.notifications.models import Outcome
from players.notifications.transports import http
from players.notifications.transports.credentials import Credential
from players.notifications.transports.parcel import TIME_TO_LIVE, NotSent, Parcel

# Apple refuses a token that is renewed within 20 minutes, or is older than 60.
RENEW_AFTER = timedelta(minutes=40)
SERVER_ERROR_WAIT = timedelta(minutes=15)


def send(parcel: Parcel, now: datetime) -> None:
    alert = parcel.alert
    base = settings.APNS_DEVELOPMENT_URL if parcel.development else settings.APNS_URL
    aps = {"alert": {"title": alert.title, "body": alert.body}, **options(alert)}
    payload = {"aps": aps, **alert.data}
    reply = http.post(f"{base}/3/device/{parcel.to}", http2=True, json=payload, headers=_headers(parcel, now))
    if reply.is_success:
        return
    reason = http.field(reply, "reason")
    detail = http.describe(reply, reason)
    # BadDeviceToken is also the answer to a good token at the wrong environment, so only 410 removes one.
    if reply.status_code == 410:
        raise NotSent(Outcome.DEAD_ADDRESS, detail)
    if reason == "ExpiredProviderToken":
        _token_for(parcel).forget()
    if reason in ("ExpiredProviderToken", "IdleTimeout"):
        raise NotSent(Outcome.RETRY, detail)
    if reply.is_server_error:
        raise NotSent(Outcome.RETRY, detail, SERVER_ERROR_WAIT)
    raise http.failure(reply, reason, now=now)


def options(alert: Alert) -> dict[str, Any]:
    """Return an alert's APNs options. `mutable-content` lets an app reword it on the device, where it may use names."""
    shown = {"sound": "default", "badge": alert.badge, "category": alert.category, "thread-id": alert.collapse_key}
    return {**shown, "mutable-content": 1}


def _token_for(parcel: Parcel) -> Credential:
    return development_token if parcel.development and settings.APNS_DEVELOPMENT_KEY else provider_token


def _headers(parcel: Parcel, now: datetime) -> dict[str, str]:
    return {
        "authorization": f"bearer {_token_for(parcel).get(now)}",
        "apns-id": str(parcel.delivery_id),
        "apns-topic": settings.APNS_KEY["topic"],
        "apns-push-type": "alert",
        "apns-priority": "10",
        "apns-collapse-id": parcel.alert.collapse_key,
        "apns-expiration": str(int((now + TIME_TO_LIVE).timestamp())),
    }


def _sign_provider_token(setting: str, now: datetime) -> tuple[str, datetime]:
    key = getattr(settings, setting)
    token = jwt.encode({"iss": key["team_id"], "iat": now}, key["private_key"], "ES256", {"kid": key["key_id"]})
    return token, now + RENEW_AFTER


provider_token = Credential(partial(_sign_provider_token, "APNS_KEY"))
development_token = Credential(partial(_sign_provider_token, "APNS_DEVELOPMENT_KEY"))
