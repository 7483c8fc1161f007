"""A class: pupils who sign in by card, play only there, and go with it."""

import json
import logging

from ohno_service.flows import departures, retention
from ohno_service.management import rotation
from players.accounts.models import Account, Device, Player
from players.groups import pupils as group_pupils
from players.groups.models import Group
from tests.support.clients import Person, refused
from tests.support.clock import sweep
from tests.support.groups import group_of, let_in, members, pupils_of, running_game, season_of
from tests.support.tables import start
from tests.support.writes import everything, key


def test_a_pasted_list_is_shown_before_anyone_is_made_and_cards_come_in_its_order(gran, school):
    understood = gran.read_register(text="Name\r\n1. Mia Bell\r\n\r\n2. Leo Ray\r\n3. Mia Bell\r\n")
    names = [each["name"] for each in understood["names"]]
    assert (len(set(names)), len(understood["skipped"]), list(members(gran, school))) == (3, 1, ["Gran"])
    with refused("INVALID_INPUT", "names.3 may have at most 40"):
        gran.add_pupils(group_id=school["id"], names=[*names, "x" * 41])

    cards = gran.add_pupils(group_id=school["id"], names=names)["items"]

    assert [each["player"]["display_name"] for each in cards] == names == list(members(gran, school))[1:]
    assert len({each["player"]["avatar"] for each in cards}) == 3
    assert gran.list_login_cards(group_id=school["id"])["items"] == cards
    assert gran.list_children()["items"] == [] and gran.get_group(group_id=school["id"])["pupil_count"] == 3


def test_a_card_works_again_and_again_as_typed_and_merges_nobody(api, school, pupils, bob, monkeypatch):
    monkeypatch.setattr(group_pupils, "MAX_DEVICES", 3)
    mia, code = pupils[0], pupils[0].card
    spaced = " ".join(code[at : at + 4] for at in range(0, 20, 4)).lower()

    for sender, typed in ((api, spaced), (bob, f"https://example.com/card#{code}"), (pupils[1], code)):
        me = sender.pair_device(code=typed)["player"]
        assert (me["id"], me["pupil_of"]) == (mia.id, school["id"])

    assert bob.get_me()["display_name"] == "Bob" and Device.objects.filter(player=mia.id).count() == 3


def test_a_new_code_ends_the_old_one_and_its_devices(api, gran, school, pupils):
    mia = pupils[0]

    card = gran.new_login_code(group_id=school["id"], player_id=mia.id)

    with refused("UNAUTHENTICATED"):
        mia.get_me()
    with refused("NOT_FOUND", "wrong, used or out of date"):
        api.pair_device(code=mia.card)
    assert api.pair_device(code=card["login_code"])["player"]["id"] == mia.id and pupils[1].get_me()


def test_a_code_is_in_no_row_and_no_log_and_outlives_a_change_of_secret_key(gran, school, settings, caplog):
    caplog.set_level(logging.DEBUG)
    (card,) = gran.add_pupils(group_id=school["id"], names=["Mia"], **key())["items"]
    gran.pair_device(code=card["login_code"], **key())
    assert card["login_code"] not in repr(everything()) + caplog.text

    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "n" * 50, [settings.SECRET_KEY]
    rotation.encrypt_again()
    settings.SECRET_KEY_FALLBACKS = []

    assert gran.list_login_cards(group_id=school["id"])["items"] == [card]


def test_only_an_organiser_sees_cards_or_renames_a_pupil(gran, mum, school, pupils):
    let_in(gran, school, mum)
    mia = {"group_id": school["id"], "player_id": pupils[0].id}
    for person in (mum, pupils[1]):
        with refused("FORBIDDEN", "Only an organiser"):
            person.list_login_cards(group_id=school["id"])
        with refused("FORBIDDEN", "Only an organiser"):
            person.new_login_code(**mia)
    with refused("FORBIDDEN", "Only an organiser renames"):
        pupils[0].update_me(display_name=pupils[0].get_me()["made_up_name"])
    with refused("NOT_FOUND", "no such pupil"):
        gran.new_login_code(group_id=school["id"], player_id=mum.id)

    assert gran.rename_pupil(**mia, name="Mia B")["login_code"] == pupils[0].card
    assert "Mia B" in members(pupils[1], school)


