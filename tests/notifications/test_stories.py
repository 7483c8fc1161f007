"""Alerts as an app meets them, through both APIs: from a real move to a fake."""

import re

import pytest
from django.core import mail
from django.test import override_settings
from django.utils import timezone

from games.engine.cards import Card
from ohno_service.worker.schedule import JOBS
from players.accounts.models import Device
from players.accounts.services import devices
from tests.notifications.people import TOKEN, send_all
from tests.support import families, tables
from tests.support.clients import refused
from tests.support.fakes import Browser

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def live(api, settings):
    settings.SANDBOX = False


def kinds(expo):
    return [push["data"]["kind"] for push in expo.pushes]


def start_with_first_turn(first, *others, deck=tables.USUAL, **setup):
    """The oldest goes first. Only a sandbox takes a deck."""
    first.update_me(birth_year=1950)
    with override_settings(SANDBOX=True):
        game = tables.start(first, *others, deck=deck, **setup)
    assert game["my_turn"]
    return game


def turned_on(preferences, channel):
    return {each["kind"] for each in preferences["items"] if each["channel"] == channel and each["enabled"]}


def test_a_move_reaches_the_next_players_browser_with_no_name_and_no_card(live, web_push, api, ann, bob):
    browser = Browser()
    bob.update_me(language="es")
    assert bob.register_push_address(channel="WEB_PUSH", token=f"{web_push.url}/bob", **browser.keys)["deliverable"]
    game = start_with_first_turn(ann, bob)
    tables.play_turn(ann, game)
    send_all()

    [request] = web_push.requests
    push = browser.read(request)
    assert (push["title"], push["data"]["game_id"]) == ("Te toca", game["id"])
    assert push["data"]["notification_id"] in {each["id"] for each in bob.list_notifications()["items"]}
    assert not set(re.findall(r"\w+", str(push).upper())) & {"ANN", "BOB", *Card}
    assert request.headers["authorization"].endswith(f"k={api.get_web_push_key()['public_key']}")


@pytest.mark.parametrize("moves_first", [False, True])
def test_many_moves_by_others_make_one_alert_and_none_if_i_move_first(live, expo, ann, bob, clock, moves_first):
    # Too mixed for anyone to run out of cards in one round.
    hands = ["fox owl bear frog lion", "panda tiger zebra monkey penguin"] * 2
    game = start_with_first_turn(ann, bob, bots=["EASY", "EASY"], deck=tables.deck(*hands))
    ann.register_push_address(channel="EXPO", token=TOKEN)
    tables.play_turn(ann, game)
    while not ann.get_game(game)["my_turn"]:
        tables.play_turn(bob, game)
        clock.run(minutes=1)
    if moves_first:
        tables.play(ann, game, ann.get_game(game)["legal_moves"][0])
    send_all()
    assert kinds(expo) == ([] if moves_first else ["YOUR_TURN"])


def test_a_turn_that_starts_at_night_is_pushed_in_the_morning_and_reminded_of_once(live, expo, ann, bob, clock):
    ann.update_me(time_zone="Australia/Sydney", quiet_hours={"start": "21:00", "end": "08:00"})  # It is 23:00 there.
    ann.register_push_address(channel="EXPO", token=TOKEN)
    start_with_first_turn(ann, bob, turn_seconds=3600)
    seen = []
    for minutes in (0, 9 * 60 - 1, 1, 50, 5):
        clock.run(minutes=minutes)
        send_all()
        seen.append(len(expo.pushes))
    assert (seen, kinds(expo)) == ([0, 0, 1, 2, 2], ["YOUR_TURN", "TURN_REMINDER"])


def test_a_shared_tablet_gets_nothing_for_someone_who_has_signed_out(live, expo, ann, bob, cat):
    ann.register_push_address(channel="EXPO", token=TOKEN)
    start_with_first_turn(ann, bob)
    JOBS["send_fan_out"].work(now=timezone.now())
    devices.revoke(Device.objects.filter(player_id=ann.id))
    cat.register_push_address(channel="EXPO", token=TOKEN)
    send_all()
    assert expo.pushes == []


def test_a_device_registers_loses_its_token_to_another_account_and_is_removed(ann, bob):
    nothing = {"channel": None, "registered_at": None, "deliverable": False, "reason": "NO_ADDRESS"}
    assert ann.get_push_address() == nothing
    assert ann.register_push_address(channel="EXPO", token=TOKEN) == ann.get_push_address() != nothing
    bob.register_push_address(channel="EXPO", token=f" {TOKEN}\n")
    assert (ann.get_push_address(), bob.get_push_address()["channel"]) == (nothing, "EXPO")
    assert bob.remove_push_address() == bob.remove_push_address() == bob.get_push_address() == nothing


