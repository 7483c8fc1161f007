"""Two guardians of one child hear of each other's changes, and neither sees into the other's household."""

import json

import pytest

from players.notifications.kinds import ChildChange
from players.notifications.models import Notification
from tests.support.clients import refused
from tests.support.families import adult, child_of, token_for
from tests.support.groups import group_of, let_in
from tests.support.people import consent
from tests.support.reading import where
from tests.support.tables import start

pytestmark = pytest.mark.usefixtures("clock")

NODE = "query($id: ID!) { node(id: $id) { ... on Player { displayName } } }"


def changes(person):
    return [each["change"] for each in person.list_notifications(limit=200)["items"] if each["change"]]


def on(installation_id, name, *people):
    for person in people:
        person.describe_device(name=name, installation_id=installation_id)


def test_every_change_that_one_guardian_makes_is_told_to_the_other_once(api, mum, kit, dad, ann, bob):
    child, gran = {"child_id": kit.id}, adult(api, "Gran")
    group, game = let_in(gran, group_of(gran), kit, by=mum), start(kit, ann)
    bob.add_friend(friend_code=kit.get_friend_code()["code"])
    (device,) = dad.get_child_overview(**child)["devices"]

    for _ in range(2):
        dad.approve_friend(player_id=bob.id, **child)
    for write, arguments in [
        (dad.remove_friend, {"player_id": bob.id}),
        (dad.block_player, {"player_id": bob.id}),
        (dad.unblock_player, {"player_id": bob.id}),
        (dad.update_child, {"display_name": "Kitty", "birth_year": 2020, "time_zone": "Asia/Tokyo", "language": "de"}),
        (dad.resign_for_child, {"game_id": game["id"]}),
        *(
            (dad.set_child_consent, {"kind": "PUSHES", "agreed": each, "device_id": device["id"]})
            for each in (True, False)
        ),
    ]:
        write(**arguments, **child), write(**arguments, **child)
    dad.remove_member(group_id=group["id"], player_id=kit.id)
    dad.revoke_device(device_id=device["id"])
    api.pair_device(code=dad.create_pairing_code(**child)["code"])
    for kind in ("STRANGERS", "PUBLIC_LISTS", "MAIL", "WATCHERS", "PLAY"):
        for agreed in (False, False, True, True):
            consent(dad, kit, kind, agreed)

    assert (sorted(changes(mum)), changes(dad)) == (sorted(ChildChange), [])
    entry = next(each for each in mum.list_notifications(limit=200)["items"] if each["change"] == "STRANGERS_OFF")
    assert entry["body"].endswith("said no to games with strangers.") and f"/family/{kit.id}" in entry["url"]


def test_flicking_a_switch_fills_the_inbox_truly_and_alerts_only_once_each_way(clock, mum, kit, dad):
    for agreed in (True, False) * 3:
        clock.jump(seconds=1)
        consent(dad, kit, "STRANGERS", agreed)

    assert changes(mum) == ["STRANGERS_OFF", "STRANGERS_ON"] * 3
    assert Notification.objects.filter(kind="CHILD_CHANGED").exclude(dispatch_at=None).count() == 2


def test_a_removed_guardian_who_had_said_no_cannot_invite_the_child_as_a_stranger(mum, kit, dad):
    dad.resign(start(dad, kit))
    consent(mum, kit, "STRANGERS"), consent(dad, kit, "STRANGERS", False)

    mum.remove_guardian(child_id=kit.id, player_id=dad.id)

    with refused("FORBIDDEN"):
        dad.create_game(seats=2, invite=[kit.id])


