"""A studio signs in its own users."""

import json

import pytest
from django.core.management import CommandError, call_command

from ohno_service.api.studio.rest import api as server_api
from ohno_service.flows import retention
from ohno_service.management import startup
from ohno_service.studio.models import ServerKey
from players.accounts.models import Device, Player
from players.sign_in.models import Identity
from tests.support.clients import refused
from tests.support.families import child_of, sign_in
from tests.support.model_app import App
from tests.support.services import ROOT
from tests.support.studio import Studio
from tests.support.tables import start


def routes():
    paths = server_api.get_openapi_schema()["paths"]
    return [(method.upper(), path.removeprefix("/api/v1/server")) for path in paths for method in paths[path]]


def test_a_key_is_printed_once_works_only_on_the_server_api_and_can_be_revoked(ann, viewer, capsys, monkeypatch):
    monkeypatch.setattr(startup, "prepare", lambda: None)
    call_command("server_key", " Shop ")
    (key,) = capsys.readouterr().out.split()
    studio = Studio("rest", token=key)

    assert studio.put("u1")["external_id"] == "u1"
    assert key not in str(ServerKey.objects.values())
    for style in ("rest", "graphql"):
        with refused("UNAUTHENTICATED"):
            studio.using(style).get_me()
    with pytest.raises(CommandError, match="The keys are: Shop"):
        call_command("server_key", "other", revoke=True)
    call_command("server_key", "shop", revoke=True)
    for token in (key, ann.token, None):
        for method, path in routes():
            with refused("UNAUTHENTICATED", "server key"):
                Studio("rest", token=token).call(method, path, {})
    assert "A command revoked the server key Shop (" in viewer.read("/admin/dashboard/auditentry/").translate(
        {0x2068: None, 0x2069: None}
    )


def test_its_own_document_is_served_is_checked_in_and_has_no_card_or_move(api):
    served = api.send("GET", "/api/v1/server/openapi.json")

    assert served.json() == json.loads((ROOT / "docs/openapi-server.json").read_text()), "Run `make schemas`."
    assert not {"Card", "Move", "MoveInput", "Game"} & set(served.json()["components"]["schemas"])
    assert "/server/" not in api.send("GET", "/api/v1/openapi.json").text
    assert "/api/v1/server/openapi.json" in api.send("GET", "/api/v1/server/docs").text


@pytest.mark.parametrize("external_id", ["auth0|42", "a/b+c==", "Zoë 7"])
def test_put_makes_a_player_once_and_then_sets_only_what_is_given(api, studio, external_id):
    made = studio.put(external_id, display_name=" Ann ", language="DE", birth_year=1980)

    assert studio.call("PUT", f"/players/{external_id}") == studio.call("GET", f"/players/{external_id}") == made
    assert studio.put(external_id, display_name="Anna")["player"] == made["player"] | {"display_name": "Anna"}
    assert (made["external_id"], made["player"]["language"], Player.objects.count()) == (external_id, "de", 1)
    me = api.signed_in(studio.call("POST", f"/players/{external_id}/tokens"))
    assert (me.get_me()["id"], me.get_account()["is_guest"]) == (made["player"]["id"], False)
    assert me.get_export()["player"]["identities"][0]["subject"] == external_id


@pytest.mark.parametrize(
    ("external_id", "fields", "words"),
    [
        ("x" * 256, {}, "external_id"),
        ("m%FCller", {}, "UTF-8"),
        ("a%00b", {}, "external_id"),
        ("u", {"birth_year": 3}, "birth_year"),
        ("u", {"display_name": " "}, "display_name"),
        ("u", {"is_parent": "yes"}, "is_parent"),
        ("u", {"is_parent": True, "birth_year": 2025}, "adult"),
        ("u", {"app_data": []}, "app_data"),
        ("u", {"app_data": {"a": "é" * 2045}}, "4096"),
        ("u", {"app_data": {"a": "\0"}}, "not valid text"),
        ("u", {"mail": "a@example.com"}, "no such field"),
        ("u", {"email": "no address"}, "email"),
        ("u", {"time_zone": "Mars"}, "time_zone"),
    ],
)
def test_bad_input_is_named_and_makes_nobody(studio, external_id, fields, words):
    with refused("INVALID_INPUT", words):
        studio.put(external_id, **fields)

    assert (Player.objects.count(), studio.events()) == (0, [])


def test_a_guests_games_come_along_and_the_same_request_can_be_sent_again(api, studio, ann, bob):
    game, player = start(ann, bob), studio.put("u1")["player"]

    first, second = (studio.call("POST", "/players/u1/tokens", {"guest_token": ann.token}) for _ in range(2))

    for reply in (first, second):
        assert api.signed_in(reply).get_game(game)["my_seat"] == game["my_seat"]
    assert [each["data"] for each in studio.events("player.merged")] == [
        {"player_id": player["id"], "external_id": "u1", "guest_id": ann.id}
    ]
    assert studio.events("player.deleted") == []
    studio.put("u2")
    with refused("INVALID_INPUT", "guest_token"):
        studio.call("POST", "/players/u2/tokens", {"guest_token": ann.token})
    studio.call("POST", "/players/u2/tokens", {"guest_token": first["token"]})
    assert api.signed_in(first).get_me()["id"] == player["id"]  # No guest, so left alone.


