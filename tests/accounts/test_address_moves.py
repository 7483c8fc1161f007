"""An admin moves the account of a parent who has lost her mailbox, and her family can stop it."""

import smtplib
from uuid import uuid4

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client
from django.utils import timezone

from ohno_service.base.models import ServiceState
from ohno_service.staff.models import AuditEntry
from ohno_service.upgrades import restores
from players.notifications.channels import Channel
from players.notifications.delivery import preferences
from players.sign_in.models import AddressMove
from tests.dashboard.conftest import admin, no_second_factor, support, viewer  # noqa: F401
from tests.dashboard.desk import player_url, text_of
from tests.notifications.people import send_all
from tests.support.address_moves import link_in, mails_to, wait, work
from tests.support.clients import refused
from tests.support.families import add_guardian, adult, code_for, sign_in
from tests.support.traces import tables_holding

OLD, NEW = "mum@example.com", "mum.new@example.com"


@pytest.fixture
def staff(admin):  # noqa: F811
    return admin


@pytest.fixture
def moving(clock, staff, mum, kit):
    assert staff.repair("move_address", mum.id, new_address=f" {NEW.upper()} ").status_code == 302


def kinds(person):
    return [each["kind"] for each in person.list_notifications()["items"] if each["kind"].startswith("ADDRESS")]


def ending():
    return AddressMove.objects.get().end


def change_address(person, email):
    person.start_email_change(email=email)
    person.confirm_email_change(email=email, code=code_for(email))


def assert_must_wait(api):
    with refused("FORBIDDEN", "wait is not over"):
        sign_in(api, NEW)


def test_after_a_notice_and_a_week_a_code_to_the_new_address_moves_the_account(clock, api, mum, kit, moving):
    wait(clock, days=6, hours=23)
    (notice,) = mails_to(OLD)
    assert NEW not in notice.body
    assert_must_wait(api)

    wait(clock, hours=1)
    assert (len(mails_to(NEW)), mum.get_account()["email"]) == (1, OLD)
    new_phone = sign_in(api, NEW)

    assert (new_phone.id, len(new_phone.list_children()["items"])) == (mum.id, 1)
    assert (mum.get_account()["email"], mum.get_account()["address_moves"]) == (NEW, [])
    assert kinds(mum) == kinds(kit) == ["ADDRESS_MOVED"]
    assert "has moved already" in text_of(Client().post(link_in(notice)))
    assert sign_in(api, OLD).id != mum.id


@pytest.mark.parametrize("who", ["mum", "kit", "dad"])
def test_the_whole_family_is_warned_and_each_can_stop_it(clock, api, staff, mum, kit, bob, who):
    family = {"mum": mum, "kit": kit, "dad": add_guardian(mum, kit, adult(api, "Dad"))}
    mum.set_alert_preferences(changes=[{"enabled": False}])
    staff.repair("move_address", mum.id, new_address=NEW)
    wait(clock, days=8)

    assert preferences.wanted(mum.id, Channel.APNS, is_child=False) == {"ADDRESS_MOVING", "ADDRESS_MOVED"}
    assert (len(mails_to(OLD)), [kinds(each) for each in family.values()]) == (1, [["ADDRESS_MOVING"]] * 3)
    assert family["dad"].list_notifications()["items"][0]["actor"]["display_name"] == mum.get_me()["display_name"]
    (shown,) = family[who].get_account()["address_moves"]
    assert (shown["player"]["id"], shown["new_email"]) == (mum.id, NEW if who == "mum" else None)
    assert (bob.get_account()["address_moves"], bob.stop_address_moves()) == ([], {"count": 0})

    assert [family[who].stop_address_moves()["count"] for _ in range(2)] == [1, 0]

    assert [kinds(each) for each in family.values()] == [[]] * 3
    assert tables_holding(NEW) == []
    assert sign_in(api, NEW).id != mum.id


def test_the_mails_link_stops_it_with_no_sign_in_but_not_when_it_is_only_opened(clock, staff, mum, moving):
    work(clock)
    link, browser = link_in(mails_to(OLD)[0]), Client(enforce_csrf_checks=True)

    assert "Stop the move" in text_of(browser.get(f"{link}."))
    assert (browser.head(link).status_code, browser.post(link[:-3]).status_code, ending()) == (200, 404, "")
    assert all("has been stopped" in text_of(browser.post(link)) for _ in range(2))

    assert staff.read(player_url(mum)).count("was stopped from the mail to the old address") == 1


