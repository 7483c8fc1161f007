"""A child with several guardians, who need not know or like each other."""

import json
import re
from urllib.parse import urlsplit

import pytest
from django.core import mail
from django.test import Client, override_settings

from ohno_service.flows import retention
from ohno_service.staff.models import Role
from players.accounts.models import Player
from players.accounts.services import suspensions
from players.families.models import GuardianCode
from tests.dashboard.desk import Desk, player_url
from tests.notifications.people import work
from tests.support.clients import Refused, operations, refused
from tests.support.families import add_guardian, adult, child_of, guardian_code, token_for
from tests.support.people import befriend, consent, matched
from tests.support.tables import USUAL, ask, play, start
from tests.support.traces import tables_holding

pytestmark = pytest.mark.usefixtures("clock")


def seen_by(guardian):
    return guardian.list_children()["items"][0]


def guardians(person, child):
    return [
        (each["player"]["display_name"], each["first"]) for each in person.list_guardians(child_id=child.id)["items"]
    ]


def told(person):
    return [each["kind"] for each in person.list_notifications()["items"]]


def test_a_code_works_once_for_a_week_and_only_for_its_address(api, clock, mum, kit, bob):
    dad, other = adult(api, "Dad"), adult(api, "Other")
    made, unknown = (
        mum.create_guardian_code(child_id=kit.id, email=each) for each in (" DAD@example.com", "x@no.test")
    )
    late, second = guardian_code(mum, kit, other), guardian_code(mum, kit, dad)
    assert (made.keys(), made["expires_at"]) == (unknown.keys(), unknown["expires_at"])
    assert tables_holding(made["code"], "x@no.test") == []

    for person, code in ((other, "NOT_FOUND"), (bob, "FORBIDDEN"), (kit, "FORBIDDEN")):
        with refused(code):
            person.accept_guardianship(code=made["code"])
    assert dad.accept_guardianship(code=f"Here it is: {made['code']}.")["player"]["id"] == kit.id
    for used in (made["code"], second):
        with refused("NOT_FOUND"):
            dad.accept_guardianship(code=used)
    clock.jump(days=7)
    with refused("NOT_FOUND"):
        other.accept_guardianship(code=late)

    retention.sweep(now=clock.now)
    assert not GuardianCode.objects.exists()
    assert (guardians(dad, kit), told(mum)) == ([("Mum", True), ("Dad", False)], ["GUARDIANS_CHANGED"])


def test_a_child_has_four_guardians_at_most(api, mum, kit, dad):
    gran, grandad, aunt = (adult(api, name) for name in ("Gran", "Grandad", "Aunt"))
    one_too_many = guardian_code(mum, kit, aunt)
    add_guardian(dad, kit, gran), add_guardian(gran, kit, grandad)

    with refused("INVALID_INPUT", "at most 4"):
        aunt.accept_guardianship(code=one_too_many)
    with refused("INVALID_INPUT", "at most 4"):
        guardian_code(mum, kit, aunt)


def test_a_guardian_knows_the_child_and_does_what_a_parent_does(mum, kit, dad, bob):
    game = dad.create_game(seats=2, invite=[kit.id])
    (invitation,) = kit.list_invitations()["items"]
    assert (invitation["inviter"]["display_name"], invitation["game_id"]) == ("Dad", game["id"])
    dad.update_child(child_id=kit.id, display_name="Kitty")
    assert token_for(dad, kit).get_me()["display_name"] == seen_by(mum)["player"]["display_name"] == "Kitty"
    assert dad.get_export()["children"][0]["id"] == kit.id
    with refused("INVALID_INPUT", "own parent"):
        mum.block_player(child_id=kit.id, player_id=dad.id)

    kit.add_friend(friend_code=bob.get_friend_code()["code"])
    assert [(told(each).count("APPROVAL_NEEDED"), seen_by(each)["approvals_waiting"]) for each in (mum, dad)] == [
        (1, 1)
    ] * 2
    dad.approve_friend(child_id=kit.id, player_id=bob.id)

    assert all(each["read"] for each in mum.list_notifications()["items"] if each["kind"] == "APPROVAL_NEEDED")
    assert seen_by(mum)["approvals_waiting"] == 0


