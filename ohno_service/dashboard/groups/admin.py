"""The list of groups."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from ohno_service.dashboard import links
from ohno_service.dashboard.admin.listing import Listing
from ohno_service.dashboard.groups import page
from players.groups.models import Group


class Groups(Listing):
    ordering = ("-created_at",)
    list_display = ("group", "created_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Group]:
        return Group.objects.filter(closed_at=None)

    def row_page(self, request: HttpRequest, row_id: UUID) -> HttpResponse:
        return page.page(self.admin_site, request, Group.objects.get(id=row_id))

    def group(self, row: Group) -> str:
        return links.anchor(links.group(row.id), row.name)
