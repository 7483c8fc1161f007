"""What a phone app needs: errors to show, one shape of time, little data, and input as devices give it."""

import gettext
import json
import re
from pathlib import Path

import pytest

from ohno_service.base import reasons
from ohno_service.base.models import ServiceState
from ohno_service.base.reasons import Reason
from players.notifications import words
from tests.support.clients import Person, refused
from tests.support.families import adult, child_of, code_for
from tests.support.tables import USUAL, ask, play, start

ARABIC = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


@pytest.fixture
def me(db):
    return Person("rest").guest()


@pytest.mark.once
@pytest.mark.parametrize("language", sorted(words.LANGUAGES - {"en"}))
def test_every_reason_is_translated_with_the_same_figures_and_no_api_name(language):
    compiled = gettext.translation("django", Path(reasons.__file__).parent / "locale", [language])
    for reason in Reason:
        said = compiled.gettext(reason.words)
        assert said != reason.words
        assert set(re.findall(r"%\(\w+\)s", said)) == set(re.findall(r"%\(\w+\)s", reason.words))
        assert "_" not in said + reason.words


def test_a_refusal_has_its_reason_figures_field_and_words_in_both_apis(me):
    me.update_me(language="de")
    rest = me.send("PATCH", "/api/v1/me", {"display_name": "x" * 41}).json()
    body = {"query": f'mutation {{ updateMe(displayName: "{"x" * 41}") {{ id }} }}'}
    (error,) = me.send("POST", "/graphql", body, {"Accept-Language": "tlh, fr-CA;q=0.8, es;q=0.2"}).json()["errors"]

    shared = {"code": "INVALID_INPUT", "reason": "NAME_TOO_LONG", "params": {"most": "40"}}
    assert rest.items() >= (shared | {"field": "display_name"}).items()
    assert rest["user_message"] == "Ein Name hat höchstens 40 Zeichen."
    assert error["extensions"] == shared | {
        "field": "displayName",
        "userMessage": "Un nom compte 40 caractères au plus.",
    }
    assert me.send("POST", "/api/v1/games", {"seats": "two"}).json()["field"] == "seats"
    assert Person("rest").send("GET", "/api/v1/me").json()["user_message"] == "You are signed out. Sign in again."


def test_being_forbidden_says_which_way_out_there_is(me):
    kit = child_of(adult(me, "Mum"))
    tries = [
        kit.send("POST", "/api/v1/matchmaking", {"seats": 2}),
        me.send("POST", "/api/v1/me/children", {"display_name": "Kit"}),
        kit.send("PATCH", "/api/v1/me", {"birth_year": 1990}),
    ]
    assert [each.json()["reason"] for each in tries] == ["NEEDS_CONSENT", "NEEDS_EMAIL", "PARENT_ONLY"]


def test_a_young_guest_who_looks_for_a_match_is_told_to_ask_a_parent_to_add_them(api, clock):
    lou = api.guest("Lou", birth_year=clock.now.year - 7)

    assert lou.send("POST", "/api/v1/matchmaking", {"seats": 2}).json()["reason"] == "NEEDS_A_PARENT"


def test_every_time_has_six_digits_after_the_seconds(ann, bob, clock):
    ann.update_me(display_name="2030-03-04T12:00:00Z", quiet_hours={"start": "11:00", "end": "15:00"})
    game = start(ann, bob, deck=USUAL)
    assert (game["paused_until"], game["created_at"]) == ("2030-03-04T15:00:00.000000Z", "2030-03-04T12:00:00.000000Z")
    assert game["seats"][0]["player"]["display_name"] == "2030-03-04T12:00:00Z"
    assert ann.get_home()["games"][0]["created_at"] == game["created_at"]


def test_nothing_needs_a_null(ann):
    ann.update_me(birth_year=1951.0, quiet_hours={"start": "21:00:00.000", "end": "7:00".translate(ARABIC)})
    assert (ann.get_me()["birth_year"], ann.get_me()["quiet_hours"]) == (1951, {"start": "21:00", "end": "07:00"})

    cleared = ann.update_me(birth_year=0, quiet_hours={"start": "", "end": ""})

    assert (cleared["birth_year"], cleared["quiet_hours"]) == (None, None)
    assert [make(seats=2, turn_seconds=0)["turn_seconds"] for make in (ann.create_game, ann.find_game)] == [None, None]


