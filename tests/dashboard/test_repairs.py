"""Can I put it right?"""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.apps import apps

from games.history import records
from games.selectors import tables
from ohno_service.base.jobs import wake
from ohno_service.dashboard.pages.repair import REPAIRS
from ohno_service.flows import erase
from ohno_service.staff.models import AuditEntry, Role
from players.accounts.models import Account, Device
from players.notifications.delivery import dispatch, outbox
from players.notifications.models import Delivery, Outcome, Status
from players.notifications.transports.parcel import NotSent
from players.social.models import Report
from tests.dashboard.desk import game_url, player_url, text_of
from tests.support.clients import refused
from tests.support.clock import sweep, when
from tests.support.tables import kinds, start


def gained(person, game):
    return when(person.get_game(game)["deadline"]) - when(game["deadline"])


def test_a_repair_needs_a_reason_and_is_logged_with_ids(clock, support, ann, game):
    assert "Confirm" in support.read(f"/admin/repair/extend_deadline/{game['id']}/")
    assert "required" in text_of(support.repair("extend_deadline", game["id"], hours=2, reason=""))
    assert gained(ann, game) == timedelta()

    assert support.repair("extend_deadline", game["id"], hours=2).url == game_url(game)
    entry = AuditEntry.objects.get()
    assert gained(ann, game) == timedelta(hours=2)
    assert (entry.by, str(entry.game_id), entry.details) == (support.account, game["id"], {"hours": 2, "seat": 0})
    assert f"sam gave Ann 2 hours more in game {game['id'][:8]}. “They asked”" in support.read(game_url(game))


def test_a_form_that_is_sent_twice_is_carried_out_once(clock, admin, ann, bob, game):
    other, entry_id = start(bob, ann), uuid4()
    admin.repair("extend_all_deadlines", hours=3, entry_id=entry_id)

    assert "done once" in admin.read(admin.repair("extend_all_deadlines", hours=3, entry_id=entry_id).url)
    assert gained(ann, game) == gained(ann, other) == timedelta(hours=3)
    assert AuditEntry.objects.get().details == {"hours": 3, "games": 2}


@pytest.mark.parametrize("hours", ["0", "-1", "1e99", "nan", "soon", "\0"])
def test_a_bad_length_of_time_changes_nothing(support, ann, game, hours):
    assert support.repair("extend_deadline", game["id"], hours=hours).context["form"].errors["hours"]
    assert (gained(ann, game), AuditEntry.objects.count()) == (timedelta(), 0)


def test_a_stand_in_plays_until_the_player_comes_back(support, ann, game):
    support.repair("seat_stand_in", game["id"], seat=0)
    sweep()

    assert ann.get_game(game)["caller_seat"] == 1
    assert "Ann was marked away, and a bot stood in" in support.read(game_url(game))
    assert ann.return_to_game(game)["seats"][0]["status"] == "PLAYING"


def test_a_cancelled_game_tells_its_players_and_a_refused_repair_leaves_no_entry(support, bob, game):
    support.repair("cancel_game", game["id"])
    table = tables.load(AuditEntry.objects.get().game_id)

    assert (bob.get_game(game)["cancel_reason"], kinds(bob)[-1]) == ("BY_STAFF", "GAME_OVER")
    assert records.find_fault(table, records.logs_of([table])[0]) is None
    assert "already over" in text_of(support.repair("cancel_game", game["id"]))
    assert AuditEntry.objects.count() == 1


def test_a_failed_notification_is_resent_from_the_timeline(clock, support, ann, game):
    Account.objects.filter(players=ann.id).update(email="ann@example.com")
    dispatch.fan_out(now=clock.now)
    delivery = Delivery.objects.first()
    outbox.record_not_sent(delivery, NotSent(Outcome.REFUSED, "550"), now=clock.now)
    assert f"/admin/repair/resend_notification/{delivery.id}/" in support.get(game_url(game)).content.decode()

    support.repair("resend_notification", delivery.id)
    assert Delivery.objects.get(id=delivery.id).status == Status.PENDING
    assert "Mail: The service refused it (550). Mail: Staff asked" in support.read(player_url(ann))


def test_a_rename_reaches_the_table_and_neither_name_reaches_the_log(support, ann, bob, game):
    assert "visible character" in text_of(support.repair("rename_player", ann.id, new_name="\u3164"))
    support.repair("rename_player", ann.id, new_name=" Annie ")

    assert bob.get_game(game)["seats"][0]["player"]["display_name"] == "Annie"
    assert "Ann" not in str(AuditEntry.objects.values().get())


def test_a_suspended_player_cannot_play_until_restored(monkeypatch, settings, support, ann, game):
    settings.REDIS_URL, woken = "", []
    monkeypatch.setattr(wake, "topic_listeners", [woken.extend])
    support.repair("suspend_player", ann.id)
    assert wake.topic("device", Device.objects.get(player=ann.id).id) in woken
    with refused("FORBIDDEN", "suspended"):
        ann.get_game(game)
    assert "Ann" in support.read("/admin/players/player/", standing="suspended")

    support.repair("restore_player", ann.id)
    assert ann.get_game(game)["my_turn"]


