"""What support is asked: for a player's data or its deletion, why no alert came, and where a group has gone."""

import json
from importlib import import_module
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection

from games.engine.cards import Card
from games.models import Game
from ohno_service.base.jobs import sweeps
from ohno_service.base.models import ServiceState
from ohno_service.dashboard import health
from ohno_service.staff.models import AuditEntry, Role
from players.accounts.models import Player
from tests.dashboard.desk import Desk, player_url, text_of
from tests.dashboard.test_confirmations import opened
from tests.notifications.people import send_all
from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.groups import group_of, pupils_of
from tests.support.studio import Studio
from tests.support.tables import USUAL, start
from tests.support.traces import tables_holding

LOG = "/admin/dashboard/auditentry/"


@pytest.mark.parametrize("who", ["child", "pupil", "adult"])
def test_an_admin_deletes_whom_the_page_names_and_the_log_keeps_no_trace(admin, support, mum, kit, who):
    (ada,) = pupils_of(mum, group_of(mum), "Adelheid")
    subject, gone = {"child": (kit, [kit]), "pupil": (ada, [ada]), "adult": (mum, [mum, kit, ada])}[who]
    names = [each.get_me()["display_name"] for each in gone]
    support.repair("note_on_player", subject.id, reason=f"mum@example.com wrote about {names[0]}")
    form = {"entry_id": uuid4(), "grounds": "a guardian asked"}
    assert "What to tell them" in support.read(player_url(subject))
    assert support.repair("delete_player", subject.id, **form).status_code == 403

    assert opened(admin, "delete_player", subject.id)[0].endswith(f": {', '.join(names)}.")
    assert [admin.repair("delete_player", subject.id, **form).status_code for _ in range(2)] == [302, 302]
    sweep()

    assert {str(each.id) for each in Player.objects.exclude(deleted_at=None)} == {each.id for each in gone}
    with refused("UNAUTHENTICATED"):
        subject.get_me()
    assert admin.read(LOG).count("ada deleted a player, because a guardian asked.") == 1
    assert "example.com" not in str(AuditEntry.objects.values())


def test_an_export_by_staff_is_logged_and_shows_no_card_of_a_running_game(clock, admin, support, mum, kit, bob):
    game, form = start(mum, bob, deck=USUAL), {"entry_id": uuid4()}
    assert support.repair("export_player", mum.id).status_code == 403

    first, again = (admin.repair("export_player", mum.id, **form) for _ in range(2))

    found = first.json()
    assert (found, found["account"]["email"]) == (again.json(), "mum@example.com")
    assert ([each["id"] for each in found["children"]], found["player"]["games"][0]["id"]) == ([kit.id], game["id"])
    assert not [card for card in Card if f'"{card}"' in json.dumps(found["player"]["games"])]
    assert '"FOX"' in json.dumps(mum.get_export()["player"]["games"])
    assert admin.read(LOG).count("exported the data of Mum") == 1
    assert "account" not in admin.repair("export_player", kit.id).json()
    assert admin.repair("export_player", bob.id, **form).status_code == 302
    clock.jump(minutes=2)
    assert admin.repair("export_player", mum.id, **form).status_code == 302


def test_a_childs_page_names_the_consent_that_an_alert_lacked(clock, viewer, mum, kit):
    kit.register_push_address(channel="EXPO", token="ExponentPushToken[a]")
    start(mum, kit)
    send_all()

    said = viewer.read(player_url(kit))

    assert "the consent PUSHES has not been given for this device" in said
    assert "the consent MAIL has not been given" in said
    assert "Play Given Strangers Not given" in said
    assert "no consent to pushes" in said


@pytest.mark.parametrize("typed", ["help@example.org", " MAILTO:Help@example.org "])
def test_an_address_as_the_support_link_becomes_a_mailto_link_and_is_no_other_link(api, admin, typed):
    assert admin.repair("set_links", support=typed).status_code == 302

    assert api.get_meta()["links"]["support"] == "mailto:help@example.org"
    for action, name in (("set_links", "privacy"), ("set_links", "terms"), ("set_apps", "ios_store_url")):
        assert name in admin.repair(action, **{name: typed}).context["form"].errors


def test_a_support_address_that_was_saved_as_a_web_address_is_converted(api):
    ServiceState.objects.update_or_create(id=1, defaults={"links": {"support": "https://help@example.org/"}})

    migration = import_module("ohno_service.dashboard.migrations.0004_support_by_mail")
    migration.convert(apps, SimpleNamespace(connection=connection))

    assert api.get_meta()["links"]["support"] == "mailto:help@example.org"


def test_cancelling_a_failing_game_clears_its_tile(clock, support, game):
    sweeps.each("advance game", [Game.objects.get().id], lambda key: 1 / 0, now=clock.now)
    assert health.read(now=clock.now).failing_rows == 1

    support.repair("cancel_game", game["id"])

    assert health.read(now=clock.now).failing_rows == 0


def test_a_group_is_found_by_name_also_once_closed_until_whoever_named_it_is_deleted(support, mum):
    group = group_of(mum, name="Badger Class")
    assert group["id"] in support.post("/admin/find/", {"q": " badger "}).url

    support.repair("close_group", group["id"])
    sweep()

    for typed in ("badger", group["id"], group["id"][:8]):
        assert "“Badger Class”" in text_of(support.post("/admin/find/", {"q": typed}, follow=True))
    mum.delete_me()
    assert tables_holding("Badger") == []


def test_a_viewer_sees_no_username_that_is_an_address(viewer, support, ann):
    colleague = Desk.of("carol@example.org", Role.ADMIN)
    colleague.repair("note_on_player", ann.id)
    colleague.repair("reset_second_factor", colleague.account.id)

    for page in (LOG, player_url(ann)):
        assert ["carol@" in desk.read(page) for desk in (viewer, support)] == [False, True]


def test_two_keys_of_one_name_are_told_apart(admin, viewer):
    first, second = (admin.repair("make_server_key", name="shop").context["form"].secret for _ in range(2))
    Studio("rest", token=second).put("ann", is_parent=True)

    one, two = (each.details["key"] for each in AuditEntry.objects.filter(action="make_server_key").order_by("at"))

    assert (one != two, first != second) == (True, True)
    assert all(each in viewer.read("/admin/studio/") for each in (one, two))
    assert f"The key {two} vouched" in viewer.read(LOG)
