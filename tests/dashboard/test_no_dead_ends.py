"""Tiles lead to rows and advice, repairs rest on what was shown, and the log reads as sentences."""

import re

import pytest
from django.core import mail as mailbox

from ohno_service.dashboard import audit, report_mail
from ohno_service.dashboard.pages.repair import REPAIRS
from ohno_service.staff.models import AuditEntry
from players.accounts.models import Account
from players.social.models import Report
from tests.dashboard.desk import game_url, player_url, text_of
from tests.support.tables import ask, play


def shown(desk, action, subject_id=None):
    return (
        desk.get(f"/admin/repair/{action}/" + (f"{subject_id}/" if subject_id else "")).context["form"]["shown"].value()
    )


def test_with_no_worker_each_red_tile_leads_to_its_rows_and_to_what_to_do(clock, viewer, ann, bob, game):
    bob.report_player(player_id=ann.id, reason="BAD_NAME")
    clock.jump(days=2)
    viewer.force_login(viewer.account)

    red = {tile.title: text_of(viewer.get(tile.url)) for tile in viewer.get("/admin/").context["tiles"] if tile.bad}

    assert set(red) == {"Oldest overdue game", "Last sweep", "Oldest unsent alert", "Open reports"}
    assert "close the report" in red.pop("Open reports")
    assert all("ohno doctor" in page and game["id"][:8] in page for page in red.values())
    assert "“Your turn” for Ann" in red["Oldest unsent alert"]
    assert "Nothing here with these filters" in viewer.read("/admin/games/game/", trouble="stuck")


@pytest.mark.parametrize(("action", "fields"), [("extend_deadline", {"hours": 2}), ("seat_stand_in", {"seat": 0})])
def test_a_repair_is_refused_once_the_player_has_moved_and_can_then_be_confirmed(support, ann, game, action, fields):
    assert "Ann gets the time" in support.read(f"/admin/repair/extend_deadline/{game['id']}/")
    before = shown(support, action, game["id"])
    moved = play(ann, game, ask(1, "bear"))["game"]

    refusal = support.repair(action, game["id"], shown=before, **fields)

    assert "Things have changed" in text_of(refusal)
    assert (ann.get_game(game)["deadline"], AuditEntry.objects.count()) == (moved["deadline"], 0)
    assert support.repair(action, game["id"], shown=refusal.context["form"]["shown"].value(), **fields).url


def test_what_a_colleague_has_done_meanwhile_is_not_done_again_or_undone(admin, support, ann):
    for action, subject, fields in (
        ("extend_all_deadlines", None, {"hours": 1}),
        ("set_notice", None, {"maintenance_notice": "Soon"}),
        ("rename_player", ann.id, {"new_name": "Annie"}),
        ("change_staff", support.account.id, {"new_role": 1, "active": "on"}),
        ("revoke_devices", ann.id, {}),
    ):
        before = shown(admin, action, subject)
        assert admin.repair(action, subject, shown=before, **fields).status_code == 302
        assert "Things have changed" in text_of(admin.repair(action, subject, shown=before, **fields))


def test_closing_a_closed_report_writes_no_second_entry(support, ann, bob, game):
    bob.report_player(player_id=ann.id, reason="BAD_NAME")
    report_id = Report.objects.get().id
    support.repair("close_report", report_id)

    assert "closed already" in text_of(support.repair("close_report", report_id))
    assert "closed already" in text_of(support.get(f"/admin/repair/close_report/{report_id}/", follow=True))
    assert AuditEntry.objects.count() == 1


def test_the_audit_log_says_who_did_what_to_whom(admin, support, ann, game):
    admin.repair("seat_stand_in", game["id"], seat=1)
    admin.repair("change_staff", support.account.id, new_role=1, may_reveal_hands="on", active="on")
    admin.repair("set_notice", maintenance_notice="Soon", min_app_version="1.4")
    admin.repair("revoke_devices", ann.id)
    admin.post("/admin/games/game/export/")

    page = admin.read("/admin/dashboard/auditentry/")

    assert re.findall(r"ada ([a-z][^“]*?\.) ", page.replace("ada ada", "ada").partition("Why")[2])[:5] == [
        "exported the list of games.",
        "signed Ann out of 1 device.",
        "set the maintenance notice, with 1.4 as the oldest app version.",
        "set sam to viewer, who may reveal hands.",
        f"seated a stand-in for Bob in game {game['id'][:8]}.",
    ]
    assert set(REPAIRS) <= set(audit.ACTIONS)


def test_the_short_id_that_pages_show_finds_its_row(viewer, ann, game):
    for typed, url in ((game["id"][:8], game_url(game)), (f" Player {ann.id[:8].upper()} ", player_url(ann))):
        assert viewer.post("/admin/find/", {"q": typed}).url == url


def test_a_page_beyond_ones_role_says_so_and_a_viewer_cannot_search_by_address(viewer, ann):
    Account.objects.filter(players=ann.id).update(email="ann@example.com")

    for page, role in (
        (viewer.post("/admin/find/", {"q": "ann@example.com"}), "support"),
        (viewer.get(f"/admin/repair/suspend_player/{ann.id}/"), "support"),
        (viewer.get("/admin/players/account/"), "admin"),
    ):
        assert (page.status_code, f"needs the {role} role" in text_of(page), "Overview" in text_of(page)) == (
            403,
            True,
            True,
        )


def test_a_child_safety_report_mails_those_who_asked_once_and_without_names(clock, viewer, ann, bob, game):
    viewer.repair("set_report_mail", email=" Vera@Example.com ", reason="")
    bob.report_player(player_id=ann.id, reason="BAD_NAME")
    assert report_mail.send_due(now=clock.now) == 0
    bob.report_player(player_id=ann.id, reason="CHILD_SAFETY")

    assert [report_mail.send_due(now=clock.now) for _ in range(2)] == [1, 0]

    (mail,) = mailbox.outbox
    assert (mail.to, "Ann" in mail.body) == (["vera@example.com"], False)
    assert "Ann Child safety Bob" in text_of(viewer.get(mail.body[mail.body.index("/admin/") :].strip()))
