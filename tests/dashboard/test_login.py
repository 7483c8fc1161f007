"""Who gets in."""

import pytest
from django.test import Client
from django_otp.oath import totp

from ohno_service.dashboard import team
from ohno_service.dashboard.models import Authenticator
from ohno_service.staff.models import Role
from players.accounts.models import Account
from tests.dashboard.desk import PASSWORD, game_url, player_url, text_of
from tests.support.traces import tables_holding

pytestmark = [pytest.mark.django_db, pytest.mark.once]


@pytest.fixture(autouse=True)
def sam(clock, db):
    return team.add("sam", PASSWORD, Role.SUPPORT)


def log_in(password=PASSWORD, username="sam", address="127.0.0.1"):
    client, form = Client(REMOTE_ADDR=address), {"username": username, "password": password, "next": "/admin/"}
    client.landed = client.post("/admin/login/", form, follow=True)
    return client


def is_in(client):
    return client.get("/admin/").status_code == 200


def app_code():
    return f"{totp(Authenticator.objects.latest('id').bin_key):06}"


def enter(client, code):
    return client.post("/admin/code/", {"code": code})


def set_up(client):
    client.get("/admin/code/")
    return enter(client, app_code()).context["codes"]


def test_a_username_is_read_whatever_its_case_and_spaces():
    assert is_in(log_in(username=" SAM "))
    assert not is_in(log_in("the wrong password"))
    assert not is_in(log_in(username="sa\0m"))


def test_a_superuser_is_an_admin():
    Account.objects.create_superuser("Root", PASSWORD)

    assert log_in(username="root").get("/admin/players/account/").status_code == 200


def test_a_players_token_opens_nothing(ann, game):
    client = Client(headers={"Authorization": f"Bearer {ann.token}"})
    pages = ["/admin/", "/admin/games/game/", "/admin/code/", "/admin/find/", "/admin/repair/set_notice/"]

    for url in (*pages, game_url(game), player_url(ann)):
        assert client.get(url).url.startswith("/admin/login/")
    assert client.get("/metrics").status_code == 401


def test_wrong_passwords_are_throttled_without_locking_out_other_addresses(settings, clock):
    settings.RATE_LIMITS = True
    assert all(is_in(log_in()) for _ in range(6))
    for _ in range(5):
        log_in("guess")

    assert "Too many wrong passwords" in text_of(log_in().landed)
    assert is_in(log_in(address="192.0.2.7"))
    clock.jump(minutes=15)
    assert is_in(log_in())


def test_where_it_is_required_a_password_opens_only_the_page_that_sets_up_a_second_factor(settings):
    settings.REQUIRE_SECOND_FACTOR = True
    client = log_in()

    assert "Set up your second factor" in text_of(client.landed)
    assert (is_in(client), client.get("/metrics").status_code) == (False, 401)
    assert len(set_up(client)) == 10
    assert is_in(client)


def test_once_set_up_a_code_is_needed_and_works_once(clock):
    set_up(log_in())
    clock.jump(minutes=1)
    client, thief = log_in(), log_in()
    assert "Enter your code" in text_of(client.landed)
    assert not is_in(client)

    code = app_code()
    enter(client, f"{code[:3]} {code[3:]}")
    assert "wrong or used" in text_of(enter(thief, code))
    assert (is_in(client), is_in(thief)) == (True, False)


def test_wrong_codes_slow_down_the_next_try(clock):
    set_up(log_in())
    clock.jump(minutes=1)
    client = log_in()
    enter(client, "\0")
    enter(client, app_code())
    assert not is_in(client)

    clock.jump(seconds=2)
    enter(client, app_code())
    assert is_in(client)


def test_a_recovery_code_works_once():
    codes = set_up(log_in())
    first, second = log_in(), log_in()
    enter(first, codes[0].lower())
    enter(second, codes[0])

    assert (is_in(first), is_in(second)) == (True, False)


def test_a_reset_second_factor_ends_the_session_that_it_opened(settings, admin, sam):
    set_up(client := log_in())
    admin.repair("reset_second_factor", sam.id)
    settings.REQUIRE_SECOND_FACTOR = True

    assert "Set up your second factor" in text_of(client.get("/admin/", follow=True))


def test_the_code_page_sends_nobody_to_another_site_and_can_be_left():
    codes = set_up(log_in())
    assert log_in().post("/admin/code/?next=//example.com/", {"code": codes[0]}).url == "/admin/"

    assert "Log in" in text_of(log_in().post("/admin/logout/", follow=True))


def test_staff_change_their_own_password():
    client, new = log_in(), "a newer long password"
    assert client.get("/admin/password_change/").status_code == 200
    form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}

    assert client.post("/admin/password_change/", form, follow=True).status_code == 200
    assert (is_in(log_in()), is_in(log_in(new))) == (False, True)


def test_the_set_up_form_sent_twice_with_the_first_reply_lost_shows_the_same_codes(settings, clock):
    settings.REQUIRE_SECOND_FACTOR = True
    client, other = log_in(), log_in()
    form = {"seed": client.get("/admin/code/").context["seed"], "code": app_code()}
    cookie = client.cookies["sessionid"].value
    codes = client.post("/admin/code/", form).context["codes"]
    client.cookies["sessionid"] = cookie
    assert not is_in(client)

    assert (client.post("/admin/code/", form).context["codes"], is_in(client)) == (codes, True)
    other.post("/admin/code/", {**form, "seed": "a guess"})
    clock.jump(minutes=3)
    other.post("/admin/code/", form | {"code": ""})
    assert (is_in(other), is_in(client)) == (False, True)


def test_new_recovery_codes_replace_the_old_and_neither_they_nor_the_key_are_stored():
    old = set_up(log_in())
    enter(client := log_in(), old[0])
    form = {"seed": client.get("/admin/recovery/").context["seed"]}

    new, again = (client.post("/admin/recovery/", form).context["codes"] for _ in range(2))

    assert (new, is_in(client)) == (again, True)
    assert tables_holding(new[0].replace("-", "")) == tables_holding(Authenticator.objects.get().bin_key.hex()) == []
    for code, works in ((new[0], True), (old[1], False)):
        enter(client := log_in(), code)
        assert is_in(client) is works


def test_when_the_secret_key_is_lost_a_recovery_code_still_works(settings):
    codes = set_up(log_in())
    settings.SECRET_KEY = "another key altogether"
    client = log_in()

    assert "Use a recovery code" in text_of(enter(client, "123456"))
    enter(client, codes[0])
    assert is_in(client)


def test_an_admin_resets_a_password_and_switching_off_ends_sessions_for_good(admin, sam):
    client = log_in()
    admin.repair("change_staff", sam.id, new_role=Role.SUPPORT)
    admin.repair("change_staff", sam.id, new_role=Role.SUPPORT, active="on")
    assert (is_in(client), is_in(client := log_in())) == (False, True)

    admin.repair("reset_password", sam.id, password="a newer long password")
    assert (is_in(client), is_in(log_in()), is_in(log_in("a newer long password"))) == (False, False, True)
