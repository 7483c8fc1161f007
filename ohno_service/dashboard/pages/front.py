"""The front page: health, then the figures of a chosen period."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone

from ohno_service.base import disk, redis_client
from ohno_service.base.models import DailyFigures, ServiceState
from ohno_service.dashboard import access, advice, health, links, words
from ohno_service.dashboard.pages import frame
from ohno_service.dashboard.repairs import kit, of_service

PERIODS = {"7": "Week", "30": "Month", "90": "Quarter", "365": "Year"}


@dataclass(frozen=True, slots=True)
class Tile:
    title: str
    value: str
    bad: bool
    url: str
    note: str = ""


def page(site: AdminSite, request: HttpRequest) -> TemplateResponse:
    now = timezone.now()
    period = asked if (asked := request.GET.get("days", "")) in PERIODS else "30"
    days, found = _days(int(period), now.date()), health.read(now=now)
    return frame.show(
        site,
        request,
        "front",
        "Overview",
        tiles=_tiles(found),
        channels=_channels(found),
        periods=PERIODS,
        period=period,
        charts=_charts(days),
        counted_at=_latest(days).counted_at,
        service=ServiceState.objects.first(),
        buttons=kit.buttons(of_service.ON_THE_SERVICE, access.staff(request), None),
    )


def _tiles(found: health.Health) -> list[Tile]:
    def age(length: timedelta) -> str:
        return words.span(length) if length else "None"

    overdue, stuck = links.rows("games_game", trouble="overdue"), links.rows("games_game", trouble="stuck")
    failing = links.rows("base_setback")
    waiting = reverse("admin:waiting")
    swept = "Never" if found.since_sweep is None else f"{words.span(found.since_sweep)} ago"
    no_worker = "The clocks stand still." if found.disk_is_full else "No worker is running. Try ohno doctor."
    cause = " ".join(f"{words.CHANNELS[each]} is failing." for each in found.alerts_held_up_by)
    no_redis = settings.REDIS_URL and not redis_client.attempt(lambda client: client.ping())
    return [
        *([Tile("Disk", "Disk full", True, waiting, disk.FULL)] if found.disk_is_full else []),
        *([Tile("Redis", "Down", True, waiting, advice.NO_REDIS)] if no_redis else []),
        Tile("Oldest overdue game", age(found.oldest_due_game), found.games_are_late, overdue),
        Tile("Stuck games", str(found.stuck_games), found.stuck_games > 0, stuck, "The log says what they raise."),
        Tile("Failing rows", str(found.failing_rows), found.failing_rows > 0, failing, "A task keeps raising on them."),
        Tile("Last sweep", swept, found.sweep_is_late, waiting, no_worker),
        Tile("Oldest unsent alert", age(found.oldest_unsent), found.sending_is_late, waiting, cause),
        Tile(
            "Open reports", str(found.open_reports), found.open_reports > 0, links.rows("players_report", state="open")
        ),
    ]


def _channels(found: health.Health) -> list[Tile]:
    return [
        Tile(
            words.CHANNELS[each],
            str(count),
            count > 0,
            links.rows("notifications_delivery", state="failing", by=each.lower()),
        )
        for each, count in found.failures.items()
    ] + _webhooks(found)


def _webhooks(found: health.Health) -> list[Tile]:
    failing = f"For {words.span(found.webhook_failing)}"
    return [Tile("A webhook", failing, True, reverse("admin:studio"))] if found.webhook_failing else []


def _days(count: int, today: date) -> list[DailyFigures]:
    wanted = [today - timedelta(days=back) for back in reversed(range(count))]
    stored = {row.day: row for row in DailyFigures.objects.filter(day__gte=wanted[0])}
    return [stored.get(day) or DailyFigures(day=day) for day in wanted]


def _latest(days: Sequence[DailyFigures]) -> DailyFigures:
    def counted(day: DailyFigures) -> datetime | None:
        return day.counted_at

    return next(filter(counted, reversed(days)), days[-1])


def _charts(days: Sequence[DailyFigures]) -> list[dict[str, Any]]:
    def total(name: str) -> int:
        return sum(getattr(day, name) for day in days)

    def chart(title: str, headline: str, kind: str, series: dict[str, Callable[[DailyFigures], Any]]) -> dict[str, Any]:
        values = {label: [read(day) for day in days] for label, read in series.items()}
        labels = [f"{day.day.day} {day.day:%b}" for day in days]
        return {"title": title, "headline": headline, "kind": kind, "labels": labels, "series": values}

    ended, turns = total("finished") + total("abandoned"), total("turns")
    return [
        chart(
            "Games started and finished",
            f"{total('started'):,} started, {total('finished'):,} finished",
            "bar",
            {"Started": lambda day: day.started, "Finished": lambda day: day.finished},
        ),
        chart(
            "Active players",
            f"{max(day.active_players for day in days):,} on the busiest day",
            "line",
            {"Players": lambda day: day.active_players},
        ),
        chart(
            "Time per turn",
            f"{words.span(timedelta(seconds=total('seconds') / turns))} on average" if turns else "No game has ended",
            "line",
            {"Minutes": lambda day: _share(day.seconds / 60, day.turns)},
        ),
        chart(
            "Timeouts and stand-ins",
            f"{total('timeouts'):,} timeouts, {total('stand_ins'):,} stand-ins",
            "bar",
            {"Timeouts": lambda day: day.timeouts, "Stand-ins": lambda day: day.stand_ins},
        ),
        chart(
            "Completion rate",
            f"{total('finished') / ended:.0%} ended with a result" if ended else "No game has ended",
            "line",
            {"Per cent": lambda day: _share(100 * day.finished, day.finished + day.abandoned)},
        ),
        _versions(_latest(days)),
    ]


def _versions(day: DailyFigures) -> dict[str, Any]:
    return {
        "title": "App versions in use",
        "headline": "Devices seen in the last week",
        "kind": "bar",
        "labels": [version or "Not given" for version, _ in day.app_versions],
        "series": {"Devices": [count for _, count in day.app_versions]},
    }


def _share(part: float, whole: int) -> float | None:
    return round(part / whole, 1) if whole else None
