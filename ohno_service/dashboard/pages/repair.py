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
from ohno_service.dashboard.groups import repairs
from ohno_service.dashboard.pages import frame, game
from ohno_service.dashboard.repairs import of_accounts, of_games, of_keys, of_players, of_service, of_studio
from ohno_service.dashboard.repairs.kit import Repair, SentAlready

_ALL: list[type[Repair[Any]]] = [
    *of_games.ON_A_GAME,
    of_games.Resend,
    *of_players.ON_A_PLAYER,
    *of_accounts.ON_AN_ACCOUNT,
    of_players.CloseReport,
    *repairs.ON_A_GROUP,
    *of_service.ON_THE_SERVICE,
    of_service.AddStaff,
    of_service.SetReportMail,
    *of_service.ON_STAFF,
    *of_keys.ALL,
    *of_studio.ALL,
]
REPAIRS = {each.action: each for each in _ALL}


def page(site: AdminSite, request: HttpRequest, action: str, subject_id: UUID | None = None) -> HttpResponse:
    form = _form(request, action, subject_id)
    if form.earlier_entry():
        return _done(site, request, form, again=True)
    if not (form.is_bound or form.applies(form.subject)):
        messages.info(request, form.moot)
        return redirect(form.back())
    if form.is_valid():
        try:
            now = timezone.now()
            form.carry_out(now=now)
        except SentAlready:
            return _done(site, request, _form(request, action, subject_id), again=True)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            form.show_afresh()
        else:
            return _done(site, request, form, again=False)
    return frame.show(site, request, "repair", form.title, form=form)


def _done(site: AdminSite, request: HttpRequest, form: Repair[Any], *, again: bool) -> HttpResponse:
    """Return the response for a repair that has been carried out.

    Revealed hands are shown only in this response and have no URL, so that every look is logged. A form that is sent
    again shows them only if the game has not changed since.
    """
    if isinstance(form, of_games.RevealHands):
        entry, look = form.earlier_entry(), (form.staff.account_id, form.subject.game.id, form.subject.game.version)
        if entry and (entry.by_id, entry.game_id, entry.details["version"]) == look:
            return game.page(site, request, form.subject, revealed=True)
    if isinstance(form, of_accounts.ExportPlayer) and (file := form.download(now=timezone.now())):
        return file
    if form.secret:
        return frame.show(site, request, "secret", form.title, form=form)
    messages.success(request, f"{form.title}: done." + " The form was sent already, so it was done once." * again)
    return redirect(form.back())


def _form(request: HttpRequest, action: str, subject_id: UUID | None) -> Repair[Any]:
    if action not in REPAIRS:
        raise Http404
    kind, staff = REPAIRS[action], access.staff(request)
    if not kind.allowed(staff):
        needs = "the right to reveal hands" if kind is of_games.RevealHands else f"the {kind.role.label.lower()} role"
        raise PermissionDenied(f"This needs {needs}.")
    try:
        return kind(staff, kind.load(subject_id), request.POST if request.method == "POST" else None)
    except (ObjectDoesNotExist, NotFound):
        raise Http404 from None
