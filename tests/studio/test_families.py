"""What a studio's server knows of a family: addresses, children, purchases and results."""

import json

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from ohno_service.studio.models import ServerKey
from ohno_service.studio.services import json_objects, revoking
from players.accounts.models import Player
from tests.notifications.people import work_off
from tests.support import families, tables
from tests.support.clients import Refused, refused
from tests.support.clock import sweep
from tests.support.studio import deliver

ADDRESS = "ann@example.com"


def patch(studio, external_id, **fields):
    return studio.call("PATCH", f"/players/{external_id}", fields)


def status_of(call):
    with pytest.raises(Refused) as raised:
        call()
    return raised.value.status


@pytest.fixture
def family(api, studio):
    """Mum and Dad are the studio's users, and both are guardians of Kit."""
    mum, dad = (studio.user(api, name, is_parent=True, email=f"{name}@example.com") for name in ("mum", "dad"))
    kit = families.child_of(mum)
    return mum, families.add_guardian(mum, kit, dad), kit


def test_a_user_who_signs_in_by_mail_is_one_player_and_is_deleted_whole(api, studio):
    player = studio.put("u1", email=" Ann@Example.com ")["player"]

    by_mail = families.sign_in(api, ADDRESS)
    assert (by_mail.id, studio.call("GET", "/players/u1")["email"]) == (player["id"], ADDRESS)

    studio.call("DELETE", "/players/u1")
    assert not Player.objects.filter(deleted_at=None).exists()


def test_the_studios_address_gets_mail_and_works_on_the_deletion_page(api, studio, bob, clock, settings):
    ann = studio.user(api, "u1", email=ADDRESS, birth_year=1950, time_zone="Asia/Tokyo")
    tables.start(ann, bob)
    settings.SANDBOX = False
    work_off()
    clock.run(minutes=10)
    work_off()
    assert [(each.to, "(Tokyo)" in each.body) for each in mail.outbox] == [([ADDRESS], True)]

    browser = Client()
    browser.post("/delete-account", {"email": ADDRESS})
    families.delete_on_the_page(browser, ADDRESS, families.code_for(ADDRESS))
    assert status_of(lambda: studio.call("GET", "/players/u1")) == 404


def test_an_address_that_another_account_has_is_refused_and_nothing_is_made_or_changed(api, studio):
    families.adult(api, "Ann")
    studio.put("old", display_name="Old")

    for external_id in ("old", "new"):
        assert status_of(lambda: studio.put(external_id, email=ADDRESS, display_name="New")) == 409  # noqa: B023

    assert studio.call("GET", "/players/old")["player"]["display_name"] == "Old"
    assert status_of(lambda: studio.call("GET", "/players/new")) == 404


def test_a_young_player_gets_no_address(studio, clock):
    assert status_of(lambda: studio.put("u1", email=ADDRESS, birth_year=clock.now.year - 7)) == 422


def test_the_old_address_is_told_of_a_change_and_not_of_a_repeat(studio):
    for address in (ADDRESS, ADDRESS, "new@example.com", "new@example.com"):
        studio.put("u1", email=address)
        work_off()
    assert [each.to for each in mail.outbox] == [[ADDRESS]]
    assert studio.put("u1", email=None)["email"] is None


def test_an_address_that_a_leaked_key_set_ends_with_it_and_so_do_its_sign_ins(api, studio):
    player_id = studio.put("u1", email="thief@example.com")["player"]["id"]
    thief = families.sign_in(api, "thief@example.com")

    ended = revoking.revoke(ServerKey.objects.get().id, now=timezone.now())

    assert (ended.addresses, ended.tokens) == (1, 1)
    assert Player.objects.get(id=player_id).account.email is None
    with refused("UNAUTHENTICATED"):
        thief.get_me()


def test_a_late_patch_does_not_bring_a_deleted_player_back(studio):
    studio.put("u1")
    studio.call("DELETE", "/players/u1")
    assert status_of(lambda: patch(studio, "u1", app_data={"theme": "sea"})) == 404
    assert status_of(lambda: studio.call("GET", "/players/u1")) == 404


@pytest.mark.once
@pytest.mark.parametrize(
    ("target", "given", "result"),
    [
        ({"a": 1, "b": {"c": 2, "d": 3}}, {"b": {"c": None, "e": [None]}}, {"a": 1, "b": {"d": 3, "e": [None]}}),
        ({"a": [1, 2]}, {"a": {"b": {"c": None}}}, {"a": {"b": {}}}),
        ({"a": {"b": 1}}, {"a": [3], "missing": None}, {"a": [3]}),
        (None, {"a": 1}, {"a": 1}),
    ],
)
def test_a_patch_is_merged_as_rfc_7396_says(target, given, result):
    assert json_objects.merged(target, given) == result


def test_a_merge_that_would_be_too_large_is_refused(studio):
    studio.put("u1", app_data={"a": "x" * 3000})
    assert status_of(lambda: patch(studio, "u1", app_data={"b": "x" * 3000})) == 422
    assert patch(studio, "u1", app_data={"a": None, "b": "x" * 3000})["player"]["app_data"].keys() == {"b"}


