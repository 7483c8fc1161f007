"""Codes by mail, devices, and changing one's address."""

from collections import Counter
from dataclasses import replace

import pytest
from django.utils import timezone

from players.accounts.models import Account
from players.sign_in import codes, mail
from players.sign_in.models import EmailCode
from tests.notifications.conftest import smtp  # noqa: F401
from tests.support.clients import Person, refused
from tests.support.families import adult, code_for, delete_on_the_page, sign_in
from tests.support.traces import tables_holding

EMAIL = "ann@example.com"


def test_a_guest_keeps_their_token_and_a_new_phone_gets_the_same_player(api, ann):
    game = ann.create_game(seats=2)
    assert ann.get_account()["is_guest"]

    same, new_phone = sign_in(ann, EMAIL), sign_in(api, EMAIL)

    assert (same.token, same.id, new_phone.id) == (ann.token, ann.id, ann.id)
    assert new_phone.token != ann.token
    assert new_phone.get_game(game)["my_seat"] == 0
    assert (ann.get_account()["email"], ann.get_account()["is_guest"]) == (EMAIL, False)


def test_signing_up_with_no_token_gives_a_made_up_name(api):
    assert len(sign_in(api, EMAIL).get_me()["display_name"].split()) == 2
    assert api.guest(api.get_name_suggestions()["names"][0]).id


def test_letter_case_spaces_and_a_bom_do_not_matter(api, ann):
    sign_in(ann, EMAIL)
    api.start_email_login(email="\ufeff Ann@Example.COM\n")
    code = code_for(EMAIL)

    reply = api.confirm_email_login(email=" ANN@example.com", code=f" {code[:4]} {code[4:]}\n")

    assert reply["player"]["id"] == ann.id


def test_a_known_and_an_unknown_address_get_the_same_reply_for_the_same_work(api, mum, django_assert_num_queries):
    replies = []
    for email in ("mum@example.com", "new@example.com"):
        with django_assert_num_queries(4) as seen:
            replies.append(api.start_email_login(email=email))
        assert "players_account" not in str(seen.captured_queries)
    assert replies[0] == replies[1]


def test_what_is_no_address_is_refused_and_nothing_is_queued(api):
    injected = ["a@example.com\nBcc: b@example.com", "a@example.com,b@example.com", "=?utf-8?q?b?=@example.com"]
    for typed in ["", "ann", "@", "a b@example.com", '"a"@example.com', "a" * 300 + "@example.com", *injected]:
        with refused("INVALID_INPUT", "email"):
            api.start_email_login(email=typed)
    assert not EmailCode.objects.exists()


def test_a_code_works_once_and_is_stored_nowhere(api):
    api.start_email_login(email=EMAIL)
    code = code_for(EMAIL)
    assert tables_holding(code) == []

    api.confirm_email_login(email=EMAIL, code=code)

    with refused("INVALID_INPUT"):
        api.confirm_email_login(email=EMAIL, code=code)


def test_a_code_dies_when_it_is_old_and_proves_no_other_address(api, clock):
    api.start_email_login(email=EMAIL)
    api.start_email_login(email="bob@example.com")
    code = code_for(EMAIL)

    for email, typed in [("bob@example.com", code), ("cat@example.com", code), (EMAIL, "")]:
        with refused("INVALID_INPUT"):
            api.confirm_email_login(email=email, code=typed)
    clock.jump(minutes=15)
    with refused("INVALID_INPUT"):
        api.confirm_email_login(email=EMAIL, code=code)
    api.start_email_login(email=EMAIL)
    with refused("INVALID_INPUT"):
        api.confirm_email_login(email=EMAIL, code=code)


def test_asking_again_mails_the_same_code_with_fresh_time_and_tries(api, clock, mailoutbox):
    api.start_email_login(email=EMAIL)
    first = code_for(EMAIL)
    for _ in range(codes.MAX_TRIES):
        with refused("INVALID_INPUT"):
            api.confirm_email_login(email=EMAIL, code="123")
    clock.jump(minutes=14)

    api.start_email_login(email=EMAIL)

    assert code_for(EMAIL) == first
    assert len({each.extra_headers["Message-ID"] for each in mailoutbox}) == 2
    clock.jump(minutes=14)
    assert api.confirm_email_login(email=EMAIL, code=first)["token"]


def test_the_first_of_two_codes_changes_an_address_and_deletes_an_account(mum, client):
    mum.start_email_change(email=EMAIL)
    first = code_for(EMAIL)
    mum.start_email_change(email=EMAIL)
    assert mum.confirm_email_change(email=EMAIL, code=first)["email"] == EMAIL

    client.post("/delete-account", {"email": EMAIL})
    first = code_for(EMAIL)
    client.post("/delete-account", {"email": EMAIL})
    assert "has been deleted" in delete_on_the_page(client, EMAIL, first).text


def test_the_first_of_two_pairing_codes_says_to_use_the_newest(db):
    ann = Person("rest").guest()
    first, _ = ann.create_my_pairing_code(), ann.create_my_pairing_code()

    refusal = Person("rest").send("POST", "/api/v1/auth/pair", {"code": first["code"]}).json()

    assert "use the newest" in refusal["user_message"]


