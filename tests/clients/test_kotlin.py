"""Apollo Kotlin, and the Kotlin client that openapi-generator makes."""

import pytest

from tests.clients.future import from_the_future
from tests.clients.programs import run, story

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]  # The first test downloads the tools and builds.
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


@pytest.fixture(scope="module")
def play(server, examples):
    folder = examples / "kotlin"
    document = f"-Dopenapi={server.url}/api/v1/openapi-flat.json"
    run("mvn", "--batch-mode", "--quiet", "package", document, cwd=folder, JDK_JAVA_OPTIONS=QUICK_START)
    return lambda client, proxy: run(
        "java", "-cp", f"{client}/target/*", f"ohno.{client}.PlayKt", cwd=folder, OHNO_URL=proxy.url
    )


def test_apollo_plays_a_game_with_persisted_queries(play, proxy):
    """It comes first, while the server knows none of these documents."""
    assert play("apollo", proxy) == story(proxy)

    moves = [each.request for each in proxy.exchanges if each.request["operationName"] == "MakeMove"]
    assert "query" not in moves[-1]
    assert "Table" not in {each.request["operationName"] for each in proxy.exchanges}, "It comes from the cache."
    assert ["query" in each for each in proxy.subscriptions] == [False, True], "The hash, and then the document."


def test_the_generated_client_plays_a_game(play, proxy):
    assert play("rest", proxy) == story(proxy)


@pytest.mark.parametrize(("client", "unknown"), [("apollo", "UNKNOWN__"), ("rest", "unknown_default_open_api")])
def test_a_client_goes_on_when_replies_come_from_a_later_server(play, proxy, client, unknown):
    proxy.rewrite = from_the_future

    assert play(client, proxy) == story(proxy, bot=unknown, picture=unknown)


def test_ktlint_finds_nothing(examples):
    run("mvn", "--batch-mode", "--quiet", "ktlint:check", cwd=examples / "kotlin", JDK_JAVA_OPTIONS=QUICK_START)
