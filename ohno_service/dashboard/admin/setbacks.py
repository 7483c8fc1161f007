"""The list of rows that a background task keeps raising on."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from ohno_service.base.jobs import sweeps
from ohno_service.base.models import Setback
from ohno_service.dashboard import links
from ohno_service.dashboard.admin.listing import Listing

_PAGES = {"game": links.game, "player": links.player, "guest": links.player}


class Setbacks(Listing):
    ordering = ("first_at",)
    list_display = ("what", "row", "error", "failures", "first_at", "retry_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Setback]:
        return sweeps.setbacks(timezone.now())

    def what(self, row: Setback) -> str:
        """Return the words of the log line that has the failure's stack trace."""
        return f"Could not {row.sweep}"

    def row(self, row: Setback) -> str:
        page = _PAGES.get(row.sweep.split()[-1])
        return links.anchor(page(UUID(row.key)), UUID(row.key)) if page else row.key
