"""What a Strawberry developer expects works here: permissions, extensions and the optimizer, on both transports."""

import asyncio
import json
from collections.abc import AsyncGenerator

import pytest
import strawberry
from asgiref.testing import ApplicationCommunicator
from django.db import connection
from django.test.utils import CaptureQueriesContext
from strawberry.extensions import FieldExtension, SchemaExtension
from strawberry.permission import BasePermission

from ohno_service import asgi
from ohno_service.api.graphql import execution, mirror, operations
from ohno_service.api.graphql.schema import schema
from ohno_service.api.http import threads
from players.accounts.models import Player
from players.accounts.selectors.profiles import QuietHours
from tests.support.clients import Person
from tests.support.people import befriend
from tests.support.tables import start

pytestmark = pytest.mark.once


class Nobody(BasePermission):
    message = "Not for you."

    def has_permission(self, source, info, **arguments):
        return False


class Shout(FieldExtension):
    def resolve(self, next_, source, info, **arguments):
        return next_(source, info, **arguments).upper()


class Trace(SchemaExtension):
    def on_operation(self):
        self.resolved = []
        yield

    def resolve(self, next_, root, info, *positional, **named):
        self.resolved.append(info.field_name)
        return next_(root, info, *positional, **named)

    def get_results(self):
        return {"resolved": self.resolved}


def a_schema(*extensions):
    """Built as ours is, with a view whose fields have no resolver."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mirror, "_types", {})

        @mirror.extend(QuietHours)
        class Hours:
            start = strawberry.field(permission_classes=[Nobody])
            end = strawberry.field(extensions=[Shout()])

    @strawberry.type
    class Plain:
        word: str

    @strawberry.type
    class Query:
        @strawberry.field(graphql_type=Hours)
        def hours(self):
            return QuietHours("dusk", "dawn")

        @strawberry.field
        def plain(self, missing: bool = False) -> Plain:
            return Plain(word=None if missing else Player.objects.get().display_name)

    @strawberry.type
    class Subscription:
        @strawberry.subscription(graphql_type=Query)
        async def live(self) -> AsyncGenerator[Query, None]:
            yield Query()

        @strawberry.subscription(permission_classes=[Nobody])
        async def private(self) -> AsyncGenerator[int, None]:
            yield 1

    return execution.Schema(
        Query,
        subscription=Subscription,
        extensions=[*schema.extensions, *extensions],
        execution_context_class=schema.execution_context_class,
    )


def over_socket(person, query):
    async def talk():
        scope = {"type": "websocket", "path": "/graphql", "headers": [], "subprotocols": ["graphql-transport-ws"]}
        socket = ApplicationCommunicator(asgi.application, scope)

        async def exchange(**message):
            await socket.send_input({"type": "websocket.receive", "text": json.dumps(message)})
            return json.loads((await socket.receive_output(30))["text"])

        await socket.send_input({"type": "websocket.connect"})
        await socket.receive_output(30)
        await exchange(type="connection_init", payload={"authorization": f"Bearer {person.token}"})
        answer = await exchange(type="subscribe", id="1", payload={"query": query})
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait()
        return {"errors": answer["payload"]} if answer["type"] == "error" else answer["payload"]

    return asyncio.run(talk())


@pytest.fixture
def serve(transactional_db, monkeypatch):
    def serve(*extensions):
        monkeypatch.setattr(operations, "schema", served := a_schema(*extensions))
        monkeypatch.setattr(operations, "CORE_SCHEMA", served._schema)
        operations._checked_document.cache_clear()
        return ann

    ann = Person("graphql").guest("Ann")
    yield serve
    threads._threads().shutdown()  # They hold connections to this test's database.
    threads._threads.cache_clear()
    operations._checked_document.cache_clear()


@pytest.fixture(params=["http", "socket", "subscription"])
def run(request):
    """Runs a selection on the root, and gives the answer as a query's."""

    def run(person, selection):
        if request.param == "http":
            return person.query(selection)
        if request.param == "socket":
            return over_socket(person, selection)
        answer = over_socket(person, f"subscription {{ live {selection} }}")
        return {**answer, "data": answer["data"] and answer["data"]["live"]}

    return run


def test_a_permission_on_a_field_with_no_resolver_refuses(serve, run):
    answer = run(serve(), "{ hours { start } }")

    (error,) = answer["errors"]
    assert (answer["data"], error["message"], error["extensions"]["code"]) == (None, "Not for you.", "FORBIDDEN")


def test_a_permission_on_a_subscription_refuses(serve):
    (error,) = over_socket(serve(), "subscription { private }")["errors"]

    assert error["extensions"]["code"] == "FORBIDDEN"


def test_a_field_extension_runs(serve, run):
    assert run(serve(), "{ hours { end } }") == {"data": {"hours": {"end": "DAWN"}}}


def test_a_schema_extension_sees_every_field_and_adds_its_results(serve, run):
    answer = run(serve(Trace), "{ plain { word } }")

    assert answer["data"] == {"plain": {"word": "Ann"}}
    assert answer["extensions"]["resolved"][-2:] == ["plain", "word"]


def test_a_validation_rule_that_an_extension_adds_is_applied(serve):
    answer = serve(strawberry.extensions.DisableIntrospection).query("{ __schema { queryType { name } } }")

    assert "introspection" in answer["errors"][0]["message"]


def test_an_extension_that_raises_gives_no_text_away(serve):
    class Broken(SchemaExtension):
        def on_operation(self):
            raise RuntimeError("a secret")

    answer = serve(Broken).query("{ plain { word } }")

    assert (answer["errors"][0]["extensions"]["code"], "secret" in json.dumps(answer)) == ("INTERNAL", False)


def test_the_shortcut_does_not_let_a_null_into_a_field_that_has_none(serve, run):
    answer = run(serve(), "{ plain(missing: true) { word } }")

    assert (answer["data"], answer["errors"][0]["path"][-1]) == (None, "word")


@pytest.mark.parametrize(
    ("query", "table", "read", "unread"),
    [
        ("notifications { nodes { kind } }", "notifications_notification", "kind", "read"),
        ("notifications { edges { node { ...Read } } }", "notifications_notification", "read", "game_id"),
        ('reactions(gameId: "GAME") { nodes { emote gameId } }', "games_reaction", "game_id", "seat"),
        ("invitations { nodes { seatCount inviter { id } } }", "games_invitation", "seat_count", "commitment"),
    ],
)
def test_a_list_of_rows_loads_only_the_columns_that_are_selected(db, query, table, read, unread):
    ann, bob = Person("graphql").guest("Ann"), Person("graphql").guest("Bob")
    befriend(ann, bob)
    game = start(ann, bob)
    for _ in range(2):
        bob.react(game, emote="WOW")
        bob.create_game(seats=2, invite=[ann.id])
    fragment = "fragment Read on Notification { read }" * ("...Read" in query)

    with CaptureQueriesContext(connection) as queries:
        answer = ann.query(f"{{ {query.replace('GAME', game['id'])} }} {fragment}")

    *_, columns = [sql.partition(" FROM ")[0] for each in queries if f'FROM "{table}"' in (sql := each["sql"] or "")]
    assert ("errors" in answer, f'"{read}"' in columns, f'"{unread}"' in columns) == (False, True, False)
