"""A service with an HTTPS address is safe as it starts, and the doctor fails where a setting has made it unsafe."""

import httpx
import pytest

from tests.dashboard.desk import PASSWORD
from tests.dashboard.test_operating import ohno as ohno_with_input
from tests.support.clients import OverHttp, Person, refused
from tests.support.services import Server, free_port
from tests.system.test_backups import ohno

pytestmark = [pytest.mark.once, pytest.mark.slow]


@pytest.fixture
def public():
    return {"OHNO_PUBLIC_URL": f"https://127.0.0.1:{free_port()}"}


def to_fix(folder, **settings):
    return [line for line in ohno(folder, "doctor", **settings)[1].splitlines() if line.startswith("FIX")]


def test_with_nothing_but_its_address_it_prints_no_mail_and_staff_need_a_second_factor(tmp_path, public):
    with Server(OHNO_DATA_DIR=tmp_path, **public) as server:
        api = Person("rest", OverHttp(server.url))
        for each in (api, api.using("graphql")):
            with refused("UNAVAILABLE", "EMAIL_URL", reason="NO_MAIL"):
                each.start_email_login(email="ann@example.com")
        ohno_with_input("staff", "ada", "--role", "admin", typed=PASSWORD, OHNO_DATA_DIR=tmp_path, **public)

        proxy = {"X-Forwarded-Proto": "https", "Origin": public["OHNO_PUBLIC_URL"]}
        with httpx.Client(base_url=server.url, headers=proxy, trust_env=False) as browser:

            def post(path, **form):
                token = browser.get(path).cookies["csrftoken"]
                return browser.post(path, data={**form, "csrfmiddlewaretoken": token}, headers=cookie(csrftoken=token))

            def cookie(**values):  # These are Secure, so the client would not send them to a plain address.
                return {"Cookie": "; ".join(f"{name}={value}" for name, value in values.items())}

            assert "cannot send mail" in post("/delete-account", email="ann@example.com").text
            session = post("/admin/login/", username="ada", password=PASSWORD).cookies["sessionid"]
            page = browser.get("/admin/", headers=cookie(sessionid=session))
            while page.is_redirect:
                page = browser.get(page.headers["Location"], headers=cookie(sessionid=session))
            assert "Set up your second factor" in page.text

        assert "ann@example.com" not in server.log
        assert [line for line in to_fix(tmp_path, **public) if "Address" not in line] == [
            "FIX   Mail        Off. Nobody can sign in by mail. Set EMAIL_URL to an SMTP server."
        ]


def test_the_doctor_fails_for_each_setting_that_makes_a_public_service_unsafe(tmp_path, public):
    unsafe = {"OHNO_SANDBOX": "on", "OHNO_RATE_LIMITS": "off", "OHNO_REQUIRE_SECOND_FACTOR": "off"}

    said, private = "".join(to_fix(tmp_path, **public, **unsafe)), "".join(to_fix(tmp_path, **unsafe))

    assert [(name in said, name in private) for name in unsafe] == [(True, False)] * 3


def test_it_starts_with_another_secret_key_only_once_the_old_one_is_given_or_given_up(tmp_path, public):
    one, other = ({**public, "OHNO_SECRET_KEY": each * 20} for each in "ab")
    with Server(OHNO_DATA_DIR=tmp_path, **one):
        code, said = ohno(tmp_path, "worker", **other)

    assert (code, "--key-is-lost" in said) == (1, True)
    assert ohno(tmp_path, "reseal", "--key-is-lost", **other)[0] == ohno(tmp_path, "reseal", **other)[0] == 0