@pytest.mark.parametrize("wrong", [codes.MAX_TRIES - 1, codes.MAX_TRIES])
def test_wrong_tries_are_counted_even_with_rate_limits_off(api, wrong):
    api.start_email_login(email=EMAIL)
    for _ in range(wrong):
        with refused("INVALID_INPUT"):
            api.confirm_email_login(email=EMAIL, code="123")

    if wrong < codes.MAX_TRIES:
        assert api.confirm_email_login(email=EMAIL, code=code_for(EMAIL))["token"]
    else:
        with refused("INVALID_INPUT"):
            api.confirm_email_login(email=EMAIL, code=code_for(EMAIL))


def test_codes_are_limited_per_address_and_per_client(api, settings, clock, monkeypatch):
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""
    for name in ("CODES_PER_CLIENT", "WRONG_CODES"):
        monkeypatch.setattr(codes, name, replace(getattr(codes, name), most=10))
    for _ in range(codes.CODES_PER_HOUR.most):
        api.start_email_login(email=EMAIL)
    with refused("RATE_LIMITED", "email address"):
        api.start_email_login(email=EMAIL.upper())
    with refused("RATE_LIMITED", "from this address"):
        for number in range(codes.CODES_PER_CLIENT.most):
            api.start_email_login(email=f"{number}@example.com")
    for _ in range(codes.WRONG_CODES.most):
        with refused("INVALID_INPUT"):
            api.confirm_email_login(email="cat@example.com", code="1")
    with refused("RATE_LIMITED"):
        api.confirm_email_login(email="cat@example.com", code="1")


def test_a_dead_token_is_refused_before_the_code_is_spent(api, ann):
    ann.start_email_login(email=EMAIL)
    ann.sign_out()

    with refused("UNAUTHENTICATED"):
        ann.confirm_email_login(email=EMAIL, code=code_for(EMAIL))
    assert api.confirm_email_login(email=EMAIL, code=code_for(EMAIL))["token"]


@pytest.mark.once
def test_a_mail_that_is_put_off_is_sent_later_and_no_log_holds_the_address(db, smtp, clock, caplog):  # noqa: F811
    smtp.refusals.append(f"451 {EMAIL}: try later")
    Person("rest").start_email_login(email=EMAIL)

    mail.send_due(now=clock.now)
    assert (smtp.envelopes, mail.send_due(now=clock.now)) == ([], 0)
    clock.jump(seconds=20)
    mail.send_due(now=clock.now)
    clock.jump(minutes=5)
    mail.send_due(now=clock.now)

    (envelope,) = smtp.envelopes
    assert codes.code_of(EmailCode.objects.get()) in envelope.content.decode().splitlines()
    assert "451" in caplog.text
    assert EMAIL not in caplog.text


def test_only_a_sandbox_shows_codes_and_only_for_test_addresses(api, settings):
    api.start_email_login(email=EMAIL)
    api.start_email_login(email="ann@notexample.com")

    assert api.get_sandbox_email_code(email=EMAIL)["code"] == code_for(EMAIL)
    with refused("FORBIDDEN"):
        api.get_sandbox_email_code(email="ann@notexample.com")
    settings.SANDBOX = False
    with refused("FORBIDDEN"):
        api.get_sandbox_email_code(email=EMAIL)


def test_devices_are_listed_revoked_and_signed_out(api, mum, kit, bob):
    tablet = sign_in(api, "mum@example.com")
    listed = mum.list_devices()["items"]
    assert Counter((each["player_id"], each["current"]) for each in listed) == Counter(
        [(mum.id, True), (mum.id, False), (kit.id, False)]
    )
    lost = next(each["id"] for each in tablet.list_devices()["items"] if each["current"])

    with refused("NOT_FOUND"):
        bob.revoke_device(device_id=lost)
    mum.revoke_device(device_id=lost)
    kit.sign_out()

    for gone in (tablet, kit):
        with refused("UNAUTHENTICATED"):
            gone.get_me()
    assert len(mum.list_devices()["items"]) == 1


def test_changing_address_moves_the_account_and_tells_the_old_one(api, mum, mailoutbox):
    mum.start_email_change(email=EMAIL)
    code = code_for(EMAIL)
    with refused("INVALID_INPUT"):
        api.confirm_email_login(email=EMAIL, code=code)
    with refused("INVALID_INPUT"):
        adult(api, "Dad").confirm_email_change(email=EMAIL, code=code)

    assert mum.confirm_email_change(email=EMAIL, code=code)["email"] == EMAIL

    mail.send_due(now=timezone.now())
    assert (mailoutbox[-1].to, "changed" in mailoutbox[-1].subject) == (["mum@example.com"], True)
    assert sign_in(api, EMAIL).id == mum.id != sign_in(api, "mum@example.com").id


def test_that_an_address_is_taken_is_told_only_after_it_is_proved(api, mum, ann):
    adult(api, "Dad")
    mum.start_email_change(email="dad@example.com")

    with refused("INVALID_INPUT", "Another account"):
        mum.confirm_email_change(email="dad@example.com", code=code_for("dad@example.com"))
    with refused("FORBIDDEN", "no address"):
        ann.start_email_change(email=EMAIL)
    assert Account.objects.exclude(email=None).count() == 2
