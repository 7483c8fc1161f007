"""Repairs to one player."""

from datetime import datetime
from functools import partial
from uuid import UUID

from django import forms
from django.db import transaction

from ohno_service.base import text
from ohno_service.dashboard import links, words
from ohno_service.dashboard.repairs import consequences
from ohno_service.dashboard.repairs.kit import Details, Repair
from ohno_service.flows import families, rechecks, settings
from ohno_service.flows.consequences.snapshots import Scope
from players.accounts.models import Player
from players.accounts.selectors import accounts
from players.accounts.services import devices, locks, suspensions
from players.accounts.services.profiles import Changes
from players.families import guardians, guardianships
from players.social.models import Report
from players.social.services import reports


class PlayerRepair(Repair[Player]):
    @classmethod
    def load(cls, subject_id: UUID | None) -> Player:
        return Player.objects.filter(id__in=[subject_id], deleted_at=None).get()

    def about(self) -> str:
        return f"{words.isolated(words.name(self.subject))}, support code {self.subject.support_code}"

    def state(self, subject: Player) -> object:
        return subject.display_name, subject.account_id, subject.is_child

    def hold(self) -> Player:
        return locks.player(self.subject.id)

    def concerns(self) -> dict[str, UUID | None]:
        return {"player_id": self.subject.id}

    def back(self) -> str:
        return links.player(self.subject.id)

    @transaction.atomic
    def carry_out(self, *, now: datetime) -> None:
        locks.player(self.subject.id)  # Lock first, or the reason could outlive a deletion that clears it.
        super().carry_out(now=now)


class Rename(PlayerRepair):
    action, title = "rename_player", "Rename"
    effect = "Everyone sees the new name at once. The player can change it again."

    new_name = forms.CharField(max_length=text.MAX_NAME_CODE_POINTS)

    def run(self, now: datetime) -> Details:
        changes = Changes(display_name=text.clean_name(self.cleaned_data["new_name"], "The name"))
        settings.update(self.subject.id, changes, now=now)
        return {}


class Suspend(PlayerRepair):
    action, title, grave = "suspend_player", "Suspend", True
    effect = "They cannot play, and get no alerts. Their clocks run on. They can still take or delete their data."
    moot = "They are suspended already."

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return subject.suspended_at is None

    def affects(self) -> list[str]:
        return consequences.rehearsed(Scope([self.subject.id]), self.run)

    def run(self, now: datetime) -> Details:
        suspensions.suspend(self.subject.id, now=now)
        rechecks.apply(self.subject.id, now=now)
        return {}


class Restore(PlayerRepair):
    action, title = "restore_player", "Restore"
    effect = "The suspension ends, and their devices work again."
    moot = "They are not suspended."

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return subject.suspended_at is not None

    def run(self, now: datetime) -> Details:
        suspensions.restore(self.subject.id)
        return {}


class RevokeDevices(PlayerRepair):
    action, title, grave = "revoke_devices", "Revoke devices", True
    effect = "This player is signed out everywhere. Anyone else on those devices stays signed in, their children too."

    def affects(self) -> list[str]:
        lost = consequences.rehearsed(Scope([self.subject.id]), self.run)
        return [*(lost or ["They are not signed in anywhere."]), consequences.way_back(self.subject)]

    def state(self, subject: Player) -> object:
        return super().state(subject), accounts.is_guest(subject), sorted(subject.devices.values_list("id", flat=True))

    def run(self, now: datetime) -> Details:
        return {"devices": devices.revoke(self.subject.devices.all())}


class RemoveGuardian(PlayerRepair):
    action, title, grave = "remove_guardian", "Remove a guardian", True
    effect = "They no longer see the child. What they turned off stays off. Every guardian is told."
    moot = "Only a child with several guardians can lose one."

    guardian = forms.ChoiceField()

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return subject.is_child and len(guardians.of(subject.id)) > 1

    def prepare(self) -> None:
        adults = guardians.of(self.subject.id)
        choices = [(str(each.id), f"{words.name(each)}, support code {each.support_code}") for each in adults]
        self.fields["guardian"].choices = [("", "Choose one"), *choices]  # type: ignore[attr-defined]

    def affects(self) -> list[str]:
        scope = Scope([self.subject.id])
        return [
            f"Without {words.isolated(words.name(each))}: "
            + " ".join(consequences.rehearsed(scope, partial(self._remove, each.id)))
            for each in guardians.of(self.subject.id)
        ]

    def state(self, subject: Player) -> object:
        return [each.id for each in guardians.of(subject.id)], sorted(subject.devices.values_list("id", flat=True))

    @transaction.atomic
    def carry_out(self, *, now: datetime) -> None:
        guardianships.lock(self.subject.id)
        super().carry_out(now=now)

    def run(self, now: datetime) -> Details:
        self._remove(UUID(self.cleaned_data["guardian"]), now)
        return {"guardian": self.cleaned_data["guardian"]}

    def _remove(self, adult_id: UUID, now: datetime) -> None:
        guardianships.lock(self.subject.id)
        families.part(self.subject, adult_id, by=None, now=now)


class NoteOnPlayer(PlayerRepair):
    action, title = "note_on_player", "Add a note"
    effect = "Only staff see it."

    def prepare(self) -> None:
        self.fields["reason"].label = "Note"

    def state(self, subject: Player) -> object:
        return None

    def run(self, now: datetime) -> Details:
        return {}


class CloseReport(Repair[Report]):
    action, title = "close_report", "Close the report"
    effect = "It leaves the queue. Neither player is told."
    moot = "That report is closed already."

    @classmethod
    def load(cls, subject_id: UUID | None) -> Report:
        return Report.objects.select_related("reported").filter(id__in=[subject_id]).get()

    @classmethod
    def applies(cls, subject: Report) -> bool:
        return subject.closed_at is None

    def about(self) -> str:
        name = self.subject.reported_name or words.name(self.subject.reported)
        return f"{words.plain(self.subject.reason)}: {words.isolated(name)}"

    def concerns(self) -> dict[str, UUID | None]:
        return {} if self.subject.reported.deleted_at else {"player_id": self.subject.reported_id}

    def back(self) -> str:
        return links.rows("players_report", state="open")

    def hold(self) -> Report:
        locks.players(self.subject.reported_id)
        return Report.objects.select_for_update(no_key=True).get(id=self.subject.id)

    def run(self, now: datetime) -> Details:
        reports.close(self.subject.id, now=now)
        return {"report": str(self.subject.id)}


ON_A_PLAYER: list[type[Repair[Player]]] = [Rename, NoteOnPlayer, Restore, Suspend, RevokeDevices, RemoveGuardian]
