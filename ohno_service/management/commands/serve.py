"""`ohno serve`: migrate the database, then run the web server and the background work."""

import asyncio
import signal
import socket
import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from ohno_service.api.http import connection_limits
from ohno_service.api.http.frames import CountedFrames
from ohno_service.base import limits
from ohno_service.management import startup
from ohno_service.upgrades import steps
from ohno_service.worker import child, embedded
from players.accounts.models import Account


class Command(BaseCommand):
    help = "Migrate, then run the web server and the background work until stopped."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="The address to listen on (default: loopback only).")
        parser.add_argument("--port", default=8000, type=int, help="The port to listen on (default: 8000).")
        parser.add_argument("--workers", default=1, type=int, help="Web processes. More than one needs REDIS_URL.")
        parser.add_argument("--no-background", action="store_true", help="Run the web server alone.")

    def handle(self, *args: Any, host: str, port: int, workers: int, no_background: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            self.stderr.write("Without REDIS_URL the service runs as one process, so --workers is passed over.")
            workers = 1
        # Uvicorn raises the signal again once it has stopped, and this turns it into a clean exit.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        _require_free(host, port)
        connection_limits.take_hard_limit()
        startup.prepare()
        steps.before_serving()
        self._greet()
        with _background(no_background):
            _serve(
                "ohno_service.asgi:application",
                host=host,
                port=port,
                workers=workers,
                lifespan="on",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,  # OHNO_TRUSTED_PROXIES decides which hops to believe.
                timeout_keep_alive=75,
                timeout_graceful_shutdown=10,
                timeout_worker_healthcheck=60,
                ws=CountedFrames,
                ws_max_size=limits.BODY_BYTES,
                ws_per_message_deflate=False,  # It would double the memory of an idle subscription.
            )

    def _greet(self) -> None:
        url = settings.PUBLIC_URL
        lines = [
            f"{settings.APP_NAME} is starting. Stop it with Ctrl-C.",
            f"  Play       {url}/",
            f"  REST       {url}/api/v1/docs",
            f"  GraphQL    {url}/graphql",
            f"  Dashboard  {url}/admin/",
        ]
        if not Account.objects.filter(is_staff=True).exists():
            lines.append("To get into the dashboard, run `make admin`, or `ohno staff --role admin` if installed.")
        if settings.SANDBOX:
            lines.append("OHNO_SANDBOX is on: players can choose their own decks. Never use it for real games.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


class _CalmServer(uvicorn.Server):
    """Uvicorn's server, which looks for a signal to stop twice a second. Its own ten looks cost idle CPU."""

    async def main_loop(self) -> None:
        while not await self.on_tick(0):
            await asyncio.sleep(0.5)


def _serve(app: str, *, workers: int, **options: Any) -> None:
    if workers > 1:  # Uvicorn's supervisor makes its own servers.
        uvicorn.run(app, workers=workers, **options)
        return
    server = _CalmServer(uvicorn.Config(app, **options))
    with suppress(KeyboardInterrupt):
        server.run()
    if not server.started:
        sys.exit(3)  # As uvicorn does.


def _background(off: bool) -> AbstractContextManager[None]:
    if off:
        return nullcontext()
    return child.running() if settings.REDIS_URL else embedded.running()


def _require_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise CommandError(f"Cannot listen on --host {host} --port {port}: {error.strerror}.") from None
