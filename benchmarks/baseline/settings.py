"""The service's settings, with no middleware and only the bare view."""

from ohno_service import settings as real
from ohno_service.settings import *  # noqa: F403

INSTALLED_APPS = [*real.INSTALLED_APPS, "benchmarks.baseline"]
MIDDLEWARE: list[str] = []  # type: ignore[no-redef]
ROOT_URLCONF = "benchmarks.baseline.urls"
