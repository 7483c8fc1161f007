"""Bad input gets a 4xx with its code, and changes nothing."""

import hashlib
import json

import graphql
import pytest

from games.models import Game
from ohno_service.api.graphql import persisted
from ohno_service.api.http import auth
from ohno_service.base import throttle
from tests.support.clients import InProcess, Person, refused
from tests.support.tables import USUAL, ask, start

BROKEN_BODIES = [
    (b"{", 400, "MALFORMED"),
    (b"null", 400, "MALFORMED"),
    (b"[]", 400, "MALFORMED"),
    (b'{"query": "\xff"}', 400, "MALFORMED"),
    ('{"seats": 2}'.encode("utf-16"), 400, "MALFORMED"),
    (b'{"seats": NaN}', 400, "MALFORMED"),
    (b'{"seats": %s}' % (b"9" * 5000), 400, "MALFORMED"),
    (b'{"query": "{ me { id } }", "variables": {"a": %s}}' % (b"[" * 50 + b"]" * 50), 400, "MALFORMED"),
    (b"[" * 30_000, 400, "MALFORMED"),
    (b" " * 65_537, 413, "TOO_LARGE"),
]


@pytest.fixture
def me(db):
    return Person("rest").guest()


def code_of(reply):
    body = json.loads(reply.content)
    return reply.status_code, body.get("code") or body["errors"][0]["extensions"]["code"]


@pytest.mark.parametrize("path", ["/api/v1/games", "/graphql"])
@pytest.mark.parametrize(("body", "status", "code"), BROKEN_BODIES, ids=range(len(BROKEN_BODIES)))
def test_a_broken_body_is_refused(me, path, body, status, code):
    assert code_of(me.send("POST", path, body)) == (status, code)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "setup",
    [
        *({"seats": seats} for seats in [1, 6, -2, 2.5, 10**30, 1e308, True, "2", None]),
        *({"seats": 2, "turn_seconds": seconds} for seconds in [-1, 29, 30 * 86400 + 1, 2**31, 60.5]),
        {"seats": 2, "bots": ["EASY", "EASY"]},
        {"seats": 2, "bots": ["GENIUS"]},
        {"seats": 2, "rules": {"jokers_wild": True}},
        {"seats": 2, "rules": {"any_set_plays_again": "no"}},
    ],
    ids=str,
)
def test_a_bad_setup_is_refused(ann, setup):
    with refused("INVALID_INPUT"):
        ann.create_game(**setup)
    assert not Game.objects.exists()


def test_bad_moves_are_refused_and_the_game_is_unchanged(ann, bob):
    game = start(ann, bob, deck=USUAL)
    illegal = [ask(0, "fox"), ask(7, "fox"), ask(-1, "fox"), ask(1, "oh_no"), {"type": "ASK"}, {"type": "DRAW"}]
    invalid = [ask(1, "dragon"), ask(10**20, "fox"), ask(1.5, "fox"), {"type": "PASS"}, {}]

    for code, moves in (("ILLEGAL_MOVE", illegal), ("INVALID_INPUT", invalid)):
        for move in moves:
            with refused(code):
                ann.make_move(game, move=move, expected_version=game["version"])
    assert ann.get_game(game) == game


@pytest.mark.parametrize("junk", ["1", "abc", "9" * 500, "0" * 32, "%25"])
def test_junk_ids_and_cursors_are_refused(ann, junk):
    for call in (ann.get_game, ann.resign, ann.list_actions, ann.leave_game):
        with refused("NOT_FOUND"):
            call(junk)
    with refused("NOT_FOUND"):
        ann.join_game(invite_code=junk)
    for call in (ann.list_games, ann.list_notifications):
        with refused("INVALID_INPUT", "cursor"):
            call(cursor=junk)


@pytest.mark.parametrize("limit", [0, -1, 201])
def test_a_page_holds_1_to_200(ann, limit):
    with refused("INVALID_INPUT"):
        ann.list_games(limit=limit)


def test_rest_takes_a_bom_and_enums_in_any_case(me):
    reply = me.send("POST", "/api/v1/games", b'\xef\xbb\xbf{"seats": 2, "bots": [" easy"]}')

    assert json.loads(reply.content)["seats"][1]["bot"] == "EASY"
    assert len(me.list_games(status="active")["items"]) == 1
    assert me.send("POST", "/graphql", b'\xef\xbb\xbf{"query": "{ me { id } }"}').status_code == 200


def test_unknown_routes_methods_and_fields_are_problems_too(me):
    assert code_of(me.send("GET", "/api/v1/nothing")) == (404, "NOT_FOUND")
    assert code_of(me.send("GET", "/api/v1/games/%00")) == (404, "NOT_FOUND")
    assert code_of(me.send("DELETE", "/api/v1/games")) == (405, "METHOD_NOT_ALLOWED")
    assert code_of(me.send("POST", "/api/v1/games")) == (422, "INVALID_INPUT")
    assert Person("rest").send("GET", "/api/v1/me").headers["WWW-Authenticate"] == 'Bearer realm="ohno"'
    with refused("INVALID_INPUT", "turnSeconds: There is no such field"):
        me.create_game(seats=2, turnSeconds=60)


