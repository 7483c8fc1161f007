"""The Celery task that runs any periodic task by its key in the schedule."""

from celery import shared_task

from ohno_service.base.jobs import wake
from ohno_service.worker import runner

run_job = shared_task(name=wake.RUN_JOB_TASK)(runner.run_job)
