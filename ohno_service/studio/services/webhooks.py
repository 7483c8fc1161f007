"""Adding, changing and removing webhooks, and queueing a message by hand."""

import base64
import secrets
from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from urllib.parse import urlsplit
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from ohno_service.base import encryption, ids
from ohno_service.base.errors import InvalidInput, NotFound
from ohno_service.base.jobs import wake
from ohno_service.flows import consumers
from ohno_service.studio.events import EventType
from ohno_service.studio.models import Event, Message, ServerKey, Webhook
from ohno_service.studio.services import addresses, feed, keys

MAX_WEBHOOKS = 20
# A webhook that has only failed for this long is turned off, when one more message runs out of tries.
FAILING_LIMIT = timedelta(days=7)
OLD_SECRET_LIFE = timedelta(days=1)
# A rotation this soon after another is treated as a retry of it.
_SAME_ROTATION = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class WebhookView:
    """An address that events are posted to."""

    id: UUID
    """The webhook's id."""
    url: str
    """Where they go."""
    types: tuple[str, ...] | None
    """The types that it gets. Null for all."""
    created_at: datetime
    """When it was made."""
    failing_since: datetime | None
    """The first failure since its last success. Null while all is well."""
    disabled: bool
    """Whether it gets nothing, because it answered 410 or failed for a week. Posting it again turns it on."""


@dataclass(frozen=True, slots=True)
class WebhookWithSecret(WebhookView):
    """A webhook, with what its receiver needs."""

    secret: str
    """Give it to a Standard Webhooks library, which checks each post with it."""


def present() -> QuerySet[Webhook]:
    return Webhook.objects.filter(removed_at=None).order_by("created_at", "id")


def awaiting_replacement() -> QuerySet[Webhook]:
    """Return the webhooks that ended with a revoked key, and have been neither replaced nor removed."""
    return Webhook.objects.filter(missed_after__isnull=False).order_by("created_at", "id")


def known_to(key: ServerKey) -> list[Webhook]:
    """Return the webhooks that a key made, or whose secret it has been given."""
    return [row for row in present() if row.key_id == key.id or str(key.id) in row.shown_to]


def view(row: Webhook) -> WebhookView:
    types = None if row.types is None else tuple(row.types)
    return WebhookView(row.id, row.url, types, row.created_at, row.failing_since, row.disabled_at is not None)


def failing(row: Webhook) -> QuerySet[Message]:
    """Return a webhook's messages that have failed for good, or wait for another try."""
    return row.messages.filter(Q(status=Message.Status.FAILED) | Q(due_at__isnull=False, tries__gt=0, lease=None))


def longest_failure(*, now: datetime) -> timedelta:
    """Return the longest time for which any webhook has been failing, including those that are turned off."""
    return max([timedelta(), *(now - at for at in present().values_list("failing_since", flat=True) if at)])


def turned_off() -> QuerySet[Webhook]:
    return present().filter(disabled_at__isnull=False)


def why_off(row: Webhook) -> str:
    """Return the end of a sentence that begins "It is off, because"."""
    failed_for = row.disabled_at - row.failing_since if row.disabled_at and row.failing_since else timedelta()
    return f"it failed for {failed_for.days} days" if failed_for >= FAILING_LIMIT else "it answered 410"


def host(row: Webhook) -> str:
    """Return the host of a webhook's URL, which is safe to log. The rest may hold a secret of the receiver's."""
    return urlsplit(row.url).netloc


def create(key: ServerKey, url: str, types: Collection[EventType] | None, *, now: datetime) -> WebhookWithSecret:
    """Add a webhook, and return it with its secret.

    If one has the same URL and types already, turn that one on and return it instead.
    """
    if types is not None and not types:
        raise InvalidInput("types must name at least one. Leave it out for all.", field="types")
    url, wanted = addresses.check(url), None if types is None else sorted({each.value for each in types})
    consumers.finish_ends(now=now)  # So that a game which has already ended is part of the backlog.
    with transaction.atomic():
        keys.hold(key)
        feed.lock()
        rows = list(present())
        if same := next((row for row in rows if (row.url, row.types) == (url, wanted)), None):
            enable(same)
            return _show_to(key, _locked(present(), str(same.id)))
        if len(rows) >= MAX_WEBHOOKS:
            raise InvalidInput(f"There may be at most {MAX_WEBHOOKS} webhooks. Delete one first.")
        # A webhook gets the events that are committed after it. Their own times cannot tell that, so the backlog is
        # marked instead, with a time that is later than that of every other webhook.
        at = max([now, *(row.created_at + timedelta(microseconds=1) for row in rows)])
        Event.objects.filter(number=None, waiting_at=None).update(waiting_at=at)
        row = Webhook.objects.create(url=url, types=wanted, key=key, secret=_new_secret(), created_at=at)
        keys.audit(key, "add_webhook", host=host(row), now=now)
        _take_over(row, now)
    return _with_secret(row)


