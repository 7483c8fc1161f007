"""One client for both APIs, so that each story is written once.

`person.create_game(seats=2)` calls the REST operation with that id, or the GraphQL field of the same name
(less any `get_` or `list_`) with every plain field selected. Either way the answer has REST's shape.
"""

import json
import re
from contextlib import contextmanager
from functools import cache

import graphql
import httpx
import pytest
from strawberry.utils.str_converters import to_camel_case, to_snake_case

from ohno_service.api import policies
from ohno_service.api.graphql.operations import CORE_SCHEMA
from ohno_service.api.rest.root import api
from tests.support.in_process import InProcess

# REST reads that GraphQL has as a field of something else: (root field, its argument, field).
NESTED = {
    "get_export": ("me", None, "export"),
    "list_actions": ("game", "game_id", "actions"),
    "get_record": ("game", "game_id", "record"),
    "get_recap": ("game", "game_id", "recap"),
    "get_suggested_plan": ("game", "game_id", "suggestedPlan"),
    "get_hint": ("game", "game_id", "hint"),
    "list_known_hands": ("game", "game_id", "knownHands"),
}
STREAMS = {
    "follow_game": "gameUpdates",
    "follow_me": "myUpdates",
    "follow_watched_game": "watchUpdates",
    "follow_season": "seasonUpdates",
}
HEADERS = {"idempotency_key": "Idempotency-Key", "if_none_match": "If-None-Match"}


class Refused(Exception):
    def __init__(self, code, detail, status, reason=None):
        super().__init__(f"{code}: {detail}")
        self.code, self.detail, self.status, self.reason = code, detail, status, reason


@contextmanager
def refused(code, words="", *, reason=None):
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.code == code, caught.value
    assert words in caught.value.detail
    assert reason in (None, caught.value.reason), caught.value.reason


class OverHttp:
    def __init__(self, url, trust=None):
        self.url, self.trust = url, trust
        self._client = httpx.Client(base_url=url, timeout=30, trust_env=False, verify=trust or False)

    def request(self, method, path, *, content=b"", headers=None):
        headers = {"Content-Type": "application/json", **(headers or {})}
        return self._client.request(method, path, content=content, headers=headers)


class Person:
    """Calls one API with one token, or with none."""

    def __init__(self, style, transport=None, token=None, player=None):
        self.style, self.transport, self.token = style, transport or InProcess(), token
        self.id = player and player["id"]

    def guest(self, display_name="Ann", **more):
        return self.signed_in(self.create_guest(display_name=display_name, **more))

    def signed_in(self, reply):
        return Person(self.style, self.transport, reply["token"], reply["player"])

    def using(self, style=None, transport=None):
        return Person(style or self.style, transport or self.transport, self.token, {"id": self.id})

    def __getattr__(self, name):
        if name not in operations():
            raise AttributeError(name)

        def call(game=None, /, **arguments):
            if game is not None:
                arguments["game_id"] = game["id"] if isinstance(game, dict) else game
            return (self._rest if self.style == "rest" else self._graphql)(name, arguments)

        return call

    def send(self, method, path, body=None, headers=None):
        auth = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        return self.transport.request(method, path, content=content, headers={**auth, **(headers or {})})

    def query(self, query, **variables):
        return json.loads(self.send("POST", "/graphql", {"query": query, "variables": variables}).content)

    def _rest(self, name, arguments):
        method, path, described = operations()[name]
        path = re.sub(r"{(\w+)}", lambda found: str(arguments.pop(found[1])), path)
        headers = {header: arguments.pop(key) for key, header in HEADERS.items() if key in arguments}
        in_query = [each["name"] for each in described["parameters"] if each["in"] == "query"]
        query = httpx.QueryParams({key: arguments.pop(key) for key in in_query if arguments.get(key) is not None})
        body = {**arguments.pop("move", {}), **arguments} if "requestBody" in described else None
        reply = self.send(method, f"{path}?{query}" if query else path, body, headers)
        found = json.loads(reply.content) if reply.content else None
        if reply.status_code >= 400:
            assert reply.headers["Content-Type"] == "application/problem+json"
            raise Refused(found["code"], found["detail"], reply.status_code, found.get("reason"))
        return found

    def _graphql(self, name, arguments):
        renames = {"cursor": "after", "limit": "first"}
        arguments = {renames.get(key, key): value for key, value in arguments.items()}
        root, outer, inner = NESTED.get(name) or (twin(name), "game_id" if name == "get_game" else None, None)
        kind = "query" if root in CORE_SCHEMA.query_type.fields else "mutation"
        field = getattr(CORE_SCHEMA, f"{kind}_type").fields[root]
        own = {"id": arguments.pop(outer)} if outer else {} if inner else arguments
        text, declared = _call(root, field, own)
        if inner:
            field = graphql.get_named_type(field.type).fields[inner]
            inner_text, more = _call(inner, field, arguments)
            text, declared = f"{text} {{ {inner_text} {selection(field.type)} }}", declared + more
        else:
            text = f"{text} {selection(field.type)}"
        head = f"({', '.join(declared)})" if declared else ""
        body = {"query": f"{kind}{head} {{ {text} }}", "variables": _rekey({**own, **arguments}, to_camel_case)}
        reply = self.send("POST", "/graphql", body)
        found = json.loads(reply.content)
        for error in found.get("errors", []):
            assert reply.status_code == 200 or "data" not in found
            more = error["extensions"]
            raise Refused(more["code"], error["message"], reply.status_code, more.get("reason"))
        return _as_rest(found["data"][root][inner] if inner else found["data"][root], field.type)


@cache
def operations():
    return {
        described["operationId"]: (method.upper(), path, described)
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method, described in methods.items()
    }


def policy_of(name):
    """Return the policy that a REST route declares."""
    routes = (each for path in api.default_router.path_operations.values() for each in path.operations)
    return next(policies.of(each.view_func) for each in routes if each.operation_id == name)


def twin(name):
    return to_camel_case(re.sub("^(get|list)_", "", name))


def selection(of_type):
    """Return a GraphQL selection of every field that needs no resolver of its own."""
    named = graphql.get_named_type(of_type)
    if graphql.is_union_type(named):
        return "{ " + " ".join(f"... on {each.name} {selection(each)}" for each in named.types) + " }"
    if not graphql.is_object_type(named):
        return ""
    plain = {
        name: field
        for name, field in named.fields.items()
        if name != "nodes" and not field.extensions["strawberry-definition"].base_resolver
    }
    return "{ " + " ".join(f"{name} {selection(field.type)}" for name, field in plain.items()) + " }"


def snake(value):
    return _rekey(value, to_snake_case)


def _call(name, field, arguments):
    names = [to_camel_case(key) for key in arguments]
    passed = ", ".join(f"{each}: ${each}" for each in names)
    declared = [f"${each}: {field.args[each].type if each in field.args else 'String'}" for each in names]
    return (f"{name}({passed})" if names else name), declared


def _as_rest(value, of_type):
    if graphql.get_named_type(of_type).name == "JSON":
        return value
    if isinstance(value, list):
        return {"items": snake(value), "next": None}
    if isinstance(value, dict) and "edges" in value:
        more = value["pageInfo"]["endCursor"] if value["pageInfo"]["hasNextPage"] else None
        return {"items": [snake(edge["node"]) for edge in value["edges"]], "next": more}
    return snake(value)


def _rekey(value, change):
    if isinstance(value, dict):
        return {change(key): _rekey(item, change) for key, item in value.items()}
    return [_rekey(item, change) for item in value] if isinstance(value, list) else value
