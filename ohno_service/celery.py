"""The Celery app. Postgres holds all the work, so a message is only a nudge: losing or repeating one is harmless."""

import os

import django
from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ohno_service.settings")
django.setup()

from ohno_service.base import wake  # noqa: E402  These need the apps to be loaded.
from ohno_service.worker import runner  # noqa: E402

app = Celery("ohno", broker=settings.REDIS_URL, fixups=[])
app.conf.update(
    task_default_queue="play",
    task_ignore_result=True,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 2, "socket_keepalive": True},
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    # No limit. A nudge for a job that is already running returns at once, so nothing is hoarded.
    worker_prefetch_multiplier=0,
)
app.task(name=wake.RUN_JOB_TASK)(runner.run_job)
