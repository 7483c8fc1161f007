"""Export, deletion and retention."""

import json
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.db import OperationalError
from django.test import Client

from games.models import Deck, Game
from games.writes import store
from ohno_service.base import ids
from ohno_service.flows import departures, retention
from ohno_service.staff.models import AuditEntry
from players.accounts.models import Account, Departure, Player
from players.families.models import Pairing
from players.notifications.models import Delivery, KeptMessage, Notification
from players.sign_in.models import EmailCode, Nonce
from tests.notifications.people import work
from tests.support.clients import Person, refused
from tests.support.families import adult, child_of, code_for, sign_in
from tests.support.tables import USUAL, actions, ask, kinds, play, play_out, start
from tests.support.traces import tables_holding


def retain(clock):
    while retention.sweep(now=clock.now):
        pass


def test_an_export_holds_the_family_and_no_secret_of_anyone_else(clock, mum, kit, bob):
    bob.update_me(birth_year=1917)
    own, childs = start(mum, bob), start(kit, bob.guest("Cat"), deck=USUAL)
    play(kit, childs, ask(1, "bear"))
    mum.register_push_address(channel="EXPO", token="ExponentPushToken[mum]")
    work(clock.now)

    export = mum.get_export()

    assert (export["account"]["email"], export["player"]["display_name"]) == ("mum@example.com", "Mum")
    (game,), (child,) = export["player"]["games"], export["children"]
    assert (game["hand"], len(game["actions"])) == (own["hand"], len(actions(mum, own)))
    assert (child["display_name"], child["consents"][0]["kind"]) == ("Kit", "PLAY")
    assert any(each["deliveries"] for each in export["player"]["notifications"])
    assert child == mum.get_child_export(child_id=kit.id)["player"]
    assert set(re.findall("FOX|OWL|PANDA|PENGUIN|BEAR", json.dumps(child["games"]))) == {"BEAR"}
    secrets = [ids.digest(mum.token), bob.get_me()["support_code"], *Deck.objects.values_list("salt", flat=True)]
    assert [each for each in [*secrets, ": 1917", "ExponentPushToken"] if each in json.dumps(export)] == []


def test_graphql_exports_nobody_through_the_player_in_a_sign_in_reply(db):
    ann = Person("graphql").guest()

    reply = ann.query('mutation { createGuest(displayName: "Bob") { player { export } } }')

    assert reply["errors"][0]["extensions"]["code"] == "NOT_FOUND"


def test_after_a_deletion_no_table_holds_a_name_an_address_or_a_working_token(clock, api, bob):
    parent = sign_in(api.guest("Zebedee", birth_year=1971), "zeb.old@example.com")
    parent.start_email_change(email="zeb.new@example.com")
    parent.confirm_email_change(email="zeb.new@example.com", code=code_for("zeb.new@example.com"))
    parent.start_email_change(email="zeb.next@example.com")
    api.start_email_login(email="zeb.new@example.com")
    child = child_of(parent, "Wilhelmina", allow_pushes=True)
    parent.create_pairing_code(child_id=child.id)
    child.register_push_address(channel="EXPO", token="ExponentPushToken[tablet]")
    start(parent, child, bob, idempotency_key="Zebedee's game")
    work(clock.now)
    start(child, bob)
    staff = Account.objects.create_superuser("staff")
    LogEntry.objects.create(user=staff, object_id=child.id, action_flag=2, change_message="Renamed Wilhelmina")
    for about, note in [(child.id, "Wilhelmina's turn was stuck"), (bob.id, "Reported by zeb.new@example.com")]:
        AuditEntry.objects.create(at=clock.now, by=staff, action="note", player_id=about, reason=note)
    traces = ["Zebedee", "Wilhelmina", "zeb.", "[tablet]", parent.get_me()["support_code"]]
    assert all(tables_holding(each) for each in traces)

    parent.delete_me()

    assert tables_holding(*traces) == []
    assert tables_holding(ids.digest(child.token)) == ["players_endedtoken"]  # It names no player.
    for gone in (parent, child):
        with refused("UNAUTHENTICATED"):
            gone.get_me()
    assert not Player.objects.exclude(birth_year=None).exists()
    assert Account.objects.count() == 2
    assert sign_in(api, "zeb.new@example.com").list_games()["items"] == []


