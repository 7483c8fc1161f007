"""The dashboard's list pages, by model."""

from typing import Any

from games.models import Game
from ohno_service.base.models import Setback
from ohno_service.dashboard.admin import lists, setbacks
from ohno_service.dashboard.groups import admin
from ohno_service.staff.models import AuditEntry
from players.accounts.models import Account, Player
from players.groups.models import Group
from players.notifications.models import Delivery
from players.social.models import Report

LISTS: dict[Any, Any] = {
    Game: lists.Games,
    Player: lists.Players,
    Group: admin.Groups,
    Report: lists.Reports,
    Delivery: lists.Deliveries,
    AuditEntry: lists.AuditLog,
    Setback: setbacks.Setbacks,
    Account: lists.Team,
}
