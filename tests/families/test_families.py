"""Children, their devices, and what a parent agrees to."""

import json

from django.test import Client

from players import contact
from players.accounts.models import Player
from players.families import services as families
from players.notifications.delivery import dispatch, unsubscribe
from tests.notifications.people import work
from tests.support.clients import refused
from tests.support.clock import when
from tests.support.families import child_of, device_of, sign_in
from tests.support.tables import USUAL, kinds, start
from tests.support.traces import tables_holding

TABLET = {"channel": "EXPO", "token": "ExponentPushToken[tablet]"}


def may(person):
    account = person.get_account()
    return account["may_meet_strangers"], account["may_be_listed"]


def sent(person, clock):
    work(clock.now)
    return [(each["channel"], each["kind"]) for each in person.list_sandbox_outbox()["items"]]


def test_adding_a_child_needs_a_confirmed_adult_and_has_a_limit(clock, ann, mum):
    with refused("FORBIDDEN", "Confirm an email"):
        ann.add_child(display_name="Kit")
    with refused("INVALID_INPUT", "display_name"):
        mum.add_child(display_name=" ")
    for _ in range(families.MAX_CHILDREN):
        mum.add_child(display_name="Kit")
    with refused("INVALID_INPUT", "at most"):
        mum.add_child(display_name="Kit")
    mum.update_me(birth_year=2024)
    with refused("FORBIDDEN", "adult"):
        mum.add_child(display_name="Kit")


def test_a_child_plays_by_invite_code_and_the_parent_sees_the_table_but_no_hand(mum, kit, bob):
    game = start(kit, bob, deck=USUAL)

    (seen,) = mum.list_child_games(child_id=kit.id)["items"]

    assert [seat["player"]["display_name"] for seat in seen["seats"]] == ["Kit", "Bob"]
    assert (seen["id"], seen["child_seat"], kit.get_account()["email"]) == (game["id"], 0, None)
    assert "FOX" not in json.dumps(seen)


def test_consents_are_off_at_first_and_each_is_recorded_with_its_times(clock, mum, kit):
    assert (may(mum), may(kit)) == ((True, True), (False, False))
    clock.jump(hours=1)
    given_at = clock.now
    for _ in range(2):
        assert mum.set_child_consent(child_id=kit.id, kind="STRANGERS", agreed=True)["may_meet_strangers"]
    assert may(kit) == (True, False)
    clock.jump(hours=1)
    mum.set_child_consent(child_id=kit.id, kind="STRANGERS", agreed=False)

    strangers, play = mum.list_child_consents(child_id=kit.id)["items"]
    assert (when(strangers["given_at"]), when(strangers["withdrawn_at"])) == (given_at, clock.now)
    assert (play["kind"], play["withdrawn_at"], may(kit)) == ("PLAY", None, (False, False))


def test_a_suspended_parent_gives_no_consent(clock, mum, kit):
    Player.objects.filter(id=mum.id).update(suspended_at=clock.now)

    with refused("FORBIDDEN", "withdraw"):
        mum.set_child_consent(child_id=kit.id, kind="STRANGERS", agreed=True)


def test_public_lists_hold_adults_and_children_with_consent(clock, api, mum, kit, ann):
    api.guest("Young", birth_year=2017)
    teen, sibling = api.guest("Teen", birth_year=2016), child_of(mum, "Lou")
    mum.set_child_consent(child_id=sibling.id, kind="PUBLIC_LISTS", agreed=True)

    listed = set(contact.listable(now=clock.now))

    assert {str(each.id) for each in listed} == {mum.id, ann.id, teen.id, sibling.id}
    assert listed == {each for each in Player.objects.all() if contact.may_be_listed(each, now=clock.now)}


def test_withdrawing_consent_to_play_signs_the_child_out_until_it_is_given_again(api, mum, kit):
    code = mum.create_pairing_code(child_id=kit.id)["code"]

    assert not mum.set_child_consent(child_id=kit.id, kind="PLAY", agreed=False)["may_play"]

    with refused("UNAUTHENTICATED"):
        kit.get_me()
    with refused("NOT_FOUND"):
        api.pair_device(code=code)
    with refused("FORBIDDEN", "withdrawn"):
        mum.sign_in_child(child_id=kit.id)
    mum.set_child_consent(child_id=kit.id, kind="PLAY", agreed=True)
    assert mum.sign_in_child(child_id=kit.id)["player"]["id"] == kit.id


def test_a_young_guest_gains_nothing_by_changing_or_clearing_the_year_and_gives_no_address(clock, api):
    young = api.guest("Young", birth_year=2022)
    with refused("FORBIDDEN", "parent"):
        young.start_email_login(email="young@example.com")

    for year in (None, 1980, 1981):
        young.update_me(birth_year=year)
        assert may(young) == (False, False)
    clock.jump(days=6 * 365)
    assert may(young) == (True, True)


def test_an_adult_who_mistyped_the_year_corrects_it_and_signs_in(clock, api):
    ann = api.guest("Ann", birth_year=2029)
    ann.update_me(birth_year=1992)

    assert may(sign_in(ann, "ann@example.com")) == (True, True)


