"""The push settings, and what the operator is told about them."""

import json
import os

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from ohno_service.config import push
from ohno_service.config.environment import WrongSetting
from players.notifications.channels import Channel
from players.notifications.delivery import readiness, vapid
from tests.support.fakes import b64, pem

pytestmark = pytest.mark.once


@pytest.fixture(autouse=True)
def empty_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OHNO_FCM", "OHNO_APNS", "OHNO_VAPID")):
            monkeypatch.delenv(name)


def test_a_service_account_file_is_read_and_checked(monkeypatch, tmp_path, rsa_key):
    assert push.fcm_account() == {}
    path = tmp_path / "account.json"
    monkeypatch.setenv("OHNO_FCM_CREDENTIALS_FILE", str(path))
    with pytest.raises(WrongSetting, match="OHNO_FCM_CREDENTIALS_FILE must name a file that can be read"):
        push.fcm_account()
    account = {"project_id": "p", "client_email": "e", "private_key": pem(rsa_key), "token_uri": "u"}
    for wrong in ["{", "[]", "{}", json.dumps(account | {"private_key": "x"})]:
        path.write_text(wrong)
        with pytest.raises(WrongSetting, match="private_key"):
            push.fcm_account()
    path.write_text(json.dumps(account), encoding="utf-8-sig")
    assert push.fcm_account() == account


def test_apns_needs_all_of_its_settings_and_the_right_kind_of_key(monkeypatch, tmp_path, rsa_key):
    assert push.apns_key() == {}
    path = tmp_path / "key.p8"
    monkeypatch.setenv("OHNO_APNS_KEY_FILE", str(path))
    for name in ("OHNO_APNS_KEY_ID", "OHNO_APNS_TEAM_ID", "OHNO_APNS_TOPIC"):
        with pytest.raises(WrongSetting, match=f"^{name} must be set"):
            push.apns_key()
        monkeypatch.setenv(name, "value")
    path.write_text(pem(rsa_key))
    with pytest.raises(WrongSetting, match="p8"):
        push.apns_key()
    path.write_text(pem(ec.generate_private_key(ec.SECP256R1())))
    assert push.apns_key()["topic"] == "value"


def test_the_vapid_key_follows_the_secret_key_unless_one_is_set(monkeypatch):
    assert push.vapid_key("one") == push.vapid_key("one") != push.vapid_key("two")
    monkeypatch.setenv("OHNO_VAPID_PRIVATE_KEY", b64((7).to_bytes(32)))
    assert push.vapid_key("one") == 7
    monkeypatch.setenv("OHNO_VAPID_PRIVATE_KEY", b64(bytes(32)))
    with pytest.raises(WrongSetting, match="OHNO_VAPID_PRIVATE_KEY"):
        push.vapid_key("one")


def test_the_check_of_a_channel_says_what_to_set(settings):
    settings.WEB_PUSH, settings.HTTPS = True, True
    assert [channel for channel in Channel if readiness.check(channel).sends] == [Channel.WEB_PUSH]
    assert "OHNO_FCM_CREDENTIALS_FILE" in readiness.check(Channel.FCM).advice
    assert "EMAIL_URL" in readiness.check(Channel.EMAIL).advice
    settings.WEB_PUSH = False
    assert vapid.web_push_key().public_key is None
