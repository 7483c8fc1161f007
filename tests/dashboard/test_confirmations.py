"""Each destructive repair is opened, and its words are compared with the rows that then change."""

import html
import re

import pytest

from ohno_service.dashboard.pages.repair import REPAIRS
from ohno_service.staff.models import Role
from ohno_service.studio.models import Message, ServerKey, Webhook
from players.sign_in.models import ReviewCode
from tests.consequences import changed_rows
from tests.dashboard.desk import PASSWORD, Desk, text_of
from tests.dashboard.test_true_cause import alerted, work_for  # noqa: F401
from tests.notifications.conftest import certificate, expo, serve  # noqa: F401
from tests.studio.conftest import receiver, studio  # noqa: F401
from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.fakes import Reply
from tests.support.families import add_guardian, adult, token_for
from tests.support.groups import group_of, pupils_of, running_game, season_of, stars
from tests.support.services import ROOT
from tests.support.studio import deliver

# Those that are rehearsed, and those that have a test of their own below.
REHEARSED = {
    "revoke_devices",
    "remove_guardian",
    "close_group",
    "suspend_player",
    "revoke_review_code",
    "delete_player",
}
DESTRUCTIVE = REHEARSED | {
    "move_address",
    "cancel_game",
    "retire_server_key",
    "revoke_server_key",
    "remove_webhook",
    "reset_password",
    "reset_second_factor",
}
# These lose nothing of a player's, or nothing that another repair cannot bring back.
HARMLESS = {
    *("extend_deadline", "extend_all_deadlines", "seat_stand_in", "reveal_hands", "note_on_game", "note_on_player"),
    *("resend_notification", "rename_player", "restore_player", "close_report", "rename_group", "set_notice"),
    *("set_apps", "add_staff", "set_report_mail", "change_staff", "set_links", "set_app_config", "make_server_key"),
    *("make_review_code", "resend_event", "test_webhook", "resend_failed_events", "enable_webhook"),
    *("rotate_webhook_secret", "call_off_address_move", "export_player"),
}


def opened(desk, action, subject_id):
    page = desk.get(f"/admin/repair/{action}/{subject_id}/")
    notice = re.search(r'(?s)<ul class="oh-panel oh-notice.*?</ul>', page.text)
    return [html.unescape(each) for each in re.findall("<li>(.*?)</li>", notice[0] if notice else "")]


@pytest.mark.once
def test_every_repair_is_listed_and_nothing_else_in_the_dashboard_changes_a_player(admin):
    site = admin.get("/admin/").context["request"].resolver_match.func.admin_site
    request = admin.get("/admin/").context["request"]
    templates = (ROOT / "ohno_service/dashboard/templates").rglob("*.html")

    assert set(REPAIRS) == DESTRUCTIVE ^ HARMLESS
    assert all(REPAIRS[each].grave for each in DESTRUCTIVE)
    assert not any(each.has_delete_permission(request) for each in site._registry.values())
    # The others export a list, log out, and set up one's own second factor.
    forms = {path.stem for path in templates if 'method="post"' in path.read_text()}
    assert forms == {"repair", "list", "userlinks", "code", "recovery"}


@pytest.mark.parametrize("action", sorted(REHEARSED))
def test_a_rehearsed_repair_says_what_then_happens(action, api, admin, mum, kit, bob):
    dad = add_guardian(mum, kit, adult(api, "Dad"))
    token_for(dad, kit)
    season_of(mum, group := group_of(mum, name="3B"), *pupils_of(mum, group, "Ada", "Ben"))
    bob.find_game(seats=3), dad.find_game(seats=3)
    admin.repair("make_review_code")
    sweep()
    subjects = {
        "close_group": group["id"],
        "remove_guardian": kit.id,
        "delete_player": mum.id,
        "revoke_review_code": ReviewCode.objects.get().id,
    }
    subject, before = subjects.get(action, bob.id), changed_rows.read()

    lines = opened(admin, action, subject)
    assert changed_rows.read() == before
    assert admin.repair(action, subject, guardian=dad.id, grounds="the player asked").status_code == 302
    sweep()

    if action == "remove_guardian":
        lines = re.split(r"(?<=\.) ", next(each for each in lines if each.startswith("Without Dad: ")))
    lost = changed_rows.losses(before, changed_rows.read())
    assert lost
    assert changed_rows.untold(lost, lines) == []
    assert changed_rows.untrue(lost, lines[:-1] if action == "revoke_devices" else lines) == []


