"""Encrypting the stored secrets again after the secret key has changed."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from ohno_service.base import encryption
from ohno_service.base.models import ServiceState
from ohno_service.config import push
from ohno_service.dashboard.models import Authenticator
from ohno_service.studio.models import Webhook
from players.groups.models import Membership
from players.sign_in.models import AppleGrant

_BATCH_SIZE = 500
_ENCRYPTED: list[tuple[Any, str]] = [
    (ServiceState, "vapid_key"),
    (Authenticator, "key"),
    (AppleGrant, "authorization_code"),
    (AppleGrant, "refresh_token"),
    (Membership, "card"),
    (Webhook, "secret"),
    (Webhook, "old_secret"),
]


def keep_vapid_key(of_secret_key: str) -> None:
    """Store the VAPID key that is derived from an old secret key. Call it when that key has just been replaced.

    A VAPID key that was stored earlier stays, as long as it can be read.
    """
    kept = ServiceState.objects.get().vapid_key
    if not kept.startswith(tuple(map(encryption.prefix, encryption.secret_keys()))):
        ServiceState.objects.update(vapid_key=encryption.encrypt(push.vapid_key(of_secret_key).to_bytes(32)))


def encrypt_again() -> int:
    """Encrypt again with the current secret key what the old keys encrypted, and return how many values changed.

    It is safe while the service runs: a value that changes meanwhile is left as its writer encrypted it.
    """
    done = 0
    for key in encryption.secret_keys()[1:]:
        for rows, column in _under_other_keys():
            old = (
                rows.filter(**{f"{column}__startswith": encryption.prefix(key)})
                .order_by("pk")
                .values_list("pk", column)
            )
            batch = list(old[:_BATCH_SIZE])
            while batch:
                for pk, value in batch:
                    done += rows.filter(pk=pk, **{column: value}).update(
                        **{column: encryption.encrypt(encryption.decrypt(value))}
                    )
                batch = list(old.filter(pk__gt=batch[-1][0])[:_BATCH_SIZE])
    return done


def count_under_other_keys() -> int:
    return sum(rows.count() for rows, _ in _under_other_keys())


def _under_other_keys() -> Iterator[tuple[QuerySet[Any], str]]:
    for model, column in _ENCRYPTED:
        starts = f"{column}__startswith"
        yield model.objects.filter(**{starts: encryption.MARK}).exclude(**{starts: encryption.prefix()}), column
