"""A group's page: its members, and its latest season."""

from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.template.response import TemplateResponse

from games.models import Game
from ohno_service.dashboard import access, words
from ohno_service.dashboard.groups import repairs
from ohno_service.dashboard.pages import frame
from ohno_service.dashboard.repairs import kit
from ohno_service.seasons import selectors as season_selectors
from ohno_service.seasons.models import Season
from players.groups.models import Group


def page(site: AdminSite, request: HttpRequest, group: Group) -> TemplateResponse:
    seasons = Season.objects.filter(group=group).order_by("-created_at")
    members = group.memberships.select_related("player").order_by("created_at", "id")
    return frame.show(
        site,
        request,
        "group",
        f"Group: {words.isolated(group.name)}",
        group=group,
        facts=[("Id", group.id), ("Made", group.created_at), ("Seasons", seasons.count())],
        members=[(row.player, words.plain(row.role) if row.joined else "Not let in") for row in members],
        season=next(map(_season, seasons[:1]), None),
        buttons=kit.buttons(repairs.ON_A_GROUP, access.staff(request), group, group.id),
    )


def _season(season: Season) -> dict[str, Any]:
    dealt = Game.objects.filter(id__in=season.sittings.filter(round=season.round).values("game_id"))
    return {
        "row": season,
        "status": words.plain(season.status),
        "pairing": words.plain(season.pairing),
        "games": [(game, words.company(game)) for game in dealt.order_by("id").prefetch_related("seats__player")],
        "standings": [
            (rank, each, words.name(each.player))
            for rank, each in season_selectors.ranked(list(season_selectors.entries([season.id])))
        ],
    }
