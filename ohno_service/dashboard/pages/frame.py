"""The frame around every page: the theme's context, and the side bar."""

from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse

from ohno_service.dashboard import access, links
from ohno_service.staff.models import Role

_LISTS = [
    ("Games", "playing_cards", "games_game", Role.VIEWER),
    ("Players", "group", "players_player", Role.VIEWER),
    ("Groups", "diversity_3", "players_group", Role.VIEWER),
    ("Reports", "flag", "players_report", Role.VIEWER),
    ("Deliveries", "notifications", "notifications_delivery", Role.VIEWER),
    ("Audit log", "history", "dashboard_auditentry", Role.VIEWER),
    ("Staff", "badge", "players_account", Role.ADMIN),
]


def show(site: AdminSite, request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    whole = {**site.each_context(request), "title": title, **context}
    return TemplateResponse(request, f"dashboard/{template}.html", whole)


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    role = access.staff(request).role
    lists = [
        {"title": title, "icon": icon, "link": links.rows(name)} for title, icon, name, needs in _LISTS if role >= needs
    ]
    studio = {"title": "Studio", "icon": "webhook", "link": reverse("admin:studio")}
    return [{"items": [{"title": "Overview", "icon": "monitor_heart", "link": reverse("admin:index")}, *lists, studio]}]


def account_links(request: HttpRequest) -> list[dict[str, str]]:
    return [
        {"title": "Change password", "link": reverse("admin:password_change")},
        {"title": "Set up second factor", "link": reverse("admin:code")},
        {"title": "New recovery codes", "link": reverse("admin:recovery")},
        {"title": "Child-safety mail", "link": links.repair("set_report_mail")},
    ]
