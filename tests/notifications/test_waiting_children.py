"""A guardian hears when a game waits for a child whom nothing can reach, and is not nagged."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client, override_settings

from tests.notifications.people import TOKEN, work_off
from tests.support import families, tables
from tests.support.fakes import Browser, Reply
from tests.support.people import consent

KIND = "CHILD_WAITED_FOR"


class Family:
    """Mum gets pushes. Her child Kit gets none, and plays with Gran."""

    def __init__(self, api, clock, expo):
        self.clock, self.expo = clock, expo
        self.mum, self.gran = families.adult(api, "Mum"), api.guest("Gran", birth_year=1950)
        self.kit = families.child_of(self.mum)
        self.mum.register_push_address(channel="EXPO", token=TOKEN)

    def kits_turn(self, **setup):
        with override_settings(SANDBOX=True):
            game = tables.start(self.gran, self.kit, deck=tables.USUAL, **setup)
        tables.play_turn(self.gran, game)
        work_off()
        return game

    def befriend(self, child):
        child.add_friend(friend_code=self.gran.get_friend_code()["code"])
        self.mum.approve_friend(child_id=child.id, player_id=self.gran.id)
        self.gran.add_friend(player_id=child.id)

    def wait(self, **span):
        self.clock.run(**span)
        work_off()

    def unread(self, guardian=None):
        entries = (guardian or self.mum).list_notifications()["items"]
        return [each for each in entries if each["kind"] == KIND and not each["read"]]

    @property
    def alerts(self):
        return [push for push in self.expo.pushes if push["data"]["kind"] == KIND]


@pytest.fixture
def family(api, clock, expo, settings):
    settings.SANDBOX = False
    return Family(api, clock, expo)


def test_a_turn_that_has_waited_ten_minutes_is_told_with_a_link_for_the_child(family):
    game = family.kits_turn()
    family.wait(minutes=9)
    assert family.unread() == []

    family.wait(minutes=1)

    (entry,), (push,) = family.unread(), family.alerts
    assert (entry["child_id"], entry["game_id"], entry["actor"]["id"]) == (family.kit.id, game["id"], family.gran.id)
    assert f"/games/{game['id']}?as={family.kit.id}&" in push["data"]["url"] == entry["url"]
    assert not re.search("Kit|Gran", str(push))
    tables.play_turn(family.kit, game)
    assert family.unread() == []


def test_a_nudge_is_told_at_once_and_each_later_event_replaces_the_unread_entry(family):
    game = family.kits_turn()
    family.gran.nudge(game)
    work_off()
    seen = {each["id"] for each in family.unread()}
    assert len(seen) == len(family.alerts) == 1

    while family.kit.get_game(game)["seats"][1]["status"] != "AWAY":
        before = len(family.alerts)
        tables.play_turn(family.gran, game)
        family.wait(hours=24, minutes=1)
        (entry,) = family.unread()
        assert entry["id"] not in seen and len(family.alerts) > before
        seen.add(entry["id"])

    family.kit.return_to_game(game)
    tables.play_turn(family.gran, game)
    tables.play_turn(family.kit, game)
    assert family.unread() == []


def test_two_invited_children_have_an_entry_each_until_each_answers(family):
    sis = families.child_of(family.mum, "Sis")
    for child in (family.kit, sis):
        family.befriend(child)
    family.gran.create_game(seats=3, invite=[family.kit.id, sis.id])
    work_off()
    assert {each["child_id"] for each in family.unread()} == {family.kit.id, sis.id}

    (invitation,) = sis.list_invitations()["items"]
    assert any(f"/invitations/{invitation['id']}?as={sis.id}" in each["url"] for each in family.unread())
    sis.accept_invitation(invitation_id=invitation["id"])

    assert [each["child_id"] for each in family.unread()] == [family.kit.id]


def test_a_guardian_gets_two_alerts_a_day_for_a_child_and_an_entry_for_every_game(family):
    games = [family.kits_turn(turn_seconds=None) for _ in range(3)]
    family.wait(minutes=10)
    family.gran.nudge(games[0])
    family.wait(hours=23)
    assert (len(family.unread()), len(family.alerts)) == (3, 2)

    family.wait(hours=2)
    family.gran.nudge(games[1])
    work_off()
    assert (len(family.unread()), len(family.alerts)) == (3, 3)


def test_nothing_is_sent_while_the_child_is_playing_and_it_is_sent_once_she_stops(family):
    waiting, live = family.kits_turn(), family.kits_turn()
    for _ in range(3):
        tables.play_turn(family.kit, live)
        tables.play_turn(family.gran, live)
        family.wait(minutes=6)
    family.gran.nudge(waiting)
    work_off()
    assert family.unread() == []

    family.wait(minutes=4)

    assert {each["game_id"] for each in family.unread()} == {waiting["id"], live["id"]}


def test_a_turn_against_bots_alone_keeps_nobody_waiting(family):
    assert family.kit.create_game(seats=2, bots=["EASY"])["my_turn"]
    work_off()
    family.wait(hours=1)
    assert family.unread() == []


@pytest.mark.parametrize(("way", "is_told"), [("push", False), ("mail", False), ("refused push", True)])
def test_a_guardian_is_told_only_if_nothing_reached_the_child(family, web_push, way, is_told):
    if way == "mail":
        consent(family.mum, family.kit, "MAIL")
    else:
        family.kit = families.child_of(family.mum, "Sis", allow_pushes=True)
        family.kit.register_push_address(channel="WEB_PUSH", token=f"{web_push.url}/sis", **Browser().keys)
        web_push.replies += [Reply(400)] * 9 * is_told
    family.kits_turn()
    family.wait(minutes=11)
    assert bool(family.unread()) == is_told


def test_each_guardian_has_their_own_switch_and_it_leaves_the_other_choice_alone(api, family):
    dad = families.add_guardian(family.mum, family.kit, families.adult(api, "Dad"))
    assert family.mum.set_child_alerts(child_id=family.kit.id, game_ends=True)["tell_me_of_turns"]
    chosen = family.mum.set_child_alerts(child_id=family.kit.id, turns=False)
    assert (chosen["tell_me_of_turns"], chosen["tell_me_of_game_ends"]) == (False, True)

    family.kits_turn()
    family.wait(minutes=10)

    assert (len(family.unread()), len(family.unread(dad))) == (0, 1)


def test_a_guardian_who_stopped_the_childs_mail_is_not_mailed_this_instead(family, mailoutbox):
    family.mum.remove_push_address()
    consent(family.mum, family.kit, "MAIL")
    game = family.kits_turn()
    family.wait(minutes=10)
    Client().post(urlsplit(mailoutbox[-1].extra_headers["List-Unsubscribe"].strip("<>")).path)
    mailoutbox.clear()

    family.gran.nudge(game)
    work_off()
    family.wait(minutes=10)

    assert (len(family.unread()), mailoutbox) == (1, [])


def test_in_a_sandbox_running_the_clock_out_tells_the_guardian_at_once(family, settings):
    game = family.kits_turn()
    tables.play_turn(family.kit, game)
    tables.play_turn(family.gran, game)
    settings.SANDBOX = True
    family.gran.expire_turn(game)
    work_off()
    assert KIND in [each["kind"] for each in family.mum.list_sandbox_outbox()["items"]]
