"""Profiles of several accounts on one phone, and what an app's maker reads of a push in the sandbox."""

import pytest
from django.test import override_settings

from players.notifications.models import PushAddress
from tests.notifications.people import TOKEN, send_all
from tests.notifications.test_stories import start_with_first_turn
from tests.support import families, tables
from tests.support.clients import Person, refused
from tests.support.traces import tables_holding

pytestmark = pytest.mark.usefixtures("clock")

PHONE, OTHER_PHONE = "0f" * 16, "a1" * 16


def register(person, installation_id=None, token=TOKEN):
    return person.register_push_address(channel="EXPO", token=token, installation_id=installation_id)


def reachable(*people):
    return [each.get_push_address()["deliverable"] for each in people]


def test_two_accounts_in_one_app_both_get_pushes_and_the_badge_counts_both(expo, ann, bob, cat, settings):
    settings.SANDBOX = False
    for person in (ann, bob):
        register(person, PHONE)
        start_with_first_turn(person, cat)

    send_all()

    got = {(push["to"], push["data"]["player_id"], push["badge"]) for push in expo.pushes}
    assert got == {(TOKEN, ann.id, 2), (TOKEN, bob.id, 2)}
    assert tables_holding(PHONE) == []
    bob.sign_out()
    assert reachable(ann) == [True]


@pytest.mark.parametrize(("first", "second"), [(None, None), (PHONE, None), (None, PHONE), (PHONE, OTHER_PHONE)])
def test_any_other_installation_takes_the_token_over(ann, bob, first, second):
    register(ann, first)
    register(bob, second)

    assert reachable(ann, bob) == [False, True]


def test_a_player_never_holds_one_token_twice(api, ann):
    mum = families.adult(api, "Mum")
    again = families.sign_in(api, "mum@example.com")
    for person in (mum, again, ann):
        register(person, PHONE)
    assert reachable(mum, again, ann) == [False, True, True]

    merged = families.sign_in(ann, "mum@example.com")

    assert (merged.id, reachable(merged), PushAddress.objects.count()) == (mum.id, [True], 1)


def test_an_installation_id_that_is_empty_or_long_is_refused_and_takes_nothing_over(db):
    ann, bob = Person("rest").guest(), Person("rest").guest("Bob")
    register(ann, PHONE)

    for wrong in ("", " ", "x" * 129):
        with refused("INVALID_INPUT", "installation_id"):
            register(bob, wrong)
    assert PushAddress.objects.get().device.player_id.hex == ann.id.replace("-", "")


def test_an_item_of_the_sandboxs_outbox_has_the_data_of_the_real_push(expo, ann, bob):
    register(ann)

    def pass_the_turn():
        game = start_with_first_turn(bob, ann)
        tables.play(bob, game, tables.ask(1, "lion"))
        send_all()
        entries = ann.list_notifications()["items"]
        (entry,) = (each for each in entries if (each["kind"], each["game_id"]) == ("YOUR_TURN", game["id"]))
        return {"game_id": game["id"], "notification_id": entry["id"], "url": entry["url"]}

    with override_settings(SANDBOX=False):
        pass_the_turn()
    second = pass_the_turn()

    (real,), (kept,) = expo.pushes, ann.list_sandbox_outbox()["items"]
    assert kept["data"] == real["data"] | second | {"badge": "2"}
    assert {"player_id", "badge", "actor_picture"} <= set(kept["data"])
