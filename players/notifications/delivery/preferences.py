"""Reading and changing which kinds of notification a player wants on each channel."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from ohno_service.base.errors import Forbidden, InvalidInput
from ohno_service.base.reasons import Reason
from players import contact
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks
from players.families.models import ConsentKind
from players.notifications import kinds
from players.notifications.about import Mail
from players.notifications.channels import Channel
from players.notifications.delivery import reach
from players.notifications.kinds import NotificationKind
from players.notifications.models import Preference

MAX_CHANGES = 200
# A row with this kind applies to every kind that has no row of its own, including kinds that are added later.
_EVERY = "*"
# The kinds that cost the player something if they go unseen.
MAILED_BY_DEFAULT = {kind for kind, about in kinds.KINDS.items() if about.mail is Mail.ALWAYS}
COMPULSORY = {kind for kind, about in kinds.KINDS.items() if about.compulsory}


@dataclass(frozen=True, slots=True)
class AlertPreference:
    """Whether one kind of notification is sent on one channel. The inbox gets every kind."""

    kind: NotificationKind
    """The kind of notification."""
    channel: Channel
    """The channel."""
    enabled: bool
    """Whether it is sent."""


@dataclass(frozen=True, slots=True)
class Change:
    """One change of preferences. A kind or channel of None means all, and `enabled` of None means the default."""

    kind: NotificationKind | None
    channel: Channel | None
    enabled: bool | None


def read(actor: Actor) -> list[AlertPreference]:
    on = {channel: wanted(actor.player_id, channel, is_child=actor.is_child) for channel in Channel}
    optional = [kind for kind in NotificationKind if kind not in COMPULSORY]
    return [AlertPreference(kind, channel, kind in on[channel]) for kind in optional for channel in Channel]


def wanted(player_id: UUID, channel: Channel, *, is_child: bool, push_failed: bool = False) -> set[NotificationKind]:
    if is_child and channel is Channel.EMAIL:  # It would go to the parent, so only their consent counts.
        agreed = contact.standing().filter(child_id=player_id, kind=ConsentKind.MAIL.value).exists()
        return _mail_defaults(player_id, push_failed) if agreed else set()
    defaults = _mail_defaults(player_id, push_failed) if channel is Channel.EMAIL else set(NotificationKind)
    chosen = dict(Preference.objects.filter(player_id=player_id, channel=channel.value).values_list("kind", "enabled"))
    choice = {kind: chosen.get(kind.value, chosen.get(_EVERY)) for kind in NotificationKind}
    on = {kind for kind, enabled in choice.items() if enabled or (enabled is None and kind in defaults)}
    return on - COMPULSORY if channel is Channel.EMAIL else on | COMPULSORY


def change(actor: Actor, changes: Sequence[Change]) -> list[AlertPreference]:
    if len(changes) > MAX_CHANGES:
        raise InvalidInput(f"Send at most {MAX_CHANGES} changes at once.", field="changes")
    if actor.is_child and any(each.channel is Channel.EMAIL for each in changes):
        raise Forbidden(
            "A child's mail goes to the parent, so only a parent may turn it on or off.", reason=Reason.PARENT_ONLY
        )
    _store(actor.player_id, changes)
    return read(actor)


def stop_mail(player_id: UUID) -> None:
    _store(player_id, [Change(None, Channel.EMAIL, False)])


@transaction.atomic
def _store(player_id: UUID, changes: Sequence[Change]) -> None:
    """Save changes in their order, so that a later one wins."""
    locks.player(player_id)
    rows = Preference.objects.filter(player_id=player_id)
    chosen: dict[str, dict[str, bool | None]] = defaultdict(dict)
    for row in rows:
        chosen[row.channel][row.kind] = row.enabled
    for each in changes:
        for channel in [each.channel] if each.channel else Channel:
            if each.kind:
                chosen[channel.value][each.kind.value] = each.enabled
            else:
                chosen[channel.value] = {_EVERY: each.enabled}
    rows.delete()
    Preference.objects.bulk_create(
        Preference(player_id=player_id, kind=kind, channel=channel, enabled=enabled)
        for channel, own in chosen.items()
        for kind, enabled in own.items()
        if enabled is not None or own.get(_EVERY) is not None  # The default needs a row only to override `_EVERY`.
    )


def _mail_defaults(player_id: UUID, push_failed: bool) -> set[NotificationKind]:
    """Return the kinds that are mailed by default. There are more for someone whom no push can reach."""
    if not push_failed and reach.by_push(player_id, now=timezone.now()):
        return MAILED_BY_DEFAULT
    return {kind for kind, about in kinds.KINDS.items() if about.mail is not Mail.NEVER}
