"""One pass through every library that the service uses. CI also runs it on the lowest versions that we allow."""

import os

import pytest

from tests.support.clients import OverHttp, Person
from tests.support.services import Server, wait_for
from tests.support.streams import follow
from tests.support.tables import play_out

pytestmark = pytest.mark.both_databases


def test_the_service_starts_serves_its_pages_and_plays_rates_and_announces_a_game(tmp_path, request):
    where = request.getfixturevalue("deployment") if os.environ.get("REDIS_URL") else {"OHNO_DATA_DIR": tmp_path}
    with Server(**{**where, "OHNO_SANDBOX": 1, "OHNO_METRICS_TOKEN": "a token for the metrics"}) as server:
        api = Person("graphql", OverHttp(server.url))
        ann, bob = api.guest("Ann 🦊"), api.guest("Bob").using("rest")
        bob.register_push_address(channel="EXPO", token="ExpoPushToken[bob]")
        ann.find_game(seats=2, rated=True)
        game = bob.find_game(seats=2, rated=True)

        with follow(ann, game, after=game["version"]) as updates:
            assert play_out([ann, bob], game)["status"] == "FINISHED"
            assert next(updates)["action"]["number"] == game["version"] + 1

        wait_for(lambda: ann.get_rating()["games"] and bob.list_sandbox_outbox()["items"])
        assert ann.list_notifications()["items"] and ann.get_web_push_key()["public_key"]
        for path in ("/", "/admin/login/", "/api/v1/openapi.json", "/static/api/graphiql.js", "/metrics"):
            assert api.send("GET", path, headers={"Authorization": "Bearer a token for the metrics"}).status_code == 200
        assert "Traceback" not in server.log
