"""The Celery app. Work is stored in the database, and a message only prompts a look, so losing one is harmless."""

import os
import sys
from typing import Any

import django
from celery import Celery, signals
from django.apps import apps
from django.conf import settings
from django.db import close_old_connections
from kombu import Queue

from ohno_service.base import redis_client

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ohno_service.settings")
if not apps.loading:  # Either this module loads Django, or Django is loading this module.
    django.setup()

from ohno_service.base.jobs import sweeps, wake
from ohno_service.upgrades import steps
from ohno_service.worker import schedule

# Celery's fix-up for Django would put the working directory first on every process's import path.
app = Celery(
    "ohno",
    broker=redis_client.broker_url(settings.REDIS_URL),
    fixups=[],
    task_cls="celery.contrib.django.task:DjangoTask",
)
app.set_default()
app.autodiscover_tasks(lambda: [each.name for each in apps.get_app_configs()])
app.conf.update(
    task_queues=[Queue(name, routing_key=name) for name in (app.conf.task_default_queue, *wake.QUEUES)],
    task_ignore_result=True,
    task_always_eager=not settings.REDIS_URL,
    result_expires=None,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    # With ack_emulation, kombu puts back unacknowledged messages when a connection breaks, and can crash the worker.
    broker_transport_options={
        "socket_timeout": 5,
        "socket_connect_timeout": 2,
        "socket_keepalive": True,
        "ack_emulation": False,
    },
    beat_scheduler="ohno_service.worker.runner:Scheduler",
    worker_pool="threads",
    worker_concurrency=len(schedule.JOBS) + 1,  # So that one thread is always free to take a message.
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    # 0 means no limit. A task that is already running returns at once, so a worker hoards no messages.
    worker_prefetch_multiplier=0,
)
app.conf.beat_schedule = schedule.beat_schedule()
for _entry in app.conf.beat_schedule.values():  # So that `delay()` gets the same queue and expiry.
    vars(app.tasks[_entry["task"]]).update(_entry["options"])


@signals.setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Do nothing, so that Celery leaves logging alone, as it does when this signal has a receiver."""


@signals.celeryd_init.connect
@signals.beat_init.connect
def _require_broker(**_: Any) -> None:
    if not settings.REDIS_URL:
        sys.exit("ohno: Celery needs REDIS_URL. Without it, `ohno serve` runs the tasks itself.")


@signals.celeryd_init.connect
def _require_database_of_this_release(**_: Any) -> None:
    try:
        steps.before_serving()
    except Exception as error:  # If this were raised, Celery would only log it, and then start.
        sys.exit(f"ohno: {error}")


@signals.after_task_publish.connect
def _limit_queue(routing_key: str, **_: Any) -> None:
    wake.limit_queue(routing_key)


@signals.task_postrun.connect
def _release_connection(task: Any, **_: Any) -> None:
    if not task.request.is_eager:
        close_old_connections()


@signals.worker_shutting_down.connect
def _stop_draining(**_: Any) -> None:
    sweeps.stopping.set()
