"""Answering a player's requests: moving an account to a new address, and exporting or deleting a player."""

from datetime import datetime, timedelta
from functools import partial
from typing import cast
from uuid import UUID

from django import forms
from django.db import transaction
from django.http import HttpResponse

from ohno_service.dashboard import words
from ohno_service.dashboard.repairs import consequences
from ohno_service.dashboard.repairs.kit import Details, Repair
from ohno_service.dashboard.repairs.of_players import PlayerRepair
from ohno_service.flows import erase, export
from ohno_service.flows.address_moves import services as address_moves
from ohno_service.flows.consequences import snapshots
from ohno_service.staff.models import Role
from players.accounts.models import Player
from players.families import guardians
from players.sign_in import moves
from players.sign_in.models import MoveEnd

# A form that is sent again this soon, as by a double click, gives the file again.
SAME_EXPORT = timedelta(minutes=1)


def _moves_of(player: Player) -> list[UUID]:
    return list(moves.under_way().filter(player=player).values_list("id", flat=True))


class MoveAddress(PlayerRepair):
    action, title, role, grave = "move_address", "Start a move of the address", Role.ADMIN, True
    effect = (
        f"The old address and the family are told, and can stop it. After {address_moves.WAIT.days} days, a sign-in "
        "by a code to the new address moves the account. Its devices stay signed in."
    )
    moot = "This player has no address of their own, or a move is under way already."

    new_address = forms.CharField(max_length=320, help_text="Check first that the person who asks owns this account.")

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return not subject.is_child and bool(subject.account and subject.account.email) and not _moves_of(subject)

    def affects(self) -> list[str]:
        children = [words.isolated(words.name(each)) for each in guardians.children_of(self.subject.id)]
        signed_in = self.subject.devices.count()
        return [
            "Whoever reads the new address gets this account"
            + (f", and becomes a guardian of {', '.join(sorted(children))}." if children else "."),
            f"Devices on which they are signed in, and will be warned: {signed_in:,}.",
            *(["On any of those, an app can change the address at once, with no help from staff."] * bool(signed_in)),
        ]

    def state(self, subject: Player) -> object:
        return super().state(subject), subject.account and subject.account.email

    def run(self, now: datetime) -> Details:
        address_moves.start(self.subject.id, self.cleaned_data["new_address"], now=now)
        return {}


class CallOffMove(PlayerRepair):
    action, title = "call_off_address_move", "Call off the move"
    effect = "The account keeps its address, and the family's warnings are taken back."
    moot = "No move of this address is under way."

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return bool(_moves_of(subject))

    def state(self, subject: Player) -> object:
        return _moves_of(subject)

    def run(self, now: datetime) -> Details:
        for move_id in _moves_of(self.subject):
            address_moves.stop(move_id, MoveEnd.BY_STAFF, now=now)
        return {}


class ExportPlayer(PlayerRepair):
    action, title, role = "export_player", "Export their data", Role.ADMIN
    effect = "You get one JSON file. It shows no hand of a running game. Send it only to the player or their guardian."

    def affects(self) -> list[str]:
        children = sorted(words.isolated(words.name(each)) for each in guardians.children_of(self.subject.id))
        return [f"It also holds the data of {', '.join(children)}."] if children else []

    def run(self, now: datetime) -> Details:
        return {}

    def download(self, *, now: datetime) -> HttpResponse | None:
        """Return the file, if this form's audit entry records that this member of staff has just asked for it."""
        entry = self.earlier_entry()
        is_theirs = entry and (entry.by_id, entry.player_id) == (self.staff.account_id, self.subject.id)
        if not (entry and is_theirs and now - entry.at < SAME_EXPORT):
            return None
        return HttpResponse(
            export.pieces(self.subject, now=now, live_hands=False),
            content_type="application/json; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="oh-no-{self.subject.support_code}.json"'},
        )


class DeletePlayer(PlayerRepair):
    action, title, role, grave = "delete_player", "Delete", Role.ADMIN, True
    effect = "This cannot be undone. Opponents keep their games, with no name on the seat. Notes on them are cleared."
    moot = "This player has been deleted already."

    grounds = forms.ChoiceField(
        label="Why",
        help_text="It goes in the audit log, which keeps no typed text about a deleted player.",
        choices=[
            (each, each.capitalize())
            for each in ("a guardian asked", "the player asked", "an organiser asked", "the law or our terms need it")
        ],
    )

    @classmethod
    def load(cls, subject_id: UUID | None) -> Player:
        """Return the player even if deleted, so that a form which is sent twice can be answered."""
        return Player.objects.filter(id__in=[subject_id]).get()

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return subject.deleted_at is None

    def prepare(self) -> None:
        self.fields["reason"].required, self.fields["reason"].widget = False, forms.HiddenInput()
        field = cast(forms.ChoiceField, self.fields["grounds"])
        field.initial = "a guardian asked" if self.subject.is_child else "the player asked"

    def affects(self) -> list[str]:
        return cast(list[str], self.state(self.subject))

    def state(self, subject: Player) -> object:
        if subject.deleted_at:
            return []
        delete = partial(erase.delete_player, subject.id)
        return consequences.rehearsed(snapshots.household_of(subject.id), lambda now: delete(now=now))

    def hold(self) -> Player:
        return self.load(self.subject.id)

    @transaction.atomic
    def carry_out(self, *, now: datetime) -> None:
        erase.lock_for_deletion(self.subject)
        Repair.carry_out(self, now=now)

    def run(self, now: datetime) -> Details:
        erase.delete_player(self.subject.id, now=now)
        return {"grounds": self.cleaned_data["grounds"]}


ON_AN_ACCOUNT: list[type[Repair[Player]]] = [MoveAddress, CallOffMove, ExportPlayer, DeletePlayer]
