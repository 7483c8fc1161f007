"""Who makes and undoes a child's blocks, and what a block does to lobbies and running games."""

import pytest

from tests.support.clients import refused
from tests.support.families import add_guardian, adult, child_of, guardian_code, sign_in
from tests.support.groups import group_of, names_at, pupils_of, season_of
from tests.support.people import adopt
from tests.support.tables import start

pytestmark = pytest.mark.usefixtures("clock")


def blocked(reader, child):
    return [each["id"] for each in reader.list_blocks(child_id=child.id)["items"]]


def entries(person, kind):
    return [each for each in person.list_notifications()["items"] if each["kind"] == kind]


@pytest.mark.parametrize("way", ["is put out", "has left", "was removed"])
def test_a_blocked_player_cannot_come_back_to_her_lobby_as_a_new_guest(api, mum, kit, bob, cat, way):
    lobby, unseen = kit.create_game(seats=4), kit.create_game(seats=2)
    bob.join_game(invite_code=lobby["invite_code"])
    if way == "has left":
        bob.leave_game(lobby)
    elif way == "was removed":
        kit.remove_player(lobby, player_id=bob.id)

    mum.block_player(child_id=kit.id, player_id=bob.id)

    with refused("NOT_FOUND"):
        api.guest("Bob again").join_game(invite_code=lobby["invite_code"])
    assert len(cat.join_game(invite_code=kit.get_game(lobby)["invite_code"])["seats"]) == 2
    assert kit.get_game(unseen)["invite_code"] == unseen["invite_code"]


def test_a_block_that_comes_with_a_merged_guest_renews_the_code_too(api, mum, kit, ann, bob):
    lobby = kit.create_game(seats=3)
    bob.join_game(invite_code=lobby["invite_code"])
    ann.block_player(player_id=bob.id)

    adopt(ann, mum, kit)

    assert kit.get_game(lobby)["invite_code"] != lobby["invite_code"]


@pytest.mark.parametrize("by", ["the guardian", "the child"])
def test_guardians_hear_that_a_game_goes_on_and_one_can_end_it_for_the_child(mum, kit, dad, bob, cat, by):
    game, other = start(bob, kit), start(cat, kit)
    for _ in range(2):
        (
            kit.block_player(player_id=bob.id)
            if by == "the child"
            else mum.block_player(child_id=kit.id, player_id=bob.id)
        )
    (going_on,) = dad.get_child_overview(child_id=kit.id)["games_with_the_blocked"]
    assert going_on["id"] == game["id"]
    assert [[entry["read"] for entry in entries(each, "BLOCKED_IN_GAME")] for each in (mum, dad)] == [[False]] * 2

    ended = [dad.resign_for_child(game, child_id=kit.id) for _ in range(2)]

    assert ended[0] == ended[1] and ended[0]["status"] == "FINISHED"
    assert mum.get_child_overview(child_id=kit.id)["games_with_the_blocked"] == []
    assert [entry["read"] for entry in entries(mum, "BLOCKED_IN_GAME")] == [True]
    assert [entry["change"] for entry in entries(mum, "CHILD_CHANGED")] == ["GAME_RESIGNED"]
    assert kit.get_game(other)["status"] == "ACTIVE"
    with refused("NOT_FOUND"):
        dad.resign_for_child(start(bob, cat), child_id=kit.id)


def test_only_the_guardian_who_made_a_block_undoes_it(mum, kit, dad, bob):
    about = {"child_id": kit.id, "player_id": bob.id}
    kit.block_player(player_id=bob.id)
    mum.block_player(**about)
    with refused("FORBIDDEN", reason="NOT_YOUR_BLOCK"):
        dad.unblock_player(**about)
    dad.block_player(**about)
    makers = dad.get_child_overview(child_id=kit.id)["guardians_blocks"]
    assert ({each["guardian_id"] for each in makers}, blocked(dad, kit)) == ({mum.id, dad.id}, [bob.id])

    mum.unblock_player(**about)
    assert blocked(mum, kit) == [bob.id]
    dad.unblock_player(**about)
    assert blocked(mum, kit) == []


def test_any_guardian_undoes_the_childs_own_block_and_the_others_are_told(mum, kit, dad, bob):
    kit.block_player(player_id=bob.id)

    for _ in range(2):
        dad.unblock_player(child_id=kit.id, player_id=bob.id)

    (entry,) = entries(mum, "CHILD_CHANGED")
    assert (blocked(mum, kit), entry["change"], entry["actor"]["display_name"]) == ([], "UNBLOCKED", "Dad")


@pytest.mark.parametrize("way", ["is removed", "deletes his account"])
def test_a_guardians_block_outlasts_him_until_another_undoes_it(mum, kit, dad, bob, way):
    kit.block_player(player_id=bob.id)
    dad.block_player(child_id=kit.id, player_id=bob.id)

    mum.remove_guardian(child_id=kit.id, player_id=dad.id) if way == "is removed" else dad.delete_me()

    assert blocked(mum, kit) == [bob.id]
    mum.unblock_player(child_id=kit.id, player_id=bob.id)
    assert blocked(mum, kit) == []


def test_one_guardian_cannot_undo_the_others_block_by_making_him_a_guardian(api, mum, kit, dad):
    bob = adult(api, "Bob")
    mum.block_player(child_id=kit.id, player_id=bob.id)

    with refused("NOT_FOUND"):
        bob.accept_guardianship(code=guardian_code(dad, kit, bob))

    assert blocked(dad, kit) == [bob.id]
    add_guardian(mum, kit, bob)
    assert blocked(dad, kit) == []


def test_a_child_and_their_guardian_have_no_block_between_them(api, mum, kit):
    gran, guest = adult(api, "Gran"), api.guest("Mum's phone")
    for person in (gran, guest):
        person.block_player(player_id=kit.id)
    with refused("INVALID_INPUT", reason="THAT_IS_YOUR_CHILD"):
        mum.block_player(player_id=kit.id)

    add_guardian(mum, kit, gran)
    sign_in(guest, "mum@example.com")

    assert [each.list_blocks()["items"] for each in (gran, mum)] == [[], []]


def test_a_teacher_sees_and_undoes_a_pupils_block_and_nobody_else_does(api, mum, bob):
    group = group_of(mum, bob)
    amy, ben = pupils_of(mum, group, "Amy", "Ben")
    amy.block_player(player_id=ben.id)
    about = {"child_id": amy.id, "player_id": ben.id}

    def counts(reader):
        return [each["block_count"] for each in reader.list_group_members(group_id=group["id"])["items"]]

    assert (sum(counts(mum)), sum(counts(bob))) == (1, 0)
    assert [each["display_name"] for each in mum.list_blocks(child_id=amy.id)["items"]] == ["Ben"]
    other_teacher = adult(api, "Other")
    child_of(other_teacher), group_of(other_teacher)
    for person in (bob, other_teacher):
        with refused("NOT_FOUND"):
            person.list_blocks(child_id=amy.id)
        with refused("NOT_FOUND"):
            person.unblock_player(**about)

    mum.unblock_player(**about)

    assert names_at(mum, season_of(mum, group, amy, ben)) == [["Amy", "Ben"]]
