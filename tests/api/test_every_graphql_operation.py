"""Every query, mutation and subscription of the GraphQL schema succeeds at least once.

The quick passes of CI tell the features' stories on REST only. These tests take their lists from the schema, so
they cover a new operation too. The mutations are those of `WRITES`, which test_idempotency.py runs on both APIs.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from ohno_service.api.graphql.operations import CORE_SCHEMA
from tests.api import test_idempotency
from tests.support.clients import NESTED, STREAMS, OverHttp, Person, operations, twin
from tests.support.families import adult_at, child_of
from tests.support.services import Server
from tests.support.streams import follow, watch
from tests.support.tables import USUAL, ask, play, play_out, start
from tests.support.writes import NEW, WRITES, Scene

READS = sorted(set(operations()) - set(WRITES) - set(STREAMS))


def childs_game(scene: Scene) -> dict[str, Any]:
    return {"game_id": start(scene.kit, bots=["EASY"])["id"]}


def finished_game(scene: Scene) -> dict[str, Any]:
    game = start(scene.mum, scene.bob)
    play_out([scene.mum, scene.bob], game)
    return {"game_id": game["id"]}


def push_address(scene: Scene) -> dict[str, Any]:
    return scene.after(scene.mum.register_push_address(channel="EXPO", token="ExponentPushToken[a]"))


# Each prepares a read and returns its arguments. A read that is not listed needs none.
ARGUMENTS: dict[str, Callable[[Scene], dict[str, Any]]] = {
    **dict.fromkeys(["get_game", "list_actions", "get_recap", "list_reactions"], Scene.game),
    **dict.fromkeys(["get_hint", "get_suggested_plan", "list_known_hands"], Scene.game),
    **dict.fromkeys(["get_watched_game", "list_watched_actions"], childs_game),
    **dict.fromkeys(["get_group", "list_group_members", "list_group_seasons", "list_login_cards"], Scene.group),
    **dict.fromkeys(["get_season", "list_season_tables"], Scene.season),
    **dict.fromkeys(["get_child_export", "get_child_overview", "list_child_games"], lambda s: s.child),
    **dict.fromkeys(["list_child_consents", "list_guardians"], lambda s: s.child),
    "get_record": finished_game,
    "get_push_address": push_address,
    "get_group_preview": lambda s: s.by(s.bob, code=s.mum.create_group(name="Cousins")["join_code"]),
    "get_sandbox_email_code": lambda s: s.after(s.bob.start_email_login(email=NEW), email=NEW),
    "list_consequences": lambda s: {"action": "DELETE_ME"},
    "read_register": lambda s: {"text": "Mia\nLeo"},
}


@pytest.fixture
def graphql(db: None, settings: Any, clock: Any) -> Person:
    settings.SANDBOX = True
    return Person("graphql")


@pytest.mark.once
def test_these_tests_know_every_operation_of_the_schema() -> None:
    assert {twin(name) for name in READS if name not in NESTED} | {"node"} == set(CORE_SCHEMA.query_type.fields)
    assert {twin(name) for name in WRITES} == set(CORE_SCHEMA.mutation_type.fields)
    assert {"syncUpdates", *STREAMS.values()} == set(CORE_SCHEMA.subscription_type.fields)


@pytest.mark.once
def test_the_walk_of_every_mutation_is_not_left_to_the_full_tier() -> None:
    walk = test_idempotency.test_a_retry_changes_nothing_and_gets_the_same_answer

    assert [marker.name for marker in walk.pytestmark] == ["always"]


@pytest.mark.parametrize("name", READS)
def test_a_query_answers_with_the_fields_of_its_rest_twin(graphql: Person, name: str) -> None:
    scene = Scene(graphql)
    arguments = ARGUMENTS[name](scene) if name in ARGUMENTS else {}

    answer, on_rest = (getattr(scene.sender.using(style), name)(**arguments) for style in ("graphql", "rest"))

    assert answer.keys() == on_rest.keys()


def test_node_finds_a_game(graphql: Person) -> None:
    ann = graphql.guest()
    game = ann.create_game(seats=2)

    assert ann.query("query($id: ID!) { node(id: $id) { id } }", id=game["id"]) == {
        "data": {"node": {"id": game["id"]}}
    }


@pytest.mark.once
def test_each_subscription_delivers_a_move(tmp_path: Path) -> None:
    with Server(OHNO_DATA_DIR=tmp_path, OHNO_SANDBOX=1, OHNO_RATE_LIMITS="off") as server:
        mum = adult_at(Person("graphql", OverHttp(server.url)), "Mum")
        kit, kat = child_of(mum, "Kit"), child_of(mum, "Kat")
        game, cursor = start(kit, kat, deck=USUAL), kat.get_updates()["cursor"]
        moved = game["version"] + 1

        play(kit, game, ask(1, "bear"))

        with follow(kat, game, after=game["version"]) as actions:
            assert next(actions)["action"]["number"] == moved
        with watch(mum, game, after=game["version"]) as actions:
            assert next(actions)["action"]["number"] == moved
        with follow(kat, after=cursor) as updates:
            assert next(update for update in updates if update["game"])["game"]["version"] == moved
