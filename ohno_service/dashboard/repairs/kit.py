"""The base class of repairs, which confirms a change, makes it once, and writes its audit entry."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, ClassVar, Generic, TypeVar
from uuid import UUID, uuid4

from django import forms
from django.db import IntegrityError, transaction

from ohno_service.base import ids
from ohno_service.base.errors import InvalidInput
from ohno_service.dashboard import links
from ohno_service.staff.models import AuditEntry, Role, Staff

S = TypeVar("S")
Details = dict[str, Any]


class SentAlready(InvalidInput):
    """Raised when this same form has already been carried out."""


class Repair(forms.Form, Generic[S]):
    """A form that makes one change to its subject, such as a game or a player, and records it in the audit log."""

    action: ClassVar[str]
    title: ClassVar[str]
    effect: ClassVar[str]
    role: ClassVar[Role] = Role.SUPPORT
    grave: ClassVar[bool] = False
    moot: ClassVar[str] = "That no longer applies."
    secret = ""
    """A secret that `run` has made, such as a new key. It is shown once, and never logged."""

    # It becomes the audit entry's id, so a form that is sent twice is carried out once.
    entry_id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    # A digest of `state` from when the page was opened.
    shown = forms.CharField(widget=forms.HiddenInput, required=False)
    reason = forms.CharField(
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="It goes in the audit log. Leave out names and addresses.",
    )

    def __init__(self, staff: Staff, subject: S, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.staff, self.subject = staff, subject
        self.fields["reason"] = self.fields.pop("reason")
        self.prepare()
        self.initial["shown"] = self._digest(subject)

    @classmethod
    def load(cls, subject_id: UUID | None) -> S:
        """Return the repair's subject, or raise ObjectDoesNotExist or NotFound."""
        raise NotImplementedError

    @classmethod
    def allowed(cls, staff: Staff) -> bool:
        return staff.role >= cls.role

    @classmethod
    def applies(cls, subject: S) -> bool:
        """Return whether the repair is offered for this subject. If it is not, `moot` says why."""
        return True

    def prepare(self) -> None:
        """Set the form's choices and initial values from the subject."""

    def about(self) -> str:
        return ""

    def affects(self) -> list[str]:
        """Return sentences on whom the repair will affect, by name, if `about` does not make that clear."""
        return []

    def foreseen(self) -> list[str]:
        """Return `affects`, unless the repair has stopped applying since its page was opened."""
        return self.affects() if self.applies(self.subject) else []

    def state(self, subject: S) -> object:
        """Return the facts that the staff member's decision depends on.

        The repair is refused if they change between opening the page and confirming it.
        """
        return None

    def hold(self) -> S:
        """Return the subject as it is now, and lock it until the repair is committed."""
        return self.subject

    def concerns(self) -> dict[str, UUID | None]:
        """Return the `player_id` and `game_id` for the audit entry."""
        return {}

    def back(self) -> str:
        raise NotImplementedError

    def run(self, now: datetime) -> Details:
        raise NotImplementedError

    @transaction.atomic
    def carry_out(self, *, now: datetime) -> None:
        """Do the repair. The change and its audit entry are committed together, or neither is."""
        entry = AuditEntry(
            id=self.cleaned_data["entry_id"],
            at=now,
            by_id=self.staff.account_id,
            action=self.action,
            reason=self.cleaned_data["reason"],
            **self.concerns(),
        )
        try:
            entry.save(force_insert=True)
        except IntegrityError:
            raise SentAlready("This form has been sent already, so nothing more was done.") from None
        self.subject = self.hold()
        if not self.applies(self.subject):
            raise InvalidInput(self.moot)
        if self.cleaned_data["shown"] not in ("", self._digest(self.subject)):
            stale = "Things have changed since you opened this page, so nothing was done. Look again."
            raise InvalidInput(" ".join([stale, *self._overwritten()]))
        entry.details = self.run(now)
        entry.save(update_fields=["details"])

    def earlier_entry(self) -> AuditEntry | None:
        """Return the audit entry that this very form has written, if it has been sent before."""
        with suppress(ValueError):
            return AuditEntry.objects.filter(id=UUID(self.data.get("entry_id", "")), action=self.action).first()
        return None

    def show_afresh(self) -> None:
        """Record the subject's current state in the form after a refusal, so that it can be confirmed again."""
        self.data = {**{name: self.data.get(name) for name in self.data}, "shown": self._digest(self.subject)}

    def _overwritten(self) -> Iterator[str]:
        """Yield a sentence with the stored value of each field that this form would change."""
        fresh = type(self)(self.staff, self.subject)
        for field in fresh.visible_fields():
            is_stored = field.name in fresh.initial or field.name not in self.base_fields
            if is_stored and field.field.has_changed(field.initial, self[field.name].data):
                choices = {True: "On", False: "Off", **dict(getattr(field.field, "choices", ()))}
                yield f"{field.label} is now: “{choices.get(field.initial, field.initial or '')}”."

    def _digest(self, subject: S) -> str:
        return ids.digest(repr(self.state(subject)))[:16]


def buttons(
    repairs: Iterable[type[Repair[S]]], staff: Staff, subject: S, subject_id: UUID | None = None
) -> list[dict[str, Any]]:
    return [
        {"title": each.title, "url": links.repair(each.action, subject_id), "grave": each.grave}
        for each in repairs
        if each.allowed(staff) and each.applies(subject)
    ]
