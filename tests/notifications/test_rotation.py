"""Changing the secret key loses no subscription, link, code, login or second factor."""

from urllib.parse import urlsplit
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command
from django_otp.oath import totp

from ohno_service.base import encryption
from ohno_service.config import push
from ohno_service.dashboard import second_factor
from ohno_service.management import startup
from ohno_service.staff.models import Role
from players.notifications.channels import Channel
from players.notifications.delivery import unsubscribe, vapid
from players.sign_in import apple
from players.sign_in.models import AppleGrant
from tests.dashboard.desk import Desk
from tests.notifications.people import Person, work
from tests.support import families
from tests.support.fakes import Browser


@pytest.fixture
def restart(settings, monkeypatch, db):
    """As a process does when it starts with these keys. The test's database is migrated already."""
    monkeypatch.setattr(startup, "prepare", lambda key_is_lost=False: startup._compare_secret_keys(key_is_lost))

    def restart(key, *old):
        settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = key, list(old)
        settings.VAPID_PRIVATE_KEY = push.vapid_key(key)
        startup.prepare()

    restart("the first key")
    return restart


def test_what_is_under_way_goes_on_under_the_new_key(restart, settings, api, ann):
    settings.REQUIRE_SECOND_FACTOR = False
    desk, link = Desk.of("sam", Role.SUPPORT), unsubscribe.link(UUID(ann.id))
    pairing, key = ann.create_my_pairing_code()["code"], {"Idempotency-Key": "k" * 32}
    api.start_email_login(email="bob@example.com")
    code = families.code_for("bob@example.com")
    first = api.send("POST", "/api/v1/guests", {"display_name": "Cat"}, headers=key).json()

    restart("the second key", "the first key")

    assert api.send("POST", "/api/v1/guests", {"display_name": "Cat"}, headers=key).json() == first
    assert api.pair_device(code=pairing)["player"]["id"] == ann.id
    assert api.confirm_email_login(email="bob@example.com", code=code)["token"]
    assert (api.send("GET", urlsplit(link).path).status_code, desk.get("/admin/").status_code) == (200, 200)


def test_after_encrypting_again_the_old_keys_can_go(restart, clock, web_push):
    ann = Person.new().register(Channel.WEB_PUSH, f"{web_push.url}/abc", **Browser().keys)
    subscribed_to, account = vapid.web_push_key().public_key, Desk.of("sam", Role.SUPPORT).account
    app = second_factor.offer(account)
    codes, app_key = second_factor.confirm(app, f"{totp(app.bin_key):06}"), app.bin_key
    apple.note_grant(account.id, "app", "apples-code", now=clock.now)

    restart("the first key", "the second key")
    restart("the second key", "the first key")
    restart("the third key", "the second key")
    with pytest.raises(CommandError, match="not in OHNO_OLD_SECRET_KEYS: 2"):
        call_command("reseal")
    restart("the third key", "the second key", "the first key")
    call_command("reseal")
    restart("the third key")

    clock.jump(minutes=1)
    assert second_factor.verify(account, f"{totp(app_key):06}")
    assert second_factor.verify(account, codes[0])
    assert encryption.decrypt(AppleGrant.objects.get().authorization_code) == b"apples-code"
    ann.tell()
    work()
    assert {each.headers["authorization"].partition(", k=")[2] for each in web_push.requests} == {subscribed_to}
    assert vapid.web_push_key().public_key == subscribed_to