def test_a_pupil_plays_only_in_the_group_and_against_bots(gran, school, pupils, bob):
    mia, leo = pupils[:2]
    (other,) = pupils_of(gran, group_of(gran, name="Class 3"), "Ida")
    assert start(mia, leo)["status"] == start(mia, bots=["EASY"])["status"] == "ACTIVE"

    for host, guest in ((mia, bob), (bob, mia), (mia, other)):
        with refused("FORBIDDEN", "cannot join"):
            guest.join_game(invite_code=host.create_game(seats=2)["invite_code"])
    for one, two in ((mia, leo), (bob, mia), (mia, bob)):
        with refused("FORBIDDEN"):
            one.add_friend(friend_code=two.get_friend_code()["code"])
    for call, arguments in (
        (mia.find_game, {"seats": 2}),
        (mia.start_email_login, {"email": "mia@example.com"}),
        (mia.block_player, {"player_id": gran.id}),
        (mia.remove_member, {"group_id": school["id"], "player_id": mia.id}),
        (mia.delete_me, {}),
    ):
        with refused("FORBIDDEN"):
            call(**arguments)


def test_thirty_devices_behind_one_address_meet_no_rate_limit(gran, school, settings):
    cards = gran.add_pupils(group_id=school["id"], names=[f"Pupil {n}" for n in range(30)])["items"]
    settings.RATE_LIMITS, tablet = True, Person(gran.style)

    for card in cards:
        with refused("NOT_FOUND"):
            tablet.pair_device(code=card["login_code"][:-1] + "!")
        pupil = tablet.signed_in(tablet.pair_device(code=card["login_code"]))
        assert pupil.get_home()["games"] == [] and pupil.get_updates()["cursor"]


def is_gone(pupil):
    with refused("UNAUTHENTICATED"):
        pupil.get_me()
    row = Player.objects.get(id=pupil.id)
    return (row.display_name, row.account_id, row.pupil_of) == ("", None, None)


def test_an_organiser_exports_a_pupil_and_removing_deletes_them(gran, mum, school, pupils):
    mia, leo = pupils[:2]
    season_of(gran, school, mia, leo)
    game, export = running_game(mia), gran.get_child_export(child_id=mia.id)
    assert (export["player"]["groups"][0]["role"], len(export["player"]["seasons"])) == ("PUPIL", 1)
    assert mia.card not in json.dumps(export) and "hand" not in export["player"]["games"][0]
    with refused("NOT_FOUND"):
        mum.get_child_export(child_id=mia.id)

    gran.remove_member(group_id=school["id"], player_id=mia.id)

    assert is_gone(mia) and leo.get_game(game)["status"] == "FINISHED" and "Mia" not in repr(everything())


def test_pupils_go_with_their_group_and_are_never_handed_to_an_adult_who_was_not_named(
    api, gran, mum, school, pupils, clock
):
    season_of(gran, let_in(gran, school, mum), *pupils, mum)
    game = running_game(mum)

    gran.delete_me()

    with refused("UNAUTHENTICATED"):
        pupils[0].get_me()
    with refused("NOT_FOUND"):
        api.pair_device(code=pupils[0].card)
    sweep()
    departures.settle_due(now=clock.now)
    assert all(map(is_gone, pupils)) and Account.objects.count() == 1 and not Group.objects.exists()
    assert mum.get_game(game)["cancel_reason"] == "CALLED_OFF"


def test_retention_deletes_a_pupil_who_has_not_come_for_a_year(gran, school, pupils, clock):
    clock.jump(days=300)
    pupils[0].get_me()
    clock.jump(days=66)

    retention.sweep(now=clock.now)

    assert list(members(gran, school)) == ["Gran", "Mia"] and is_gone(pupils[1])
