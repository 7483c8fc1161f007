"""The base class of the dashboard's lists, which are read-only, never count their rows, and export to CSV."""

from typing import Any, ClassVar
from uuid import UUID

from django.contrib import messages
from django.contrib.admin import ShowFacets
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ERROR_FLAG, PAGE_VAR
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_POST
from unfold.admin import ModelAdmin
from unfold.paginator import InfinitePaginator

from ohno_service.base.errors import NotFound
from ohno_service.dashboard import access, advice, links
from ohno_service.dashboard.admin import sheets
from ohno_service.staff.models import AuditEntry, Role


class Listing(ModelAdmin):  # type: ignore[misc]
    role: ClassVar[Role] = Role.VIEWER
    csv_columns: ClassVar[tuple[str, ...]] = ()

    actions = None
    change_list_template = "dashboard/list.html"
    list_display_links = None
    list_per_page = 50
    paginator = InfinitePaginator
    show_facets = ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()

    @property
    def list_name(self) -> str:
        """The name of this list in URL names and audit entries, such as "games_game"."""
        return f"{self.opts.app_label}_{self.opts.model_name}"

    def row_page(self, request: HttpRequest, row_id: UUID) -> HttpResponse:
        raise Http404

    def buttons(self, request: HttpRequest) -> list[dict[str, Any]]:
        return []

    def get_urls(self) -> list[URLPattern]:
        """Return the routes of the list, its export and a row. Django's add, change and delete routes are left out."""
        inside = self.admin_site.admin_view
        return [
            path("", inside(self.changelist_view), name=f"{self.list_name}_changelist"),
            path("export/", inside(require_POST(self._export)), name=f"{self.list_name}_export"),
            path("<uuid:row_id>/", inside(self._row), name=f"{self.list_name}_change"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        role = access.require(request, self.role).role
        known = {PAGE_VAR, *(each.parameter_name for each in self.list_filter)}
        if request.GET.keys() - known - {ERROR_FLAG}:  # Drop parameters that were added to a shared link.
            return redirect(
                links.rows(self.list_name, **{key: request.GET[key] for key in request.GET if key in known})
            )
        context = {
            "may_export": bool(self.csv_columns) and role >= Role.SUPPORT,
            "buttons": self.buttons(request),
            "advice": advice.for_list(self.list_name, request.GET),
        }
        return super().changelist_view(request, context)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return access.staff(request).role >= self.role

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in {each.parameter_name for each in self.list_filter}

    def _row(self, request: HttpRequest, row_id: UUID) -> HttpResponse:
        access.require(request, self.role)
        try:
            return self.row_page(request, row_id)
        except (ObjectDoesNotExist, NotFound):
            raise Http404 from None

    def _export(self, request: HttpRequest) -> HttpResponse:
        staff = access.require(request, max(self.role, Role.SUPPORT))
        if not self.csv_columns:
            raise Http404
        try:
            chosen = self.get_changelist_instance(request).queryset.prefetch_related(None)
        except IncorrectLookupParameters:
            raise Http404 from None
        if chosen[sheets.MAX_ROWS :].exists():
            messages.error(request, f"An export holds at most {sheets.MAX_ROWS:,} rows. Choose a narrower filter.")
            return redirect(links.rows(self.list_name, **request.GET.dict()))
        AuditEntry.objects.create(
            at=timezone.now(), by_id=staff.account_id, action="export", details={"table": self.list_name}
        )
        return sheets.download(self.list_name, self.csv_columns, chosen.values_list(*self.csv_columns))