@pytest.mark.parametrize("first", [True, False], ids=["the first's household", "the second's"])
def test_the_childs_token_shows_nothing_of_the_other_household_until_they_meet_at_a_table(api, mum, kit, dad, first):
    other, holder = (mum, dad) if first else (dad, mum)
    sis, his, hers = child_of(other, "Xylo"), token_for(holder, kit), token_for(other, kit)
    cursor = his.get_updates()["cursor"]
    consent(other, sis, "WATCHERS"), other.update_me(friends_may_watch=True)
    games = [each.create_game(seats=2, bots=["EASY"]) for each in (sis, other)]
    gran = adult(api, "Gran")
    group = let_in(gran, group_of(gran), kit, sis, by=other)
    sis.add_friend(friend_code=hers.get_friend_code()["code"])
    lobby = sis.create_game(seats=2, invite=[kit.id])
    ids = {"game_id": [each["id"] for each in games], "group_id": [group["id"]], "child_id": [kit.id]}

    assert where("Xylo", his, **ids) == where("Xylo", holder, **ids) == []
    assert "Xylo" not in json.dumps([his.get_updates(after=cursor, limit=200), his.query(NODE, id=sis.id)])
    assert his.list_watchable()["items"] == []
    assert {each["player"]["id"] for each in his.list_standings()["items"]} == {kit.id, holder.id}
    for game in games:
        with refused("NOT_FOUND"):
            his.get_watched_game(game)
    assert {"list_invitations", "list_notifications", "list_watchable"} <= set(where("Xylo", hers, **ids))

    his.join_game(invite_code=lobby["invite_code"])
    assert {"list_games", "list_notifications", "list_watchable"} <= set(where("Xylo", his, **ids))


def test_a_child_watches_a_second_guardian_with_whom_she_has_played(mum, kit, dad):
    dad.update_me(friends_may_watch=True)
    game = dad.create_game(seats=2, bots=["EASY"])

    dad.create_game(seats=2, invite=[kit.id])
    kit.accept_invitation(invitation_id=kit.list_invitations()["items"][0]["id"])

    assert [each["id"] for each in kit.list_watchable()["items"]] == [game["id"]]


def test_a_sibling_whom_the_child_has_blocked_keeps_her_name_from_the_other_household(mum, kit, dad):
    kit.block_player(player_id=child_of(mum, "Xylo").id)

    assert where("Xylo", dad, child_id=[kit.id]) == where("Xylo", token_for(dad, kit)) == []
    assert where("Xylo", kit) == ["list_blocks"]


def test_a_guardian_sees_the_childs_own_device_and_none_of_the_other_households(mum, kit, dad):
    on("kit", "Kit's tablet", kit)
    on("mum", "Mum's phone", mum, token_for(mum, kit))
    on("sis", "Sis's tablet", child_of(mum, "Sis"), on_sis := token_for(mum, kit))
    on("dad", "Dad's phone", dad, token_for(dad, kit))
    (hidden,) = [
        each["id"]
        for each in mum.list_devices()["items"]
        if (each["name"], each["player_id"]) == ("Sis's tablet", kit.id)
    ]

    listed = dad.list_devices()["items"]

    assert sorted(each["name"] or "" for each in listed) == ["", "Dad's phone", "Kit's tablet"]
    assert (
        len({each["installation"] for each in listed}) == len(dad.get_child_overview(child_id=kit.id)["devices"]) == 2
    )
    with refused("NOT_FOUND"):
        dad.revoke_device(device_id=hidden)
    assert on_sis.get_me()["id"] == kit.id


def test_a_lost_tablet_lists_and_signs_out_the_guests_who_were_made_on_it(api, clock, mum, kit):
    owner = api.guest("Gran")
    clock.jump(minutes=1)
    tablet = token_for(mum, kit)
    clock.jump(minutes=1)
    tom, passer_by = api.guest("Tom"), api.guest("Passer-by")
    on("tablet", "Tablet", owner, tablet, passer_by)
    on("tablet", "Typed by Tom", tom)
    start(tablet, tom, owner)

    listed = [each for each in mum.list_devices()["items"] if each["installation"]]
    assert [(each["visitor"] and each["visitor"]["display_name"], each["name"]) for each in listed] == [
        ("Tom", None),
        (None, "Tablet"),
    ]
    mum.revoke_device(device_id=listed[1]["id"], whole=True)

    for person in (tablet, tom):
        with refused("UNAUTHENTICATED"):
            person.get_me()
    assert [each.get_me()["id"] for each in (owner, passer_by)] == [owner.id, passer_by.id]
