"""The addresses of the dashboard's own pages."""

from urllib.parse import urlencode
from uuid import UUID

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString


def game(game_id: UUID) -> str:
    return reverse("admin:games_game_change", args=[game_id])


def player(player_id: UUID) -> str:
    return reverse("admin:players_player_change", args=[player_id])


def group(group_id: UUID) -> str:
    return reverse("admin:players_group_change", args=[group_id])


def rows(list_name: str, **filters: object) -> str:
    """Return the URL of a list page with these filters. `list_name` is the app and the model, as in "games_game"."""
    return reverse(f"admin:{list_name}_changelist") + (f"?{urlencode(filters)}" if filters else "")


def repair(action: str, subject_id: UUID | None = None) -> str:
    return reverse("admin:repair", args=[action, subject_id] if subject_id else [action])


def anchor(url: str, text: object) -> SafeString:
    return format_html('<a class="oh-link" href="{}"><bdi>{}</bdi></a>', url, text)


def short(row_id: UUID) -> str:
    return row_id.hex[:8]
