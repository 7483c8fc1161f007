"""The foreign keys that point at a player or an account, each named by a link such as "games.Seat.player"."""

from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from players.accounts.models import Account, Player

OF_STAFF = (
    "admin.LogEntry.user",
    "dashboard.Staff.account",
    "dashboard.AuditEntry.by",
    "otp_static.StaticDevice.user",
    "otp_totp.TOTPDevice.user",
)
# These name a guardian or an organiser in a row that is not theirs. They have no index, so no rule may search by them.
OF_A_GUARDIAN = (
    "players.Block.made_by",
    "players.Group.named_by",
    "players.Player.named_by",
    "players.Consent.given_by",
    "players.Consent.withdrawn_by",
    "players.Device.made_by",
    "players.Pairing.made_by",
    "notifications.Delivery.reader",
)


def every() -> set[str]:
    """Return every column that points at a player or an account. Export, deletion and merging must handle each."""
    return {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.fields
        if not model._meta.proxy
        if field.related_model in (Player, Account)
    }


def field(link: str) -> Any:
    """Return the model field that `link` names."""
    label, _, name = link.rpartition(".")
    return apps.get_model(label)._meta.get_field(name)


def target(link: str, player: Player) -> Any:
    """Return the id that the column holds for this player, or None. What points at an account belongs to its adult."""
    if field(link).related_model is Player:
        return player.id
    return None if player.is_child else player.account_id


def rows(link: str, player: Player) -> QuerySet[Any]:
    column, wanted = field(link), target(link, player)
    found: QuerySet[Any] = column.model._base_manager.all()
    return found.filter(**{column.attname: wanted}) if wanted else found.none()
