"""Changes to the service as a whole, and to its staff."""

from copy import deepcopy
from datetime import datetime, timedelta
from uuid import UUID

from django import forms
from django.urls import reverse

from games.play import outages
from ohno_service.base.errors import InvalidInput
from ohno_service.base.models import ServiceState
from ohno_service.dashboard import access, links, team
from ohno_service.dashboard.models import Authenticator
from ohno_service.dashboard.repairs.fields import Link
from ohno_service.dashboard.repairs.kit import Details, Repair
from ohno_service.flows import old_apps
from ohno_service.staff.models import AuditEntry, Role, Staff
from players.accounts.models import Account, Platform
from players.sign_in import codes


class ServiceRepair(Repair[None]):
    role = Role.ADMIN

    @classmethod
    def load(cls, subject_id: UUID | None) -> None:
        return None

    def back(self) -> str:
        return reverse("admin:index")

    def state(self, subject: None) -> object:
        """Return the id of this repair's latest audit entry, so that two admins do not both make it for one outage."""
        done = AuditEntry.objects.filter(action=self.action).exclude(details={})
        return done.order_by("-at").values_list("id", flat=True).first()

    def hold(self) -> None:
        ServiceState.objects.select_for_update().get_or_create(id=1)


class ExtendAll(ServiceRepair):
    action, title, grave = "extend_all_deadlines", "Extend all deadlines", True
    effect = (
        "Every running clock, lobby and round of a season gets this much more time. "
        "Use it when players could not reach the service. "
        "If the workers were down too, for over five minutes, that time has been given back already."
    )

    hours = forms.FloatField(min_value=0.01, max_value=7 * 24, initial=1)

    def affects(self) -> list[str]:
        return [f"Games with a running clock: {outages.running().count():,}."]

    def run(self, now: datetime) -> Details:
        hours = self.cleaned_data["hours"]
        return {"hours": hours, "games": outages.extend_all(timedelta(hours=hours), now=now)}


class SetNotice(ServiceRepair):
    action, title = "set_notice", "Set the notice and app version"
    effect = "Apps read both from meta. Leave one empty for none."

    maintenance_notice = forms.CharField(max_length=500, required=False, widget=forms.Textarea(attrs={"rows": 2}))
    min_app_version = forms.RegexField(
        r"^[0-9]+(\.[0-9]+){0,3}([-+][0-9A-Za-z.]+)?\Z",
        label="Oldest supported app version",
        max_length=40,
        required=False,
        strip=True,
        error_messages={"invalid": "Give a version such as 1.4.0."},
    )

    def prepare(self) -> None:
        self.initial = dict(ServiceState.objects.values("maintenance_notice", "min_app_version").first() or {})

    def run(self, now: datetime) -> Details:
        notice, version = self.cleaned_data["maintenance_notice"], self.cleaned_data["min_app_version"]
        changed = notice != ServiceState.objects.get().maintenance_notice
        ServiceState.objects.update(maintenance_notice=notice, min_app_version=version)
        return {"notice": bool(notice) if changed else None, "min_app_version": version or None, **_in_force()}


class SetApps(ServiceRepair):
    action, title = "set_apps", "Set each platform's app"
    effect = "Apps read these from meta. An empty version means the one that is set with the notice."

    refuse_old_apps = forms.BooleanField(required=False, help_text="They can still export and delete an account.")

    def prepare(self) -> None:
        state = ServiceState.objects.first() or ServiceState()
        self.initial = {"refuse_old_apps": state.refuse_old_apps}
        for platform in Platform:
            version = deepcopy(SetNotice.base_fields["min_app_version"])
            version.label = f"Oldest version on {platform.value}"
            link = Link(f"Store link for {platform.value}")
            for name, field in (("version", version), ("store_url", link)):
                self.fields[f"{platform.lower()}_{name}"] = field
                field.initial = state.platforms.get(platform.value, {}).get(name)

    def run(self, now: datetime) -> Details:
        given = self.cleaned_data
        platforms = {
            each.value: {name: given[f"{each.lower()}_{name}"] for name in ("version", "store_url")}
            for each in Platform
        }
        ServiceState.objects.update(platforms=platforms, refuse_old_apps=given["refuse_old_apps"])
        return _in_force()


def _in_force() -> Details:
    """Clear this process's cache of the oldest app versions, and return the current ones for the audit entry."""
    old_apps.forget()
    state = ServiceState.objects.get()
    versions = {each.platform.value: each.min_app_version for each in old_apps.apps(state)}
    return {"refuse_old_apps": state.refuse_old_apps, **versions}