def test_revoking_devices_says_how_each_kind_of_player_gets_back_in(api, support, mum, kit, bob):
    (ada,) = pupils_of(mum, group_of(mum), "Ada")

    said = [opened(support, "revoke_devices", each.id)[-1] for each in (mum, kit, bob, ada)]

    assert "only through a code that is mailed" in said[0]
    assert "pair each device again, and is not told: Mum" in said[1]
    assert "will lose their games" in said[2]
    assert "card still signs in" in said[3]
    support.repair("revoke_devices", ada.id), support.repair("revoke_devices", mum.id)
    assert api.pair_device(code=ada.card)["player"]["id"] == ada.id
    assert kit.get_me()["id"] == kit.id


def test_cancelling_a_seasons_game_gives_no_star_as_it_says(support, mum, bob):
    season = season_of(mum, group_of(mum, bob))
    game = running_game(bob)

    assert opened(support, "cancel_game", game["id"]) == ["It is a season's game, and will count for nobody."]
    support.repair("cancel_game", game["id"])
    sweep()

    assert (bob.get_game(game)["result"], stars(mum, season)) == (None, {"Mum": 0, "Bob": 0})


def test_a_key_says_what_retiring_and_revoking_it_end(api, admin, studio, receiver):  # noqa: F811
    studio.hook(receiver)
    ann, key = studio.user(api, "ann"), ServerKey.objects.get()

    assert ["last key" in line for line in opened(admin, "retire_server_key", key.id)] == [True]
    admin.repair("retire_server_key", key.id)
    deliver()
    assert (ann.get_me()["id"], len(receiver.got)) == (ann.id, 1)

    tokens, hooks, named = opened(admin, "revoke_server_key", key.id)
    admin.repair("revoke_server_key", key.id)
    api.guest()
    deliver()

    assert (tokens.endswith(": 1."), hooks, "127.0.0.1" in named, len(receiver.got)) == (True, "Webhooks: 1.", True, 1)
    assert "Ended with its key" in admin.read("/admin/studio/")
    for call in (studio.events, ann.get_me):
        with refused("UNAUTHENTICATED"):
            call()


def test_sending_again_sends_a_failed_test_and_says_when_nothing_has_failed(support, studio, receiver):  # noqa: F811
    hook = studio.call("POST", "/webhooks", {"url": receiver.url})
    assert "nothing to send" in text_of(support.repair("resend_failed_events", hook["id"]))
    receiver.replies += [500]
    support.repair("test_webhook", hook["id"])
    deliver()

    support.repair("resend_failed_events", hook["id"])
    deliver()

    assert (len(receiver.got), Message.objects.get().status) == (2, Message.Status.SENT)


def test_removing_a_webhook_counts_the_events_that_will_not_arrive(clock, api, admin, studio, receiver):  # noqa: F811
    hook = studio.call("POST", "/webhooks", {"url": receiver.url})
    receiver.replies += [500]
    api.guest()
    deliver()

    assert opened(admin, "remove_webhook", hook["id"]) == ["Events that are waiting, and will not be posted: 1."]
    admin.repair("remove_webhook", hook["id"])
    clock.jump(hours=1)
    deliver()

    assert (len(receiver.got), Webhook.objects.get().url) == (1, "")


def test_resetting_a_colleague_names_them_and_logs_them_out_only_where_it_says_so(admin):
    colleague = Desk.of("carol", Role.VIEWER)

    for action, logs_out in (("reset_second_factor", False), ("reset_password", True)):
        said = admin.read(f"/admin/repair/{action}/{colleague.account.id}/")
        admin.repair(action, colleague.account.id, password=f"{PASSWORD} anew")

        assert ("carol" in said, "They are logged out" in said) == (True, logs_out)
        assert (colleague.get("/admin/").status_code == 302) == logs_out


def test_with_no_worker_the_waiting_page_does_not_say_that_one_is_trying(clock, viewer, alerted, expo, settings):  # noqa: F811
    settings.SANDBOX, expo.answer = False, lambda request: Reply(503)
    work_for(clock, 7)
    clock.jump(minutes=2)

    said = viewer.read("/admin/waiting/")

    assert re.search("Restart ohno serve|Start ohno worker", said)
    assert "Expo is failing. It is tried again for as long as a worker runs." in said
