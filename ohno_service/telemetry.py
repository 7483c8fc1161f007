"""Turning on traces and error reports, each by its own SDK's standard variables."""

import logging
from importlib.util import find_spec

from ohno_service import config
from ohno_service.base import error_reports, tracing

logger = logging.getLogger(__name__)

_PACKAGES = {"otel": "opentelemetry.exporter.otlp.proto.http", "sentry": "sentry_sdk"}


def start() -> None:
    """Start tracing and error reports, if the environment asks for them.

    A missing extra only logs a warning, because a platform may set these variables for every program that it runs.
    """
    for advice in missing():
        logger.warning(advice)
    ready = {extra: name for extra, name in _wanted().items() if _is_installed(extra)}
    if "otel" in ready:
        if not config.text(ready["otel"]).startswith(("http://", "https://")):
            raise config.WrongSetting(ready["otel"], "must be an address like http://collector:4318.")
        tracing.start()
    if "sentry" in ready:
        try:
            error_reports.start()
        except ValueError:
            raise config.WrongSetting("SENTRY_DSN", "must be the DSN of a Sentry project.") from None


def missing() -> list[str]:
    return [
        f"{name} is set, but nothing is sent. Install ohno-service[{extra}]."
        for extra, name in _wanted().items()
        if not _is_installed(extra)
    ]


def _wanted() -> dict[str, str]:
    """Return each extra that the environment asks for, with the variable that asks for it."""
    names = [("sentry", "SENTRY_DSN")]
    if not config.flag("OTEL_SDK_DISABLED", False):
        names += [("otel", "OTEL_EXPORTER_OTLP_ENDPOINT"), ("otel", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")]
    return {extra: name for extra, name in names if config.text(name)}


def _is_installed(extra: str) -> bool:
    try:
        return find_spec(_PACKAGES[extra]) is not None
    except ModuleNotFoundError:
        return False
