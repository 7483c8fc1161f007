"""Counting each day's figures ahead of time, so that the dashboard's charts read one row a day."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet, Sum
from django.db.models.functions import TruncDate

from games.models import Game, GameStatus
from ohno_service.base.models import DailyFigures
from players.accounts.models import Device, Player

EVERY = timedelta(minutes=5)
VERSIONS_SHOWN = 10
_OF_GAMES = ("started", "finished", "abandoned", "turns", "seconds", "timeouts", "stand_ins")


def refresh(*, now: datetime) -> int:
    """Recount the daily figures if a count is due, from the day of the last count or else from the first game."""
    last = DailyFigures.objects.order_by("-day").values_list("counted_at", flat=True).first()
    if last is None or now - last >= EVERY:
        # Start a little earlier, because a game that had ended by the last count may have been committed after it.
        since = last - EVERY if last else Game.objects.aggregate(at=Min("created_at"))["at"] or now
        count_days(since.date(), now=now)
    return 0


def count_days(first: date, *, now: datetime) -> None:
    days = {day: DailyFigures(day=day, counted_at=now) for day in _dates(first, now.date())}
    for day, figures in _count(datetime.combine(first, time(), UTC), now).items():
        for name, value in figures.items():
            setattr(days[day], name, value)
    for earlier in DailyFigures.objects.filter(day__in=days):
        # Only a player's latest visit is stored, so a later count of a past day finds fewer.
        days[earlier.day].active_players = max(days[earlier.day].active_players, earlier.active_players)
    changing = [*_OF_GAMES, "active_players", "counted_at"]
    DailyFigures.objects.bulk_create(
        days.values(), update_conflicts=True, unique_fields=["day"], update_fields=changing
    )
    DailyFigures.objects.filter(day=now.date()).update(app_versions=_app_versions(now))


def _dates(first: date, last: date) -> list[date]:
    return [first + timedelta(days=number) for number in range((last - first).days + 1)]


def _count(since: datetime, now: datetime) -> dict[date, dict[str, int]]:
    found: dict[date, dict[str, int]] = defaultdict(dict)

    def add(rows: QuerySet[Any], column: str, **sums: Any) -> None:
        within = rows.filter(**{f"{column}__range": (since, now)})
        for row in within.values(on=TruncDate(column)).annotate(**{f"all_{name}": of for name, of in sums.items()}):
            for name in sums:
                value = row[f"all_{name}"]
                found[row["on"]][name] = int(value.total_seconds()) if isinstance(value, timedelta) else value

    # A game dealt since then is still due or has ended since, and both of those have an index.
    add(Game.objects.filter(Q(due_at__isnull=False) | Q(ended_at__gte=since)), "dealt_at", started=Count("id"))
    add(
        Game.objects.filter(dealt_at__isnull=False),
        "ended_at",
        finished=Count("id", filter=Q(status=GameStatus.FINISHED.value)),
        abandoned=Count("id", filter=Q(status=GameStatus.CANCELLED.value)),
        turns=Sum("turns"),
        seconds=Sum(F("ended_at") - F("dealt_at")),
        timeouts=Sum("timeouts"),
        stand_ins=Sum("stand_ins"),
    )
    add(Player.objects.filter(deleted_at=None), "last_seen_at", active_players=Count("id"))
    return found


def _app_versions(now: datetime) -> list[Any]:
    seen = Device.objects.filter(last_seen_at__gte=now - timedelta(days=7))
    counts = seen.values_list("app_version").annotate(devices=Count("id")).order_by("-devices", "app_version")
    return list(counts[:VERSIONS_SHOWN])
