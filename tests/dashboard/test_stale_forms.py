"""Every repair is refused once what it rested on has changed, and first shows what it would overwrite."""

from functools import partial

import pytest
from django.utils import timezone

from ohno_service.dashboard.pages.repair import REPAIRS
from ohno_service.staff.models import AuditEntry
from ohno_service.studio.models import Message, ServerKey, Webhook
from players.notifications.delivery import dispatch, outbox
from players.notifications.models import Delivery, Outcome
from players.notifications.transports.parcel import NotSent
from players.sign_in.models import ReviewCode
from players.social.models import Report
from tests.dashboard.desk import PASSWORD, Desk, text_of
from tests.support.families import add_guardian, adult, child_of, sign_in
from tests.support.groups import group_of
from tests.support.studio import Studio
from tests.support.tables import USUAL, ask, play, start

pytestmark = pytest.mark.once

# These only add something, so nothing that happens meanwhile makes them wrong.
REST_ON_NOTHING = {
    "note_on_game",
    "note_on_player",
    "add_staff",
    "set_report_mail",
    "make_server_key",
    "make_review_code",
}


class Scene:
    """Each method gives a repair's subject, and what then happens while its form is open."""

    def __init__(self, api, colleague):
        self.api, self.colleague, self.ann, self.bob = api, colleague, api.guest("Ann"), api.guest("Bob")

    def by_colleague(self, action, subject=None, /, **fields):
        return subject, partial(self.colleague.repair, action, subject, **fields)

    def move(self):
        game = start(self.ann, self.bob, deck=USUAL)
        return game["id"], partial(play, self.ann, game, ask(1, "bear"))

    def resignation(self):
        game = start(self.ann, self.bob, self.api.guest("Cat"))
        return game["id"], partial(self.ann.resign, game)

    def rename(self):
        return self.ann.id, partial(self.ann.update_me, display_name="Annie")

    def delivery(self):
        sign_in(self.ann, "ann@example.com")
        start(self.ann, self.bob)
        dispatch.fan_out(now=timezone.now())
        row = Delivery.objects.first()
        return row.id, partial(outbox.record_not_sent, row, NotSent(Outcome.REFUSED), now=timezone.now())

    def guardians(self):
        kit = child_of(mum := adult(self.api, "Mum"))
        add_guardian(mum, kit, adult(self.api, "Dad"))
        return kit.id, partial(add_guardian, mum, kit, adult(self.api, "Gran"))

    def report(self):
        start(self.ann, self.bob)
        self.bob.report_player(player_id=self.ann.id, reason="OTHER")
        return self.by_colleague("close_report", Report.objects.get().id)

    def restoring(self):
        self.colleague.repair("suspend_player", self.ann.id)
        return self.by_colleague("restore_player", self.ann.id)

    def group(self):
        group = group_of(gran := adult(self.api, "Gran"))
        return group["id"], partial(gran.update_group, group_id=group["id"], name="Family")

    def new_pupil(self):
        group = group_of(gran := adult(self.api, "Gran"))
        return group["id"], partial(gran.add_pupils, group_id=group["id"], names=["Mia"])

    def staff(self, action, **fields):
        return self.by_colleague(action, Desk.of("sam", 1).account.id, **fields)

    def webhook(self, **columns):
        Studio.with_new_key()
        row = Webhook.objects.create(
            key=ServerKey.objects.get(), url="https://example.com/", created_at=timezone.now(), **columns
        )
        return self.by_colleague("remove_webhook", row.id)

    def event(self):
        webhook_id, _ = self.webhook()
        self.colleague.repair("test_webhook", webhook_id)
        return Message.objects.get().id, partial(Message.objects.update, status=Message.Status.SENT)

    def key(self):
        Studio.with_new_key()
        return self.by_colleague("revoke_server_key", ServerKey.objects.get().id)

    def move_of_address(self):
        self.colleague.repair("move_address", (mum := adult(self.api, "Mum")).id, new_address="new@example.com")
        return mum.id, mum.stop_address_moves

    def new_child(self):
        return (mum := adult(self.api, "Mum")).id, partial(child_of, mum)

    def review_code(self):
        return self.by_colleague("revoke_review_code", ReviewCode.objects.create(created_at=timezone.now()).id)


SCENES = {
    **dict.fromkeys(["extend_deadline", "seat_stand_in", "cancel_game"], Scene.move),
    "reveal_hands": Scene.resignation,
    "resend_notification": Scene.delivery,
    **dict.fromkeys(["rename_player", "suspend_player"], Scene.rename),
    "move_address": lambda s: s.by_colleague("move_address", adult(s.api, "Mum").id, new_address="theirs@example.com"),
    "call_off_address_move": Scene.move_of_address,
    "export_player": Scene.rename,
    "delete_player": Scene.new_child,
    "restore_player": Scene.restoring,
    "revoke_devices": lambda s: (s.ann.id, partial(sign_in, s.ann, "ann@example.com")),
    "remove_guardian": Scene.guardians,
    "close_report": Scene.report,
    "rename_group": Scene.group,
    "close_group": Scene.new_pupil,
    "extend_all_deadlines": lambda s: s.by_colleague("extend_all_deadlines", hours=1),
    "set_notice": lambda s: s.by_colleague("set_notice", maintenance_notice="Theirs <b>"),
    "set_apps": lambda s: s.by_colleague("set_apps", ios_version="7.7"),
    "set_links": lambda s: s.by_colleague("set_links", terms="https://example.com/theirs"),
    "set_app_config": lambda s: s.by_colleague("set_app_config", app_config='{"theirs": 1}'),
    "change_staff": lambda s: s.staff("change_staff", new_role=2, active="on"),
    **dict.fromkeys(
        ["reset_password", "reset_second_factor"], lambda s: s.staff("reset_password", password=PASSWORD * 2)
    ),
    "retire_server_key": Scene.key,
    "revoke_server_key": Scene.key,
    "revoke_review_code": Scene.review_code,
    **dict.fromkeys(["test_webhook", "resend_failed_events", "rotate_webhook_secret", "remove_webhook"], Scene.webhook),
    "enable_webhook": lambda s: s.webhook(disabled_at=timezone.now()),
    "resend_event": Scene.event,
}
TYPED = {"new_name": "Name", "new_address": "new@example.com", "password": PASSWORD * 3, "reason": "They asked"}
SHOWN_FIRST = {
    "set_notice": "Maintenance notice is now: “Theirs <b>”",
    "set_apps": "Oldest version on IOS is now: “7.7”",
    "set_links": "https://example.com/theirs",
    "set_app_config": '"theirs": 1',
    "change_staff": "Role is now: “Support”",
}


@pytest.mark.parametrize("action", sorted(REPAIRS.keys() - REST_ON_NOTHING))
def test_a_repair_that_is_confirmed_after_a_change_does_nothing(action, api, clock):
    me = Desk.of("ada", 3, may_reveal_hands=True)
    subject, change = SCENES[action](Scene(api, Desk.of("bea", 3)))  # A new repair fails here.
    url = f"/admin/repair/{action}/" + (f"{subject}/" if subject else "")
    form = me.get(url).context["form"]
    filled = {each.name: TYPED.get(each.name, each.value()) for each in form}
    filled |= {name: form.fields[name].choices[-1][0] for name in ("guardian", "seat") if name in filled}
    change()

    answer = me.post(url, {name: value for name, value in filled.items() if value not in (None, False)})

    assert not AuditEntry.objects.filter(by=me.account).exists()
    assert answer.status_code == 404 or answer.context["form"].non_field_errors()
    assert SHOWN_FIRST.get(action, "") in text_of(answer)
