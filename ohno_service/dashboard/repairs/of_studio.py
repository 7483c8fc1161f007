"""Changes to what a studio uses: webhooks, what apps are told, and a reviewer's code."""

import json
from datetime import datetime
from typing import Any, ClassVar, TypeVar
from uuid import UUID

from django import forms
from django.db.models import Model, QuerySet
from django.urls import reverse

from ohno_service.base.errors import InvalidInput
from ohno_service.base.models import ServiceState
from ohno_service.dashboard.repairs import consequences
from ohno_service.dashboard.repairs.fields import Link
from ohno_service.dashboard.repairs.kit import Details, Repair
from ohno_service.dashboard.repairs.of_service import ServiceRepair
from ohno_service.flows import store_review
from ohno_service.flows.consequences.snapshots import Scope
from ohno_service.staff.models import Role
from ohno_service.studio.models import Message, Webhook
from ohno_service.studio.services import json_objects, webhooks
from players.families import guardians
from players.sign_in.models import ReviewCode

M = TypeVar("M", bound=Model)

MAX_APP_CONFIG_BYTES = 8192


class OnTheStudio(ServiceRepair):
    def back(self) -> str:
        return reverse("admin:studio")


class OnARow(Repair[M]):
    role = Role.ADMIN
    rows: ClassVar[QuerySet[Any]]

    @classmethod
    def load(cls, subject_id: UUID | None) -> M:
        found: M = cls.rows.filter(id__in=[subject_id]).get()
        return found

    def hold(self) -> M:
        return self.rows.select_for_update(no_key=True, of=("self",)).filter(pk=self.subject.pk).first() or self.subject

    def back(self) -> str:
        return reverse("admin:studio")


class SetLinks(OnTheStudio):
    action, title = "set_links", "Set the links"
    effect = "Apps read these from meta, and show them. Leave one empty for none. Support may be an email address."

    privacy, terms, support = Link("Privacy policy"), Link("Terms of use"), Link("Support", may_be_mail=True)

    def prepare(self) -> None:
        self.initial = dict((ServiceState.objects.first() or ServiceState()).links)

    def run(self, now: datetime) -> Details:
        given = {name: self.cleaned_data[name] for name in ("privacy", "terms", "support")}
        ServiceState.objects.update(links=given)
        return {name: bool(link) for name, link in given.items()}


class SetAppConfig(OnTheStudio):
    action, title = "set_app_config", "Set app_config"
    effect = "Apps read it from meta, which needs no token. So put no secret in it."

    app_config = forms.CharField(label="A JSON object", required=False, widget=forms.Textarea(attrs={"rows": 12}))

    def prepare(self) -> None:
        stored = (ServiceState.objects.first() or ServiceState()).app_config
        self.initial = {"app_config": json.dumps(stored, indent=2, ensure_ascii=False)}

    def run(self, now: datetime) -> Details:
        try:
            given = json.loads(self.cleaned_data["app_config"].lstrip("\ufeff") or "{}")
        except (ValueError, RecursionError) as error:
            raise InvalidInput(f"That is not valid JSON: {error}.") from None
        size = json_objects.check_object(given, "app_config", MAX_APP_CONFIG_BYTES)
        ServiceState.objects.update(app_config=given)
        return {"bytes": size}


class MakeReviewCode(OnTheStudio):
    action, title = "make_review_code", "Make a demo family"
    effect = (
        "It has a parent, two children and a few games. Give its code to the store's reviewer, who types it where "
        "the app takes a pairing code. It works until you revoke it."
    )

    def state(self, subject: None) -> object:
        return None

    def run(self, now: datetime) -> Details:
        row, self.secret = store_review.create(now=now)
        return {"family": row.id.hex[:8]}


class RevokeReviewCode(OnARow[ReviewCode]):
    action, title, grave = "revoke_review_code", "Revoke", True
    effect, rows = "The code stops working, and its demo family is deleted.", ReviewCode.objects.all()

    def about(self) -> str:
        return "Revoke a reviewer's code"

    def affects(self) -> list[str]:
        if (parent_id := self.subject.parent_id) is None:
            return []
        family = [parent_id, *guardians.children_of(parent_id).values_list("id", flat=True)]
        return consequences.rehearsed(Scope(family), self.run)

    def hold(self) -> ReviewCode:
        return self.subject  # A deletion locks the players first, and this row after them.

    def run(self, now: datetime) -> Details:
        store_review.revoke(self.subject.id, now=now)
        return {"family": self.subject.id.hex[:8]}


