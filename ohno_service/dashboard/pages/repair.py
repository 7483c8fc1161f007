"""The page on which any repair is confirmed."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from ohno_service.base.errors import NotFound, Refusal
from ohno_service.dashboard import access
from ohno_service.dashboard.pages import frame, game
from ohno_service.dashboard.repairs import of_games, of_players, of_service
from ohno_service.dashboard.repairs.kit import Repair

_ALL: list[type[Repair[Any]]] = [
    *of_games.ON_A_GAME,
    of_games.Resend,
    *of_players.ON_A_PLAYER,
    of_players.CloseReport,
    *of_service.ON_THE_SERVICE,
    of_service.AddStaff,
    *of_service.ON_STAFF,
]
REPAIRS = {each.action: each for each in _ALL}


def page(site: AdminSite, request: HttpRequest, action: str, subject_id: UUID | None = None) -> HttpResponse:
    form = _form(request, action, subject_id)
    if form.is_valid():
        try:
            form.carry_out(now=timezone.now())
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            if isinstance(form, of_games.RevealHands):  # No address shows them, so each look is logged.
                return game.page(site, request, form.subject, revealed=True)
            messages.success(request, f"{form.title}: done.")
            return redirect(form.back())
    return frame.show(site, request, "repair", form.title, form=form)


def _form(request: HttpRequest, action: str, subject_id: UUID | None) -> Repair[Any]:
    if action not in REPAIRS:
        raise Http404
    kind, staff = REPAIRS[action], access.staff(request)
    if not kind.allowed(staff):
        raise PermissionDenied
    try:
        return kind(staff, kind.load(subject_id), request.POST if request.method == "POST" else None)
    except (ObjectDoesNotExist, NotFound):
        raise Http404 from None
