"""Checking that a delivery is still allowed, wanted and up to date, and building the parcel to send."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Protocol
from uuid import UUID

from django.db.models import Q
from django.utils import translation

from players import contact
from players.accounts.models import Player
from players.families import guardians
from players.notifications import kinds
from players.notifications.channels import Channel
from players.notifications.delivery import letters, preferences, reach, readers, readiness, render, vapid
from players.notifications.kinds import NotificationKind
from players.notifications.models import Delivery, Notification, Outcome, PushAddress
from players.notifications.transports.parcel import TIME_TO_LIVE, NotSent, Parcel

# Mails that are under way are not counted, so a burst can pass this by a few.
MAILS_PER_DAY = 20
_WEIGHTS = {kind.value: about.priority for kind, about in kinds.KINDS.items() if about.priority is not None}


class GameFacts(Protocol):
    """What an alert needs to know of games. The caller supplies it, because `players` may not import `games`."""

    def is_current(self, notification: Notification) -> bool:
        """Return whether an entry's alert is still worth sending."""

    def is_dealt_with(self, notification: Notification) -> bool:
        """Return whether the reader has already done or seen what an entry is about."""

    def report(self, notification: Notification, reader: Player, *, now: datetime) -> letters.GameReport:
        """Return what a mail to this reader says of an entry's game, in the active language."""

    def badge(self, player_ids: Collection[UUID]) -> int:
        """Count the games that wait for a move of these players."""


def pack(delivery: Delivery, games: GameFacts, *, now: datetime) -> Parcel:
    """Return what a delivery is to send, or raise NotSent with the reason why it may not go now."""
    notification, channel = delivery.notification, Channel(delivery.channel)
    player = notification.player
    if player.deleted_at or player.suspended_at:
        raise NotSent(Outcome.NOT_ALLOWED, "deleted" if player.deleted_at else "suspended")
    if not readiness.can_send(channel):
        raise NotSent(Outcome.NOT_CONFIGURED)
    push_failed = channel is Channel.EMAIL and reach.every_push_failed(notification)
    wanted = preferences.wanted(player.id, channel, is_child=player.is_child, push_failed=push_failed)
    if player.is_child and not wanted:  # A child's mail follows the consent, and no preference.
        raise NotSent(Outcome.TURNED_OFF, "the consent MAIL has not been given")
    if notification.kind not in wanted:
        raise NotSent(Outcome.TURNED_OFF)
    # A vacation stops clocks, not play, so it holds nothing back.
    if waking := replace(player.pauses, vacation_until=None).until(now):
        raise NotSent(Outcome.QUIET_HOURS, wait=waking - now)
    if _gives_way(notification, wanted):
        raise NotSent(Outcome.COLLAPSED)
    if not games.is_current(notification) or (channel is Channel.EMAIL and _was_seen(delivery, games)):
        raise NotSent(Outcome.OUT_OF_DATE)
    if now - delivery.ready_at > TIME_TO_LIVE:
        raise NotSent(Outcome.TOO_OLD)
    return _pack_mail(delivery, games, now) if channel is Channel.EMAIL else _pack_push(delivery, games, now)


def _was_seen(delivery: Delivery, games: GameFacts) -> bool:
    """Return whether a delayed mail's entry has been read or dealt with meanwhile.

    It is always False for a mail that staff have resent.
    """
    waited = delivery.ready_at > delivery.created_at and delivery.outcome != Outcome.RESENT
    return waited and (delivery.notification.read or games.is_dealt_with(delivery.notification))


def _gives_way(notification: Notification, wanted: set[NotificationKind]) -> bool:
    """Return whether another alert about the same game replaces this one.

    It compares inbox entries and not deliveries, so the order in which the workers run does not matter.
    """
    if notification.game_id is None or notification.kind not in _WEIGHTS:
        return False
    rivals = Notification.objects.filter(
        player_id=notification.player_id,
        game_id=notification.game_id,
        created_at__gte=notification.created_at,
        kind__in=[kind.value for kind in wanted if kind in _WEIGHTS],
    ).values_list("kind", "created_at", "turn")
    mine = (_WEIGHTS[notification.kind], notification.created_at, notification.turn)
    return any((_WEIGHTS[kind], created_at, turn) > mine for kind, created_at, turn in rivals)


def _pack_push(delivery: Delivery, games: GameFacts, now: datetime) -> Parcel:
    addresses = PushAddress.objects.select_related("device").filter(channel=delivery.channel)
    address = addresses.filter(pk=delivery.device_id).first()
    if address is None:
        raise NotSent(Outcome.NO_ADDRESS)
    player = delivery.notification.player
    if address.device.player_id != player.id:
        raise NotSent(Outcome.NOT_ALLOWED, "the device is another player's")
    if not contact.may_get_pushes(player, address.device_id, now=now):
        young = "a guest under 13 has no guardian to give the consent PUSHES"
        missing = "the consent PUSHES has not been given for this device"
        raise NotSent(Outcome.NOT_ALLOWED, missing if player.is_child else young)
    profiles = PushAddress.objects.filter(digest=address.digest).values_list("device__player_id", flat=True)
    alert = render.alert(delivery.notification, games.badge(list(profiles)))
    key = vapid.key_number() if address.channel == Channel.WEB_PUSH else 0
    return Parcel(delivery.id, alert, address.token, address.p256dh, address.auth, address.development, vapid_key=key)


def _pack_mail(delivery: Delivery, games: GameFacts, now: datetime) -> Parcel:
    notification, player = delivery.notification, delivery.notification.player
    reader = readers.of_mail(player, delivery.reader_id)
    if not (reader and reader.account and reader.account.email):
        raise NotSent(Outcome.NO_ADDRESS)
    waits_for_child = notification.kind == NotificationKind.CHILD_WAITED_FOR
    child_id = player.id if player.is_child else notification.child_id if waits_for_child else None
    if child_id and readers.has_unsubscribed(child_id, reader):
        raise NotSent(Outcome.TURNED_OFF, "this guardian has unsubscribed")
    if _mails_today(reader, now) >= MAILS_PER_DAY:
        raise NotSent(Outcome.MAIL_LIMIT)
    alert = render.alert(notification, language=reader.language)
    with translation.override(alert.language):
        game = games.report(notification, reader, now=now)
    letter = letters.write(notification, alert, reader, game)
    return Parcel(delivery.id, alert, reader.account.email, letter=letter)


def _mails_today(reader: Player, now: datetime) -> int:
    mails = Delivery.objects.filter(
        Q(reader=reader) | Q(reader=None, notification__player=reader),
        notification__player__in=guardians.family_ids(reader),
        channel=Channel.EMAIL.value,
    )
    return mails.filter(outcome=Outcome.SENT, finished_at__gt=now - timedelta(days=1)).count()