def test_an_idempotency_key_gives_the_same_token(studio):
    studio.put("u1"), studio.put("u2")

    first, second = (studio.call("POST", "/players/u1/tokens", headers={"Idempotency-Key": "1"}) for _ in range(2))

    assert (first, Device.objects.count()) == (second, 1)
    with refused("IDEMPOTENCY_KEY_REUSED"):
        studio.call("POST", "/players/u2/tokens", headers={"Idempotency-Key": "1"})


def test_a_young_player_keeps_a_young_guests_protections(clock, api, studio):
    young = studio.user(api, "kid", birth_year=clock.now.year - 8)
    guest = api.guest("Kit", birth_year=clock.now.year - 8)
    child = child_of(studio.user(api, "mum", is_parent=True))

    with refused("FORBIDDEN", "too young"):
        young.start_email_login(email="kid@example.com")
    young.update_me(birth_year=1980)

    assert (young.get_account()["is_minor"], young.get_account()["may_meet_strangers"]) == (True, False)
    for token in (guest.token, child.token):
        with refused("FORBIDDEN"):
            studio.call("POST", "/players/mum/tokens", {"guest_token": token})
    assert studio.call("POST", "/players/kid/tokens", {"guest_token": guest.token})["player"]["id"] == young.id
    studio.put("kid", is_parent=True)
    assert young.get_account()["is_minor"] is False


@pytest.mark.parametrize("style", ["rest", "graphql"])
def test_vouching_allows_what_a_confirmed_address_does(api, studio, style):
    mum, dad, other = (studio.user(api.using(style), name) for name in ("mum", "dad", "other"))
    with refused("FORBIDDEN", "Confirm an email"):
        mum.add_child(display_name="Kit")

    assert studio.put("mum", is_parent=True)["is_parent"] is mum.get_account()["is_confirmed"] is True

    kit = child_of(mum)
    code = mum.create_guardian_code(child_id=kit.id, support_code=f" {dad.get_me()['support_code'].lower()}")["code"]
    with refused("FORBIDDEN", "Confirm an email"):
        dad.accept_guardianship(code=code)
    studio.put("dad", is_parent=True), studio.put("other", is_parent=True)
    with refused("NOT_FOUND"):
        other.accept_guardianship(code=code)
    assert dad.accept_guardianship(code=code)["player"]["id"] == kit.id
    studio.put("mum", is_parent=False)
    with refused("FORBIDDEN"):
        mum.add_child(display_name="Kat")
    assert sign_in(mum, "mum@example.com").id == mum.id


def test_a_purchase_reaches_a_following_app_and_nobody_else(clock, api, studio, bob):
    ann = studio.user(api, "ann")
    game, app = start(ann, bob), App(ann)
    assert ann.get_me()["app_data"] == {}

    for data in ({"theme": "sea", "gems": 1}, {"theme": "sea", "gems": True}):
        studio.put("ann", app_data=data)
        assert [each["me"]["app_data"] for each in app.follow(clock.now.replace(year=2029))] == [data]
        studio.put("ann", app_data=data)
        assert app.follow(clock.now) == []

    ann.update_me(display_name="Annie")
    assert ann.using("graphql").get_me()["app_data"] == ann.get_export()["player"]["app_data"] == data
    assert "theme" not in json.dumps([bob.get_game(game), studio.events()])
    with refused("INVALID_INPUT"):
        ann.update_me(app_data={})
    assert studio.put("ann", app_data=None)["player"]["app_data"] == {}


def test_deleting_takes_the_family_and_can_be_sent_again(clock, api, studio, bob, viewer):
    mum = studio.user(api, "mum", is_parent=True, app_data={"gems": 3})
    kit, game = child_of(mum), start(mum, bob)

    for _ in range(2):
        assert studio.call("DELETE", "/players/mum") is None

    assert bob.get_game(game)["status"] == "FINISHED"
    gone = {each["data"]["player_id"]: each["data"]["external_id"] for each in studio.events("player.deleted")}
    assert gone == {mum.id: "mum", kit.id: None}
    assert (Identity.objects.count(), Player.objects.filter(app_data__isnull=False).count()) == (0, 0)
    for method, path in (("GET", "/players/mum"), ("POST", "/players/mum/tokens"), ("DELETE", "/players/nobody")):
        with refused("NOT_FOUND"):
            studio.call(method, path)
    assert studio.put("mum")["player"]["id"] != mum.id
    assert "deleted a player" in viewer.read("/admin/dashboard/auditentry/").partition("The key")[2]


def test_a_studios_player_is_no_idle_guest(clock, api, studio):
    ann = studio.user(api, "ann")
    clock.jump(days=400)

    retention.sweep(now=clock.now)

    assert ann.get_me()["id"] == ann.id


def test_the_same_name_again_does_not_undo_the_players_own_choice(api, studio):
    studio.user(api, "u1", display_name="Ann").update_me(display_name="Annie")

    assert studio.put("u1", display_name="Ann")["player"]["display_name"] == "Annie"
    assert studio.put("u1", display_name="Anna")["player"]["display_name"] == "Anna"
