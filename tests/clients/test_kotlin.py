"""The example of Apollo Kotlin, and the style of all the Kotlin examples."""

import pytest

from tests.clients.future import from_the_future
from tests.clients.generated import maven
from tests.clients.programs import run, story

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]  # The first test downloads the tools and builds.


def test_apollo_plays_a_game_with_persisted_queries(kotlin, proxy):
    """It comes first, while the server knows none of these documents."""
    assert run(*kotlin["apollo"], OHNO_URL=proxy.url) == story(proxy)

    moves = [each.request for each in proxy.exchanges if each.request["operationName"] == "MakeMove"]
    assert "query" not in moves[-1]
    assert "Table" not in {each.request["operationName"] for each in proxy.exchanges}, "It comes from the cache."
    assert ["query" in each for each in proxy.subscriptions] == [False, True], "The hash, and then the document."


def test_apollo_goes_on_when_replies_come_from_a_later_server(kotlin, proxy):
    proxy.rewrite = from_the_future

    assert run(*kotlin["apollo"], OHNO_URL=proxy.url) == story(proxy, bot="UNKNOWN__", picture="UNKNOWN__")


def test_ktlint_finds_nothing(examples):
    maven("ktlint:check", cwd=examples / "kotlin")
