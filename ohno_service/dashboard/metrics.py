"""The /metrics endpoint for Prometheus. Every process reports the figures of the whole service."""

import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate

from celery import current_app
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from games.models import UNFINISHED, Game
from ohno_service.base import counters, redis_client
from ohno_service.base.db import sql
from ohno_service.dashboard import access, health, traffic

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if not (_has_token(request) or access.is_in(request)):
        text = "Send OHNO_METRICS_TOKEN as a bearer token, or log in at /admin/.\n"
        return HttpResponse(text, "text/plain", status=401, headers={"WWW-Authenticate": 'Bearer realm="metrics"'})
    return HttpResponse(generate_latest(_Service()), content_type=CONTENT_TYPE)


def _has_token(request: HttpRequest) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    wanted = settings.METRICS_TOKEN
    return bool(wanted) and scheme.lower() == "bearer" and constant_time_compare(token.strip(), wanted)


class _Service(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            stored = list(_of_database(timezone.now()))
        except (OperationalError, InterfaceError):
            stored = []
        yield GaugeMetricFamily("ohno_database_up", "Whether the database answers.", bool(stored))
        yield from stored
        if settings.REDIS_URL:
            answers = bool(redis_client.attempt(lambda client: client.ping()))
            yield GaugeMetricFamily("ohno_redis_up", "Whether Redis answers.", answers)
        if (totals := counters.totals()) is not None:
            yield from _of_requests(totals)
            yield from _of_routes_and_tasks(totals)
            yield from _of_processes()


def _of_database(now: datetime) -> Iterator[Metric]:
    found = health.read(now=now)
    swept = math.inf if found.since_sweep is None else found.since_sweep.total_seconds()
    late, unsent = found.oldest_due_game.total_seconds(), found.oldest_unsent.total_seconds()
    yield GaugeMetricFamily("ohno_database_writable", "Whether the database takes writes.", sql.takes_writes())
    yield GaugeMetricFamily("ohno_disk_full", "Whether the database's disk is full.", found.disk_is_full)
    yield GaugeMetricFamily("ohno_oldest_overdue_game_seconds", "How long the most overdue game has waited.", late)
    yield GaugeMetricFamily("ohno_stuck_games", "Games whose automatic step raises an error.", found.stuck_games)
    yield GaugeMetricFamily("ohno_failing_rows", "Rows that a task raises on, and puts off.", found.failing_rows)
    yield GaugeMetricFamily("ohno_sweep_age_seconds", "Time since a worker last swept the clocks.", swept)
    yield GaugeMetricFamily("ohno_oldest_unsent_seconds", "How long the oldest unsent alert has waited.", unsent)
    yield GaugeMetricFamily("ohno_open_reports", "Reports about players that await staff.", found.open_reports)
    down = found.webhook_failing.total_seconds()
    yield GaugeMetricFamily("ohno_webhook_failing_seconds", "The longest that a webhook has been failing.", down)

    failing = GaugeMetricFamily("ohno_failing_deliveries", "Failed in the last hour, or retrying.", labels=["channel"])
    for channel, count in found.failures.items():
        failing.add_metric([channel.lower()], count)
    yield failing

    counts = dict(Game.objects.filter(health.SCHEDULED).values_list("status").annotate(Count("id")))
    games = GaugeMetricFamily("ohno_unfinished_games", "Games that are waiting or being played.", labels=["status"])
    for status in UNFINISHED:
        games.add_metric([status.lower()], counts.get(status, 0))
    yield games


def _of_requests(totals: dict[str, int]) -> Iterator[Metric]:
    requests = CounterMetricFamily("ohno_requests", "HTTP requests answered.", labels=["entrance", "status"])
    seconds = HistogramMetricFamily("ohno_request_seconds", "Time until a response starts.", labels=["entrance"])
    bounds = [*map(str, traffic.BUCKETS), "+Inf"]
    for key, value in sorted(totals.items()):
        what, entrance, *rest = key.split()
        if what == "status":
            requests.add_metric([entrance, *rest], value)
        elif what == "microseconds":
            counts = accumulate(totals.get(f"bucket {entrance} {index}", 0) for index in range(len(bounds)))
            seconds.add_metric([entrance], list(zip(bounds, counts, strict=True)), value / 1e6)
    yield requests
    yield seconds


def _of_routes_and_tasks(totals: dict[str, int]) -> Iterator[Metric]:
    """Yield the metrics of routes, GraphQL errors and tasks.

    A task's counters are there from the start, so that its first failure shows as a rise.
    """
    tasks = [entry["task"] for entry in current_app.conf.beat_schedule.values()]
    by_kind: dict[str, list[tuple[list[str], int]]] = defaultdict(list)
    for key, value in sorted(
        ({f"{kind} {task}": 0 for kind in ("runs", "failures") for task in tasks} | totals).items()
    ):
        kind, *labels = key.split()
        by_kind[kind].append((labels, value))
    for kind, name, text, names, unit in (
        ("route", "ohno_route_requests", "HTTP requests, by the route's pattern.", ["method", "route", "status"], 1),
        ("route-microseconds", "ohno_route_seconds", "Time until those responses started.", ["method", "route"], 1e6),
        ("graphql", "ohno_graphql_errors", "GraphQL errors, on HTTP and on sockets.", ["code"], 1),
        ("runs", "ohno_task_runs", "Batches that a background task has run.", ["task"], 1),
        ("failures", "ohno_task_failures", "Batches and rows on which it raised.", ["task"], 1),
    ):
        family = CounterMetricFamily(name, text, labels=names)
        for labels, value in by_kind[kind]:
            family.add_metric(labels, value / unit)
        yield family


def _of_processes() -> Iterator[Metric]:
    levels = counters.levels()
    yield GaugeMetricFamily("ohno_open_streams", "Subscriptions and event streams.", levels["streams"])
    releases = GaugeMetricFamily("ohno_processes", "Web and worker processes that are running.", labels=["release"])
    for key, count in sorted(levels.items()):
        if key.startswith("release "):
            releases.add_metric([key.removeprefix("release ")], count)
    yield releases