@pytest.mark.parametrize("what", ["OLD_USED", "CHANGED", "TAKEN", "BY_STAFF", "LAPSED"])
def test_a_move_that_is_overtaken_gives_the_new_address_nothing(clock, api, staff, mum, kit, moving, what):
    {
        "OLD_USED": lambda: sign_in(api, OLD),
        "CHANGED": lambda: change_address(mum, "third@example.com"),
        "TAKEN": lambda: change_address(adult(api, "Eve"), NEW),
        "BY_STAFF": lambda: staff.repair("call_off_address_move", mum.id),
        "LAPSED": lambda: wait(clock, days=14),
    }[what]()
    wait(clock, days=8)

    assert (ending(), kinds(mum), kinds(kit)) == (what, [], [])
    assert sign_in(api, NEW).id != mum.id


@pytest.mark.parametrize("moved", [False, True])
def test_a_deletion_leaves_neither_address_anywhere(clock, api, staff, mum, kit, bob, moved):
    dad = add_guardian(mum, kit, adult(api, "Dad"))
    staff.repair("move_address", mum.id, new_address=NEW, reason=f"From {OLD} to {NEW}")
    staff.repair("note_on_player", bob.id, reason=f"A friend of {OLD}, now {NEW}")
    wait(clock, days=7)
    if moved:
        sign_in(api, NEW)

    mum.delete_me()

    assert tables_holding(OLD) == tables_holding(NEW) == []
    assert (dad.get_account()["address_moves"], "ADDRESS_MOVING" in kinds(dad)) == ([], False)


@pytest.mark.parametrize(("status", "days"), [(450, 7), (550, 11)])
def test_the_wait_starts_with_the_notice_and_is_doubled_if_that_is_refused(
    clock, api, mum, moving, monkeypatch, status, days
):
    def refuse(backend, messages):
        raise smtplib.SMTPRecipientsRefused({OLD: (status, b"No")})

    with monkeypatch.context() as down:
        down.setattr(EmailBackend, "send_messages", refuse)
        wait(clock, days=3)
    clock.jump(minutes=10)
    AddressMove.objects.update(checked_at=clock.now)

    wait(clock, days=days, hours=-1)
    assert_must_wait(api)
    wait(clock, hours=1)
    assert sign_in(api, NEW).id == mum.id


def test_time_in_which_the_service_was_down_does_not_count(clock, api, mum, moving):
    wait(clock, days=1)
    clock.jump(days=30)
    assert_must_wait(api)

    wait(clock, days=5, hours=23)
    assert_must_wait(api)
    wait(clock, hours=1)
    assert sign_in(api, NEW).id == mum.id


@pytest.mark.parametrize("restored", [False, True])
def test_after_a_long_outage_or_a_restore_the_family_is_asked_again(clock, api, mum, moving, restored):
    wait(clock, days=7)
    if restored:
        ServiceState.objects.update(location=restores.IN_A_BACKUP)
        restores.notice(now=timezone.now())
    else:
        clock.jump(hours=2)
    assert_must_wait(api)

    wait(clock, days=1)
    assert (len(mails_to(OLD)), kinds(mum)) == (2, ["ADDRESS_MOVING"])
    assert_must_wait(api)
    wait(clock, days=1)
    assert sign_in(api, NEW).id == mum.id


def test_only_an_admin_with_a_reason_starts_one_move_to_a_free_address(api, staff, support, viewer, mum, kit, bob):  # noqa: F811
    dad = adult(api, "Dad")

    def said(person, **fields):
        return text_of(staff.repair("move_address", person.id, **{"new_address": NEW, **fields}))

    assert support.repair("move_address", mum.id, new_address=NEW).status_code == 403
    assert "required" in said(mum, reason=" ")
    assert "must be an address" in said(mum, new_address="mum")
    assert all("has that address already" in said(mum, new_address=each) for each in (OLD, "dad@example.com"))
    assert all("no address of their own" in said(each) for each in (kit, bob))
    assert not AuditEntry.objects.exists()

    form = {"entry_id": uuid4(), "new_address": NEW}
    assert [staff.repair("move_address", mum.id, **form).status_code for _ in range(2)] == [302, 302]
    assert all("under way already" in each for each in (said(mum, new_address="other@example.com"), said(dad)))

    assert (AuditEntry.objects.count(), kinds(mum)) == (1, ["ADDRESS_MOVING"])
    assert [NEW in desk.read(player_url(mum)) for desk in (support, viewer)] == [True, False]


def test_a_public_server_that_sends_no_mail_starts_no_move(staff, mum, settings):
    settings.MAIL_IS_SET_UP = False

    assert "Set EMAIL_URL" in text_of(staff.repair("move_address", mum.id, new_address=NEW))


def test_the_warning_is_pushed_although_every_alert_is_off(clock, staff, mum):
    mum.register_push_address(channel="EXPO", token="ExponentPushToken[a]")
    mum.set_alert_preferences(changes=[{"enabled": False}])

    staff.repair("move_address", mum.id, new_address=NEW)
    send_all()

    assert [each["title"] for each in mum.list_sandbox_outbox()["items"]] == ["An account is about to move"]
