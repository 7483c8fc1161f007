"""Sending error reports to Sentry. A report holds only the log line's fields and the source around each frame."""

import logging
import os
from typing import Any

import ohno_service
from ohno_service.base import logs

_KEPT = ("event_id", "timestamp", "level", "logger", "platform", "release", "environment", "server_name", "sdk")


def start() -> None:
    """Start sending logged errors to Sentry.

    Every fault is logged, so the log is the only source. The other integrations stay off, because they read requests
    and arguments.
    """
    import sentry_sdk
    from sentry_sdk.integrations.atexit import AtexitIntegration
    from sentry_sdk.integrations.logging import LoggingIntegration

    errors_only = LoggingIntegration(level=None, event_level=logging.ERROR, breadcrumb_level=None)
    sentry_sdk.init(
        release=os.environ.get("SENTRY_RELEASE") or f"ohno-service@{ohno_service.__version__}",
        default_integrations=False,
        integrations=[errors_only, AtexitIntegration(lambda *_: None)],
        data_collection={"stack_frame_variables": False},
        before_send=_only_what_is_safe,
    )


def _only_what_is_safe(event: Any, hint: dict[str, Any]) -> Any:
    if "log_record" not in hint:
        return None
    line = logs.fields(hint["log_record"])
    safe = {name: event[name] for name in _KEPT if name in event}
    safe["logentry"] = {"formatted": line["message"]}
    safe["tags"] = {name: line[name] for name in ("request_id", "route") if name in line}
    safe["extra"] = line.get("error_details", {})
    if raised := event.get("exception", {}).get("values"):
        safe["exception"] = {"values": [{**each, "value": "", "mechanism": None} for each in raised]}
    return safe
