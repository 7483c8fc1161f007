"""Turning inbox entries into deliveries, and sending them. Several workers can safely do both at once."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import transaction

from ohno_service.base import ids
from ohno_service.base.db import sql
from ohno_service.base.jobs import outbox as jobs_outbox
from ohno_service.base.jobs import sweeps, wake
from ohno_service.base.jobs.due import Due
from players.families import guardians
from players.notifications import about, channels, kinds
from players.notifications.channels import Channel
from players.notifications.delivery import addresses, outbox, preferences, sandbox, screening, waiting_children
from players.notifications.delivery.screening import GameFacts
from players.notifications.kinds import NotificationKind
from players.notifications.models import Delivery, Notification, Outcome, PushAddress
from players.notifications.transports import apns, expo, fcm, mail, web_push
from players.notifications.transports.parcel import NotSent, Parcel

logger = logging.getLogger(__name__)

BATCH_SIZE = 200
PUT_OFF = timedelta(minutes=1)
# How long a mail that stands in for a push is delayed. By then, a player who is in the app has seen the entry and
# needs no mail, and any push that is going to fail has failed.
TURN_MAIL_WAIT = timedelta(minutes=10)
# `send_due` stops claiming deliveries after this long, so that its `now` does not get too old.
CLAIMING_SECONDS = 5

UNDISPATCHED = Due("notifications_notification", "dispatch_at")

_FAN_OUT = "fan out notification"
# Finishes the entries of players who have no push address, mailbox or guardian. `{lock}` passes over locked rows.
_FINISH_UNREACHABLE = f"""UPDATE notifications_notification
    SET dispatch_at = NULL, had_push_address = FALSE, had_email = FALSE
    WHERE id IN (SELECT n.id FROM (
            SELECT id, player_id FROM notifications_notification WHERE dispatch_at <= %s
            ORDER BY dispatch_at LIMIT {BATCH_SIZE} {{lock}}
        ) n
        WHERE (SELECT 1 FROM players_player p JOIN players_account a ON a.id = p.account_id
            WHERE p.id = n.player_id AND a.email <> '') IS NULL
        AND (SELECT 1 FROM players_guardian w WHERE w.child_id = n.player_id LIMIT 1) IS NULL
        AND (SELECT 1 FROM players_device d JOIN notifications_pushaddress a ON a.device_id = d.id
            WHERE d.player_id = n.player_id LIMIT 1) IS NULL)"""

Sending = Future[str | None]

# Each channel's sender, which may give the id of a receipt, and how many sends it may have under way.
SENDERS: dict[Channel, tuple[Callable[[Parcel, datetime], str | None], int]] = {
    Channel.FCM: (fcm.send, 16),
    Channel.APNS: (apns.send, 8),
    Channel.EXPO: (expo.send, 6),
    Channel.WEB_PUSH: (web_push.send, 16),
    Channel.EMAIL: (mail.send, 4),
}


def fan_out(*, now: datetime) -> int:
    """Create the deliveries for a batch of due inbox entries: one for each push address and each mailbox."""
    finished = _finish_unreachable(now)
    if finished == BATCH_SIZE or not UNDISPATCHED.exists(now):
        return finished
    due = Notification.objects.filter(dispatch_at__lte=now).order_by("dispatch_at")
    return finished + fan_out_these(sweeps.due(_FAN_OUT, due, BATCH_SIZE, now=now), now)


def send_due(channel: Channel, *, now: datetime, games: GameFacts) -> int:
    """Send a batch of one channel's due deliveries.

    Only the calls to the transport run in threads, so that a slow send delays no other.
    """
    send, slots = SENDERS[channel]
    stop_claiming = time.monotonic() + CLAIMING_SECONDS

    def claim(under_way: Collection[Delivery], handled: int) -> list[Delivery]:
        claiming = handled < BATCH_SIZE and time.monotonic() < stop_claiming
        return outbox.claim(channel, slots - len(under_way), now=now) if claiming else []

    def start(delivery: Delivery) -> jobs_outbox.Send[str | None] | None:
        if parcel := _screen(delivery, games, now):
            return jobs_outbox.Send(partial(send, parcel, now), partial(_settle, delivery, parcel, now=now))
        return None

    return jobs_outbox.send(channels.job(channel), slots, claim, start)


def fan_out_these(notification_ids: Sequence[UUID], now: datetime) -> int:
    return sweeps.together(_FAN_OUT, notification_ids, partial(_fan_out, now=now), now=now)


def _finish_unreachable(now: datetime) -> int:
    """Finish the entries in the next batch that need no delivery, in one statement, and return how many there were."""
    db = sql.database()
    lock = "FOR NO KEY UPDATE SKIP LOCKED" if db.vendor == "postgresql" else ""
    return sql.change(db, _FINISH_UNREACHABLE.format(lock=lock), [sql.moment(db, now)])


@transaction.atomic(durable=True)
def _fan_out(notification_ids: Sequence[UUID], now: datetime) -> int:
    due = Notification.objects.filter(id__in=notification_ids, dispatch_at__lte=now)
    locked = due.select_for_update(no_key=True, skip_locked=True, of=("self",))
    rows = list(
        locked.values_list("id", "player_id", "kind", "created_at", "player__account__email", "player__is_child")
    )
    children = {row[1] for row in rows if row[5]}
    adults = guardians.of_each(children) if children else {}
    devices = defaultdict(list)
    found = PushAddress.objects.filter(device__player_id__in={row[1] for row in rows})
    for player_id, channel, device_id in found.values_list("device__player_id", "channel", "device_id"):
        devices[player_id].append((channel, device_id))

    deliveries, by_reach = [], defaultdict(list)
    for row_id, player_id, kind, _, email, is_child in rows:
        deliveries += [_delivery(row_id, NotificationKind(kind), *place, now) for place in devices[player_id]]
        for reader in (
            (adults[player_id] if is_child else [None]) if email and kind not in preferences.COMPULSORY else []
        ):
            deliveries.append(_delivery(row_id, NotificationKind(kind), Channel.EMAIL.value, None, now))
            deliveries[-1].reader = reader
        by_reach[bool(devices[player_id]), bool(email)].append(row_id)
    Delivery.objects.bulk_create(deliveries)
    waiting_children.note((row[:4] for row in rows if adults.get(row[1])), now=now)
    for (push, mailbox), done in by_reach.items():
        Notification.objects.filter(id__in=done).update(dispatch_at=None, had_push_address=push, had_email=mailbox)
    if deliveries:
        wake.after_commit(jobs={channels.job(delivery.channel) for delivery in deliveries})
    return len(rows)


def _delivery(row_id: UUID, kind: NotificationKind, channel: str, device_id: UUID | None, now: datetime) -> Delivery:
    waits = channel == Channel.EMAIL and kinds.KINDS[kind].mail is about.Mail.WITHOUT_PUSH and not settings.SANDBOX
    at = now + TURN_MAIL_WAIT if waits else now
    return Delivery(
        notification_id=row_id, channel=channel, device_id=device_id, created_at=now, ready_at=at, due_at=at
    )


def _screen(delivery: Delivery, games: GameFacts, now: datetime) -> Parcel | None:
    """Return the parcel to send for a delivery.

    Return None if it is not to be sent now, or if the sandbox has kept it. Its outcome has then been recorded.
    """
    try:
        if delivery.tries > outbox.MAX_TRIES:  # Every earlier try killed its worker before it could record an outcome.
            raise NotSent(Outcome.GAVE_UP)
        parcel = screening.pack(delivery, games, now=now)
        if not settings.SANDBOX:
            return parcel
        with transaction.atomic():
            if outbox.record_sent(delivery, Outcome.KEPT, now=now):
                sandbox.keep(delivery, parcel, now=now)
    except Exception as error:
        outbox.record_not_sent(delivery, _reason(delivery, error), now=now)
    return None


def _settle(delivery: Delivery, parcel: Parcel, sending: Sending, now: datetime) -> None:
    try:
        receipt_id = sending.result()
    except Exception as error:
        why = _reason(delivery, error)
        if why.outcome is Outcome.DEAD_ADDRESS:
            addresses.forget_dead(ids.digest(parcel.to), sent_at=now)
        outbox.record_not_sent(delivery, why, now=now)
    else:
        outbox.record_sent(delivery, Outcome.SENT, receipt_id, now=now)


def _reason(delivery: Delivery, error: Exception) -> NotSent:
    if isinstance(error, NotSent):
        return error
    jobs_outbox.log_crash(str(delivery), error, logger)
    return NotSent(Outcome.RETRY, type(error).__name__[:100], PUT_OFF)