class AddStaff(ServiceRepair):
    action, title = "add_staff", "Add staff"
    effect = "Give them the password yourself. They can change it once they are in."

    username = forms.CharField(max_length=40)
    password = forms.CharField(strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}))
    new_role = forms.TypedChoiceField(label="Role", choices=Role.choices, coerce=int)

    def state(self, subject: None) -> object:
        return None

    def back(self) -> str:
        return links.rows("players_account")

    def run(self, now: datetime) -> Details:
        role = Role(self.cleaned_data["new_role"])
        account = team.add(self.cleaned_data["username"], self.cleaned_data["password"], role)
        return {"staff": str(account.id), "role": role.label}


class StaffRepair(Repair[Account]):
    role = Role.ADMIN

    @classmethod
    def load(cls, subject_id: UUID | None) -> Account:
        return Account.objects.filter(id__in=[subject_id], is_staff=True).get()

    def about(self) -> str:
        return str(self.subject)

    def state(self, subject: Account) -> object:
        rights = access.rights(subject)
        factors = sorted(Authenticator.objects.filter(user_id=subject.id, confirmed=True).values_list("id", flat=True))
        return int(rights.role), rights.may_reveal_hands, subject.is_active, subject.get_session_auth_hash(), factors

    def hold(self) -> Account:
        return Account.objects.select_for_update(no_key=True).get(id=self.subject.id)

    def back(self) -> str:
        return links.rows("players_account")


class ChangeStaff(StaffRepair):
    action, title = "change_staff", "Change rights"
    effect = "It holds from their next page on."

    new_role = forms.TypedChoiceField(label="Role", choices=Role.choices, coerce=int)
    may_reveal_hands = forms.BooleanField(label="May reveal live hands", required=False)
    active = forms.BooleanField(label="May log in", required=False)

    def prepare(self) -> None:
        now = access.rights(self.subject)
        self.initial = {
            "new_role": now.role,
            "may_reveal_hands": now.may_reveal_hands,
            "active": self.subject.is_active,
        }

    def run(self, now: datetime) -> Details:
        role = Role(self.cleaned_data["new_role"])
        flags = {name: self.cleaned_data[name] for name in ("may_reveal_hands", "active")}
        if self.subject.id == self.staff.account_id and not (role is Role.ADMIN and flags["active"]):
            raise InvalidInput("You would lock yourself out. Ask another admin.")
        team.set_rights(self.subject, role, **flags)
        return {"staff": str(self.subject.id), "role": role.label, **flags}


class ResetSecondFactor(StaffRepair):
    action, title, grave = "reset_second_factor", "Reset second factor", True
    effect = "Their app and recovery codes stop working, and their password is enough to set up new ones."

    def run(self, now: datetime) -> Details:
        team.forget_second_factor(self.subject)
        return {"staff": str(self.subject.id)}


class ResetPassword(StaffRepair):
    action, title, grave = "reset_password", "Reset password", True
    effect = "They are logged out. Give them the new password yourself. Their second factor stays."

    password = forms.CharField(strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}))

    def run(self, now: datetime) -> Details:
        if self.subject.id == self.staff.account_id:
            raise InvalidInput("Change your own password from the menu under your name.")
        team.set_password(self.subject, self.cleaned_data["password"])
        return {"staff": str(self.subject.id)}


class SetReportMail(ServiceRepair):
    action, title, role = "set_report_mail", "Mail me child-safety reports", Role.VIEWER
    effect = (
        "The mail holds a link to the reports, and no name. You are also told when a webhook is turned off. "
        "Leave the address empty for no mail."
    )

    email = forms.CharField(label="Your address", required=False, widget=forms.EmailInput)

    def prepare(self) -> None:
        self.initial = {"email": self.staff.report_email}
        self.fields["reason"].required, self.fields["reason"].widget = False, forms.HiddenInput()

    def state(self, subject: None) -> object:
        return None

    def run(self, now: datetime) -> Details:
        email = self.cleaned_data["email"] and codes.read_email(self.cleaned_data["email"])
        first = {"role": self.staff.role, "may_reveal_hands": self.staff.may_reveal_hands, "report_email": email}
        Staff.objects.update_or_create({"report_email": email}, first, account_id=self.staff.account_id)
        return {"on": bool(email)}


ON_THE_SERVICE: list[type[Repair[None]]] = [SetNotice, SetApps, ExtendAll]
ON_STAFF: list[type[Repair[Account]]] = [ChangeStaff, ResetPassword, ResetSecondFactor]