def test_when_the_host_deletes_on_their_turn_the_others_are_told_finish_and_keep_their_history(clock, ann, bob, cat):
    old, running, hosted, joined = (
        start(ann, bob),
        start(ann, bob, cat),
        ann.create_game(seats=3),
        cat.create_game(seats=3),
    )
    ann.resign(old)
    bob.join_game(invite_code=hosted["invite_code"])
    ann.join_game(invite_code=joined["invite_code"])
    history = actions(bob, old)

    ann.delete_me()

    seat = bob.get_game(running)["seats"][0]
    assert (seat["status"], seat["player"]["display_name"]) == ("RESIGNED", "")
    assert "OPPONENT_LEFT" in kinds(cat)
    assert (bob.get_game(hosted)["status"], len(cat.get_game(joined)["seats"])) == ("CANCELLED", 1)
    assert play_out([bob, cat], running, between=clock.run)["status"] == "FINISHED"
    assert actions(bob, old) == history
    assert not Notification.objects.filter(player_id=ann.id).exists()
    call_command("verify_games")


def test_deleting_one_child_leaves_the_rest_of_the_family(mum, kit):
    lou, game = child_of(mum, "Lou"), start(kit, mum)

    mum.delete_child(child_id=kit.id)

    with refused("UNAUTHENTICATED"):
        kit.get_me()
    assert [each["player"] for each in mum.list_children()["items"]] == [lou.get_me()]
    assert (mum.get_game(game)["status"], mum.get_account()["email"]) == ("FINISHED", "mum@example.com")


def test_a_deletion_that_is_cut_off_is_completed_by_the_background_work(clock, ann, bob, monkeypatch):
    game = start(ann, bob)

    def lose_the_database(table):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(store, "save", lose_the_database)
        ann.delete_me()
    assert (bob.get_game(game)["status"], tables_holding("'Ann'")) == ("ACTIVE", [])
    clock.jump(minutes=1)
    departures.settle_due(now=clock.now)

    assert bob.get_game(game)["result"]["end_reason"] == "RESIGNED"
    assert not Departure.objects.exists()


@pytest.mark.once
def test_the_web_page_needs_its_own_code_and_tells_nothing_before_it(db):
    api, browser = Person("rest"), Client()
    mum = adult(api, "Mum")
    api.start_email_login(email="mum@example.com")
    sign_in_code = code_for("mum@example.com")

    for email in ("mum@example.com", "new@example.com"):
        assert "The code that we mailed" in browser.post("/delete-account", {"email": email}).text
    assert browser.post("/delete-account", {"email": "mum@example.com", "code": sign_in_code}).status_code == 422
    unknown = browser.post("/delete-account", {"email": "new@example.com", "code": code_for("new@example.com")})

    assert "nothing to delete" in unknown.text
    assert "<marquee>" not in browser.post("/delete-account", {"email": '"><marquee>\0'}).text
    assert Client(enforce_csrf_checks=True).post("/delete-account", {"email": "mum@example.com"}).status_code == 403
    assert mum.get_me()["display_name"] == "Mum"


def test_retention_erases_idle_guests_and_nobody_else(clock, api, mum, kit, ann, bob, cat, settings):
    settings.KEEP_DAYS = {**settings.KEEP_DAYS, "idle_guests": 30}
    over = start(ann, bob)
    ann.resign(over)
    start(cat, mum, turn_seconds=None)
    clock.jump(days=29)
    bob.get_me()
    clock.jump(days=2)

    retain(clock)

    assert [str(each.id) for each in Player.objects.exclude(deleted_at=None)] == [ann.id]
    assert bob.get_game(over)["status"] == "FINISHED"


def test_retention_removes_each_kind_after_its_own_period_in_batches(clock, api, mum, kit, bob, monkeypatch):
    def left():
        retain(clock)
        kinds = (EmailCode, Pairing, Nonce, Delivery, KeptMessage, Notification)
        return [model for model in kinds if model.objects.exists()], Game.objects.count()

    monkeypatch.setattr(retention, "BATCH_SIZE", 1)
    played = start(mum, bob)
    work(clock.now)
    mum.resign(played)
    for _ in range(2):
        mum.leave_game(mum.create_game(seats=2))
    api.start_email_login(email="new@example.com")
    api.create_sign_in_nonce()
    mum.create_pairing_code(child_id=kit.id)

    assert left() == ([EmailCode, Pairing, Nonce, Delivery, KeptMessage, Notification], 3)
    clock.jump(minutes=15)
    assert left() == ([Delivery, KeptMessage, Notification], 3)
    clock.jump(days=30)
    assert left() == ([Notification], 3)
    clock.jump(days=60)
    assert retention.sweep(now=clock.now) == 2
    assert left() == ([], 1)
