"""Which tokens and subscriptions are accepted. Nothing here sends."""

import pytest

from ohno_service.base.errors import InvalidInput
from ohno_service.config import push
from players.notifications.channels import Channel
from players.notifications.delivery import tokens
from tests.support.fakes import Browser, b64

pytestmark = pytest.mark.once


@pytest.fixture(autouse=True)
def known_hosts(no_real_service, settings):
    settings.WEB_PUSH_HOSTS = ["push.example", "*.relay.example"]


@pytest.mark.parametrize(
    ("channel", "typed", "clean"),
    [
        ("APNS", f"<{' '.join(['0A1B2C3D'] * 8)}>", "0a1b2c3d" * 8),
        ("FCM", "\ufeff cXyz123:APA91b-some_token\n", "cXyz123:APA91b-some_token"),
        ("EXPO", " ExpoPushToken[aB-c] ", "ExpoPushToken[aB-c]"),
        ("WEB_PUSH", "HTTPS://Push.Example:443/Ab:c", "https://push.example/Ab:c"),
        ("WEB_PUSH", "https://eu.relay.example/w/?token=A%2b", "https://eu.relay.example/w/?token=A%2b"),
    ],
)
def test_a_token_is_read_as_it_is_pasted(channel, typed, clean):
    assert tokens.clean_token(Channel(channel), typed) == clean


@pytest.mark.parametrize("channel", Channel)
def test_junk_is_refused_on_every_channel(channel):
    for junk in ["", "  ", "null", "../" * 20, "ab" * 20 + "\x00", "é" * 64, "\ud800" * 64, "a" * 5000]:
        with pytest.raises(InvalidInput, match=r"token|endpoint|EMAIL"):
            tokens.clean_token(channel, junk)


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://push.example/a",
        "https://other.example/a",
        "https://push.example.other.example/a",
        "https://notrelay.example/a",
        "https://push.example@other.example/a",
        "https://other.example\\.relay.example/a",
        "https://other.example#.relay.example/a",
        "https://push.example:8443/a",
        "https://push.example/a\r\nHost: other.example",
    ],
)
def test_only_https_addresses_of_known_push_services_are_accepted(endpoint):
    with pytest.raises(InvalidInput, match="known push service"):
        tokens.clean_token(Channel.WEB_PUSH, endpoint)


def test_the_default_list_of_hosts_is_well_formed(monkeypatch):
    monkeypatch.delenv("OHNO_WEB_PUSH_HOSTS", raising=False)
    assert push.web_push_hosts() == push.KNOWN_WEB_PUSH_HOSTS.split(",")


def test_a_subscriptions_keys_must_be_usable():
    p256dh, auth = Browser().keys.values()
    standard = p256dh.replace("-", "+").replace("_", "/") + "="
    assert tokens.clean_keys(Channel.WEB_PUSH, standard, auth + "==") == (p256dh, auth)
    off_the_curve = b64(b"\x04" + b"\x01" * 64)
    for keys, named in [((None, auth), "p256dh"), ((p256dh, "é"), "auth"), ((off_the_curve, auth), "P-256")]:
        with pytest.raises(InvalidInput, match=named):
            tokens.clean_keys(Channel.WEB_PUSH, *keys)
    with pytest.raises(InvalidInput, match="WEB_PUSH alone"):
        tokens.clean_keys(Channel.FCM, p256dh, auth)