def test_revoked_devices_are_signed_out(support, ann, bob):
    support.repair("revoke_devices", ann.id)

    with refused("UNAUTHENTICATED"):
        ann.get_me()
    assert bob.get_me()["display_name"] == "Bob"


def test_the_notice_and_the_oldest_app_version_appear_in_meta(admin, api):
    assert "such as 1.4.0" in text_of(admin.repair("set_notice", min_app_version="newest"))
    admin.repair("set_notice", maintenance_notice="Back at <b>9</b>", min_app_version=" 1.4.0 ")
    meta = api.get_meta()
    assert (meta["maintenance_notice"], meta["min_app_version"]) == ("Back at <b>9</b>", "1.4.0")

    admin.repair("set_notice")
    assert api.get_meta()["maintenance_notice"] is None


def test_a_report_waits_in_a_queue_with_repairs_at_hand_until_it_is_closed(support, ann, bob, game):
    bob.report_player(player_id=ann.id, reason="BAD_NAME")
    assert "Open reports ! 1" in support.read("/admin/")
    queue = support.read("/admin/players/report/", state="open")
    assert "Ann Bad name Bob" in queue
    assert "Rename · Suspend · Close" in queue

    support.repair("close_report", Report.objects.get().id)
    assert "Open reports ✓ 0" in support.read("/admin/")


def test_deleting_a_player_clears_their_name_from_notes_and_reasons_but_keeps_the_entries(clock, admin, api, bob):
    zed = api.guest("Zedekiah")
    game = start(zed, bob)
    admin.repair("note_on_player", zed.id, reason="Zedekiah wrote in")
    admin.repair("note_on_game", game["id"], reason="Zedekiah is away")
    admin.repair("note_on_player", bob.id, reason="Was rude to ZEDEKIAH, twice")
    assert "Zedekiah wrote in" in admin.read(player_url(zed))

    erase.delete_player(AuditEntry.objects.get(reason__endswith="wrote in").player_id, now=clock.now)
    assert "zedekiah" not in str([list(model._base_manager.values()) for model in apps.get_models()]).lower()
    assert AuditEntry.objects.count() == 3
    assert "Was rude to [removed], twice" in admin.read(player_url(bob))
    assert "A deleted player" in admin.read(game_url(game))
    assert "Deleted" in admin.read(player_url(zed))


def test_each_role_may_do_its_own_repairs_and_no_others(viewer, support, admin):
    def allowed(desk):
        return {action for action in REPAIRS if desk.repair(action, uuid4()).status_code != 403}

    for_admins = {"extend_all_deadlines", "set_notice", "set_apps", "add_staff", "change_staff", "reset_second_factor"}
    for_admins |= {"reset_password", "set_links", "set_app_config", "make_server_key", "revoke_server_key"}
    for_admins |= {"retire_server_key", "move_address", "export_player", "delete_player"}
    for_admins |= {
        "make_review_code",
        "revoke_review_code",
        "rotate_webhook_secret",
        "enable_webhook",
        "remove_webhook",
    }
    assert allowed(viewer) == {"set_report_mail"}
    assert allowed(support) == set(REPAIRS) - for_admins - {"reveal_hands"}
    assert allowed(admin) == set(REPAIRS) - {"reveal_hands"}
    assert [desk.get("/admin/players/account/").status_code for desk in (support, admin)] == [403, 200]


def test_nobody_can_edit_a_row_or_the_audit_log(admin, ann, game):
    admin.repair("note_on_player", ann.id)
    entry = AuditEntry.objects.get()

    for row in (f"/admin/dashboard/auditentry/{entry.id}/", player_url(ann), game_url(game)):
        assert {admin.post(f"{row}{what}/", {"post": "yes"}).status_code for what in ("change", "delete")} == {404}
    admin.post("/admin/dashboard/auditentry/", {"action": "delete_selected", "_selected_action": entry.id, "post": "1"})
    admin.post(player_url(ann), {"display_name": "Eve"})
    assert (AuditEntry.objects.get().reason, ann.get_me()["display_name"]) == ("They asked", "Ann")


def test_an_admin_manages_staff_but_cannot_lock_themselves_out(admin, support):
    assert "too short" in text_of(admin.repair("add_staff", username="Nia", password="short", new_role=1))
    admin.repair("add_staff", username=" Nia ", password="correct horse battery", new_role=Role.SUPPORT)
    assert "nia Support" in admin.read("/admin/players/account/")
    assert "horse" not in str(AuditEntry.objects.values().get())

    admin.repair("change_staff", support.account.id, new_role=Role.SUPPORT)
    assert support.get("/admin/").status_code == 302
    assert "lock yourself out" in text_of(admin.repair("change_staff", admin.account.id, new_role=1, active="on"))


def test_an_admin_sets_a_platforms_oldest_app_and_turns_refusal_on(admin, ann):
    admin.repair("set_apps", ios_version="2.0", ios_store_url="https://apps.example.com/ohno", refuse_old_apps="on")

    reply = ann.send("GET", "/api/v1/home", headers={"X-App-Version": "1.9", "X-App-Platform": "IOS"})

    assert (reply.status_code, reply.json()["params"]["store_url"]) == (426, "https://apps.example.com/ohno")