def test_a_junk_token_is_refused_and_the_old_address_stays(api, ann):
    before = ann.register_push_address(channel="EXPO", token=TOKEN)
    for channel, token, words in [
        ("APNS", "not hex", "hexadecimal"),
        ("FCM", "", "FCM token"),
        ("EXPO", "x" * 5000, "at most"),
        ("EMAIL", "ann@example.com", "not a push channel"),
        ("WEB_PUSH", "http://push.example/a", "known push service"),
    ]:
        with refused("INVALID_INPUT", words):
            ann.register_push_address(channel=channel, token=token)
    assert ann.get_push_address() == before
    with refused("UNAUTHENTICATED"):
        api.register_push_address(channel="EXPO", token=TOKEN)


def test_preferences_are_set_per_kind_and_channel_and_can_be_restored(ann, bob):
    defaults = ann.list_alert_preferences()
    only_the_end = [{"channel": "FCM", "enabled": False}, {"kind": "GAME_OVER", "channel": "FCM", "enabled": True}]
    changed = ann.set_alert_preferences(changes=only_the_end)
    assert turned_on(changed, "FCM") == {"GAME_OVER"}
    assert turned_on(changed, "APNS") == turned_on(defaults, "APNS")
    with refused("INVALID_INPUT", "at most 200"):
        ann.set_alert_preferences(changes=[{"enabled": False}] * 201)
    assert (ann.list_alert_preferences(), bob.list_alert_preferences()) == (changed, defaults)
    assert ann.set_alert_preferences(changes=[{"enabled": None}]) == defaults


def test_an_app_maker_reads_the_sandboxs_outbox_and_nobody_can_elsewhere(ann, bob, settings):
    ann.register_push_address(channel="APNS", token="ab" * 32, development=True)
    game = start_with_first_turn(ann, bob)
    send_all()
    [kept] = ann.list_sandbox_outbox()["items"]
    assert (kept["channel"], kept["kind"], kept["game_id"]) == ("APNS", "YOUR_TURN", game["id"])
    assert bob.list_sandbox_outbox()["items"] == []
    settings.SANDBOX = False
    with refused("FORBIDDEN", "OHNO_SANDBOX"):
        ann.list_sandbox_outbox()


def test_each_push_has_the_badge_and_says_who_moved_on_every_channel(live, fcm, apns, expo, web_push, ann):
    browser, devices_ = Browser(), [ann.signed_in(ann.pair_device(**code_of(ann))) for _ in range(3)]
    ann.register_push_address(channel="WEB_PUSH", token=f"{web_push.url}/ann", **browser.keys)
    for device, (channel, token) in zip(
        devices_, {"FCM": "f:1" * 8, "APNS": "0a" * 32, "EXPO": TOKEN}.items(), strict=True
    ):
        device.register_push_address(channel=channel, token=token)
    for avatar in ("DOG", "WHALE", "KOALA"):
        other = ann.guest()
        other.update_me(avatar=avatar)
        tables.play(other, start_with_first_turn(other, ann), tables.ask(1, "lion"))
    send_all()

    apple, google = [each.json["aps"] for each in apns.requests], [each.json["message"] for each in fcm.requests]
    web = [browser.read(each) for each in web_push.requests]
    for said in ([each["alert"] for each in apple], [each["notification"] for each in google], expo.pushes, web):
        assert len({each["body"] for each in said}) == 3
    for aps in (apple[0], google[0]["apns"]["payload"]["aps"]):
        assert aps.items() >= {"badge": 3, "sound": "default", "category": "YOUR_TURN", "mutable-content": 1}.items()
    android = google[0]["android"]
    assert (android["priority"], android["notification"]["channel_id"]) == ("HIGH", "your_turn")
    assert (
        expo.pushes[0].items() >= {"badge": 3, "sound": "default", "priority": "high", "mutableContent": True}.items()
    )
    assert (web[0]["data"]["badge"], web_push.requests[0].headers["urgency"]) == ("3", "high")


def code_of(person):
    return {"code": person.create_my_pairing_code()["code"]}


def test_mail_stands_in_when_no_push_can_arrive_and_the_reason_is_given(live, expo, api, bob, clock):
    mum = families.adult(api, "Mum")
    kit = families.child_of(mum, allow_pushes=False)
    assert mum.register_push_address(channel="FCM", token="f:1" * 8)["reason"] == "NOT_SET_UP"
    address = kit.register_push_address(channel="EXPO", token=TOKEN)
    assert (address["deliverable"], address["reason"]) == (False, "NEEDS_CONSENT")

    tables.play(bob, start_with_first_turn(bob, mum), tables.ask(1, "lion"))
    send_all()
    clock.jump(minutes=11)
    send_all()

    assert mail.outbox[-1].subject == "Oh NO! It's your turn · Bob"
