"""Logging in: a password, and then a code."""

from base64 import b32encode
from typing import Any

import django_otp
import segno
from django import forms
from django.contrib import messages
from django.contrib.admin import AdminSite
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from unfold.forms import AuthenticationForm

from ohno_service.base import encryption, network, throttle
from ohno_service.base.errors import Refusal
from ohno_service.dashboard import access, second_factor, team
from ohno_service.dashboard.pages import frame
from ohno_service.staff.models import AuditEntry
from players.accounts.models import Account

# The tightest limit is per name and address, so that a stranger's guesses do not easily lock staff out.
WRONG_PASSWORDS = throttle.Limit("wrong passwords", most=5, seconds=900, always=True)
WRONG_PASSWORDS_PER_ADDRESS = throttle.by_address("wrong passwords", "wrong_passwords", 900)
WRONG_PASSWORDS_PER_NAME = throttle.Limit("wrong passwords for this name", most=100, seconds=900, always=True)

WRONG_CODE = "That code is wrong or used. After a wrong code, wait a few seconds before the next."
_KEY_IS_GONE = "Your app's key was encrypted with a secret key that this server no longer has. Use a recovery code."


class PasswordForm(AuthenticationForm):  # type: ignore[misc]
    def clean(self) -> Any:
        if self.errors:
            return self.cleaned_data
        now, address, typed = timezone.now(), network.address_of(self.request), self.cleaned_data["username"]
        try:
            name = team.read_username(typed)
            counted = {
                WRONG_PASSWORDS: f"{address} {name}",
                WRONG_PASSWORDS_PER_ADDRESS: address,
                WRONG_PASSWORDS_PER_NAME: name,
            }
            for limit, who in counted.items():
                throttle.spend(limit, who, now=now)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail) from None
        self.cleaned_data["username"] = str(team.find(typed) or name)
        cleaned = super().clean()
        for limit, who in counted.items():
            throttle.refund(limit, who, now=now)
        return cleaned


@transaction.atomic
def code_page(site: AdminSite, request: HttpRequest) -> HttpResponse:
    """Ask for a second-factor code, or set up an authenticator app.

    The set-up is shown to staff who have no app yet, and to staff who are logged in and want a new one.
    """
    account = access.knew_password(request)
    if account is None:
        return redirect("admin:login")
    if "seed" in request.POST and (codes := second_factor.just_made(account, request.POST["seed"])):
        _let_in(request, second_factor.app_of(account))
        return _show_codes(site, request, codes)
    if access.has_second_factor(account) and not access.is_in(request):
        return _ask(site, request, account)
    return _set_up(site, request, account)


@transaction.atomic
def recovery_page(site: AdminSite, request: HttpRequest) -> HttpResponse:
    account, seed = access.staff(request).account, request.POST.get("seed", "")
    if not access.has_second_factor(account):
        return redirect("admin:code")
    if request.method != "POST":
        left = second_factor.recovery_codes_left(account)
        return frame.show(site, request, "recovery", "New recovery codes", seed=second_factor.new_seed(), left=left)
    if not (codes := second_factor.just_made(account, seed)):
        codes = second_factor.renew_recovery_codes(account, seed)
        AuditEntry.objects.create(at=timezone.now(), by_id=account.id, action="renew_recovery_codes")
    django_otp.login(request, second_factor.app_of(account))  # An old recovery code may have opened this session.
    return _show_codes(site, request, codes)


def _ask(site: AdminSite, request: HttpRequest, account: Account) -> HttpResponse:
    posted = request.method == "POST"
    try:
        device = second_factor.verify(account, request.POST.get("code", "")) if posted else None
    except encryption.EncryptedWithAnotherKey:
        return frame.show(site, request, "code", "Enter your code", error=_KEY_IS_GONE)
    if not device:
        return frame.show(site, request, "code", "Enter your code", error=posted and WRONG_CODE)
    _let_in(request, device)
    if (left := second_factor.recovery_codes_left(account)) < second_factor.RECOVERY_CODES // 2:
        messages.warning(request, f"Recovery codes left: {left}. Make new ones from the menu under your name.")
    return redirect(_next(request))


def _set_up(site: AdminSite, request: HttpRequest, account: Account) -> HttpResponse:
    device, posted = second_factor.offer(account), request.method == "POST"
    if posted and (codes := second_factor.confirm(device, request.POST.get("code", ""), request.POST.get("seed", ""))):
        _let_in(request, device)
        AuditEntry.objects.create(at=timezone.now(), by_id=account.id, action="set_up_second_factor")
        return _show_codes(site, request, codes)
    return frame.show(
        site,
        request,
        "code",
        "Set up your second factor",
        picture=segno.make(device.config_url).svg_data_uri(scale=4, light="white"),
        key=b32encode(device.bin_key).decode(),
        seed=second_factor.new_seed(),
        replacing=access.has_second_factor(account),
        error=posted and WRONG_CODE,
    )


def _show_codes(site: AdminSite, request: HttpRequest, codes: list[str]) -> HttpResponse:
    return frame.show(site, request, "code", "Keep your recovery codes", codes=codes, next=_next(request))


def _let_in(request: HttpRequest, device: Any) -> None:
    """Finish the login under a new session key.

    The old session stays valid for a short time, still without its second factor, in case the form is sent twice.
    """
    request.session.set_expiry(second_factor.RETRY_WINDOW)
    request.session.save()
    request.session.set_expiry(None)
    request.session.create()
    django_otp.login(request, device)


def _next(request: HttpRequest) -> str:
    asked = request.GET.get("next", "")
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, allowed_hosts=None)
    return asked if is_ours else reverse("admin:index")
