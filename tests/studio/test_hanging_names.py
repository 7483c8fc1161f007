"""A name server that hangs takes none of the API's threads for long."""

import threading

from ohno_service.studio.services import addresses
from tests.support.clients import refused


def test_two_look_ups_may_hang_and_then_the_next_is_refused_at_once(studio, monkeypatch):
    answering = threading.Event()
    monkeypatch.setattr(addresses, "_look_up", lambda host: answering.wait(60) and [])
    monkeypatch.setattr(addresses, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(addresses, "_SLOTS", threading.Semaphore(2))
    try:
        for name in ("one", "two"):
            assert studio.call("POST", "/webhooks", {"url": f"https://{name}.example.com/"})["secret"]
        with refused("UNAVAILABLE"):
            studio.call("POST", "/webhooks", {"url": "https://three.example.com/"})
    finally:
        answering.set()