def _take_over(row: Webhook, now: datetime) -> None:
    """Queue for a new webhook what those at its address were never sent, because they ended with their key."""
    ended = list(awaiting_replacement().filter(url=row.url))
    missed: set[int] = set()
    backlog = Q(number=None, waiting_at__lte=row.created_at)
    for old in ended:
        unsent = old.messages.exclude(status=Message.Status.SENT).values("event")
        events = Event.objects.filter(Q(number__gt=old.missed_after) | Q(id__in=unsent) | backlog)
        missed.update((events if row.types is None else events.filter(type__in=row.types)).values_list("id", flat=True))
        # One that had other types stays, in case a further webhook at this address is to replace it.
        if row.types is None or (old.types is not None and set(old.types) <= set(row.types)):
            remove(old, now=now)
    messages = (Message(webhook=row, event_id=each, created_at=now, due_at=now) for each in sorted(missed))
    if Message.objects.bulk_create(messages, batch_size=500):
        wake.after_commit(jobs=[feed.SEND_JOB])


def end_with(key: ServerKey, *, now: datetime) -> int:
    """End the webhooks that are known to a revoked key, and return how many. Each keeps what a replacement needs."""
    last = feed.lock().last
    ended = Webhook.objects.filter(id__in=[row.id for row in known_to(key)], removed_at=None)
    return ended.update(removed_at=now, missed_after=last, secret="", old_secret="")


@transaction.atomic
def delete(key: ServerKey, webhook_id: str, *, now: datetime) -> None:
    """Remove a webhook. A retry within a day succeeds too."""
    row = _locked(Webhook.objects.all(), webhook_id)
    if row.url:
        keys.audit(key, "remove_webhook", host=host(row), now=now)
        remove(row, now=now)


def remove(row: Webhook, *, now: datetime) -> None:
    Webhook.objects.filter(id=row.id).update(removed_at=now, missed_after=None, url="", secret="", old_secret="")


@transaction.atomic
def rotate_for(key: ServerKey, webhook_id: str, *, now: datetime) -> WebhookWithSecret:
    keys.hold(key)
    row = _locked(present(), webhook_id)
    if not (row.rotated_at and now - row.rotated_at < _SAME_ROTATION):
        rotate(row, now=now)
        keys.audit(key, "rotate_webhook_secret", host=host(row), now=now)
    return _show_to(key, row)


def rotate(row: Webhook, *, now: datetime) -> str:
    """Give a locked webhook a new secret, and return it. For a day, posts are signed with the old secret too."""
    row.secret, row.old_secret, row.rotated_at = _new_secret(), row.secret, now
    row.save(update_fields=["secret", "old_secret", "rotated_at"])
    return _with_secret(row).secret


def signing_secrets(row: Webhook, *, now: datetime) -> list[bytes]:
    both = row.rotated_at and now - row.rotated_at < OLD_SECRET_LIFE
    old_is_readable = row.old_secret.startswith(tuple(map(encryption.prefix, encryption.secret_keys())))
    return [encryption.decrypt(each) for each in [row.secret, *([row.old_secret] if both and old_is_readable else [])]]


def enable(row: Webhook) -> None:
    if row.disabled_at:
        row.disabled_at = row.failing_since = row.staff_mailed_at = None
        row.save(update_fields=["disabled_at", "failing_since", "staff_mailed_at"])


def send_test(row: Webhook, *, now: datetime) -> None:
    """Queue a `webhook.test` event, which is tried once and is not in the feed."""
    Message.objects.create(webhook=row, created_at=now, due_at=now)
    wake.after_commit(jobs=[feed.SEND_JOB])


def resend(messages: QuerySet[Message], *, now: datetime) -> int:
    """Make these messages due now with their tries reset, and return how many changed. Skip any that is being sent."""
    idle = messages.exclude(lease__isnull=False, due_at__gt=now)
    count = idle.update(status=Message.Status.PENDING, tries=0, due_at=now, lease=None)
    wake.after_commit(jobs=[feed.SEND_JOB])
    return count


def _locked(rows: QuerySet[Webhook], webhook_id: str) -> Webhook:
    if row := rows.select_for_update(no_key=True).filter(id=ids.parse(webhook_id, "webhook")).first():
        return row
    raise NotFound("There is no such webhook.")


def _new_secret() -> str:
    return encryption.encrypt(secrets.token_bytes(32))


def _show_to(key: ServerKey, row: Webhook) -> WebhookWithSecret:
    """Return a locked webhook with its secret, and record that this key could now forge its posts."""
    if key.id != row.key_id and str(key.id) not in row.shown_to:
        row.shown_to.append(str(key.id))
        row.save(update_fields=["shown_to"])
    return _with_secret(row)


def _with_secret(row: Webhook) -> WebhookWithSecret:
    shown, secret = view(row), f"whsec_{base64.b64encode(encryption.decrypt(row.secret)).decode()}"
    return WebhookWithSecret(**asdict(shown), secret=secret)
