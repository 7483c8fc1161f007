"""A player's page: who they are, their games, what they were told, and what staff have done."""

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.template.response import TemplateResponse

from games.models import Game
from ohno_service.dashboard import access, requests, timeline, words
from ohno_service.dashboard.pages import frame
from ohno_service.dashboard.repairs import kit, of_accounts, of_games, of_players
from ohno_service.staff.models import AuditEntry, Role, Staff
from players import contact
from players.accounts.models import Player
from players.accounts.selectors import accounts
from players.families import guardians
from players.families.models import ConsentKind
from players.groups import selectors as group_selectors
from players.names import generated
from players.social.models import Report

LATEST = 20
_REPAIRS = [*of_players.ON_A_PLAYER, *of_accounts.ON_AN_ACCOUNT]


def page(site: AdminSite, request: HttpRequest, player: Player) -> TemplateResponse:
    staff, name = access.staff(request), words.name(player)
    games = Game.objects.filter(seats__player=player).order_by("-created_at").prefetch_related("seats__player")
    inbox = list(player.notifications.order_by("-created_at")[:LATEST])
    entries = list(AuditEntry.objects.filter(player=player).order_by("-at")[:LATEST])
    return frame.show(
        site,
        request,
        "player",
        f"Player: {words.isolated(name)}",
        player=player,
        facts=_facts(player, staff),
        family=_family(player),
        groups=group_selectors.memberships().filter(player=player).select_related("group").order_by("created_at"),
        devices=player.devices.select_related("push_address").order_by("-last_seen_at")[:LATEST],
        games=[(game, words.company(game)) for game in games[:LATEST]],
        reports=Report.objects.filter(reported=player, closed_at=None).count(),
        lines=timeline.told(inbox, {str(player.id): words.isolated(name)}),
        entries=timeline.for_reader(timeline.of_staff(entries), staff),
        buttons=[] if player.deleted_at else kit.buttons(_REPAIRS, staff, player, player.id),
        answers=[] if player.deleted_at else requests.answers(player),
        move=words.mask_addresses(requests.move_under_way(player), staff),
        consents=_consents(player),
        may_push=set(
            contact.standing().filter(child=player, kind=ConsentKind.PUSHES.value).values_list("device_id", flat=True)
        ),
        may_resend=of_games.Resend.allowed(staff),
    )


def _family(player: Player) -> list[tuple[Player, str]]:
    """Return a player's guardians and the other children in their family, each with a label."""
    adults = guardians.of(player.id)
    children = Player.objects.filter(id__in=guardians.family_ids(player) - {player.id}, is_child=True)
    return [
        *((each, "first guardian" if each is adults[0] else "guardian") for each in adults),
        *((each, "child") for each in children.order_by("created_at")),
    ]


def _consents(player: Player) -> list[tuple[str, str]]:
    """Return whether each of a child's consents is given. That to pushes is shown with each device."""
    if player.pupil_of or not player.is_child:
        return []
    given = set(contact.standing().filter(child=player).values_list("kind", flat=True))
    kinds = [kind for kind in ConsentKind if kind is not ConsentKind.PUSHES]
    return [(words.plain(kind), "Given" if kind in given else "Not given") for kind in kinds]


def _facts(player: Player, staff: Staff) -> list[tuple[str, object]]:
    if player.deleted_at:
        return [("Id", player.id), ("Deleted", player.deleted_at)]
    email = player.account.email if player.account else None
    facts = {
        "Id": player.id,
        "Made-up name": generated.made_up(player.id, player.name_language),
        "Support code": player.support_code,
        "Profile": "A pupil" if player.pupil_of else "A child" if player.is_child else None,
        "First guardian's address" if player.is_child else "Address": (
            "None" if not email else email if staff.role >= Role.SUPPORT else "Confirmed"
        ),
        "The studio's id": accounts.external_ids([player.id]).get(player.id) if staff.role >= Role.SUPPORT else None,
        "Vouched for": "By the studio" if player.vouched else None,
        "Language": player.language,
        "Time zone": player.time_zone,
        "Quiet hours": f"{player.quiet_start:%H:%M} to {player.quiet_end:%H:%M}" if player.quiet_start else None,
        "Vacation until": player.vacation_until,
        "Joined": player.created_at,
        "Last seen": player.last_seen_at,
    }
    return [(name, value) for name, value in facts.items() if value is not None]
