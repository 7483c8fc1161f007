"""Firebase Cloud Messaging, through its HTTP v1 API."""

from datetime import datetime, timedelta
from typing import Any

import httpx
import jwt
from django.conf import settings

from players.notifications.models import Outcome
from players.notifications.transports import apns, http
from players.notifications.transports.credentials import Credential
from players.notifications.transports.parcel import TIME_TO_LIVE, TTL_SECONDS, NotSent, Parcel

SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer"
TOKEN_LIFE = timedelta(hours=1)


def send(parcel: Parcel, now: datetime) -> None:
    url = f"{settings.FCM_URL}/v1/projects/{settings.FCM_ACCOUNT_KEY['project_id']}/messages:send"
    headers = {"Authorization": f"Bearer {access_token.get(now)}"}
    reply = http.post(url, json={"message": _message(parcel, now)}, headers=headers)
    if reply.is_success:
        return
    reason = _reason(reply)
    # A bare 404 is a wrong project or URL, and a 400 may be our own payload: neither means that the token is dead.
    if reply.status_code == 404 and reason == "UNREGISTERED":
        raise NotSent(Outcome.DEAD_ADDRESS, http.describe(reply, reason))
    if reply.status_code == 401:
        access_token.forget()
    raise http.failure(reply, reason, now=now)


def _message(parcel: Parcel, now: datetime) -> dict[str, Any]:
    alert, key = parcel.alert, parcel.alert.collapse_key
    expires = str(int((now + TIME_TO_LIVE).timestamp()))
    # It has no `notification_count`: launchers add those up, and each alert stands for one game.
    android = {"tag": key, "channel_id": alert.category.lower(), "sound": "default"}
    return {
        "token": parcel.to,
        "notification": {"title": alert.title, "body": alert.body},
        "data": alert.data,
        # It is the tag that replaces an alert already shown: notification messages ignore collapse_key.
        "android": {"ttl": f"{TTL_SECONDS}s", "priority": "HIGH", "notification": android},
        "apns": {
            "headers": {"apns-collapse-id": key, "apns-expiration": expires, "apns-priority": "10"},
            "payload": {"aps": apns.options(alert)},
        },
        "webpush": {
            "headers": {"TTL": str(TTL_SECONDS), "Topic": key, "Urgency": "high"},
            "notification": {"tag": key},
        },
    }


def _reason(reply: httpx.Response) -> Any:
    details = http.field(reply, "error", "details")
    codes = [http.dig(detail, "errorCode") for detail in details] if isinstance(details, list) else []
    return next(filter(None, codes), None) or http.field(reply, "error", "status")


def _fetch_access_token(now: datetime) -> tuple[str, datetime]:
    account = settings.FCM_ACCOUNT_KEY
    claims = {"iss": account["client_email"], "scope": SCOPE, "aud": account["token_uri"]}
    assertion = jwt.encode({**claims, "iat": now, "exp": now + TOKEN_LIFE}, account["private_key"], "RS256")
    reply = http.post(account["token_uri"], data={"grant_type": GRANT, "assertion": assertion})
    token, seconds = http.field(reply, "access_token"), http.field(reply, "expires_in")
    if not (reply.is_success and isinstance(token, str)):
        # The message itself was not judged, so it can still go once the key or the server is fixed.
        raise NotSent(Outcome.RETRY, f"OAuth {http.describe(reply, http.field(reply, 'error'))}")
    life = timedelta(seconds=seconds) if isinstance(seconds, int) else TOKEN_LIFE
    return token, now + life * 0.8


access_token = Credential(_fetch_access_token)
