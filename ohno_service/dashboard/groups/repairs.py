"""Repairs to one group."""

from datetime import datetime
from uuid import UUID

from django import forms

from ohno_service.base import text
from ohno_service.base.errors import InvalidInput
from ohno_service.dashboard import links, words
from ohno_service.dashboard.repairs import consequences
from ohno_service.dashboard.repairs.kit import Details, Repair
from ohno_service.flows.consequences.snapshots import Scope
from players.groups import selectors as group_selectors
from players.groups import services as groups
from players.groups.models import Group


class GroupRepair(Repair[Group]):
    moot = "This group has been closed."

    @classmethod
    def load(cls, subject_id: UUID | None) -> Group:
        return Group.objects.filter(id__in=[subject_id]).get()

    @classmethod
    def applies(cls, subject: Group) -> bool:
        return subject.closed_at is None

    def about(self) -> str:
        return f"Group {links.short(self.subject.id)}: {words.isolated(self.subject.name)}"

    def state(self, subject: Group) -> object:
        return subject.name

    def hold(self) -> Group:
        if open_ones := groups.lock([self.subject.id]):
            return open_ones[0]
        raise InvalidInput(self.moot)

    def back(self) -> str:
        return links.group(self.subject.id)


class RenameGroup(GroupRepair):
    action, title = "rename_group", "Rename the group"
    effect = "Its members see the new name at once. An organiser can change it again."

    new_name = forms.CharField(max_length=text.MAX_NAME_CODE_POINTS)

    def run(self, now: datetime) -> Details:
        groups.rename(self.subject, self.cleaned_data["new_name"], now=now)
        return {"group": str(self.subject.id)}


class CloseGroup(GroupRepair):
    action, title, grave = "close_group", "Close the group", True
    effect = "Members who know each other only through it become strangers. This cannot be undone."

    def affects(self) -> list[str]:
        return consequences.rehearsed(Scope(groups=[self.subject.id]), lambda now: (self.hold(), self.run(now)))

    def state(self, subject: Group) -> object:
        return subject.name, sorted(group_selectors.members(subject.id).values_list("player", "role"))

    def back(self) -> str:
        return links.rows("players_group")

    def run(self, now: datetime) -> Details:
        groups.close(self.subject.id, now=now)
        # The group's row is about to go, so the entry keeps its name, until whoever typed that is deleted.
        return {"group": str(self.subject.id), "name": self.subject.name, "named_by": str(self.subject.named_by_id)}


ON_A_GROUP: list[type[Repair[Group]]] = [RenameGroup, CloseGroup]
