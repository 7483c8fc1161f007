"""The lists."""

from typing import Any

from games.models import Game
from ohno_service.dashboard.admin import lists
from ohno_service.dashboard.models import AuditEntry
from players.models import Account, Player, Report
from players.notifications.models import Delivery

LISTS: dict[Any, Any] = {
    Game: lists.Games,
    Player: lists.Players,
    Report: lists.Reports,
    Delivery: lists.Deliveries,
    AuditEntry: lists.AuditLog,
    Account: lists.Team,
}
