"""The dashboard's pages about a studio, and a store's review."""

import re
from uuid import uuid4

import pytest
from standardwebhooks import Webhook as Checker

from ohno_service.staff.models import AuditEntry
from ohno_service.studio.models import Message, ServerKey
from players.accounts.models import Player
from players.sign_in.models import ReviewCode
from tests.dashboard.desk import player_url, text_of
from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.studio import Studio, deliver
from tests.support.tables import play_turn


def secret_in(page):
    assert "no-store" in page["Cache-Control"]
    return re.search(r'id="secret">(.*?)<', page.content.decode())[1]


def test_a_key_is_shown_once_named_in_the_log_and_revoked(admin, viewer):
    form = {"entry_id": uuid4(), "name": "<b>Shop</b>"}
    key = secret_in(admin.repair("make_server_key", **form))
    studio = Studio("rest", token=key)

    assert admin.repair("make_server_key", **form).status_code == 302
    assert studio.events() == []
    assert f"<b>Shop</b> ({ServerKey.objects.get().id.hex[:8]}) Made" in viewer.read("/admin/studio/")
    assert "Revoke" not in viewer.read("/admin/studio/")
    admin.repair("revoke_server_key", ServerKey.objects.get().id)
    with refused("UNAUTHENTICATED"):
        studio.events()
    log = admin.read("/admin/dashboard/auditentry/")
    assert (log.count("<b>Shop</b>") >= 2, key in log + str(AuditEntry.objects.values())) == (True, False)


def test_a_failing_webhook_shows_with_its_tries_and_is_sent_again(clock, api, studio, receiver, admin, support, viewer):
    hook = studio.call("POST", "/webhooks", {"url": f"{receiver.url}?token=theirs"})
    page = f"/admin/studio/webhooks/{hook['id']}/"
    receiver.replies += [500, 503]
    api.guest(), api.guest()
    deliver()
    clock.jump(seconds=3)

    assert "A webhook" in viewer.read("/admin/")
    assert re.search(r"ohno_webhook_failing_seconds [23]\.", viewer.get("/metrics").content.decode())
    assert "Failing for" in viewer.read("/admin/studio/")
    assert all(words in viewer.read(page, failing="") for words in ("player.created", "HTTP 500", "HTTP 503"))
    assert ["token=theirs" in desk.read(page) for desk in (viewer, admin)] == [False, True]

    support.repair("resend_event", Message.objects.first().id)
    deliver()
    assert len(receiver.got) == 3
    support.repair("resend_failed_events", hook["id"])
    deliver()
    assert (len(receiver.got), len({each["id"] for each in receiver.events})) == (4, 2)
    assert ("Working" in viewer.read(page), "A webhook" in viewer.read("/admin/")) == (True, False)


def test_staff_test_a_webhook_rotate_its_secret_turn_it_on_and_remove_it(studio, receiver, admin):
    hook_id = studio.hook(receiver, types=["game.finished"])["id"]
    page = f"/admin/studio/webhooks/{hook_id}/"
    receiver.replies += [410]

    secret = secret_in(admin.repair("rotate_webhook_secret", hook_id))
    assert admin.repair("test_webhook", hook_id, reason="").url == page
    deliver()

    assert (Checker(secret).verify(*receiver.got[0])["type"], studio.events()) == ("webhook.test", [])
    assert "Off, because" in admin.read(page)
    admin.repair("enable_webhook", hook_id)
    assert studio.call("GET", "/webhooks")["items"][0]["disabled"] is False
    assert admin.repair("remove_webhook", hook_id).url == "/admin/studio/"
    assert (studio.call("GET", "/webhooks")["items"], admin.get(page).status_code) == ([], 404)


def test_support_finds_a_player_by_the_studios_id(api, studio, support, viewer):
    ann = studio.user(api, "auth0|42")

    assert support.post("/admin/find/", {"q": " auth0|42 "}).url == player_url(ann)
    assert ["auth0|42" in desk.read(player_url(ann)) for desk in (support, viewer)] == [True, False]


def test_links_and_app_config_reach_meta(api, admin):
    assert (api.get_meta()["links"], api.get_meta()["app_config"]) == (
        dict.fromkeys(["privacy", "terms", "support"]),
        {},
    )

    admin.repair("set_links", privacy=" example.com/privacy ", terms="https://example.com/terms")
    admin.repair("set_app_config", app_config='\ufeff{"theme": "sea", "shop": [true]}')

    for action, fields, words in (
        ("set_links", {"support": "javascript:alert(1)"}, "valid URL"),
        ("set_links", {"support": "ftp://example.com"}, "valid URL"),
        ("set_app_config", {"app_config": "{theme}"}, "not valid JSON"),
        ("set_app_config", {"app_config": "[1]"}, "JSON object"),
        ("set_app_config", {"app_config": '{"a": NaN}'}, "number"),
        ("set_app_config", {"app_config": '{"\\u0000": 1}'}, "not valid text"),
        ("set_app_config", {"app_config": f'{{"a": "{"x" * 8192}"}}'}, "at most 8192"),
    ):
        assert words in text_of(admin.repair(action, **fields))
    for meta in (api.get_meta(), api.using("graphql").get_meta()):
        assert list(meta["links"].values()) == ["https://example.com/privacy", "https://example.com/terms", None]
        assert meta["app_config"] == {"theme": "sea", "shop": [True]}


@pytest.mark.parametrize("style", ["rest", "graphql"])
def test_a_reviewers_code_opens_a_demo_family_until_it_is_revoked(clock, api, admin, style):
    code, phone = secret_in(admin.repair("make_review_code")), api.using(style)
    clock.jump(days=30)

    first, second = (phone.signed_in(phone.pair_device(code=typed)) for typed in (code, f" {code.lower()}\n"))

    games = first.list_games()["items"]
    assert (first.id, len(first.list_children()["items"])) == (second.id, 2)
    assert sorted(each["status"] for each in games) == ["ACTIVE", "ACTIVE", "FINISHED"]
    assert [each["my_turn"] for each in games if each["status"] == "ACTIVE"] == [True, True]
    for game in games:
        play_turn(first, game)
    sweep()
    first.add_child(display_name="Third")

    first.delete_me()
    third = phone.signed_in(phone.pair_device(code=code))
    assert (third.id != first.id, len(third.list_children()["items"])) == (True, 2)
    for game in third.get_home()["games"]:
        third.resign(game)
    assert len(phone.signed_in(phone.pair_device(code=code)).get_home()["games"]) == 1

    admin.force_login(admin.account)
    assert "Its parent" in admin.read("/admin/studio/")
    assert admin.repair("revoke_review_code", ReviewCode.objects.get().id).status_code == 302
    with refused("NOT_FOUND"):
        phone.pair_device(code=code)
    with refused("UNAUTHENTICATED"):
        third.get_me()
    assert not Player.objects.filter(deleted_at=None).exists()
