"""Compression and conditional requests, as RFC 9110 has them."""

import pytest

from ohno_service.web import app
from tests.support.clients import Person

WANTS_GZIP = {
    "gzip": True,
    "br, GZIP ; q=0.5": True,
    "identity;q=0, gzip": True,
    "gzip;q=0": False,
    "deflate, gzip;q=0.000, *": False,
    "gzip;q=0.1, identity": False,
    "": False,
}


@pytest.fixture
def me(db):
    person = Person("rest").guest()
    for _ in range(3):
        person.create_game(seats=2)
    return person


def test_a_304_has_the_etag_and_the_vary_of_its_200(me, settings):
    settings.CORS_ORIGINS = ["*"]
    for path in ("/api/v1/home", "/api/v1/games", "/api/v1/me", "/graphql?query={me{id}}"):
        tags = [me.send("GET", path, headers={"Accept-Encoding": each}).headers["ETag"] for each in ("gzip", "")]
        assert tags[0] == f"W/{tags[1]}"
        for encoding, tag in zip(("gzip", "gzip;q=0"), tags, strict=True):
            for known in ('"other"', *tags, f'"{"0" * 32}", {tag}', "*"):
                reply = me.send("GET", path, headers={"Accept-Encoding": encoding, "If-None-Match": known})
                assert reply.status_code == (200 if known == '"other"' else 304)
                assert (reply.headers["ETag"], reply.headers["Vary"]) == (tag, "Accept-Encoding, Origin")


def test_the_weights_decide_what_is_compressed_for_replies_exports_and_the_web_apps_files(me, client):
    for header, wanted in WANTS_GZIP.items():
        headers = {"Accept-Encoding": header}
        replies = [me.send("GET", f"/api/v1/{path}", headers=headers) for path in ("home", "me/export")]
        files = [
            client.get(path, headers=headers) for path in ("/", "/service-worker.js", f"{app.release().root}/main.js")
        ]
        for reply in (*replies, *files):
            assert reply.headers.get("Content-Encoding") == ("gzip" if wanted else None), header
            assert reply.headers["Vary"] == "Accept-Encoding"
