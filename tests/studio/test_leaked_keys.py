"""Retiring and revoking a server key, and what its holder could have left behind."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from ohno_service.flows import retention
from ohno_service.management import startup
from ohno_service.studio.findings import findings
from ohno_service.studio.models import KeyUse, ServerKey, Webhook
from players.accounts.models import Account, Device
from players.accounts.services import guests
from tests.accounts.test_providers import google, issuer  # noqa: F401
from tests.support.clients import refused
from tests.support.families import sign_in, token_for
from tests.support.groups import group_of, pupils_of
from tests.support.studio import Studio, deliver
from tests.support.tables import start


@pytest.fixture
def command(monkeypatch, capsys):
    monkeypatch.setattr(startup, "prepare", lambda: None)

    def run(*words):
        call_command("server_key", *words)
        return capsys.readouterr().out

    return run


def assert_signed_out(*people):
    for each in people:
        with refused("UNAUTHENTICATED"):
            each.get_me()


def paired(api, code):
    return api.signed_in(api.pair_device(code=code["code"]))


def test_revoking_ends_every_sign_in_that_goes_back_to_the_key_and_no_other(api, studio, command, bob):
    own_phone = Studio.with_new_key("other").user(api, "mum", is_parent=True)
    kit = api.signed_in(own_phone.add_child(display_name="Kit"))
    stolen = studio.user(api, "mum")
    second = paired(api, stolen.create_my_pairing_code())
    sign_in(second, "holder@example.com")
    by_mail = sign_in(api, "holder@example.com")
    children = [token_for(by_mail, kit), paired(api, stolen.create_pairing_code(child_id=kit.id))]
    children.append(api.signed_in(second.add_child(display_name="Kat")))
    unused = by_mail.create_my_pairing_code()
    stolen.sign_out()

    said = command("shop", "--revoke")

    assert "children's: 5." in said
    assert_signed_out(second, by_mail, *children)
    with refused("NOT_FOUND"):
        paired(api, unused)
    assert sign_in(api, "holder@example.com").id != own_phone.id
    assert [each.get_me()["id"] for each in (own_phone, kit, bob)] == [own_phone.id, kit.id, bob.id]
    assert len(own_phone.list_children()["items"]) == 2


def test_an_address_stays_unless_a_token_of_the_revoked_key_set_it(api, studio, command):
    other = Studio.with_new_key("other")
    ann, ben = (sign_in(other.user(api, name), f"{name}@example.com") for name in ("ann", "ben"))
    studio.user(api, "ann")
    stolen = studio.user(api, "ben")
    stolen.start_email_change(email="holder@example.com")
    code = api.get_sandbox_email_code(email="holder@example.com")["code"]
    stolen.confirm_email_change(email="holder@example.com", code=code)

    command("shop", "--revoke")

    assert [each.get_account()["email"] for each in (ann, ben)] == ["ann@example.com", None]


def test_revoking_replaces_the_cards_that_its_tokens_could_read(api, studio, command):
    teacher = studio.user(api, "teacher", is_parent=True)
    (ada,) = pupils_of(teacher, group := group_of(teacher), "Ada")

    command("shop", "--revoke")

    assert_signed_out(ada)
    with refused("NOT_FOUND"):
        api.pair_device(code=ada.card)
    (card,) = Studio.with_new_key().user(api, "teacher").list_login_cards(group_id=group["id"])["items"]
    assert api.pair_device(code=card["login_code"])["player"]["id"] == ada.id


def test_a_guest_whom_the_key_merged_is_reached_through_a_new_key(api, studio, command, ann, bob):
    game = start(ann, bob)
    studio.put("ann")
    merged = api.signed_in(studio.call("POST", "/players/ann/tokens", {"guest_token": ann.token}))

    command("shop", "--revoke")

    assert_signed_out(merged)
    assert Studio.with_new_key().user(api, "ann").get_game(game)["status"] == "ACTIVE"


def test_a_retired_key_stops_alone_and_can_be_revoked_later(api, studio, command):
    ann, old = studio.user(api, "ann"), ServerKey.objects.get()
    new = Studio.with_new_key()
    with pytest.raises(CommandError, match="give the id of one"):
        command("shop", "--retire")

    command(old.id.hex[:8], "--retire")
    with refused("UNAUTHENTICATED"):
        studio.events()
    assert ann.get_me()["id"] == ann.id

    again = new.user(api, "ann")
    command(old.id.hex[:8], "--revoke")
    assert_signed_out(ann)
    assert again.get_me()["id"] == ann.id


def test_a_token_whose_key_is_unknown_ends_with_any_key_that_may_have_made_it(api, studio, command):
    ann = sign_in(studio.user(api, "ann"), "ann@example.com")
    kit, stranger = api.signed_in(ann.add_child(display_name="Kit")), sign_in(api, "bob@example.com")
    Device.objects.update(server_key=None), Account.objects.update(email_server_key=None), KeyUse.objects.all().delete()
    migration = import_module("ohno_service.studio.migrations.0004_sign_ins_of_unknown_keys")
    migration.mark(apps, SimpleNamespace(connection=connection))
    tablet = paired(api, ann.create_my_pairing_code())
    Studio.with_new_key("later")

    command("later", "--revoke")
    assert ann.get_me()["id"] == tablet.get_me()["id"]
    command("shop", "--revoke")
    assert_signed_out(ann, tablet, kit)
    assert sign_in(api, "ann@example.com").id != ann.id
    assert stranger.get_account()["email"] == "bob@example.com"


def test_a_new_key_and_webhook_hear_of_all_that_was_unsent_or_happened_between(clock, api, studio, receiver, command):
    old = studio.hook(receiver)
    studio.user(api, "ann")
    deliver()
    receiver.replies += [500]
    studio.call("DELETE", "/players/ann")
    deliver()
    assert findings(clock.now) == []

    command("shop", "--revoke")
    clock.jump(days=3)
    between = api.guest()
    deliver()
    retention.sweep(now=clock.now)
    no_key, revoked, ended = findings(clock.now)
    assert ("holds 3 events" in no_key, "0 tokens and 1 webhook." in revoked, "127.0.0.1" in ended) == (True,) * 3
    assert len(receiver.got) == 2

    new = Studio.with_new_key()
    assert new.hook(receiver)["secret"] != old["secret"]
    deliver()

    assert sorted(each["id"] for each in receiver.events[2:]) == sorted(each["id"] for each in new.events()[1:])
    assert new.events()[-1]["data"]["player_id"] == between.id
    assert findings(clock.now) == [revoked]
    assert findings(clock.now + timedelta(days=5)) == []


@pytest.mark.parametrize("how", ["posting it again", "rotating its secret"])
def test_a_webhook_ends_with_a_key_that_was_given_its_secret(studio, receiver, command, admin, how):
    hook = Studio.with_new_key("other").hook(receiver)
    studio.hook(receiver) if how == "posting it again" else studio.call("POST", f"/webhooks/{hook['id']}/secret")

    command("shop", "--revoke")

    assert Webhook.objects.get().removed_at
    admin.repair("remove_webhook", hook["id"])
    assert not [each for each in findings(timezone.now()) if "no replacement" in each]


def test_an_event_that_is_committed_after_a_key_and_a_webhook_is_posted_whatever_its_time(api, studio, receiver):
    api.guest("Before")
    studio.hook(receiver)

    late = guests.new_player("Late", now=timezone.now() - timedelta(seconds=5))
    deliver()

    assert [each["data"]["player_id"] for each in receiver.events] == [str(late.id)]


def test_a_google_sign_in_that_a_token_added_ends_with_the_key(api, studio, command, issuer):  # noqa: F811
    stolen = studio.user(api, "ann")
    stolen.sign_in_with_provider(**google(stolen))
    by_google = api.signed_in(api.sign_in_with_provider(**google(api)))
    assert by_google.id == stolen.id

    command("shop", "--revoke")

    assert_signed_out(by_google)
    assert api.sign_in_with_provider(**google(api))["player"]["id"] != stolen.id
