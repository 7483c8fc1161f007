"""What to do about each kind of trouble. It stands above the rows that a red tile leads to."""

from django.conf import settings
from django.http import QueryDict

STUCK = "Search the log for the game's id, to see what it raises. It is tried again every minute, or you can cancel it."
FAILING_ROWS = "Search the log for the words in the first column. Each row is tried again every minute."
DELIVERIES = (
    "Open the player to see what the service answered. If all of a channel fail, run ohno doctor and check that "
    "channel's key. Those that are being retried need nothing. One that has failed can be resent."
)
REPORTS = "Open the player and the game, act if there is cause, and close the report."


def workers() -> str:
    start = (
        "Start ohno worker, or add one if it runs"
        if settings.REDIS_URL
        else "Restart ohno serve, without --no-background"
    )
    return f"{start}. ohno doctor says what is wrong. Nothing is lost meanwhile: the work waits in the database."


def for_list(table: str, filters: QueryDict) -> str:
    by_filter = {
        ("games_game", "overdue"): workers(),
        ("games_game", "stuck"): STUCK,
        ("notifications_delivery", "unsent"): workers(),
        ("notifications_delivery", "failing"): DELIVERIES,
        ("players_report", "open"): REPORTS,
    }
    chosen = filters.get("trouble") or filters.get("state") or ""
    return FAILING_ROWS if table == "base_setback" else by_filter.get((table, chosen), "")