def test_input_is_taken_as_phones_and_people_give_it(api, ann, bob):
    assert ann.update_me(language="es-MX-u-ms-metric")["language"] == "es-mx"
    game = ann.create_game(seats=2)
    assert bob.join_game(invite_code=f"Play! {game['invite_url']}/?utm_source={'x' * 99}")["id"] == game["id"]
    api.start_email_login(email="O\N{RIGHT SINGLE QUOTATION MARK}Brien@example.com")
    code = code_for("o'brien@example.com").translate(ARABIC)
    assert api.confirm_email_login(email="o'brien@example.com", code=code)["token"]


def test_node_finds_what_i_may_see_and_else_is_null_with_no_error(me):
    bob, stranger = me.guest("Bob"), me.guest("Cat")
    game = start(me, bob)
    query = "query($id: ID!) { me { player { id } } node(id: $id) { id type: __typename } }"

    def find(person, wanted):
        answer = person.query(query, id=wanted)
        assert ("errors" in answer, answer["data"]["me"]["player"]["id"]) == (False, person.id)
        return (answer["data"]["node"] or {}).get("type")

    assert [find(me, each) for each in (game["id"], bob.id, me.id)] == ["Game", "Player", "Player"]
    assert [find(stranger, each) for each in (game["id"], bob.id, "junk")] == [None] * 3
    events = me.query(
        "query($id: ID!) { game(id: $id) { actions { events { ... on GameEvent { kind } } } } }", id=game["id"]
    )
    assert events["data"]["game"]["actions"][0]["events"] == [{"kind": "JOINED"}]


def test_a_big_reply_is_compressed_unless_it_holds_a_token(me):
    gzip = {"Accept-Encoding": "gzip"}
    for _ in range(20):
        me.create_game(seats=2)
    home = me.send("GET", "/api/v1/home", headers=gzip)
    assert int(home.headers["Content-Length"]) * 5 < len(json.dumps(home.json()))
    assert me.send("GET", "/api/v1/home", headers={"If-None-Match": home.headers["ETag"]}).status_code == 304

    fields = " ".join(f"name{number}{'x' * 99}: displayName" for number in range(12))
    signed_in = {"query": f'mutation {{ createGuest(displayName: "Ann") {{ token player {{ {fields} }} }} }}'}
    whole = [me.send("GET", "/api/v1/home"), me.send("POST", "/graphql", signed_in, gzip)]
    assert [(len(each.content) > 1024, each.headers.get("Content-Encoding")) for each in whole] == [(True, None)] * 2


def test_a_game_its_actions_and_the_list_have_etags(me, settings):
    settings.SANDBOX = True
    game = start(me, me.guest("Bob"), deck=USUAL)
    paths = [f"/api/v1/games{end}" for end in ("", f"/{game['id']}", f"/{game['id']}/actions")]
    known = {path: {"If-None-Match": me.send("GET", path).headers["ETag"]} for path in paths}

    def statuses():
        return {me.send("GET", path, headers=known[path]).status_code for path in paths}

    assert statuses() == {304}
    play(me, game, ask(1, "fox"))
    assert statuses() == {200}


def test_an_old_app_is_refused_only_when_the_operator_says_so_and_can_still_leave(ann, clock):
    ios = {"IOS": {"version": "1.10", "store_url": "https://apps.example.com/ohno"}}
    state = ServiceState.objects.update_or_create(id=1, defaults={"platforms": ios})[0]

    def app(version, platform="ios"):
        person, send = ann.using(), ann.send
        about = {"X-App-Version": version, "X-App-Platform": platform}
        person.send = lambda method, path, body=None, headers=None: send(method, path, body, about)
        return person

    assert app("1.9").get_home()
    state.refuse_old_apps = True
    state.save()
    clock.jump(seconds=10)

    with refused("APP_TOO_OLD"):
        app("1.9").get_home()
    assert all(each.get_home() for each in (app("1.10.0"), app("1.9", "ANDROID"), app("nightly"), ann))
    told = {each["platform"]: each for each in app("1.9").get_meta()["platforms"]}["IOS"]
    assert (told["min_app_version"], told["store_url"]) == tuple(ios["IOS"].values())
    assert app("1.9").get_export()
    app("1.9").delete_me()
