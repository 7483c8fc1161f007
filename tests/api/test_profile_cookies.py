"""The cookies from which the web app's profiles come back."""

from uuid import uuid4

import pytest
from django.test import Client

from ohno_service.base import ids
from ohno_service.web.profile_cookies import BATCH

pytestmark = [pytest.mark.once]

PATH = "/profile-cookies"
OURS = {"Origin": "http://testserver", "Sec-Fetch-Site": "same-origin"}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def profile():
    flags = {"isChild": False, "isGuest": True, "isGated": False}
    return {"id": str(uuid4()), "token": ids.new_token(), "serviceId": str(uuid4()), **flags}


def send(browser, profiles, content_type="application/json", **headers):
    return browser.post(PATH, profiles, content_type=content_type, headers={**OURS, **headers})


@pytest.mark.parametrize("https", [False, True])
def test_a_token_is_kept_from_scripts_other_sites_other_paths_caches_and_frames(browser, settings, https):
    settings.HTTPS, settings.CORS_ORIGINS, ann = https, ["*"], profile()

    reply = send(browser, [ann])

    cookie = reply.cookies[f"ohno_token_{ann['id']}"]
    assert [cookie[name] for name in ("httponly", "samesite", "path", "domain")] == [True, "Strict", PATH, ""]
    assert (bool(cookie["secure"]), cookie["max-age"]) == (https, 400 * 86400)
    assert "no-store" in reply["Cache-Control"] and "frame-ancestors 'none'" in reply["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in reply
    assert send(browser, []).json() == {"here": [ann], "left": []}


@pytest.mark.parametrize(
    "forged",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": ""},
        {"Sec-Fetch-Site": "same-site"},
        {"content_type": "text/plain"},
    ],
)
def test_a_request_from_another_page_neither_reads_nor_sets_a_cookie(browser, forged):
    send(browser, [profile()])

    reply = send(browser, "[]", **forged)

    assert (reply.status_code, reply.content, len(reply.cookies)) == (403, b"", 0)
    assert {browser.get(PATH).status_code, browser.options(PATH).status_code} == {405}


@pytest.mark.parametrize(
    "body",
    ["[", "{}", [{"id": "1", "token": "a"}], [{**profile(), "token": "a; Path=/"}], [profile()] * (BATCH + 1)],
    ids=["no JSON", "no list", "a bad id", "a bad token", "too many"],
)
def test_a_bad_body_is_refused(browser, body):
    assert send(browser, body).status_code == 400


def test_a_damaged_cookie_is_passed_over(browser):
    browser.cookies.load({f"ohno_token_{uuid4()}": "a.b.c", "ohno_token_1": "a..011", "other": "1"})

    assert send(browser, []).json() == {"here": [], "left": []}


def test_profiles_with_no_mark_are_deleted_and_the_longest_reply_fits_a_proxys_4_kb(browser, settings):
    settings.HTTPS, leaving = True, [profile() for _ in range(BATCH)]
    send(browser, leaving)
    for each in leaving:
        del browser.cookies[f"ohno_here_{each['id']}"]

    reply = send(browser, [profile() for _ in range(BATCH)])

    assert sorted(each["id"] for each in reply.json()["left"]) == sorted(each["id"] for each in leaving)
    assert {reply.cookies[f"ohno_token_{each['id']}"]["max-age"] for each in leaving} == {0}
    assert len(reply.serialize_headers()) + len(reply.cookies.output()) < 3900


def test_the_api_takes_no_cookie_as_a_credential(browser, ann):
    send(browser, [{"id": ann.id, "token": ann.token}])

    assert browser.get("/api/v1/me").status_code == 401
