"""The CORS headers for the allowed origins. The API takes only bearer tokens, so no cookie is exposed."""

from typing import Any

from django.conf import settings

_ALLOWED = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": (
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, X-App-Platform, X-App-Version, "
        "X-Request-ID, Sync-Client"
    ),
    "Access-Control-Expose-Headers": "ETag, Retry-After, X-Request-ID, Reconnect-Within-Ms",
    "Access-Control-Max-Age": "86400",
}


def headers(scope: dict[str, Any]) -> dict[str, str]:
    if not settings.CORS_ORIGINS:
        return {}
    origin = dict(scope["headers"]).get(b"origin", b"").decode("latin-1")
    if origin and ("*" in settings.CORS_ORIGINS or origin.lower() in settings.CORS_ORIGINS):
        return {"Vary": "Origin", "Access-Control-Allow-Origin": origin, **_ALLOWED}
    return {"Vary": "Origin"}