class _OnAWebhook(OnARow[Webhook]):
    moot, rows = "That webhook is off, or has been removed.", Webhook.objects.all()

    @classmethod
    def applies(cls, subject: Webhook) -> bool:
        return not (subject.removed_at or subject.disabled_at)

    def about(self) -> str:
        return f"{self.title}: {webhooks.host(self.subject)}"

    def back(self) -> str:
        return super().back() if self.subject.removed_at else reverse("admin:webhook", args=[self.subject.id])

    def run(self, now: datetime) -> Details:
        return {"host": webhooks.host(self.subject), **(self.change(now) or {})}

    def change(self, now: datetime) -> Details | None:
        raise NotImplementedError


class SendTestEvent(_OnAWebhook):
    action, title, role = "test_webhook", "Send a test event", Role.SUPPORT
    effect = "It is sent one signed event of the type webhook.test. Its result is on the webhook's page in a moment."

    def prepare(self) -> None:
        self.fields["reason"].required, self.fields["reason"].widget = False, forms.HiddenInput()

    def change(self, now: datetime) -> None:
        webhooks.send_test(self.subject, now=now)


class ResendFailed(_OnAWebhook):
    action, title, role = "resend_failed_events", "Send the failed ones again", Role.SUPPORT
    effect = "Each event that failed for good, or waits for another try, is queued under the id that it had."

    def change(self, now: datetime) -> Details:
        if not (count := webhooks.resend(webhooks.failing(self.subject), now=now)):
            raise InvalidInput("No event has failed, so there is nothing to send.")
        return {"events": count}


class RotateSecret(_OnAWebhook):
    action, title = "rotate_webhook_secret", "Rotate the secret"
    effect = "For a day, posts are signed with both the old secret and the new. Give the receiver the new one by then."

    @classmethod
    def applies(cls, subject: Webhook) -> bool:
        return not subject.removed_at

    def state(self, subject: Webhook) -> object:
        return subject.rotated_at

    def change(self, now: datetime) -> None:
        self.secret = webhooks.rotate(self.subject, now=now)


class EnableWebhook(_OnAWebhook):
    action, title, moot = "enable_webhook", "Turn on", "That webhook is on already, or has been removed."
    effect = "It gets each new event again. Those from while it was off are only in the feed."

    @classmethod
    def applies(cls, subject: Webhook) -> bool:
        return bool(subject.disabled_at and not subject.removed_at)

    def change(self, now: datetime) -> None:
        webhooks.enable(self.subject)


class RemoveWebhook(_OnAWebhook):
    action, title, grave = "remove_webhook", "Remove", True
    effect = "Nothing more is posted there, retries included."

    @classmethod
    def applies(cls, subject: Webhook) -> bool:
        return bool(subject.url)

    def affects(self) -> list[str]:
        if self.subject.removed_at:
            return ["It has ended with its key. A new webhook at its address will no longer be sent what it missed."]
        waiting = self.subject.messages.filter(due_at__isnull=False).count()
        return [f"Events that are waiting, and will not be posted: {waiting:,}."] if waiting else []

    def change(self, now: datetime) -> None:
        webhooks.remove(self.subject, now=now)
        self.subject.removed_at = now


class ResendEvent(OnARow[Message]):
    action, title, role = "resend_event", "Send again", Role.SUPPORT
    effect, rows = "It is queued again, under the id that it had.", Message.objects.select_related("webhook")
    moot = "That event has arrived since, or its webhook is off."

    @classmethod
    def applies(cls, subject: Message) -> bool:
        return subject.status != Message.Status.SENT and SendTestEvent.applies(subject.webhook)

    def back(self) -> str:
        return reverse("admin:webhook", args=[self.subject.webhook_id])

    def run(self, now: datetime) -> Details:
        if not webhooks.resend(Message.objects.filter(id=self.subject.id), now=now):
            raise InvalidInput("This event is being sent right now.")
        return {"host": webhooks.host(self.subject.webhook)}


ON_A_WEBHOOK: list[type[Repair[Webhook]]] = [SendTestEvent, ResendFailed, EnableWebhook, RotateSecret, RemoveWebhook]
ALL: list[type[Repair[Any]]] = [
    *(SetLinks, SetAppConfig, MakeReviewCode, RevokeReviewCode, ResendEvent),
    *ON_A_WEBHOOK,
]