@pytest.mark.parametrize(
    "query",
    [
        "{" + "a {" * 13 + "b" + "}" * 14,
        "{" + "a{" * 1400 + "b" + "}" * 1401,
        "{" + " ".join(f"a{n}: me {{ id }}" for n in range(31)) + "}",
        "{ a: me { ...F } b: me { ...F } } fragment F on Me {" + " ".join(f"a{n}: id" for n in range(20)) + "}",
        "{ me {" + " id" * 4000 + "} }",
        "{ me {" + " id" * 200 + "} }",
        "{ ...F0 } " + " ".join(f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(40)),
        "query($n: Int = 200) { games(first: $n) { nodes { hint { reason { code } } } } }",
    ],
    ids=["depth", "recursion", "aliases", "aliases in fragments", "tokens", "repeats", "fragment bomb", "cost"],
)
def test_a_query_past_a_limit_is_refused(me, query):
    assert code_of(me.send("POST", "/graphql", {"query": query})) == (413, "TOO_LARGE")


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("{", "MALFORMED"),
        ("{ nothing }", "MALFORMED"),
        ("{ ...F } fragment F on Query { ...F }", "MALFORMED"),
        ("query A { me { id } } query B { me { id } }", "MALFORMED"),
        ('mutation { createGuest(displayName: "a\\u0000") { token } }', "INVALID_INPUT"),
        ("mutation { createGame(seats: 2, rules: {jokersWild: true}) { id } }", "INVALID_INPUT"),
        ("{ games(first: %s) { nodes { id } } }" % ("9" * 5000), "INVALID_INPUT"),
    ],
    ids=range(7),
)
def test_a_bad_document_carries_its_code_with_the_status_that_the_client_understands(me, query, code):
    modern = {"Accept": "application/graphql-response+json"}

    assert code_of(me.send("POST", "/graphql", {"query": query})) == (200, code)
    assert code_of(me.send("POST", "/graphql", {"query": query}, modern)) == (400, code)


def test_introspection_fits_the_limits(me):
    assert "errors" not in me.query(graphql.get_introspection_query())


def test_a_fault_of_ours_shows_none_of_its_insides(ann, monkeypatch):
    monkeypatch.setattr("players.accounts.selectors.profiles.me", lambda *args, **options: {}["secret"])

    with refused("INTERNAL") as caught:
        ann.get_me()
    assert "secret" not in caught.value.detail


def test_a_persisted_query_is_learnt_once_and_the_store_is_bounded(me):
    def send(query, *, with_text):
        extensions = {"persistedQuery": {"version": 1, "sha256Hash": hashlib.sha256(query.encode()).hexdigest()}}
        body = {"extensions": extensions, "query": query if with_text else None}
        return json.loads(me.send("POST", "/graphql", body).content)

    query = "query Learnt { me { id } }"
    assert send(query, with_text=False)["errors"][0]["message"] == "PersistedQueryNotFound"
    assert send(query, with_text=True) == send(query, with_text=False) == {"data": {"me": {"id": me.id}}}
    for other in map(str, range(persisted.MAX_DOCUMENTS + 1)):
        persisted.resolve(other, {"persistedQuery": {"sha256Hash": hashlib.sha256(other.encode()).hexdigest()}})
    assert "errors" in send(query, with_text=False)


@pytest.fixture
def limits_on(settings, clock):
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""


def test_sign_ups_are_limited_with_room_for_a_family(api, limits_on, clock):
    for _ in range(60):
        api.guest()
    with refused("RATE_LIMITED", "sign-ups"):
        api.guest()
    clock.jump(hours=1)
    assert api.guest().id


def test_wrong_invite_codes_are_limited_and_right_ones_are_not(ann, bob, cat, limits_on):
    code = ann.create_game(seats=5)["invite_code"]
    for _ in range(20):
        cat.join_game(invite_code=code)
        with refused("NOT_FOUND"):
            bob.join_game(invite_code="00000000")

    with refused("RATE_LIMITED"):
        bob.join_game(invite_code=code)
    assert cat.join_game(invite_code=code)["my_seat"] == 1


def test_requests_are_limited_per_token(ann, bob, limits_on, monkeypatch):
    monkeypatch.setattr(auth, "REQUESTS_PER_TOKEN", throttle.Limit("requests", 1, 60, shared=False))
    ann.get_me()

    with refused("RATE_LIMITED") as caught:
        ann.get_me()
    assert (caught.value.status, ann.send("GET", "/api/v1/me").headers["Retry-After"]) == (429, "60")
    assert bob.get_me()["id"] == bob.id


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 200), (2, 429)])
def test_only_trusted_proxies_say_who_the_client_is(db, limits_on, settings, monkeypatch, proxies, status):
    monkeypatch.setattr(auth, "_WITHOUT_A_TOKEN", throttle.Limit("requests", 1, 60, shared=False))
    settings.TRUSTED_PROXIES = proxies

    for nearest in ("192.0.2.1", "192.0.2.2"):
        reply = InProcess().request("GET", "/api/v1/meta", headers={"X-Forwarded-For": f"198.51.100.7, {nearest}"})
    assert reply.status_code == status