KINDS = {
    "PLAY": lambda child: child["may_play"],
    "STRANGERS": lambda child: child["may_meet_strangers"],
    "PUBLIC_LISTS": lambda child: child["may_be_listed"],
    "MAIL": lambda child: child["mail_reminders"],
    "WATCHERS": lambda child: child["player"]["friends_may_watch"],
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_no_stands_until_its_guardian_takes_it_back_or_has_gone_and_another_says_yes(mum, kit, dad, kind):
    def state():
        child = seen_by(mum)
        return KINDS[kind](child), [(each["kind"], each["guardian"]["display_name"]) for each in child["vetoes"]]

    consent(mum, kit, kind)
    consent(dad, kit, kind, False)
    consent(mum, kit, kind)
    assert state() == (False, [(kind, "Dad")])
    record = next(each for each in mum.list_child_consents(child_id=kit.id)["items"] if each["kind"] == kind)
    assert (record["given_by_id"], record["withdrawn_by_id"]) == (mum.id, dad.id)

    consent(dad, kit, kind)
    assert state() == (True, [])
    consent(dad, kit, kind, False)
    mum.remove_guardian(child_id=kit.id, player_id=dad.id)
    assert state() == (False, [])
    consent(mum, kit, kind)
    assert state() == (True, [])


def test_a_no_to_pushes_is_about_one_device(mum, kit, dad):
    (device,) = dad.get_child_overview(child_id=kit.id)["devices"]
    for guardian, agreed in ((dad, False), (mum, True)):
        guardian.set_child_consent(child_id=kit.id, kind="PUSHES", agreed=agreed, device_id=device["id"])
    mum.sign_in_child(child_id=kit.id, allow_pushes=True)

    allowed = {
        each["id"] == device["id"]: each["pushes_allowed"]
        for each in mum.get_child_overview(child_id=kit.id)["devices"]
    }

    assert allowed == {True: False, False: True}


def test_anyone_may_leave_but_the_last_and_only_the_first_removes_or_deletes(api, clock, mum, kit, dad):
    clock.jump(seconds=1)
    gran = add_guardian(mum, kit, adult(api, "Gran"))
    for write, more in ((dad.remove_guardian, {"player_id": gran.id}), (dad.delete_child, {})):
        with refused("FORBIDDEN", "first guardian"):
            write(child_id=kit.id, **more)

    mum.remove_guardian(child_id=kit.id, player_id=mum.id)
    assert (guardians(gran, kit), mum.list_children()["items"]) == ([("Dad", True), ("Gran", False)], [])
    gran.remove_guardian(child_id=kit.id, player_id=gran.id)
    with refused("INVALID_INPUT", "last guardian"):
        dad.remove_guardian(child_id=kit.id, player_id=dad.id)


def test_a_guardian_who_is_removed_keeps_no_way_to_the_child(api, mum, kit, dad, bob):
    on_his_phone, pairing = token_for(dad, kit), dad.create_pairing_code(child_id=kit.id)["code"]
    paired = api.signed_in(api.pair_device(code=pairing))
    pairing, uncle = dad.create_pairing_code(child_id=kit.id)["code"], adult(api, "Uncle")
    code, running, watched = guardian_code(dad, kit, uncle), start(dad, kit, deck=USUAL), start(kit, bob)
    befriend(dad, kit)
    spare, lobby = guardian_code(mum, kit, dad), on_his_phone.create_game(seats=2)
    consent(dad, kit, "STRANGERS")
    dad.cheer(watched, emote="WOW")
    kit.join_game(invite_code=dad.create_game(seats=3)["invite_code"])

    mum.remove_guardian(child_id=kit.id, player_id=dad.id)

    for code_of_refusal, attempt in [
        ("UNAUTHENTICATED", on_his_phone.get_me),
        ("UNAUTHENTICATED", paired.get_me),
        ("NOT_FOUND", lambda: api.pair_device(code=pairing)),
        ("NOT_FOUND", lambda: uncle.accept_guardianship(code=code)),
        ("NOT_FOUND", lambda: dad.accept_guardianship(code=spare)),
        ("NOT_FOUND", lambda: dad.join_game(invite_code=lobby["invite_code"])),
        ("NOT_FOUND", lambda: dad.get_child_overview(child_id=kit.id)),
        ("NOT_FOUND", lambda: dad.get_watched_game(watched)),
        ("FORBIDDEN", lambda: dad.create_game(seats=2, invite=[kit.id])),
    ]:
        with refused(code_of_refusal):
            attempt()
    dad.react(running, emote="WOW")
    home = kit.get_home()
    assert (home["unseen_cheers"], home["unseen_reactions"], len(home["games"])) == ([], [], 3)
    after = play(dad, running, ask(1, "fox"))["game"]
    assert after["seats"][1]["player"]["display_name"] == kit.get_me()["made_up_name"]
    assert "NO_LONGER_GUARDIAN" in told(dad)


@pytest.mark.parametrize("first", [True, False], ids=["the first", "another"])
def test_deleting_an_account_hands_over_each_child_who_has_another_guardian(clock, mum, kit, dad, bob, first):
    gone, left = (mum, dad) if first else (dad, mum)
    only_theirs, game = child_of(gone, "Sis"), start(kit, bob)
    theirs, others = token_for(gone, kit), token_for(left, kit)
    clock.jump(seconds=1)

    gone.delete_me()

    assert guardians(left, kit) == [(left.get_me()["display_name"], True)]
    assert others.get_game(game)["status"] == "ACTIVE"
    assert set(told(left)[:2]) == {"GUARDIANS_CHANGED", "CHILD_SIGNED_OUT"}
    for person in (theirs, only_theirs):
        with refused("UNAUTHENTICATED"):
            person.get_me()
    left.delete_me()
    assert Player.objects.filter(deleted_at=None).count() == 1


def test_the_other_guardians_are_told_when_the_first_deletes_the_child(mum, kit, dad):
    mum.delete_child(child_id=kit.id)

    assert (dad.list_children()["items"], told(dad), told(mum)) == ([], ["NO_LONGER_GUARDIAN"], [])


def test_a_suspended_guardian_may_say_no_and_leave_and_lets_nobody_in_or_out(api, clock, mum, kit, dad):
    code = guardian_code(mum, kit, gran := adult(api, "Gran"))
    suspensions.suspend(mum.id, now=clock.now)

    with refused("NOT_FOUND"):
        gran.accept_guardianship(code=code)
    with refused("FORBIDDEN", "suspended"):
        mum.remove_guardian(child_id=kit.id, player_id=dad.id)
    consent(mum, kit, "STRANGERS", False)
    mum.remove_guardian(child_id=kit.id, player_id=mum.id)
    assert guardians(dad, kit) == [("Dad", True)]


def test_each_gets_the_childs_mail_in_their_language_and_can_stop_their_own(clock, mum, kit, dad, bob):
    def mailed():
        mail.outbox.clear()
        game = mum.create_game(seats=2, invite=[kit.id])
        with override_settings(SANDBOX=False):
            work(clock.now)
        mum.leave_game(game)
        return {each.to[0]: each for each in mail.outbox if "child" in each.body or "Kind" in each.body}

    work(clock.now)
    dad.update_me(language="de")
    consent(mum, kit, "MAIL")

    letters = mailed()
    assert "You are invited" in letters["mum@example.com"].subject
    assert "eingeladen" in letters["dad@example.com"].subject
    assert "mum@" not in str(letters["dad@example.com"].message())
    link = re.search(r"\S+/unsubscribe/\S+", letters["dad@example.com"].body)[0]
    assert Client().post(urlsplit(link).path).status_code == 200
    assert list(mailed()) == ["mum@example.com"]
    assert [seen_by(each)["mail_reminders"] for each in (mum, dad)] == [True, False]
    consent(dad, kit, "MAIL")
    assert len(mailed()) == 2


def test_no_read_tells_one_guardian_the_others_address_devices_or_other_children(api, mum, kit, dad):
    def secrets_of(guardian, word):
        for person in (token_for(guardian, kit), guardian, token_for(guardian, kit)):
            person.describe_device(name=f"{word} phone", installation_id=word)
        other = child_of(guardian, f"{word}-child")
        own = [each["id"] for each in guardian.list_devices()["items"] if each["player_id"] != kit.id]
        return [guardian.get_account()["email"], guardian.get_export()["account"]["id"], word, other.id, *own]

    def everything_read_by(person):
        replies = []
        for name, (method, path, _) in operations().items():
            if (
                method == "GET"
                and set(re.findall("{(.*?)}", path)) <= {"child_id"}
                and not re.search("events|code", path)
            ):
                asked = {"action": "DELETE_CHILD", "child_id": kit.id} if name == "list_consequences" else {}
                try:
                    replies.append(getattr(person, name)(**({"child_id": kit.id} if "{" in path else asked)))
                except Refused as refusal:
                    assert refusal.code == "FORBIDDEN"
        assert len(replies) > 20
        return json.dumps(replies)

    secrets = {dad: secrets_of(mum, "Xylo"), mum: secrets_of(dad, "Quartz")}

    for guardian, others in secrets.items():
        read = everything_read_by(guardian) + everything_read_by(token_for(guardian, kit))
        assert [each for each in others if each in read] == []

    sis = child_of(mum, "Xylo-sister")
    sis.resign(start(kit, sis)), start(kit, sis), befriend(kit, sis)
    assert "Xylo" not in everything_read_by(dad) + json.dumps(dad.list_friends(child_id=kit.id))
    assert "Xylo-sister" in json.dumps(mum.list_child_games(child_id=kit.id))


def test_a_lost_tablet_is_signed_out_whole_and_no_other_guardian_with_it(mum, kit, dad):
    def on(installation_id, *people):
        for person in people:
            person.describe_device(name="Tablet", installation_id=installation_id)
        return people

    def elsewhere(person):
        return person.signed_in(person.using().pair_device(code=person.create_my_pairing_code()["code"]))

    *lost, dads = on("lost", elsewhere(mum), token_for(mum, kit), child_of(mum, "Sis"), elsewhere(dad))
    on("safe", mum, kit)
    finder, uncle = lost[0], adult(mum, "Uncle")
    lost.append(token_for(finder, kit))
    pairings = [finder.create_my_pairing_code()["code"], finder.create_pairing_code(child_id=kit.id)["code"]]
    code = guardian_code(finder, kit, uncle)
    listed = mum.list_devices()["items"]
    (mine,) = {each["installation"] for each in listed if each["current"]}
    assert sorted(
        sum(each["installation"] == key for each in listed) for key in {each["installation"] for each in listed}
    ) == [2, 4]

    mum.revoke_device(device_id=next(each["id"] for each in listed if each["installation"] != mine), whole=True)

    for person in lost:
        with refused("UNAUTHENTICATED"):
            person.get_me()
    for write, each in [(uncle.accept_guardianship, code), *((uncle.pair_device, each) for each in pairings)]:
        with refused("NOT_FOUND"):
            write(code=each)
    assert [each.get_me()["id"] for each in (mum, kit, dads)] == [mum.id, kit.id, dad.id]


def test_a_guardian_can_block_anyone_whom_the_child_has_met(api, mum, kit, dad, ann, bob, cat):
    consent(mum, kit, "STRANGERS")
    matched(kit, ann)
    kit.join_game(invite_code=bob.create_game(seats=3)["invite_code"])
    kit.leave_game(kit.join_game(invite_code=cat.create_game(seats=3)["invite_code"]))

    overview = dad.get_child_overview(child_id=kit.id)

    assert [each["player"]["id"] for each in overview["recent_opponents"]] == [ann.id]
    assert {each["id"] for each in overview["others_met"]} == {bob.id, cat.id}
    dad.block_player(child_id=kit.id, player_id=cat.id)
    assert [each["id"] for each in mum.get_child_overview(child_id=kit.id)["others_met"]] == [bob.id]


def test_staff_find_a_child_by_any_guardians_address_and_can_remove_the_first(settings, mum, kit, dad):
    settings.REQUIRE_SECOND_FACTOR = False
    desk = Desk.of("sam", Role.SUPPORT)
    assert "Kit (a child)" in desk.read("/admin/find/", q="dad@example.com")
    assert "Mum (first guardian) Dad (guardian)" in desk.read(player_url(kit))

    desk.repair("remove_guardian", kit.id, guardian=mum.id)

    assert (guardians(dad, kit), told(mum)) == ([("Dad", True)], ["NO_LONGER_GUARDIAN"])
    assert "removed a guardian of" in desk.read(player_url(kit))
