"""Each platform's oldest app version, and refusing older ones when the operator says so."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from packaging.version import InvalidVersion, Version

from ohno_service.base.errors import AppTooOld
from ohno_service.base.models import ServiceState
from players.accounts.models import Platform

KEPT_SECONDS = 10


@dataclass(frozen=True, slots=True)
class PlatformApp:
    """The app of one platform."""

    platform: Platform
    """As sent in `X-App-Platform`."""
    min_app_version: str | None
    """The oldest version still served. Null for any."""
    store_url: str | None
    """Where to get a newer one."""


def apps(state: ServiceState) -> tuple[PlatformApp, ...]:
    own = {each: state.platforms.get(each.value, {}) for each in Platform}
    return tuple(
        PlatformApp(each, told.get("version") or state.min_app_version or None, told.get("store_url") or None)
        for each, told in own.items()
    )


def check(version: str, platform: str, *, now: datetime) -> None:
    """Raise AppTooOld if old apps are refused and this one is below its platform's oldest version.

    An app that does not say what it is, or whose version cannot be read, is served.
    """
    app = version and platform and _enforced(int(now.timestamp()) // KEPT_SECONDS).get(platform.strip().upper())
    with suppress(ValueError):
        if app and app.min_app_version and _read(version[:40]) < _read(app.min_app_version):
            link = {"store_url": app.store_url} if app.store_url else {}
            raise AppTooOld(params={"min_app_version": app.min_app_version, **link})


def _read(version: str) -> Version:
    """Parse an app's version. A suffix that cannot be ordered, as in 2.10.0-hotfix, is ignored."""
    try:
        return Version(version)
    except InvalidVersion:
        return Version(re.split("[-+]", version)[0])


def forget() -> None:
    _enforced.cache_clear()


@lru_cache(maxsize=1)
def _enforced(period: int) -> dict[str, PlatformApp]:
    state = ServiceState.objects.filter(refuse_old_apps=True).first()
    return {app.platform.value: app for app in apps(state)} if state else {}
