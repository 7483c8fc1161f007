"""Reading live updates from a real server, over a WebSocket or as server-sent events."""

import json
import ssl
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from ohno_service.api.graphql.operations import CORE_SCHEMA
from tests.support.clients import Refused, selection, snake

PATIENCE = 40


@contextmanager
def socket(url, token, trust=None):
    address = f"{url.replace('http', 'ws', 1)}/graphql"
    if isinstance(trust, ssl.SSLContext):  # This client now and then loses its request over TLS 1.3.
        trust.maximum_version = ssl.TLSVersion.TLSv1_2
    with connect(address, subprotocols=["graphql-transport-ws"], proxy=None, ssl=trust) as opened:
        opened.send(json.dumps({"type": "connection_init", "payload": {"authorization": f"Bearer {token}"}}))
        assert json.loads(opened.recv(PATIENCE)) == {"type": "connection_ack"}
        yield opened


def watch(person, game, after=None):
    """Open a stream of the actions of a game that the person has no seat in. Use it as `follow` is used."""
    return (_events if person.style == "rest" else _subscription)(person, game["id"], after, watching=True)


def follow(person, game=None, after=None):
    """Open a stream of one game's actions, or of all the person's updates, as a context manager with an iterator."""
    return (_events if person.style == "rest" else _subscription)(person, game and game["id"], after)


def season(person, followed, tables=True):
    """Open a stream of a season. Use it as `follow` is used."""
    if person.style == "rest":
        return _event_stream(person, f"seasons/{followed['id']}/events?tables={json.dumps(tables)}", {}, lambda _: None)
    return _subscribe(person, "seasonUpdates", f'seasonId: "{followed["id"]}", tables: {json.dumps(tables)}')


def _subscription(person, game_id, after, watching=False):
    name = "watchUpdates" if watching else "gameUpdates" if game_id else "myUpdates"
    arguments = f"after: {json.dumps(after)}" + (f', gameId: "{game_id}"' if game_id else "")
    return _subscribe(person, name, arguments)


@contextmanager
def _subscribe(person, name, arguments):
    query = f"subscription {{ {name}({arguments}) {selection(CORE_SCHEMA.subscription_type.fields[name].type)} }}"

    def read(opened):
        while (message := json.loads(opened.recv(PATIENCE)))["type"] != "complete":
            payload = message["payload"]
            for error in payload if message["type"] == "error" else payload.get("errors", []):
                raise Refused(error["extensions"]["code"], error["message"], None)
            yield snake(payload["data"][name])

    with socket(person.transport.url, person.token, person.transport.trust) as opened:
        opened.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))
        yield read(opened)


def _events(person, game_id, after, watching=False):
    path = f"{f'games/{game_id}' if game_id else 'me'}{'/watch' * watching}/events"
    headers = {} if after is None else {"Last-Event-ID": str(after)}
    return _event_stream(
        person, path, headers, lambda data: str(data["action"]["number"]) if game_id else data["cursor"]
    )


@contextmanager
def _event_stream(person, path, headers, id_of):
    url, headers = f"{person.transport.url}/api/v1/{path}", {"Authorization": f"Bearer {person.token}", **headers}

    def read(reply):
        lines = reply.iter_lines() if reply.status_code == 200 else [f"data: {reply.read().decode()}"]
        event_id = None
        for line in lines:
            event_id = line.removeprefix("id: ") if line.startswith("id: ") else event_id
            if line.startswith("data: "):
                data = json.loads(line.removeprefix("data: "))
                if "code" in data:
                    raise Refused(data["code"], data["detail"], data["status"])
                assert event_id == id_of(data)
                yield data

    with httpx.stream("GET", url, headers=headers, timeout=PATIENCE, trust_env=False, verify=False) as reply:
        yield read(reply)
