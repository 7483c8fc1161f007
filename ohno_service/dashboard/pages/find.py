"""The dashboard's search. Players are found only through an index, so not by name. Groups are few enough to scan."""

import re
import unicodedata
from contextlib import suppress
from uuid import UUID

from django.contrib.admin import AdminSite
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.models import Game, Invitation
from ohno_service.base import ids
from ohno_service.base.errors import Refusal
from ohno_service.dashboard import access, links, words
from ohno_service.dashboard.pages import frame
from ohno_service.seasons.models import Season
from ohno_service.staff.models import AuditEntry, Role
from players.accounts.models import Player
from players.accounts.selectors import accounts
from players.families import guardians
from players.groups import services as group_services
from players.groups.models import Group
from players.sign_in import codes

MAX_LENGTH = 320
MOST_GROUPS = 50
_AN_ID = "(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"


def page(site: AdminSite, request: HttpRequest) -> HttpResponse:
    """Search, and show the matches or redirect to the only one.

    The search box uses POST, so that an email address stays out of proxies' logs.
    """
    typed = (request.POST.get("q") or request.GET.get("q", ""))[:MAX_LENGTH]
    if "@" in unicodedata.normalize("NFKC", typed):  # A match would reveal who has this email address.
        access.require(request, Role.SUPPORT)
    found = _matches(typed)
    if not found and typed.isprintable() and access.staff(request).role >= Role.SUPPORT:
        studios = accounts.by_external_id(typed.strip())
        found = [(links.player(studios.id), words.name(studios))] if studios else []
    found = found or _groups_named(typed)
    if len(found) == 1:
        return redirect(found[0][0])
    return frame.show(site, request, "found", "Search", typed=typed, found=found)


def _groups_named(typed: str) -> list[tuple[str, str]]:
    """Return the groups whose name holds this text, and those that staff have closed, also by their id."""
    if len(wanted := " ".join(typed.split())) < 2 or not wanted.isprintable():
        return []
    groups = list(Group.objects.filter(name__icontains=wanted).order_by("-created_at")[:MOST_GROUPS])
    by_id = Q(details__group__istartswith=wanted.lower().removeprefix("group ")) if len(wanted) >= 8 else Q()
    closed = AuditEntry.objects.filter(Q(details__name__icontains=wanted) | by_id, action="close_group")
    log = links.rows("dashboard_auditentry", action="close_group")
    return [
        *((links.group(group.id), f"Group {links.short(group.id)}: {group.name}") for group in groups),
        *(
            (log, f"Group {told['group'][:8]}, which staff closed on {at:%d %b %Y}: {told.get('name', 'no name')}")
            for at, told in closed.order_by("-at").values_list("at", "details")[:MOST_GROUPS]
            if UUID(told["group"]) not in {group.id for group in groups}
        ),
    ]


def _matches(typed: str) -> list[tuple[str, str]]:
    visible = "".join(c for c in unicodedata.normalize("NFKC", typed) if unicodedata.category(c) != "Cf")
    linked = re.search(_AN_ID, visible)  # In an alert's link, the first id is its subject and the second its reader.
    wanted = linked[0] if linked else visible.strip().rstrip("/").rpartition("/")[2]
    games, players = Q(invite_code=ids.read_code(typed, length=8)), Q(support_code=ids.read_code(typed, length=12))
    groups = Q(join_code=ids.read_code(typed, length=group_services.CODE_LENGTH))
    with suppress(Refusal):
        if "@" in visible:
            adults = Player.objects.filter(account__email=codes.read_email(typed), is_child=False)
            players = Q(id__in={each for adult in adults for each in guardians.family_ids(adult)})
        elif short := re.fullmatch(r"(?:game|player|group)?\s*([0-9a-f]{8})", wanted.lower()):
            starts = Q(id__range=[UUID(short[1].ljust(32, filler)) for filler in "0f"])
            games, players, groups = games | starts, players | starts, groups | starts
        else:
            players = Q(id=(whole := ids.parse(wanted, "id")))
            games = Q(id__in=[whole, *Invitation.objects.filter(id=whole).values_list("game", flat=True)])
            groups = Q(id__in=[whole, *Season.objects.filter(id=whole).values_list("group", flat=True)])
    return [
        *((links.game(game.id), f"Game {game.id}") for game in Game.objects.filter(games)),
        *((links.group(group.id), f"Group: {group.name}") for group in Group.objects.filter(groups)),
        *(
            (links.player(player.id), words.name(player) + (" (a child)" if player.is_child else ""))
            for player in Player.objects.filter(players).order_by("is_child", "created_at")
        ),
    ]
