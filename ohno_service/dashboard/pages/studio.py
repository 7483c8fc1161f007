"""The pages about a studio's server: its keys and webhooks, what apps are told, and reviewers' codes."""

import json
from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils import timezone

from ohno_service.base.models import ServiceState
from ohno_service.dashboard import access, words
from ohno_service.dashboard.pages import frame
from ohno_service.dashboard.repairs import kit, of_keys, of_studio
from ohno_service.staff.models import Role, Staff
from ohno_service.studio import events, findings
from ohno_service.studio.models import Message, Webhook
from ohno_service.studio.services import keys, sending, webhooks
from players.sign_in.models import ReviewCode

_LATEST = 50


def page(site: AdminSite, request: HttpRequest) -> TemplateResponse:
    staff, now, state = access.staff(request), timezone.now(), ServiceState.objects.first() or ServiceState()
    codes = ReviewCode.objects.order_by("created_at")
    return frame.show(
        site,
        request,
        "studio",
        "Studio",
        keys=[(key, kit.buttons(of_keys.ON_A_KEY, staff, key, key.id)) for key in keys.revocable()],
        make_key=kit.buttons([of_keys.MakeKey], staff, None),
        webhooks=[(row, webhooks.host(row), _health(row, now)) for row in webhooks.present()],
        ended=[
            (webhooks.host(row), kit.buttons([of_studio.RemoveWebhook], staff, row, row.id))
            for row in webhooks.awaiting_replacement()
        ],
        findings=findings.findings(now),
        codes=[(code, kit.buttons([of_studio.RevokeReviewCode], staff, code, code.id)) for code in codes],
        make_code=kit.buttons([of_studio.MakeReviewCode], staff, None),
        facts=[(name.title(), state.links.get(name) or "None") for name in ("privacy", "terms", "support")],
        app_config=json.dumps(state.app_config, ensure_ascii=False),
        for_apps=kit.buttons([of_studio.SetLinks, of_studio.SetAppConfig], staff, None),
    )


def webhook_page(site: AdminSite, request: HttpRequest, webhook_id: UUID) -> TemplateResponse:
    staff, row = access.staff(request), get_object_or_404(webhooks.present(), id=webhook_id)
    only_failing = "failing" in request.GET
    messages = (webhooks.failing(row) if only_failing else row.messages).select_related("event")
    facts = {
        "Health": _health(row, timezone.now()),
        "Address": row.url if staff.role >= Role.ADMIN else webhooks.host(row),
        "Types": ", ".join(row.types or ["All"]),
        "Waiting": row.messages.filter(due_at__isnull=False).count(),
        "Failed for good": row.messages.filter(status=Message.Status.FAILED).count(),
        "Last success": row.succeeded_at or "Never",
        "Secret from": row.rotated_at or row.created_at,
        "Made with the key": row.key.label + ", retired" * bool(row.key.stopped_at),
    }
    return frame.show(
        site,
        request,
        "webhook",
        f"Webhook: {webhooks.host(row)}",
        facts=facts.items(),
        buttons=kit.buttons(of_studio.ON_A_WEBHOOK, staff, row, row.id),
        only_failing=only_failing,
        lines=[_line(each, row, staff) for each in messages.order_by("-created_at", "-event_id")[:_LATEST]],
    )


def _health(row: Webhook, now: datetime) -> str:
    if row.disabled_at:
        return f"Off, because {webhooks.why_off(row)}"
    if not events.are_wanted(now):
        return "Gets no events, because no server key is left"
    if row.failing_since:
        return f"Failing for {words.span(now - row.failing_since)}"
    return "Working" if row.succeeded_at else "Nothing sent yet"


def _line(message: Message, webhook: Webhook, staff: Staff) -> dict[str, Any]:
    message.webhook = webhook
    return {
        "message": message,
        "type": message.event.type if message.event else sending.TEST_TYPE,
        "id": message.event.public_id if message.event else message.id,
        "attempts": [(datetime.fromisoformat(at), result) for at, result in message.attempts],
        "resend": kit.buttons([of_studio.ResendEvent], staff, message, message.id) if message.attempts else [],
    }
