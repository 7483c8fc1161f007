"""`ohno worker`: run the background tasks."""

import argparse
import os
import signal
import sys
import threading
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from games.play import outages
from ohno_service.base.jobs import wake
from ohno_service.base.models import Heartbeat
from ohno_service.celery import app
from ohno_service.management import startup
from ohno_service.upgrades import steps
from ohno_service.worker import embedded

QUEUES = list(wake.QUEUES)
STALE = timedelta(minutes=1)


class Command(BaseCommand):
    help = "Run the background work: a Celery worker with beat inside. Any number may run at once."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", default=",".join(QUEUES), help="play, send, or both (the default).")
        parser.add_argument("--check", action="store_true", help="Only check that some worker is sweeping the clocks.")
        parser.add_argument("--until-stdin-closes", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, queues: str, check: bool, until_stdin_closes: bool, **options: Any) -> None:
        if check:
            if not Heartbeat.objects.filter(name=outages.HEARTBEAT, at__gt=timezone.now() - STALE).exists():
                raise CommandError("No worker has swept the clocks in the last minute.")
            return
        names = [name.strip().lower() for name in queues.split(",")]
        if not set(names) <= set(QUEUES):
            raise CommandError("--queues takes play, send, or play,send.")
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        signal.signal(signal.SIGINT, lambda *_: sys.exit(0))
        if until_stdin_closes:
            threading.Thread(target=_stop_when_stdin_closes, daemon=True).start()
        startup.prepare()
        steps.before_serving()
        with embedded.running(names):
            if settings.REDIS_URL:
                _run_celery(names)
            else:
                threading.Event().wait()


def _run_celery(queues: list[str]) -> None:
    taken = [*queues, app.conf.task_default_queue] if "play" in queues else queues
    options = [f"--queues={','.join(taken)}", f"--hostname=ohno-{os.getpid()}@%h"]
    app.start(["--quiet", "worker", *options, "--without-gossip", "--without-mingle", "--without-heartbeat"])


def _stop_when_stdin_closes() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
