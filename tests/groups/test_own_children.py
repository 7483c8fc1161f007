"""An organiser who enters their own child has nobody to wait for."""

from players.groups import services as groups
from tests.support.clients import refused
from tests.support.families import add_guardian, adult
from tests.support.groups import group_of, members
from tests.support.tables import kinds


def test_an_organisers_own_child_is_in_at_once_and_only_the_other_guardian_is_told(api, gran, mum, kit):
    group, dad = group_of(mum, gran), add_guardian(mum, kit, adult(api, "Dad"))
    mum.set_member_role(group_id=group["id"], player_id=gran.id, role="ORGANISER")
    before = [kinds(each) for each in (mum, gran)]

    answers = [mum.join_group(code=group["join_code"], child_id=kit.id) for _ in range(2)]

    assert answers[0] == answers[1] and (answers[0]["member_count"], answers[0]["asked_count"]) == (3, 0)
    assert members(kit, group)["Kit"] == ("MEMBER", "JOINED")
    assert [kinds(each) for each in (mum, gran)] == before
    assert kinds(dad).count("JOINED_GROUP") == kinds(kit).count("JOINED_GROUP") == 1


def test_a_guardian_who_is_only_a_member_waits_until_the_organiser_enters_the_child_too(api, mum, kit):
    dad = add_guardian(mum, kit, adult(api, "Dad"))
    group = group_of(mum, dad)

    dad.join_group(code=group["join_code"], child_id=kit.id)
    assert members(mum, group)["Kit"] == ("MEMBER", "ASKED")

    mum.join_group(code=group["join_code"], child_id=kit.id)
    assert members(mum, group)["Kit"] == ("MEMBER", "JOINED")


def test_a_full_group_has_no_room_for_an_organisers_child(mum, kit):
    group = group_of(mum)
    mum.add_pupils(group_id=group["id"], names=[f"Pupil {number}" for number in range(groups.MAX_MEMBERS - 1)])

    with refused("INVALID_INPUT", "at most 200 members"):
        mum.join_group(code=group["join_code"], child_id=kit.id)

    assert kit.list_groups()["items"] == []
