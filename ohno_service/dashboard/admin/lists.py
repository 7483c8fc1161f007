"""The lists of games, players, reports, deliveries, audit entries and staff."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib.admin import display
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join

from games.models import Game
from games.selectors import tables
from ohno_service.dashboard import access, audit, health, links, words
from ohno_service.dashboard.admin import filters
from ohno_service.dashboard.admin.listing import Listing
from ohno_service.dashboard.pages import game as game_page
from ohno_service.dashboard.pages import player as player_page
from ohno_service.dashboard.repairs import kit, of_games, of_players, of_service
from ohno_service.staff.models import AuditEntry, Role
from players.accounts.models import Account, Player
from players.names import generated
from players.notifications.channels import Channel
from players.notifications.delivery import reports
from players.notifications.models import Delivery, Outcome, Status
from players.social.models import Report


def _within(column: str) -> Any:
    def last(days: int) -> filters.Condition:
        return lambda now: Q(**{f"{column}__gte": now - timedelta(days=days)})

    return filters.choice("period", {"last_day": last(1), "last_week": last(7), "last_month": last(30)})


def _failing(now: datetime) -> Q:
    """Return the filter for deliveries that failed lately or await a retry, which the front page counts."""
    failed = Q(status=Status.FAILED, finished_at__gte=now - health.FAILURE_WINDOW)
    return failed | Q(due_at__isnull=False, outcome=Outcome.RETRY)


class Games(Listing):
    ordering = ("-created_at",)
    list_display = ("game", "status", "players", "moves", "deadline", "created_at")
    list_filter = (
        filters.choice(
            "status",
            {
                "waiting": health.SCHEDULED & Q(status="WAITING"),
                "active": health.SCHEDULED & Q(status="ACTIVE"),
                "finished": Q(status="FINISHED"),
                "cancelled": Q(status="CANCELLED"),
            },
        ),
        filters.choice("trouble", {"overdue": health.overdue, "stuck": health.stuck}),
        _within("created_at"),
        filters.by_id("player", "seats__player"),
    )
    csv_columns = (
        *("id", "status", "cancel_reason", "seat_count", "turn_seconds", "turns", "moves", "timeouts", "stand_ins"),
        *("failures", "created_at", "dealt_at", "ended_at", "deadline"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.prefetch_related("seats__player")

    def row_page(self, request: HttpRequest, row_id: UUID) -> HttpResponse:
        return game_page.page(self.admin_site, request, tables.load(row_id))

    def game(self, row: Game) -> str:
        return links.anchor(links.game(row.id), links.short(row.id))

    def players(self, row: Game) -> str:
        return words.company(row)


class Players(Listing):
    ordering = ("-created_at",)
    list_display = ("name", "made_up_name", "support_code", "standing", "last_seen_at", "created_at")
    list_filter = (
        filters.choice("standing", {"suspended": Q(suspended_at__isnull=False), "children": Q(is_child=True)}),
        _within("created_at"),
    )
    csv_columns = ("id", "display_name", "support_code", "language", "created_at", "last_seen_at", "suspended_at")

    def row_page(self, request: HttpRequest, row_id: UUID) -> HttpResponse:
        return player_page.page(self.admin_site, request, Player.objects.select_related("account").get(id=row_id))

    def name(self, row: Player) -> str:
        return links.anchor(links.player(row.id), words.name(row))

    @display(description="Made-up name")
    def made_up_name(self, row: Player) -> str:
        return "" if row.deleted_at else generated.made_up(row.id, row.name_language)

    def standing(self, row: Player) -> str:
        marks = {"Deleted": row.deleted_at, "Suspended": row.suspended_at, "Child": row.is_child}
        return ", ".join(mark for mark, holds in marks.items() if holds)


class Reports(Listing):
    ordering = ("-created_at",)
    list_display = ("created_at", "about", "why", "made_by", "game", "closed_at")
    list_filter = (
        filters.choice("state", {"open": Q(closed_at=None), "closed": Q(closed_at__isnull=False)}),
        filters.by_id("player", "reported"),
    )
    csv_columns = ("id", "reported_id", "reporter_id", "game_id", "reason", "created_at", "closed_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.prefetch_related("reported", "reporter")

    def get_list_display(self, request: HttpRequest) -> tuple[str, ...]:
        return (*self.list_display, *(["repairs"] if of_players.CloseReport.allowed(access.staff(request)) else []))

    def about(self, row: Report) -> str:
        now = words.name(row.reported)
        then = row.reported_name or now
        link = links.anchor(links.player(row.reported_id), then)
        return link if now == then else format_html("{} (now <bdi>{}</bdi>)", link, now)

    def why(self, row: Report) -> str:
        return words.plain(row.reason)

    def made_by(self, row: Report) -> str:
        return links.anchor(links.player(row.reporter.id), words.name(row.reporter)) if row.reporter else ""

    def game(self, row: Report) -> str:
        return links.anchor(links.game(row.game_id), links.short(row.game_id)) if row.game_id else ""

    def repairs(self, row: Report) -> str:
        of_player = (of_players.Rename, of_players.Suspend, of_players.Restore)
        offered = [
            (each.action, row.reported_id, each.title)
            for each in of_player
            if each.applies(row.reported) and not row.reported.deleted_at
        ]
        offered.append((of_players.CloseReport.action, row.id, "Close"))
        anchors = ((links.anchor(links.repair(action, subject), title),) for action, subject, title in offered)
        return "" if row.closed_at else format_html_join(" · ", "{}", anchors)


class Deliveries(Listing):
    ordering = ("-created_at",)
    list_display = ("created_at", "player", "about", "channel", "status", "outcome", "tries", "resend")
    list_filter = (
        filters.choice(
            "state",
            {
                "unsent": reports.ready_to_send,
                "failing": _failing,
                "failed": Q(status=Status.FAILED),
            },
        ),
        filters.choice("by", {channel.lower(): Q(channel=channel.value) for channel in Channel}),
        _within("created_at"),
    )
    csv_columns = (
        *("id", "notification__player_id", "notification__game_id", "notification__kind", "channel", "status"),
        *("outcome", "tries", "created_at", "finished_at"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        return Delivery.objects.prefetch_related("notification__player")

    def get_list_display(self, request: HttpRequest) -> tuple[str, ...]:
        return self.list_display if of_games.Resend.allowed(access.staff(request)) else self.list_display[:-1]

    def player(self, row: Delivery) -> str:
        return links.anchor(links.player(row.notification.player_id), words.name(row.notification.player))

    def about(self, row: Delivery) -> str:
        told = row.notification
        return (
            links.anchor(links.game(told.game_id), words.plain(told.kind)) if told.game_id else words.plain(told.kind)
        )

    @display(description="")
    def resend(self, row: Delivery) -> str:
        return links.anchor(links.repair(of_games.Resend.action, row.id), "Resend")


class AuditLog(Listing):
    ordering = ("-at",)
    list_display = ("at", "who", "what", "about", "why")
    list_filter = (
        filters.choice("action", {action: Q(action=action) for action in audit.ACTIONS}),
        _within("at"),
        filters.by_id("player", "player"),
        filters.by_id("staff", "by"),
    )
    csv_columns = ("at", "by_id", "action", "player_id", "game_id", "details", "reason")

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.prefetch_related("by")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listed = super().get_changelist_instance(request)
        rows = list(listed.result_list)
        mask = partial(words.mask_addresses, reader=access.staff(request))
        for row, sentence in zip(rows, audit.sentences(rows), strict=True):
            row.sentence, row.reason, row.username = mask(sentence), mask(row.reason), mask(str(row.by))
        return listed

    def who(self, row: AuditEntry) -> str:
        if row.by_id:
            return links.anchor(links.rows(self.list_name, staff=row.by_id), getattr(row, "username", ""))
        return "A server key" if "by_key" in row.details else "The service" if "end" in row.details else "A command"

    def what(self, row: AuditEntry) -> str:
        return format_html('<span class="oh-wrap">{}</span>', getattr(row, "sentence", row.title))

    def about(self, row: AuditEntry) -> str:
        player = (
            links.anchor(links.player(row.player_id), f"Player {links.short(row.player_id)}") if row.player_id else ""
        )
        game = links.anchor(links.game(row.game_id), f"Game {links.short(row.game_id)}") if row.game_id else ""
        return format_html("{} {}", player, game)

    def why(self, row: AuditEntry) -> str:
        return format_html('<span class="oh-wrap">{}</span>', row.reason)


class Team(Listing):
    role = Role.ADMIN
    ordering = ("username",)
    list_display = ("username", "rights", "second_factor", "last_login", "change")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Account]:
        # Only staff have a username, and that column has an index.
        return Account.objects.filter(username__isnull=False, is_staff=True).select_related("staff")

    def buttons(self, request: HttpRequest) -> list[dict[str, Any]]:
        return kit.buttons([of_service.AddStaff], access.staff(request), None)

    def rights(self, row: Account) -> str:
        found = access.rights(row)
        if not row.is_active:
            return "Switched off"
        return (
            str(Role(found.role).label)
            + ", may reveal hands" * found.may_reveal_hands
            + ", gets safety mail" * bool(found.report_email)
        )

    @display(boolean=True)
    def second_factor(self, row: Account) -> bool:
        return access.has_second_factor(row)

    @display(description="")
    def change(self, row: Account) -> str:
        offered = ((links.anchor(links.repair(each.action, row.id), each.title),) for each in of_service.ON_STAFF)
        return format_html_join(" · ", "{}", offered)
