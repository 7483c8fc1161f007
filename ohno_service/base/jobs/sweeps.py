"""Running background work in batches, so that one bad row never holds up the rest."""

import logging
import threading
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar
from uuid import UUID

from celery import current_task
from django.db import close_old_connections
from django.db.models import F, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from ohno_service.base import counters, disk, tracing
from ohno_service.base.db import sql
from ohno_service.base.models import Setback

logger = logging.getLogger(__name__)

RETRY_DELAY = timedelta(minutes=1)
# Longer than any task's period. A row that has not failed again by then is gone, or no longer due.
FORGOTTEN_AFTER = timedelta(minutes=15)

K = TypeVar("K")
_Batch = Callable[..., int]

stopping = threading.Event()
_lock = threading.Lock()
_running: set[_Batch] = set()
_wanted: set[_Batch] = set()


def drain(batch: _Batch) -> None:
    """Call `batch(now=...)` repeatedly until it returns 0.

    If the batch is already running in this process, this only asks for one more round and returns. So a task uses one
    thread at most, and slow mail cannot crowd out timeouts.
    """
    with _lock:
        _wanted.add(batch)
        if batch in _running:
            return
        _running.add(batch)
    done = 0
    while True:
        with _lock:
            if not (done or batch in _wanted) or stopping.is_set():
                _running.discard(batch)
                return
            _wanted.discard(batch)
        done = _run(batch)


def due(sweep: str, rows: QuerySet[Any], most: int, *, now: datetime) -> list[Any]:
    """Return the primary keys of the first `most` of these rows, leaving out those that this sweep has put off."""
    key = rows.model._meta.pk
    put_off = Setback.objects.filter(sweep=sweep, retry_at__gt=now)
    keys = put_off.values_list(Cast("key", key.target_field if key.is_relation else key))
    return list(rows.exclude(pk__in=keys).values_list("pk", flat=True)[:most])


def each(
    sweep: str,
    keys: Sequence[K],
    handle: Callable[[K], object],
    *,
    on_failure: Callable[[K], object] | None = None,
    now: datetime,
) -> int:
    """Call `handle` for each key, put off any key for which it raises, and return the number of keys.

    Call it outside a transaction, or have `handle` open its own. `sweep` completes "Could not ..." in the log and on
    the dashboard. If the database is down or locked, no row is blamed: the batch ends and 0 is returned.
    """
    failed_before = Setback.objects.filter(sweep=sweep)
    marked = set(failed_before.values_list("key", flat=True)) if keys else set()
    for key in keys:
        try:
            handle(key)
        except Exception as error:
            counters.add("failures", _task_name())
            if sql.is_outage(error):
                _wait_for_database(sweep, error)
                return 0
            logger.exception("Could not %s %s", sweep, key)
            _put_off(sweep, _text(key), error, now)
            if on_failure:
                on_failure(key)
        else:
            if _text(key) in marked:
                failed_before.filter(key=_text(key)).delete()
    return len(keys)


def together(sweep: str, keys: Sequence[K], handle: Callable[[Sequence[K]], int], *, now: datetime) -> int:
    """Call `handle` once with all the keys, and return its count. If it raises, retry the keys one at a time.

    `handle` must change all of its rows or none.
    """
    if not keys:
        return 0
    try:
        done = handle(keys)
    except Exception:
        return each(sweep, keys, lambda key: handle([key]), now=now)
    Setback.objects.filter(sweep=sweep, key__in=[_text(key) for key in keys]).delete()
    return done


def setbacks(now: datetime) -> QuerySet[Setback]:
    """Return the rows that are failing now."""
    return Setback.objects.filter(retry_at__gt=now - FORGOTTEN_AFTER)


def _run(batch: _Batch) -> int:
    name = getattr(getattr(batch, "func", batch), "__name__", "")
    counters.add("runs", _task_name())
    try:
        with tracing.span(f"task {_task_name()}"):
            return batch(now=timezone.now())
    except Exception as error:
        counters.add("failures", _task_name())
        if sql.is_outage(error):
            _wait_for_database(f"run {name}", error)
        else:
            logger.exception("Could not run %s", name)
    finally:
        close_old_connections()
    return 0


def _task_name() -> str:
    return current_task.name if current_task else "none"


def _wait_for_database(what: str, error: Exception) -> None:
    if not disk.note_failure(error):
        logger.warning("Waiting for the database to %s (%s)", what, type(error.__cause__ or error).__name__)
        sql.drop_dead_connections()


def _put_off(sweep: str, key: str, error: Exception, now: datetime) -> None:
    latest = {"error": type(error).__name__[:100], "retry_at": now + RETRY_DELAY}
    Setback.objects.update_or_create(
        sweep=sweep,
        key=key,
        defaults={**latest, "failures": F("failures") + 1},
        create_defaults={**latest, "first_at": now},
    )


def _text(key: object) -> str:
    """Write a key as text. A UUID loses its dashes, so that both databases can cast it back."""
    return key.hex if isinstance(key, UUID) else str(key)