def test_two_purchases_both_reach_the_childs_own_tablet(studio, family):
    mum, _, kit = family
    token = kit.sync()["token"]

    for theme in ("sea", "sky"):
        patch(studio, "mum", family_data={"themes": {theme: True}}, app_data={"card": "4242"})

    bought = [{"themes": {"sea": True, "sky": True}}]
    me = kit.sync(since=token)["me"]
    assert (me["family_data"], me["app_data"], mum.get_me()["family_data"]) == (bought, {}, bought)


def test_a_child_has_the_data_of_each_present_guardian(api, studio, family):
    mum, dad, kit = family
    patch(studio, "mum", family_data={"theme": "sky"}), patch(studio, "dad", family_data={"theme": "sea"})
    reply = kit.sync()
    assert reply["me"]["family_data"] == [{"theme": "sea"}, {"theme": "sky"}]

    mum.remove_guardian(child_id=kit.id, player_id=dad.id)
    reply = kit.sync(since=reply["token"])
    assert reply["me"]["family_data"] == [{"theme": "sky"}]

    families.add_guardian(mum, kit, dad)
    assert len(kit.sync(since=reply["token"])["me"]["family_data"]) == 2
    studio.call("DELETE", "/players/dad")
    assert kit.get_me()["family_data"] == [{"theme": "sky"}]


def test_nothing_that_one_guardian_reads_holds_the_others_data(studio, family):
    mum, _, kit = family
    patch(studio, "dad", family_data={"mark": "DADS"}, app_data={"mark": "DADS"})
    patch(studio, "mum", family_data={"mark": "MUMS"})
    child = {"child_id": kit.id}

    of_the_child = [mum.list_children(), mum.get_child_overview(**child), mum.sign_in_child(**child)]
    of_the_child.append(mum.update_child(**child, avatar="DOG"))
    others = [mum.get_me(), mum.sync(), mum.get_export(), mum.get_child_export(**child), mum.list_guardians(**child)]

    assert "DADS" not in json.dumps([of_the_child, others, studio.call("GET", "/players/mum")])
    assert all("MUMS" in json.dumps(each) for each in of_the_child)


def test_the_server_can_tell_whose_child_finished_a_game(api, studio, family, bob):
    _, _, kit = family
    sis = families.child_of(family[0], "Sis")
    over, running = tables.start(kit, bob), tables.start(sis, bob)
    bob.resign(over)
    family[0].create_game(seats=2)
    sweep(), deliver()

    (finished,) = studio.events("game.finished")
    seats = {each["player_id"]: each.get("guardian_external_ids") for each in finished["data"]["seats"]}
    assert seats == {kit.id: ["mum", "dad"], bob.id: None}
    assert [each["player_id"] for each in studio.call("GET", "/players/mum")["children"]] == [kit.id, sis.id]

    first = studio.call("GET", "/players/mum/games?limit=1")
    second = studio.call("GET", f"/players/mum/games?cursor={first['next']}")
    assert [(each["game_id"], each["type"]) for each in first["items"]] == [(running["id"], "game.started")]
    assert second["items"] == [{"game_id": over["id"], **{key: finished[key] for key in ("type", "timestamp", "data")}}]
    assert studio.call("GET", "/players/dad/games")["items"] == second["items"]
    assert not {"hand", "cards"} & set(json.dumps(first).replace('"', " ").split())


def test_a_child_who_is_deleted_with_their_guardian_is_still_told_as_theirs(api, studio):
    kit = families.child_of(studio.user(api, "mum", is_parent=True))
    studio.call("DELETE", "/players/mum")

    told = [each["data"] for each in studio.events("player.") if each["data"]["player_id"] == kit.id]
    assert [each["guardian_external_ids"] for each in told] == [["mum"], ["mum"]]


@pytest.mark.parametrize("external_id", ["a/tokens", "a/tokens/tokens", "a/games/b"])
def test_an_id_may_look_like_a_route(api, studio, external_id):
    studio.put("a")
    user = studio.user(api, external_id)
    assert patch(studio, external_id)["player"]["id"] == user.id
    assert studio.call("GET", f"/players/{external_id}")["external_id"] == external_id
    assert studio.call("GET", f"/players/{external_id}/games")["items"] == []
    studio.call("DELETE", f"/players/{external_id}")
    assert studio.call("GET", "/players/a")


def test_an_id_that_could_not_be_read_back_is_refused_with_the_reason(studio):
    with pytest.raises(Refused, match="cannot end in /games"):
        studio.put("a/games")


@pytest.mark.parametrize("path", ["/events", "/webhooks", "/players/u1", "/players/u1/games"])
def test_a_query_parameter_that_a_route_does_not_know_is_refused(studio, path):
    studio.put("u1")
    with pytest.raises(Refused, match="external_id is no query parameter"):
        studio.call("GET", f"{path}?external_id=x")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, ("es", "Europe/Madrid")),
        ({"language": "en"}, ("en", "Europe/Madrid")),
        ({"time_zone": "UTC"}, ("es", "UTC")),
    ],
)
def test_a_devices_language_and_zone_go_only_to_a_player_who_has_none(api, studio, given, expected):
    user = studio.user(api, "u1", **given)
    user.describe_device(name="Phone", language="es", time_zone="Europe/Madrid")
    user.describe_device(name="Phone", language="fr", time_zone="Europe/Paris")
    assert (user.get_me()["language"], user.get_me()["time_zone"]) == expected
