"""The admin site: its login, its routes and its lists."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib.auth.views import LogoutView
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from unfold.sites import UnfoldAdminSite

from ohno_service.dashboard import access, admin
from ohno_service.dashboard.pages import find, frame, front, login, repair, studio, waiting


class Site(UnfoldAdminSite):  # type: ignore[misc]
    login_form = login.PasswordForm

    def has_permission(self, request: HttpRequest) -> bool:
        return access.is_in(request)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def explained(request: HttpRequest, *arguments: Any, **named: Any) -> Any:
            try:
                return view(request, *arguments, **named)
            except PermissionDenied as refusal:
                why = f"{str(refusal) or 'Your role does not include this.'} An admin can change your rights."
                page, status = frame.show(self, request, "refused", "Not allowed", why=why), 403
            except Http404:
                why = "There is no such page or row. It may have been deleted."
                page, status = frame.show(self, request, "refused", "Not found", why=why), 404
            page.status_code = status
            return page

        return super().admin_view(explained, cacheable)

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if request.method == "GET" and access.knew_password(request) and not access.is_in(request):
            return redirect(f"{reverse('admin:code')}?{request.GET.urlencode()}")
        return super().login(request, extra_context)

    def index(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return front.page(self, request)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:index")

    def extra_urls(self) -> list[Any]:
        def inside(page: Callable[..., HttpResponse]) -> Any:
            return self.admin_view(partial(page, self))

        return [
            # These two serve someone who has given a password but no code.
            path("code/", never_cache(partial(login.code_page, self)), name="code"),
            path("logout/", LogoutView.as_view(next_page="admin:index"), name="logout"),
            path("recovery/", inside(login.recovery_page), name="recovery"),
            path("waiting/", inside(waiting.page), name="waiting"),
            path("studio/", inside(studio.page), name="studio"),
            path("studio/webhooks/<uuid:webhook_id>/", inside(studio.webhook_page), name="webhook"),
            path("find/", inside(find.page), name="find"),
            path("repair/<slug:action>/", inside(repair.page), name="repair"),
            path("repair/<slug:action>/<uuid:subject_id>/", inside(repair.page), name="repair"),
        ]


site = Site()
for model, listing in admin.LISTS.items():
    site.register(model, listing)
