"""The page that lists overdue games and unsent alerts, oldest first, with advice."""

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils import timezone

from games.models import Game
from ohno_service.dashboard import advice, health, words
from ohno_service.dashboard.pages import frame
from players.notifications.delivery import reports
from players.notifications.models import Delivery

_OLDEST = 25


def page(site: AdminSite, request: HttpRequest) -> TemplateResponse:
    now = timezone.now()
    found = health.read(now=now)
    entries = reports.not_fanned_out().order_by("dispatch_at").select_related("player")
    ready = Delivery.objects.filter(reports.ready_to_send(now)).order_by("ready_at")
    waiting = [
        *((each.created_at, each, "not yet looked at") for each in entries[:_OLDEST]),
        *(
            (each.ready_at, each.notification, f"queued for {words.CHANNELS.get(each.channel, each.channel)}")
            for each in ready.select_related("notification__player")[:_OLDEST]
        ),
    ]
    alerts = [
        {
            "at": at,
            "what": words.plain(told.kind),
            "player": told.player,
            "name": words.name(told.player),
            "stage": stage,
        }
        for at, told, stage in sorted(waiting, key=lambda each: each[0])[:_OLDEST]
    ]
    return frame.show(
        site,
        request,
        "waiting",
        "Waiting",
        advice=advice.for_delays(found),
        swept="never" if found.since_sweep is None else f"{words.span(found.since_sweep)} ago",
        alerts=alerts,
        games=Game.objects.filter(health.overdue(now)).order_by("due_at")[:_OLDEST],
    )
