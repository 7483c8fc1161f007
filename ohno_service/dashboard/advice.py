"""The advice that the dashboard and `ohno doctor` give for each kind of trouble."""

from django.conf import settings
from django.http import QueryDict
from django.utils import timezone

from ohno_service.base import disk
from ohno_service.dashboard import health, words
from players.notifications.channels import Channel

STUCK = (
    "Search the log for the game's id, to see what it raises. While a worker runs, it is tried again every minute. "
    "You can also cancel it."
)
FAILING_ROWS = "Search the log for the words in the first column. While a worker runs, each is tried every minute."
DELIVERIES = (
    "Open the player to see what the service answered. If all of a channel fail, run ohno doctor and check that "
    "channel's key. Those that are being retried need nothing. One that has failed can be resent."
)
NO_REDIS = "No answer. Play goes on and nothing is lost, but live updates are slow. Start it, or check REDIS_URL."
REPORTS = "Open the player and the game, act if there is cause, and close the report."


def workers() -> str:
    start = (
        "Start ohno worker, or add one if it runs"
        if settings.REDIS_URL
        else "Restart ohno serve, without --no-background"
    )
    return f"{start}. ohno doctor says what is wrong. Nothing is lost meanwhile: the work waits in the database."


def for_delays(found: health.Health) -> str:
    """Return the advice for delayed work, which may need a worker, be held up by a failing service, or both."""
    if found.disk_is_full:
        return disk.FULL
    causes = [workers()] if found.sweep_is_late or found.games_are_late or found.alerts_need_a_worker else []
    return " ".join([*causes, *map(for_channel, found.alerts_held_up_by)])


def for_channel(channel: Channel) -> str:
    return (
        f"{words.CHANNELS[channel]} is failing. It is tried again for as long as a worker runs. Its tile on the "
        "dashboard shows what the service answers. Check that service's status and our key for it."
    )


def for_list(list_name: str, filters: QueryDict) -> str:
    by_filter = {
        ("games_game", "overdue"): workers(),
        ("games_game", "stuck"): STUCK,
        ("notifications_delivery", "failing"): DELIVERIES,
        ("players_report", "open"): REPORTS,
    }
    chosen = filters.get("trouble") or filters.get("state") or ""
    if (list_name, chosen) == ("notifications_delivery", "unsent"):
        return for_delays(health.read(now=timezone.now()))
    return FAILING_ROWS if list_name == "base_setback" else by_filter.get((list_name, chosen), "")
