"""Idempotency: every write of both APIs, sent twice with one key."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connections

from ohno_service.flows import retention
from players.accounts.models import Player, Receipt
from players.sign_in import codes
from tests.accounts.test_providers import issuer  # noqa: F401
from tests.support.clients import Person, refused
from tests.support.families import adult, child_of, code_for, device_of
from tests.support.machines import undone
from tests.support.tables import start
from tests.support.writes import NEW, WALK, WRITES, Scene, everything, key


def prepare(api, name):
    scene = Scene(api)
    arguments = WALK[name](scene) | key()
    return lambda: getattr(scene.sender, name)(**arguments)


@pytest.mark.once
def test_the_walk_knows_every_write():
    assert sorted(WALK) == WRITES


@pytest.mark.always
def test_a_retry_changes_nothing_and_gets_the_same_answer(api, clock, issuer):  # noqa: F811
    for name in WRITES:
        with undone():
            send = prepare(api, name)
            first, stored = send(), everything()

            assert (name, send()) == (name, first)
            assert (name, everything()) == (name, stored)
            if isinstance(first, dict) and "token" in first:
                assert api.signed_in(first).get_me()["id"] == first["player"]["id"]
                assert first["token"] not in repr(stored)


@pytest.mark.postgres
@pytest.mark.parametrize("name", WRITES)
def test_two_at_once_are_done_once(name, transactional_db, settings, clock, issuer):  # noqa: F811
    settings.SANDBOX = True
    send = prepare(Person(("rest", "graphql")[WRITES.index(name) % 2]), name)

    def on_a_thread(_):
        try:
            return send()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(on_a_thread, range(2)))

    later = send()
    assert later in answers
    # These play on after their commit, so the earlier answer may show the game or the season on its way.
    assert answers[0] == answers[1] or name in ("set_plan", "expire_turn", "start_season", "end_round", "cancel_season")


def test_a_key_is_for_one_request_of_one_caller_and_a_refusal_uses_none(ann, bob):
    game, once = start(ann, bob), key()
    with refused("NOT_FOUND"):
        ann.react(str(uuid4()), emote="WOW", **once)
    said = ann.react(game, emote="WOW", **once)
    with refused("IDEMPOTENCY_KEY_REUSED"):
        ann.react(game, emote="LOVE", **once)
    assert bob.react(game, emote="WOW", **once)["id"] != said["id"]


def test_a_key_for_a_token_must_be_long_and_lasts_a_quarter_of_an_hour(api, clock):
    assert api.guest(idempotency_key="1").id != api.guest(idempotency_key="1").id
    first = api.guest(**(once := key()))
    clock.jump(minutes=14)
    assert api.guest(**once).token == first.token
    clock.jump(minutes=2)
    assert api.guest(**once).id != first.id


def test_a_retry_brings_no_revoked_token_back_and_serves_no_revoked_caller(api):
    mum, once = adult(api, "Mum"), key()
    kit = child_of(mum, **once)
    mum.revoke_device(device_id=device_of(mum, kit)["id"])
    with refused("IDEMPOTENCY_KEY_REUSED", "revoked"):
        child_of(mum, **once)
    mum.create_my_pairing_code(**(once := key()))
    mum.sign_out()
    with refused("UNAUTHENTICATED"):
        mum.create_my_pairing_code(**once)


def test_wrong_codes_are_counted_with_a_key_too(api):
    api.start_email_login(email=NEW)
    right = code_for(NEW)
    for code in ["0"] * codes.MAX_TRIES + [right]:
        with refused("INVALID_INPUT"):
            api.confirm_email_login(email=NEW, code=code, **key())


def test_receipts_go_with_their_player_and_after_a_day(api, clock):
    ann, bob = api.guest(**key()), api.guest()
    bob.renew_friend_code(**key())
    ann.delete_me()
    assert [str(each.player_id) for each in Receipt.objects.all()] == [bob.id]
    clock.jump(days=1)
    retention.sweep(now=clock.now)
    assert not Receipt.objects.exists()


def test_one_header_serves_every_mutation_of_a_graphql_request(db):
    body = {
        "query": 'mutation { a: createGuest(displayName: "A") { token } b: createGuest(displayName: "A") { token } }'
    }
    headers = {"Idempotency-Key": str(uuid4())}

    first, second = (Person("graphql").send("POST", "/graphql", body, headers).json() for _ in range(2))

    assert (first, Player.objects.count()) == (second, 2)


@pytest.mark.parametrize("write", ["add_child", "update_child", "sign_in_child", "set_child_consent", "invite_player"])
def test_a_retry_about_a_child_who_has_been_deleted_makes_nothing_and_shows_nothing(api, write):
    mum = adult(api, "Mum")
    kit = child_of(mum, "Wilhelmina", birth_year=2019)
    arguments = key() | {
        "add_child": {"display_name": "Wilhelmina", "birth_year": 2019},
        "update_child": {"child_id": kit.id, "language": "de"},
        "sign_in_child": {"child_id": kit.id},
        "set_child_consent": {"child_id": kit.id, "kind": "MAIL", "agreed": True},
        "invite_player": {"game_id": mum.create_game(seats=2)["id"], "player_id": kit.id},
    }[write]  # fmt: skip
    getattr(mum, write)(**arguments)
    for child in mum.list_children()["items"]:
        mum.delete_child(child_id=child["player"]["id"])

    with refused("NOT_FOUND", "deleted since"):
        getattr(mum, write)(**arguments)

    assert mum.list_children()["items"] == []
    assert [bytes(each.answer) for each in Receipt.objects.all()] == [b""]


def test_a_retry_about_a_lobby_that_i_have_left_has_todays_names(ann, bob, cat):
    lobby = ann.create_game(seats=4)
    for person in (bob, cat):
        person.join_game(invite_code=lobby["invite_code"])
    left = bob.leave_game(lobby, **(once := key()))
    assert bob.leave_game(lobby, **once) == left

    cat.delete_me()

    assert [seat["player"]["display_name"] for seat in bob.leave_game(lobby, **once)["seats"]] == ["Ann", ""]


def test_a_childs_token_that_was_signed_out_is_not_taken_for_the_parents_own(api):
    mum, once = adult(api, "Mum"), key()
    kit = child_of(mum)
    mum.signed_in(mum.sign_in_child(child_id=kit.id, **once)).sign_out()

    with refused("IDEMPOTENCY_KEY_REUSED", "new key"):
        mum.sign_in_child(child_id=kit.id, **once)
