"""A studio with a key, its receiver, and staff. No test here looks up a name or connects anywhere but to loopback."""

import ipaddress
import socket

import pytest

from ohno_service.studio.services import addresses
from tests.dashboard.conftest import admin, no_second_factor, support, viewer  # noqa: F401
from tests.support.clients import Person
from tests.support.studio import Receiver, Studio


@pytest.fixture
def api(db, settings):
    settings.SANDBOX = True
    return Person("rest")


@pytest.fixture
def studio(db):
    return Studio.with_new_key()


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """The answers for names. Any other name has none."""
    records, look_up = {}, addresses._look_up

    def answer(host):
        if host in records:
            return records[host]
        try:
            ipaddress.ip_address(host)
        except ValueError:
            raise socket.gaierror from None
        return look_up(host)

    monkeypatch.setattr(addresses, "_look_up", answer)
    return records


@pytest.fixture
def receiver(settings):
    settings.WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]
    with Receiver() as running:
        yield running
