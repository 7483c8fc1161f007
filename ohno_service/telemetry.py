"""Turning on traces and error reports, each by its own SDK's standard variables."""

import logging
from importlib.util import find_spec

from ohno_service.base import error_reports, tracing
from ohno_service.config import environment

logger = logging.getLogger(__name__)

_PACKAGES = {"otel": "opentelemetry.exporter.otlp.proto.http", "sentry": "sentry_sdk"}
_EXPORTER = "OTEL_TRACES_EXPORTER"
_ENDPOINTS = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
_PROTOCOLS = ("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL")


def start() -> None:
    """Start tracing and error reports, if the environment asks for them.

    A missing extra only logs a warning, because a platform may set these variables for every program that it runs.
    """
    for advice in missing():
        logger.warning(advice)
    ready = {extra: name for extra, name in _wanted().items() if _is_installed(extra)}
    if "otel" in ready:
        _check_otel()
        tracing.start()
    if "sentry" in ready:
        try:
            error_reports.start()
        except ValueError:
            raise environment.WrongSetting("SENTRY_DSN", "must be the DSN of a Sentry project.") from None


def missing() -> list[str]:
    return [
        f"{name} is set, but nothing is sent. Install ohno-service[{extra}]."
        for extra, name in _wanted().items()
        if not _is_installed(extra)
    ]


def _wanted() -> dict[str, str]:
    """Return each extra that the environment asks for, with the variable that asks for it."""
    names = [("sentry", "SENTRY_DSN")]
    if not environment.flag("OTEL_SDK_DISABLED", False) and environment.text(_EXPORTER).lower() != "none":
        names += [("otel", name) for name in (_EXPORTER, *_ENDPOINTS)]
    return {extra: name for extra, name in names if environment.text(name)}


def _check_otel() -> None:
    """Refuse a standard variable that asks for anything but OTLP over HTTP, which is all that is sent."""
    protocol = next(filter(environment.text, _PROTOCOLS), _PROTOCOLS[0])
    for name, only in ((_EXPORTER, "otlp"), (protocol, "http/protobuf")):
        if environment.text(name, only).lower() != only:
            raise environment.WrongSetting(name, f"must be {only}. To send no traces, set {_EXPORTER}=none.")
    for name in filter(environment.text, _ENDPOINTS):
        if not environment.text(name).startswith(("http://", "https://")):
            raise environment.WrongSetting(name, "must be an address like http://collector:4318.")


def _is_installed(extra: str) -> bool:
    try:
        return find_spec(_PACKAGES[extra]) is not None
    except ModuleNotFoundError:
        return False