def test_a_pairing_code_is_read_as_typed_works_once_and_expires(clock, api, mum, kit):
    code = mum.create_pairing_code(child_id=kit.id, allow_pushes=True)["code"]
    assert tables_holding(code) == []
    clock.jump(minutes=1)

    assert api.pair_device(code=f" {code[:4]}-{code[4:]} ".lower())["player"]["id"] == kit.id

    assert device_of(mum, kit)["pushes_allowed"]
    with refused("NOT_FOUND"):
        api.pair_device(code=code)
    code = mum.create_pairing_code(child_id=kit.id)["code"]
    clock.jump(minutes=15)
    with refused("NOT_FOUND"):
        api.pair_device(code=code)


def test_wrong_pairing_codes_are_limited(api, settings, clock):
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""
    for number in range(families.WRONG_PAIRING_CODES.most):
        with refused("NOT_FOUND"):
            api.pair_device(code=str(number))
    with refused("RATE_LIMITED"):
        api.pair_device(code="?")


def test_a_child_who_played_as_a_guest_is_taken_in_with_their_games(clock, api, mum, kit):
    guest = api.guest("Kitty", birth_year=2023)
    game = start(mum, guest)
    hand = guest.get_game(game)["hand"]

    paired = guest.signed_in(guest.pair_device(code=mum.create_pairing_code(child_id=kit.id)["code"]))

    assert (paired.id, paired.get_game(game)["hand"], paired.get_game(game)["status"]) == (kit.id, hand, "ACTIVE")
    assert tables_holding("Kitty") == []


def test_pairing_a_second_profile_on_a_tablet_leaves_the_first_alone(mum, kit):
    lou = child_of(mum, "Lou")

    for holder in (mum, kit):
        assert holder.pair_device(code=mum.create_pairing_code(child_id=lou.id)["code"])["player"]["id"] == lou.id
        assert holder.get_me()["id"] == holder.id


def test_the_parent_sets_what_the_child_cannot(clock, api, mum, kit):
    hours = {"start": "19:00", "end": "07:00"}
    for change in ({"quiet_hours": None}, {"birth_year": 1980}, {"time_zone": "Asia/Tokyo"}, {"display_name": "K 555"}):
        with refused("FORBIDDEN", "parent"):
            kit.update_me(**change)
    name = api.get_name_suggestions()["names"][0]
    kit.update_me(display_name=name, avatar="KOALA")
    mum.update_child(child_id=kit.id, quiet_hours=hours)

    (child,) = mum.list_children()["items"]
    assert child["player"] == kit.get_me()
    assert (child["player"]["quiet_hours"], child["player"]["display_name"]) == (hours, name)


def test_a_childs_reminder_reaches_only_the_device_that_the_parent_approved(clock, mum, kit, bob):
    kit.register_push_address(**TABLET)
    start(kit, bob, turn_seconds=3600)
    assert sent(kit, clock) == []

    mum.set_child_consent(child_id=kit.id, kind="PUSHES", agreed=True, device_id=device_of(mum, kit)["id"])
    other = mum.signed_in(mum.sign_in_child(child_id=kit.id))
    other.register_push_address(channel="EXPO", token="ExponentPushToken[other]")
    clock.run(minutes=50)

    assert sent(kit, clock) == [("EXPO", "TURN_REMINDER")]
    with refused("NOT_FOUND"):
        mum.set_child_consent(child_id=kit.id, kind="PUSHES", agreed=True, device_id=device_of(mum, mum)["id"])
    with refused("INVALID_INPUT"):
        mum.set_child_consent(child_id=kit.id, kind="PUSHES", agreed=True)


def test_a_young_guest_gets_no_push_but_finds_the_reminder_in_the_inbox(clock, api):
    young = api.guest("Young", birth_year=2022)
    young.register_push_address(**TABLET)
    start(young, api.guest("Bob"), turn_seconds=3600)
    clock.run(minutes=50)

    assert sent(young, clock) == []
    assert "TURN_REMINDER" in kinds(young)


def test_only_the_parent_turns_a_childs_mail_on_and_the_link_in_it_withdraws_that(clock, mum, kit, bob):
    with refused("FORBIDDEN", "parent"):
        kit.set_alert_preferences(changes=[{"channel": "EMAIL", "enabled": True}])
    kit.set_alert_preferences(changes=[{"enabled": True}])
    start(kit, bob, turn_seconds=3600)
    assert sent(kit, clock) == []

    mum.set_child_consent(child_id=kit.id, kind="MAIL", agreed=True)
    clock.run(minutes=50)
    assert sent(kit, clock) == [("EMAIL", "TURN_REMINDER")]

    Client().post(unsubscribe.link(Player.objects.get(id=kit.id).id))
    assert not mum.list_children()["items"][0]["mail_reminders"]


def test_a_queued_push_does_not_outlive_the_sign_out(clock, api, mum, bob):
    phone = sign_in(api, "mum@example.com")
    phone.register_push_address(**TABLET)
    start(mum, bob)
    assert sent(mum, clock) == [("EXPO", "YOUR_TURN")]
    start(mum, bob)
    dispatch.fan_out(now=clock.now)

    phone.sign_out()

    assert [each for each in sent(mum, clock) if each[0] == "EXPO"] == [("EXPO", "YOUR_TURN")]


def test_a_childs_token_and_code_can_be_asked_for_with_no_body(mum, kit):
    for what in ("tokens", "pairing-code"):
        assert mum.send("POST", f"/api/v1/me/children/{kit.id}/{what}").status_code == 200
